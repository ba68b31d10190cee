use std::io::{Write, stdin};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use narabe_engine::{Control, Engine, Limits, Line, Simd};
use narabe_rules::{Color, Game, Move, Point, Status, parse_points};

use crate::board::{Drawing, describe_status, name};
use crate::failure::{Failure, Outcome};
use crate::flags::{EngineFlags, LimitFlags, RulesFlags};
use crate::interrupt;
use crate::lines::Lines;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const HELP: &str =
    "Type a point such as h8, or: undo, hint, swap (sides), new, moves, pass, help, quit.
X is Black and O is White; [ ] marks the last move, ! a banned point and ? the hint.";

/// Play against the engine in the terminal; it thinks for 1 s, unless a limit is given
#[derive(Args)]
pub(crate) struct Play {
    /// The position to start from [default: the empty board]
    position: Vec<String>,
    /// Your side; `both` is for two people
    #[arg(long, value_enum, default_value_t = Side::Black)]
    color: Side,
    #[command(flatten)]
    rules: RulesFlags,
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
    limits: Limits,
    engine_plays: Option<Color>,
}

impl Play {
    pub(crate) fn run(self) -> Outcome {
        let game = Game::parse(self.rules.rules(), &self.position.join(" "))
            .map_err(Failure::bad_input)?;
        let limits = self.limits.limits(DEFAULT_TIME);
        let engine = self.engine.engine(&limits, Simd::best())?;
        let engine_plays = match self.color {
            Side::Black => Some(Color::White),
            Side::White => Some(Color::Black),
            Side::Both => None,
        };
        let mut table = Table { start: game.clone(), game, engine, limits, engine_plays };

        let (mut output, mut input) = (anstream::stdout(), Lines::new(stdin().lock()));
        let rules = table.game.rules();
        writeln!(output, "narabe plays {rules} on {}.\n{HELP}", rules.size())?;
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
            "" | "help" | "?" => return Ok(HELP.into()),
            "moves" => {
                return Ok(self
                    .game
                    .moves()
                    .iter()
                    .map(Move::to_string)
                    .collect::<Vec<_>>()
                    .join(" "));
            }
            "hint" => {
                let line = self.think().ok_or("The game is over.")?;
                let board = self.draw(line.first().point());
                return Ok(format!("{board}Hint: {} ({} for you).", line.first(), line.score));
            }
            "undo" | "u" => self.undo()?,
            "new" => self.game = self.start.clone(),
            "swap" => {
                self.engine_plays =
                    Some(self.engine_plays.map_or(self.game.to_move(), |color| !color))
            }
            "pass" => self.play(Move::Pass)?,
            _ => match parse_points(command).as_deref() {
                Ok(&[point]) => self.play(point.into())?,
                _ => {
                    return Err(
                        "That is no point or command. Type a point such as h8, or help.".into()
                    );
                }
            },
        }
        Ok(self.go_on())
    }

    fn play(&mut self, played: Move) -> Result<(), String> {
        self.game.play(played).map_err(|cause| format!("{played}: {cause}."))
    }

    /// Goes back to the player's last turn.
    fn undo(&mut self) -> Result<(), &'static str> {
        let mut earlier = self.game.clone();
        while earlier.undo().is_some() {
            if Some(earlier.to_move()) != self.engine_plays {
                self.game = earlier;
                return Ok(());
            }
        }
        Err("You have no move to take back.")
    }

    /// Lets the engine move if it is its turn, and shows the board.
    fn go_on(&mut self) -> String {
        let mut news = vec![];
        if Some(self.game.to_move()) == self.engine_plays
            && let Some(line) = self.think()
        {
            self.game.play(line.first()).expect("the engine's moves are legal");
            news.push(format!("narabe plays {} ({} for narabe).", line.first(), line.score));
        }
        if self.game.status() != Status::Ongoing {
            news.push(format!("{}. Type new, undo or quit.", describe_status(&self.game)));
        }
        self.draw(None) + &news.join("\n")
    }

    /// The best line, unless the game is over.
    fn think(&mut self) -> Option<Line> {
        let start = Instant::now();
        let analysis = interrupt::watch(|stop| {
            let control = Control { elapsed: &|| start.elapsed(), stop, report: &mut |_| {} };
            self.engine.search(&self.game, &self.limits, control)
        });
        Some(analysis.ok()?.best().clone())
    }

    fn draw(&self, hint: Option<Point>) -> String {
        format!("\n{}", Drawing { game: &self.game, hint })
    }

    fn prompt(&self) -> &'static str {
        if self.game.status() == Status::Ongoing { name(self.game.to_move()) } else { "" }
    }
}
