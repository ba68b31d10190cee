//! A finished game, and its SGF.

use std::fmt;
use std::time::Duration;

use narabe_formats::{Node, NodeId, Record, Step, tag};
use narabe_players::Offence;
use narabe_protocol::Eval;
use narabe_rules::{Action, Color, Game, IllegalMove, Seat, Status};

use crate::Tournament;

/// The version of the properties that only the arena reads.
const VERSION: u32 = 1;
/// Holds Black's and White's fingerprints, with a colon between. Games of 0.1 lack it.
pub(crate) const FINGERPRINTS: &str = "XF";

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A winning row, of whatever length.
    Five,
    /// Five captured pairs.
    Captures,
    /// Two passes, or a move that won for both.
    DrawnByRule,
    /// The side to move had no point left to play.
    FullBoard,
    /// By agreed scores, or by the number of moves.
    Adjudication,
    /// Black played a renju foul.
    Foul,
    /// An action that the referee refuses.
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
    const NAMES: [(Reason, &str); 13] = [
        (Reason::Five, "five"),
        (Reason::Captures, "captures"),
        (Reason::DrawnByRule, "drawn-by-rule"),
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
        use Reason::{Adjudication, Captures, DrawnByRule, Five, Foul, FullBoard};
        !matches!(self, Five | Captures | DrawnByRule | FullBoard | Adjudication | Foul)
    }
}

impl From<Offence> for Reason {
    fn from(offence: Offence) -> Reason {
        match offence {
            Offence::IllegalMove => Reason::IllegalMove,
            Offence::Time => Reason::Time,
            Offence::Crash => Reason::Crash,
            Offence::NoStart => Reason::NoStart,
            Offence::BadOutput => Reason::BadOutput,
            Offence::Flood => Reason::Flood,
            Offence::Memory => Reason::Memory,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            Reason::NAMES.iter().find(|(reason, _)| reason == self).map_or("", |(_, name)| name),
        )
    }
}

/// One action of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) action: Action,
    /// The colour that was to move, and the player who acted.
    pub(crate) color: Color,
    pub(crate) seat: Seat,
    /// None for a stone from the file of openings. An answer's time goes to its first action.
    pub(crate) time: Option<Duration>,
    pub(crate) eval: Option<Eval>,
}

impl Turn {
    pub(crate) fn play(
        game: &mut Game,
        action: Action,
        time: Option<Duration>,
        eval: Option<Eval>,
    ) -> Result<Turn, IllegalMove> {
        let color = game.to_move();
        let seat = game.actor();
        game.play(action).map(|()| Turn { action, color, seat, time, eval })
    }

    fn comment(self) -> String {
        match (self.time.map(|time| time.as_millis()), self.eval) {
            (None, _) => "opening".into(),
            (Some(millis), None) => format!("{millis} ms"),
            (Some(millis), Some(eval)) => format!("{millis} ms, eval {eval}"),
        }
    }

    /// Reads the node, and has the referee play it.
    fn from_node(node: &Node, game: &mut Game) -> Result<Turn, String> {
        let number = game.moves().len() + 1;
        let comment = &node.notes().comment;
        let step = node.step.filter(|step| *step == Step::new(step.action(), game.to_move()));
        let action =
            step.ok_or(format!("move {number}: not a move of {}", game.to_move()))?.action();
        let millis = comment.split_once(" ms").and_then(|(millis, _)| millis.parse().ok());
        let turn = Turn::play(game, action, millis.map(Duration::from_millis), Eval::find(comment));
        turn.map_err(|cause| format!("move {number} ({action}): {cause}"))
    }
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
    /// A's and B's places in the list of players.
    pub(crate) seats: [usize; 2],
    pub(crate) turns: Vec<Turn>,
}

impl GameRecord {
    /// Every move and every step of the opening protocol.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.turns.iter().map(|turn| turn.action)
    }

    /// `1-0` if Black won, `0-1` if White did, else `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
    }

    /// One line.
    pub(crate) fn to_sgf(
        &self,
        tournament: &Tournament,
        checksum: u32,
        fingerprints: Option<String>,
    ) -> String {
        let mut record = Record::new(tournament.rules, tournament.opening);
        record.result = self.winner.map_or(Status::Draw, Status::Won);
        let how = match self.reason {
            Reason::Time => "T",
            reason if reason.is_forfeit() => "F",
            _ => "",
        };
        for (tag, player) in tag::PLAYERS.into_iter().zip(self.players) {
            record.tags.set(tag, &tournament.players[player].name);
        }
        record.tags.set(tag::NAME, &self.number.to_string());
        record.tags.set(tag::REASON, how);
        record.tags.set(tag::SUMMARY, &self.detail);
        record.tree[NodeId::ROOT].notes_mut().other = vec![
            ("NT".into(), format!("{VERSION}:{checksum:08x}")),
            ("XE".into(), self.reason.to_string()),
        ];
        let fingerprints = fingerprints.map(|text| (FINGERPRINTS.into(), text));
        record.tree[NodeId::ROOT].notes_mut().other.extend(fingerprints);
        let mut last = NodeId::ROOT;
        for turn in &self.turns {
            last = record.tree.add(last, Some(Step::new(turn.action, turn.color)));
            record.tree[last].notes_mut().comment = turn.comment();
        }
        record.to_sgf().replace(char::is_control, " ")
    }

    pub(crate) fn from_record(
        record: &Record,
        tournament: &Tournament,
        checksum: u32,
    ) -> Result<GameRecord, String> {
        let tree = &record.tree;
        let own = &record.tree[NodeId::ROOT].notes().other;
        let get =
            |name: &str| own.iter().find(|known| known.0 == name).map_or("", |known| &known.1);
        let wrong = |name: &str| format!("the property {name} is missing or wrong");
        match get("NT").split_once(':') {
            None => return Err("not a game of `narabe match`".into()),
            Some((version, _)) if version != VERSION.to_string() => {
                return Err(format!("unknown format version; this narabe reads version {VERSION}"));
            }
            Some((_, other)) if other != format!("{checksum:08x}") => {
                return Err("the game is of a match with other engines, openings or terms".into());
            }
            Some(_) => {}
        }
        let player = |color, property| {
            let name = record.player(color).unwrap_or_default();
            let is_named = |player: &crate::Player| player.name.trim() == name;
            tournament.players.iter().position(is_named).ok_or(wrong(property))
        };
        let mut game = tournament.empty_board().map_err(|cause| cause.to_string())?;
        let turns = tree.main_line().skip(1).map(|id| Turn::from_node(&tree[id], &mut game));
        let turns = turns.collect::<Result<_, _>>()?;
        let players @ [black, white] = [player(Color::Black, "PB")?, player(Color::White, "PW")?];
        let number = record.tags.get(tag::NAME).and_then(|number| number.parse().ok());
        Ok(GameRecord {
            number: number.filter(|&number| number > 0).ok_or(wrong("GN"))?,
            players,
            seats: if game.seat(Color::Black) == Seat::A { players } else { [white, black] },
            winner: match record.result {
                Status::Won(winner) => Some(winner),
                Status::Draw => None,
                Status::Ongoing => return Err(wrong("RE")),
            },
            reason: Reason::NAMES.iter().find(|(_, name)| *name == get("XE")).ok_or(wrong("XE"))?.0,
            detail: record.tags.get(tag::SUMMARY).unwrap_or_default().into(),
            turns,
        })
    }
}
