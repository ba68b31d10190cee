use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stdin};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use narabe_app::{Analyst, Budget, Choice, Control, Player, Request, parse_time};
use narabe_diagram::TextDiagram;
use narabe_engine::Level;
use narabe_rules::{
    Action, Color, Game, Opening, Point, Seat, Status, Task, parse_points, write_actions,
};
use narabe_session::{Clock, Decision, Ending, Occupant, Refusal, Session, State, TimeControl};

use crate::board::{describe_status, name};
use crate::failure::Outcome;
use crate::flags::{EngineFlags, GameFlags, LimitFlags};
use crate::lines::Lines;
use crate::records::RecordFlags;
use crate::{interrupt, proofs};

const USUAL: Budget = Budget::time(Duration::from_secs(1));
const HELP: &str =
    "Type a point such as h8, or: undo, redo, hint, swap (sides), resign, draw, new, moves, pass, help, quit.
X is Black and O is White; [ ] marks the last move, ! a banned point and ? the hint.";
const OPENING_HELP: &str =
    "In the opening: black or white (to choose), add POINTS, declare N, offer POINTS, keep POINT.
+ marks an offer.";
const GRAVITY_HELP: &str = "A column's letter drops a stone into it.";

/// Play against the engine in the terminal; it thinks for 1 s, unless a limit or a clock is given
#[derive(Args)]
pub(crate) struct Play {
    /// The position to start from [default: the empty board]
    position: Vec<String>,
    /// Your side, which under an opening protocol is where you start; `both` is for two people
    #[arg(long, value_enum, default_value_t = Side::Black)]
    color: Side,
    /// How well the engine plays: from 1, a beginner, to 8, full strength
    #[arg(long, value_name = "N", default_value = "8")]
    level: Level,
    /// Each side's time for the game, and after a + the increment: 5m+3s
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<TimeControl>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    record: RecordFlags,
    /// A proof or a library, which the engine and its hints follow
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Decides the lower levels' moves, and the positions that the engine proposes [default: others each time]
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

fn parse_clock(text: &str) -> Result<TimeControl, &'static str> {
    let (game, increment) = text.split_once('+').unwrap_or((text, "0"));
    if game.trim().parse::<f64>().is_ok() {
        return Err("give the time with its unit, as in 5m+3s");
    }
    let game = Some(parse_time(game.trim())?).filter(|time| !time.is_zero());
    let game = Some(game.ok_or("a clock starts with some time")?);
    Ok(TimeControl { game, per_move: None, increment: parse_time(increment.trim())? })
}

/// A game at the prompt.
struct Terminal {
    start: Game,
    session: Session,
    clock: Option<Clock>,
    /// The session's time counts from here.
    origin: Instant,
    analyst: Analyst,
    level: Level,
    budget: Budget,
    random: fastrand::Rng,
}

impl Play {
    pub(crate) fn run(mut self) -> Outcome {
        let position = self.record.position(&self.position.join(" "), &mut self.game)?;
        let game = self.game.game(&position)?;
        let engine_seat = match self.color {
            Side::Black => Some(game.seat(Color::White)),
            Side::White => Some(game.seat(Color::Black)),
            Side::Both => None,
        };
        let mut analyst = self.engine.analyst()?;
        analyst.follow(proofs::book(self.book.as_deref(), &self.game)?);
        let clock = self.clock.map(Clock::new);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut terminal = Terminal {
            session: new_session(&game, engine_seat, clock),
            start: game,
            clock,
            origin: Instant::now(),
            analyst,
            level: self.level,
            budget: self.limits.budget(),
            random: fastrand::Rng::with_seed(seed),
        };

        let mut output = anstream::stdout();
        let mut input = Lines::new(stdin().lock());
        let rules = terminal.start.rules();
        writeln!(output, "narabe plays {rules} on {}.\n{}", rules.size(), terminal.help())?;
        let mut answer = terminal.go_on();
        loop {
            write!(output, "{answer}\n{}> ", terminal.prompt())?;
            output.flush()?;
            let Some(line) = input.next()? else { return Ok(writeln!(output)?) };
            match line
                .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                .to_lowercase()
                .as_str()
            {
                "quit" | "exit" | "q" => return Ok(()),
                command => answer = terminal.obey(command).unwrap_or_else(|refusal| refusal),
            }
        }
    }
}

fn occupants(engine_seat: Option<Seat>) -> [Occupant; 2] {
    [Seat::A, Seat::B]
        .map(|seat| if Some(seat) == engine_seat { Occupant::Engine } else { Occupant::Person })
}

fn new_session(game: &Game, engine_seat: Option<Seat>, clock: Option<Clock>) -> Session {
    Session::new(game.clone(), State::new(occupants(engine_seat), clock.map(|clock| [clock; 2])))
}

fn explain(refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(cause) => format!("No: {cause}."),
        Refusal::OutOfTurn => "That goes on past the end of your turn.".into(),
        Refusal::NothingToUndo => "You have no move to take back.".into(),
        Refusal::NothingToRedo => "You have taken nothing back.".into(),
        Refusal::NoOffer => "There is no offer to answer.".into(),
    }
}

impl Terminal {
    /// What to show after a command, or why it is refused.
    fn obey(&mut self, command: &str) -> Result<String, String> {
        let now = self.origin.elapsed();
        let was_ongoing = self.session.ending().is_none();
        self.session.advance(now);
        if was_ongoing && self.session.ending().is_some() {
            return Ok(self.go_on());
        }
        let game = self.session.game();
        match command {
            "" | "help" | "?" => return Ok(self.help()),
            "moves" => return Ok(write_actions(game.actions())),
            "hint" => return self.hint(),
            "undo" | "u" => self.session.undo(now).map_err(explain)?,
            "redo" => self.session.redo(now).map_err(explain)?,
            "resign" => self.session.resign(self.session.person(), now).map_err(explain)?,
            "draw" => self.session.offer_or_accept_draw(now).map_err(explain)?,
            "new" => {
                self.session = new_session(&self.start, self.session.engine_seat(), self.clock)
            }
            "swap" if !matches!(game.task(), Task::Choose { .. }) => {
                let seat = self.session.engine_seat().map_or(game.actor(), |seat| !seat);
                self.session.reseat(occupants(Some(seat)));
            }
            _ => self.play(command, now)?,
        }
        Ok(self.go_on())
    }

    fn help(&self) -> String {
        let opening = (self.start.opening() != Opening::NONE).then_some(OPENING_HELP);
        let gravity = self.start.rules().has_gravity().then_some(GRAVITY_HELP);
        [Some(HELP), opening, gravity].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn hint(&mut self) -> Result<String, String> {
        let Choice { actions, value } = self.think(Level::FULL, None).ok_or("The game is over.")?;
        let point = |action: &Action| match *action {
            Action::Offer(point) => Some(point),
            _ => action.as_move()?.point(),
        };
        let board = self.draw(&actions.iter().filter_map(point).collect::<Vec<_>>());
        let value = value.map_or(String::new(), |value| format!(" ({value} for you)"));
        Ok(format!("{board}Hint: {}{value}.", write_actions(actions)))
    }

    /// Plays all that was typed, or none of it.
    fn play(&mut self, command: &str, now: Duration) -> Result<(), String> {
        let mut next = self.session.clone();
        for action in read_actions(self.session.game(), command)? {
            next.play(next.person(), action, now).map_err(explain)?;
        }
        self.session = next;
        Ok(())
    }

    /// Lets the engine act for as long as it must, and shows the board.
    fn go_on(&mut self) -> String {
        let mut news = vec![];
        while self.session.is_engines_turn() {
            let seat = self.session.game().actor();
            let clock = self.session.clock(seat).copied();
            let Some(Choice { actions, value }) = self.think(self.level, clock) else { break };
            let now = self.origin.elapsed();
            // Only a fallen flag refuses them, and the status tells of that.
            if actions.iter().all(|&action| self.session.play(seat, action, now).is_ok()) {
                let value = value.map_or(String::new(), |value| format!(" ({value} for narabe)"));
                news.push(format!("narabe plays {}{value}.", write_actions(actions)));
            } else {
                break;
            }
        }
        news.extend(self.status());
        self.draw(&[]) + &news.join("\n")
    }

    /// What the board and the prompt do not show.
    fn status(&self) -> Option<String> {
        let game = self.session.game();
        let status = match self.session.ending() {
            Some(Ending::Decided(Decision::Resignation(loser))) => {
                format!("{} wins by resignation", name(!loser))
            }
            Some(Ending::Decided(Decision::Time(loser))) => {
                format!("{} wins on time", name(!loser))
            }
            Some(Ending::Decided(Decision::Agreement)) => "Draw by agreement".into(),
            _ => describe_status(game),
        };
        if self.session.ending().is_some() {
            Some(format!("{status}. Type new, undo or quit."))
        } else if self.session.draw_offer().is_some() {
            Some(match self.session.engine_seat() {
                Some(_) => "narabe plays on.".into(),
                None => "A draw is offered: draw accepts it.".into(),
            })
        } else {
            (status != format!("{} to move", name(game.to_move()))).then(|| format!("{status}."))
        }
    }

    /// What the engine would do for the player who must act, unless the game is over.
    fn think(&mut self, level: Level, clock: Option<Clock>) -> Option<Choice> {
        if self.session.ending().is_some() {
            return None;
        }
        let budget = if clock.is_some() { self.budget } else { self.budget.or(USUAL) };
        let seed = self.random.u64(..);
        let request = Request { game: self.session.game(), level, budget, clock, seed };
        let start = Instant::now();
        let choice = interrupt::watch(|stop| {
            let control = Control { elapsed: &|| start.elapsed(), stop, report: &mut |_| {} };
            self.analyst.act(request, control)
        });
        choice.ok()
    }

    fn draw(&self, hints: &[Point]) -> String {
        format!("\n{}", TextDiagram { game: self.session.game(), hints, has_colors: true })
    }

    fn prompt(&self) -> String {
        let game = self.session.game();
        let actor = match (self.session.status(), game.task()) {
            (Status::Ongoing, Task::Play(_)) => name(game.to_move()).into(),
            (Status::Ongoing, _) => format!("Player {}", game.actor()),
            _ => return String::new(),
        };
        let left = |seat| {
            let seconds = self.session.clock(seat)?.left()?.as_secs();
            Some(format!("{}:{:02}", seconds / 60, seconds % 60))
        };
        match left(game.actor()).zip(left(!game.actor())) {
            Some((own, other)) => format!("{actor} ({own}, against {other})"),
            None => actor,
        }
    }
}

/// What was typed: a column, a point for whatever is due, or several actions.
fn read_actions(game: &Game, command: &str) -> Result<Vec<Action>, String> {
    let mut next = game.clone();
    let is_column = |point: &Point| command.len() == 1 && point.to_string().starts_with(command);
    let landing = game.legal_points().find(is_column).filter(|_| game.rules().has_gravity());
    let single = || Some(*parse_points(command).ok().filter(|it| it.len() == 1)?.first()?);
    if let Some(point) = landing.or_else(single) {
        next.play(next.action_on(point)).map_err(|cause| format!("{point}: {cause}."))?;
    } else if let Err(cause) = next.play_text(command) {
        let is_one_word = command.chars().all(char::is_alphabetic) && command != "pass";
        return Err(match is_one_word && !game.is_in_opening() {
            true => "That is no point or command. Type a point such as h8, or help.".into(),
            false => format!("{cause}."),
        });
    }
    Ok(next.actions().skip(game.actions().count()).collect())
}
