use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stdin};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use narabe_engine::{Control, Decision, Engine, Limits, Simd};
use narabe_proof::ProofPlayer;
use narabe_rules::{
    Action, Color, Game, Opening, Point, Seat, Status, Task, parse_points, write_actions,
};

use crate::board::{Drawing, describe_status, name};
use crate::failure::Outcome;
use crate::flags::{EngineFlags, GameFlags, LimitFlags};
use crate::lines::Lines;
use crate::records::RecordFlags;
use crate::{interrupt, proofs};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const HELP: &str =
    "Type a point such as h8, or: undo, hint, swap (sides), new, moves, pass, help, quit.
X is Black and O is White; [ ] marks the last move, ! a banned point and ? the hint.";
const OPENING_HELP: &str =
    "In the opening: black or white (to choose), add POINTS, declare N, offer POINTS, keep POINT.
+ marks an offer.";
const GRAVITY_HELP: &str = "A column's letter drops a stone into it.";

/// Play against the engine in the terminal; it thinks for 1 s, unless a limit is given
#[derive(Args)]
pub(crate) struct Play {
    /// The position to start from [default: the empty board]
    position: Vec<String>,
    /// Your side, which under an opening protocol is where you start; `both` is for two people
    #[arg(long, value_enum, default_value_t = Side::Black)]
    color: Side,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    record: RecordFlags,
    /// A proof, which the engine and its hints follow for the winner
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Decides the positions that the engine proposes [default: others each time]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Black,
    White,
    Both,
}

struct Table {
    start: Game,
    game: Game,
    engine: Engine,
    book: Option<ProofPlayer>,
    limits: Limits,
    engine_plays: Option<Seat>,
    random: fastrand::Rng,
}

impl Play {
    pub(crate) fn run(mut self) -> Outcome {
        let position = self.record.position(&self.position.join(" "), &mut self.game)?;
        let game = self.game.game(&position)?;
        let limits = self.limits.limits(DEFAULT_TIME);
        let engine = self.engine.engine(&limits, Simd::best())?;
        let engine_plays = match self.color {
            Side::Black => Some(game.seat(Color::White)),
            Side::White => Some(game.seat(Color::Black)),
            Side::Both => None,
        };
        let random =
            fastrand::Rng::with_seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        let book = proofs::book(self.book.as_deref(), &self.game)?;
        let mut table =
            Table { start: game.clone(), game, engine, book, limits, engine_plays, random };

        let (mut output, mut input) = (anstream::stdout(), Lines::new(stdin().lock()));
        let rules = table.game.rules();
        writeln!(output, "narabe plays {rules} on {}.\n{}", rules.size(), table.help())?;
        let mut answer = table.go_on();
        loop {
            write!(output, "{answer}\n{}> ", table.prompt())?;
            output.flush()?;
            let Some(line) = input.next()? else { return Ok(writeln!(output)?) };
            match line
                .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                .to_lowercase()
                .as_str()
            {
                "quit" | "exit" | "q" => return Ok(()),
                command => answer = table.obey(command).unwrap_or_else(|refusal| refusal),
            }
        }
    }
}

impl Table {
    /// What to show after a command, or why it is refused.
    fn obey(&mut self, command: &str) -> Result<String, String> {
        match command {
            "" | "help" | "?" => return Ok(self.help()),
            "moves" => return Ok(write_actions(self.game.actions())),
            "hint" => {
                let (actions, score) = self.think().ok_or("The game is over.")?;
                let point = |action: &Action| match *action {
                    Action::Offer(point) => Some(point),
                    _ => action.as_move()?.point(),
                };
                let board = self.draw(&actions.iter().filter_map(point).collect::<Vec<_>>());
                return Ok(format!("{board}Hint: {} ({score} for you).", write_actions(actions)));
            }
            "undo" | "u" => self.undo()?,
            "new" => self.game = self.start.clone(),
            "swap" if !matches!(self.game.task(), Task::Choose { .. }) => {
                self.engine_plays = Some(self.engine_plays.map_or(self.game.actor(), |seat| !seat))
            }
            _ => self.play(command)?,
        }
        Ok(self.go_on())
    }

    fn help(&self) -> String {
        let opening = (self.game.opening() != Opening::NONE).then_some(OPENING_HELP);
        let gravity = self.game.rules().has_gravity().then_some(GRAVITY_HELP);
        [Some(HELP), opening, gravity].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// Plays all that was typed, or none of it.
    fn play(&mut self, command: &str) -> Result<(), String> {
        let mut next = self.game.clone();
        let is_column =
            |point: &Point| point.to_string().starts_with(command) && command.len() == 1;
        let landing =
            self.game.legal_points().find(is_column).filter(|_| next.rules().has_gravity());
        if let Some(point) = landing
            .or_else(|| Some(*parse_points(command).ok().filter(|it| it.len() == 1)?.first()?))
        {
            next.play(next.action_on(point)).map_err(|cause| format!("{point}: {cause}."))?;
        } else if let Err(cause) = next.play_text(command) {
            let is_one_word = command.chars().all(char::is_alphabetic) && command != "pass";
            return Err(match is_one_word && !self.game.is_in_opening() {
                true => "That is no point or command. Type a point such as h8, or help.".into(),
                false => format!("{cause}."),
            });
        }
        let mut earlier = next.clone();
        while earlier != self.game && earlier.undo().is_some() {
            if Some(earlier.actor()) == self.engine_plays {
                return Err("That goes on past the end of your turn.".into());
            }
        }
        self.game = next;
        Ok(())
    }

    /// Goes back to the player's last action.
    fn undo(&mut self) -> Result<(), &'static str> {
        let mut earlier = self.game.clone();
        while earlier.undo().is_some() {
            if Some(earlier.actor()) != self.engine_plays {
                self.game = earlier;
                return Ok(());
            }
        }
        Err("You have no move to take back.")
    }

    /// Lets the engine act for as long as it must, and shows the board.
    fn go_on(&mut self) -> String {
        let mut news = vec![];
        while Some(self.game.actor()) == self.engine_plays
            && let Some((actions, score)) = self.think()
        {
            actions.iter().for_each(|&action| {
                self.game.play(action).expect("the engine's actions are legal")
            });
            news.push(format!("narabe plays {} ({score} for narabe).", write_actions(actions)));
        }
        let status = describe_status(&self.game);
        if self.game.status() != Status::Ongoing {
            news.push(format!("{status}. Type new, undo or quit."));
        } else if status != format!("{} to move", name(self.game.to_move())) {
            news.push(format!("{status}."));
        }
        self.draw(&[]) + &news.join("\n")
    }

    /// What is best for the player who must act, and how good, unless the game is over.
    fn think(&mut self) -> Option<(Vec<Action>, String)> {
        if let Some(turn) = self.book.as_mut().and_then(|book| book.next_turn(&self.game)) {
            return Some((turn.into_iter().map(Action::from).collect(), "a proved win".into()));
        }
        let start = Instant::now();
        let decision = interrupt::watch(|stop| {
            let control = Control { elapsed: &|| start.elapsed(), stop, report: &mut |_| {} };
            self.engine.decide(&self.game, &self.limits, control, self.random.u64(..))
        });
        decision.ok().map(|Decision { actions, score, .. }| (actions, score.to_string()))
    }

    fn draw(&self, hints: &[Point]) -> String {
        format!("\n{}", Drawing { game: &self.game, hints })
    }

    fn prompt(&self) -> String {
        match (self.game.status(), self.game.task()) {
            (Status::Ongoing, Task::Play(_)) => name(self.game.to_move()).into(),
            (Status::Ongoing, _) => format!("Player {}", self.game.actor()),
            _ => String::new(),
        }
    }
}
