//! An engine that is asked about one position after another, each of which may be from any game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_protocol::Opinion;
use narabe_rules::{Action, Color, Game, Opening, Point, RuleSet, Symmetry};
use narabe_session::{Clock, TimeControl};

use crate::{Engine, Fault, Log, Player, Protocol};

/// To start, which may mean loading a large network.
const START_TIME: Duration = Duration::from_secs(20);
/// An engine that overruns its time by so much is taken to hang.
const MARGIN: Duration = Duration::from_secs(5);

/// Its process starts at the first question, and ends with it or at its first fault.
pub struct Consultant<'a> {
    player: Player,
    stop: &'a AtomicBool,
    running: Option<(RuleSet, Engine<'a>)>,
}

impl<'a> Consultant<'a> {
    /// Setting `stop` ends the wait for an answer.
    pub fn new(player: Player, stop: &'a AtomicBool) -> Consultant<'a> {
        Consultant { player, stop, running: None }
    }

    /// Its move in a position of free play. The error is a sentence that names the engine.
    pub fn ask(&mut self, game: &Game, time: Duration) -> Result<Opinion, String> {
        self.try_to_ask(game, time).map_err(|fault| {
            self.running = None;
            let name = &self.player.name;
            match fault {
                Fault::Forfeit(_, what) | Fault::CannotRun(what) => format!("{name} {what}"),
                Fault::Interrupted => format!("{name} was interrupted"),
            }
        })
    }

    fn try_to_ask(&mut self, game: &Game, time: Duration) -> Result<Opinion, Fault> {
        let rules = *game.rules();
        let protocol = match self.player.protocol {
            Protocol::Gomocup => Protocol::usual(&rules, Opening::NONE),
            named => named,
        };
        let [black, white] =
            Color::ALL.map(|color| game.board().stones().filter(|it| it.1 == color).count());
        if protocol == Protocol::Gomocup && black != white + game.to_move().index() {
            let why = "cannot be told this position: its protocol tells the colours by the numbers of stones";
            return Err(Fault::CannotRun(why.into()));
        }
        self.player.time = TimeControl { per_move: Some(time), ..TimeControl::default() };
        self.running.take_if(|(own, _)| *own != rules || protocol == Protocol::Connect6);
        if self.running.is_none() {
            let mut engine =
                Engine::launch(&self.player.launch, protocol, Log::default(), self.stop)?;
            engine.start_game(&self.player, &Game::new(rules), START_TIME)?;
            self.running = Some((rules, engine));
        }
        let (_, engine) = self.running.as_mut().expect("it was started");
        engine.start_position(time)?;
        let answer = engine.act(game, &Clock::with_margin(self.player.time, MARGIN))?;
        let mut end = game.clone();
        for &action in &answer.content {
            let is_foul = action.point().is_some_and(|point| end.ban(point).is_some());
            if is_foul || end.play(action).is_err() {
                return Err(Fault::CannotRun(format!("played {action}, which is not allowed")));
            }
        }
        if answer.content.is_empty() {
            return Err(Fault::CannotRun("answered with no move".into()));
        }
        let line = answer
            .messages
            .iter()
            .rev()
            .find_map(|message| line_in(message, game, &answer.content));
        Ok(Opinion {
            line: line.unwrap_or(answer.content.clone()),
            actions: answer.content,
            eval: answer.eval,
        })
    }
}

impl Drop for Consultant<'_> {
    /// An engine may want to save its own files.
    fn drop(&mut self) {
        self.running.take().map(|(_, engine)| engine.end());
    }
}

/// The points at the end of a message, if they start with the engine's move. Engines differ in where
/// they put `a1`, so the line may be turned.
fn line_in(message: &str, game: &Game, actions: &[Action]) -> Option<Vec<Action>> {
    let words = message.split_whitespace().rev();
    let mut points: Vec<Point> = words.map_while(|word| word.parse().ok()).collect();
    points.reverse();
    let turned = |symmetry: Symmetry| -> Vec<Action> {
        points.iter().map(|&point| symmetry.apply(point).into()).collect()
    };
    let is_legal = |line: &Vec<Action>| {
        let mut end = game.clone();
        line.iter().all(|&action| end.play(action).is_ok())
    };
    Symmetry::all(game.rules().size())
        .map(turned)
        .find(|line| line.len() > 1 && line.starts_with(actions) && is_legal(line))
}
