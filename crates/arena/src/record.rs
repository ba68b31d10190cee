//! A finished game, and its SGF.

use std::fmt;
use std::time::Duration;

use narabe_formats::sgf::{Node, Sequence, point_from_letters, point_to_letters};
use narabe_protocol::Eval;
use narabe_rules::{Action, Color, Game, IllegalMove, Move, Opening, Seat};

use crate::Tournament;

/// The version of the properties that only the arena reads.
const VERSION: u32 = 1;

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
        let (color, seat) = (game.to_move(), game.actor());
        game.play(action).map(|()| Turn { action, color, seat, time, eval })
    }

    fn to_node(self, tournament: &Tournament) -> Node {
        let mut node = Node::default();
        if let Some(played) = self.action.as_move() {
            let letters =
                played.point().map(|point| point_to_letters(point, tournament.rules.size()));
            node = node.with(letter(self.color), letters.unwrap_or_default());
        }
        if !matches!(self.action, Action::Move(_)) {
            node = node.with("OA", self.action);
        }
        let comment = match (self.time.map(|time| time.as_millis()), self.eval) {
            (None, _) => "opening".into(),
            (Some(millis), None) => format!("{millis} ms"),
            (Some(millis), Some(eval)) => format!("{millis} ms, eval {eval}"),
        };
        node.with("C", comment)
    }

    /// Reads the node, and has the referee play it.
    fn from_node(node: &Node, game: &mut Game) -> Result<Turn, String> {
        let number = game.moves().len() + 1;
        let action = match (node.get("OA"), node.get(letter(game.to_move()))) {
            (Some(step), _) => {
                let mut next = game.clone();
                next.play_text(step).map_err(|cause| cause.to_string())?;
                next.actions().nth(game.actions().count())
            }
            (_, Some("")) => Some(Move::Pass.into()),
            (_, letters) => {
                letters.and_then(|it| point_from_letters(it, game.rules().size())).map(Action::from)
            }
        };
        let action = action.ok_or(format!("move {number}: not a move of {}", game.to_move()))?;
        let comment = node.get("C").unwrap_or_default();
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

    pub(crate) fn to_sgf(&self, tournament: &Tournament, identity: u32) -> Sequence {
        let size = tournament.rules.size();
        let [black, white] = self.players.map(|player| &tournament.players[player].name);
        let how = match self.reason {
            Reason::Time => "T",
            reason if reason.is_forfeit() => "F",
            _ => "",
        };
        let result = self.winner.map_or("0".into(), |winner| format!("{}+{how}", letter(winner)));
        let sides = match (size.width(), size.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let mut root = (Node::default().with("FF", 4).with("GM", 4).with("CA", "UTF-8"))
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
        if tournament.opening != Opening::NONE {
            root = root.with("OP", tournament.opening);
        }
        let moves = self.turns.iter().map(|turn| turn.to_node(tournament));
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
        let mut game = tournament.empty_board().map_err(|cause| cause.to_string())?;
        let turns =
            moves.iter().map(|node| Turn::from_node(node, &mut game)).collect::<Result<_, _>>()?;
        let players @ [black, white] = [player("PB")?, player("PW")?];
        Ok(GameRecord {
            number: get("GN").parse().ok().filter(|&number| number > 0).ok_or(wrong("GN"))?,
            players,
            seats: if game.seat(Color::Black) == Seat::A { players } else { [white, black] },
            winner: match get("RE").as_bytes() {
                [b'B', b'+', ..] => Some(Color::Black),
                [b'W', b'+', ..] => Some(Color::White),
                b"0" => None,
                _ => return Err(wrong("RE")),
            },
            reason: Reason::NAMES.iter().find(|(_, name)| *name == get("TE")).ok_or(wrong("TE"))?.0,
            detail: get("GC").into(),
            turns,
        })
    }
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color.index()]
}
