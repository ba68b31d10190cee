//! A finished game, and its SGF.

use std::fmt;
use std::time::Duration;

use narabe_formats::sgf::{Node, Sequence, point_from_letters, point_to_letters};
use narabe_protocol::Eval;
use narabe_rules::{Color, Point};

use crate::Tournament;

/// The version of the properties that only the arena reads.
const VERSION: u32 = 1;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A winning row.
    Five,
    /// The side to move had no point left to play.
    FullBoard,
    /// By agreed scores, or by the number of moves.
    Adjudication,
    /// Black played a renju foul.
    Foul,
    /// A point that is taken, or off the board.
    IllegalMove,
    /// No move in time.
    Time,
    /// The process ended.
    Crash,
    /// No `OK` to `START`.
    NoStart,
    /// A line that the protocol does not have, or `ERROR` in place of a move.
    BadOutput,
    /// Too much output.
    Flood,
    /// Too much memory.
    Memory,
}

impl Reason {
    const NAMES: [(Reason, &str); 11] = [
        (Reason::Five, "five"),
        (Reason::FullBoard, "full-board"),
        (Reason::Adjudication, "adjudication"),
        (Reason::Foul, "foul"),
        (Reason::IllegalMove, "illegal-move"),
        (Reason::Time, "time"),
        (Reason::Crash, "crash"),
        (Reason::NoStart, "no-start"),
        (Reason::BadOutput, "bad-output"),
        (Reason::Flood, "flood"),
        (Reason::Memory, "memory"),
    ];

    /// Whether the loser broke the protocol or a limit, rather than lost on the board.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Reason::Five | Reason::FullBoard | Reason::Adjudication | Reason::Foul)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            Reason::NAMES.iter().find(|(reason, _)| reason == self).map_or("", |(_, name)| name),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) point: Point,
    /// None for a stone of the opening.
    pub(crate) time: Option<Duration>,
    pub(crate) eval: Option<Eval>,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Its place in the schedule, from 1.
    pub number: u64,
    /// Black's and White's places in the list of players.
    pub players: [usize; 2],
    /// None for a draw.
    pub winner: Option<Color>,
    /// Why it ended.
    pub reason: Reason,
    /// The same in words, with the particulars.
    pub detail: String,
    pub(crate) turns: Vec<Turn>,
}

impl GameRecord {
    /// Every stone, the opening's too.
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.turns.iter().map(|turn| turn.point)
    }

    /// `1-0` if Black won, `0-1` if White did, else `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
    }

    pub(crate) fn to_sgf(&self, tournament: &Tournament, identity: u32) -> Sequence {
        let size = tournament.rules.size();
        let [black, white] = self.players.map(|player| &tournament.players[player].name);
        let how = match self.reason {
            Reason::Time => "T",
            reason if reason.is_forfeit() => "F",
            _ => "",
        };
        let result =
            self.winner.map_or("0".into(), |winner| format!("{}+{how}", letter(winner.index())));
        let sides = match (size.width(), size.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let root = (Node::default().with("FF", 4).with("GM", 4).with("CA", "UTF-8"))
            .with("AP", concat!("narabe:", env!("CARGO_PKG_VERSION")))
            .with("NT", format_args!("{VERSION}:{identity:08x}"))
            .with("SZ", sides)
            .with("RU", tournament.rules)
            .with("GN", self.number)
            .with("PB", black)
            .with("PW", white)
            .with("RE", result)
            .with("TE", self.reason)
            .with("GC", &self.detail);
        let moves = self.turns.iter().enumerate().map(|(at, turn)| {
            let comment = match (turn.time.map(|time| time.as_millis()), turn.eval) {
                (None, _) => "opening".into(),
                (Some(millis), None) => format!("{millis} ms"),
                (Some(millis), Some(eval)) => format!("{millis} ms, eval {eval}"),
            };
            Node::default().with(letter(at), point_to_letters(turn.point, size)).with("C", comment)
        });
        Sequence([root].into_iter().chain(moves).collect())
    }

    pub(crate) fn from_sgf(
        sgf: &Sequence,
        tournament: &Tournament,
        identity: u32,
    ) -> Result<GameRecord, String> {
        let (root, moves) = sgf.0.split_first().ok_or("the game is empty")?;
        let get = |name: &str| root.get(name).unwrap_or_default();
        let wrong = |name: &str| format!("the property {name} is missing or wrong");
        match get("NT").split_once(':') {
            None => return Err("not a game of `narabe match`".into()),
            Some((version, _)) if version != VERSION.to_string() => {
                return Err(format!("unknown format version; this narabe reads version {VERSION}"));
            }
            Some((_, other)) if other != format!("{identity:08x}") => {
                return Err("the game is of a match with other engines, openings or terms".into());
            }
            Some(_) => {}
        }
        let player = |name| {
            tournament.players.iter().position(|player| player.name == get(name)).ok_or(wrong(name))
        };
        let turn = |(at, node): (usize, &Node)| {
            let point = node
                .get(letter(at))
                .and_then(|letters| point_from_letters(letters, tournament.rules.size()));
            let comment = node.get("C").unwrap_or_default();
            let millis = comment.split_once(" ms").and_then(|(millis, _)| millis.parse().ok());
            let point = point.ok_or(format!("move {}: not a point of the board", at + 1))?;
            Ok(Turn { point, time: millis.map(Duration::from_millis), eval: Eval::find(comment) })
        };
        Ok(GameRecord {
            number: get("GN").parse().ok().filter(|&number| number > 0).ok_or(wrong("GN"))?,
            players: [player("PB")?, player("PW")?],
            winner: match get("RE").as_bytes() {
                [b'B', b'+', ..] => Some(Color::Black),
                [b'W', b'+', ..] => Some(Color::White),
                b"0" => None,
                _ => return Err(wrong("RE")),
            },
            reason: Reason::NAMES.iter().find(|(_, name)| *name == get("TE")).ok_or(wrong("TE"))?.0,
            detail: get("GC").into(),
            turns: moves.iter().enumerate().map(turn).collect::<Result<_, String>>()?,
        })
    }
}

/// The colour of the move with this index.
fn letter(at: usize) -> &'static str {
    ["B", "W"][at % 2]
}
