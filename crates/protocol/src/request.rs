use std::fmt;

use narabe_rules::{Opening, RuleSet, Size};

use crate::{DatabaseCommand, Info, Pair, SoosyrvStep, connect6};

/// Whose stone a line of `BOARD` holds. It is not a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The engine's: field 1.
    Engine,
    /// The opponent's: field 2.
    Opponent,
}

/// What a manager asks of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// `START` or `RECTSTART`: a new, empty board.
    Start(Size),
    /// `START` with a width and a height, which only Yixin-Board sends.
    YixinStart(Size),
    /// A new game on the same board.
    Restart,
    /// Move first.
    Begin,
    /// The opponent has played here; move.
    Turn(Pair),
    /// This is the position; move.
    Board(Vec<(Pair, Owner)>),
    /// `SWAP2BOARD`: these stones are black, white, black and so on; take the next step of Swap2.
    /// Owners are no part of the protocol, but some engines want them.
    Swap2(Vec<(Pair, Option<Owner>)>),
    /// `GAME`: a new game of any rule set, size and opening protocol.
    Game(RuleSet, Opening),
    /// `POSITION`: this is that game so far, in narabe's notation; act.
    Position(String),
    /// A line of the Connect6 protocol.
    Connect6(connect6::Request),
    /// Lift this stone.
    TakeBack(Pair),
    /// Put a stone of your own here.
    Play(Pair),
    /// A setting.
    Info(Info),
    /// Say who you are.
    About,
    /// Exit at once.
    End,
    /// `yxshowinfo`: the manager is Yixin-Board.
    ShowInfo,
    /// `yxboard`: this is the position; do not move.
    SetBoard(Vec<(Pair, Owner)>),
    /// `yxstop`: move now, if you are thinking.
    Stop,
    /// `yxshowforbid`: list Black's fouls.
    ShowForbidden,
    /// `yxnbest`: show so many best moves, and move.
    BestMoves(usize),
    /// `yxsearchdefend`: show which moves lose and which hold, and move.
    Defences,
    /// `yxblock`: do not choose these points.
    Block(Vec<Pair>),
    /// `yxblockundo`: these may be chosen again.
    Unblock(Vec<Pair>),
    /// `yxblockreset`: all may be chosen again.
    UnblockAll,
    /// `yxswap2step1` to `3`.
    Swap2Step(usize),
    /// `yxsoosorvstep1` to `6`: the opening's stones so far, and then any offers.
    Soosyrv(SoosyrvStep, Vec<Pair>),
    /// A command that would load or write a file of Yixin-Board's database, or of the hash table.
    Storage,
    /// A query or an edit of that database, in the position after these moves.
    Database(DatabaseCommand, Vec<Pair>),
    /// `yxhashclear`.
    ClearHash,
    /// `yxshowhashusage`.
    ShowHashUsage,
    /// `yxbalanceone` and `yxbalancetwo`: play so many stones that bring the score nearest this.
    Balance {
        /// One or two.
        stones: usize,
        /// The score to aim for, for the side to move.
        score: i64,
    },
}

impl Request {
    /// Whether it is one of Yixin's additions to the Gomocup protocol.
    pub fn is_yixin_extension(&self) -> bool {
        use Request::*;
        matches!(self, YixinStart(_) | ShowInfo | SetBoard(_) | Stop | ShowForbidden)
            || matches!(self, BestMoves(_) | Defences | Balance { .. } | Swap2Step(_) | Soosyrv(..))
            || matches!(self, Block(_) | Unblock(_) | UnblockAll)
            || matches!(self, Storage | Database(..) | ClearHash | ShowHashUsage)
    }

    /// Whether the manager waits for a line with a move.
    pub fn awaits_move(&self) -> bool {
        use Request::*;
        matches!(self, Begin | Turn(_) | Board(_) | BestMoves(_) | Defences | Balance { .. })
    }

    /// Whether it may start a search.
    pub fn starts_search(&self) -> bool {
        use Request::*;
        self.awaits_move()
            || matches!(self, Swap2(_) | Swap2Step(_) | Soosyrv(..) | Position(_) | Connect6(_))
    }
}

/// The lines that a manager sends, without the last line end.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = |stones: &[(Pair, Owner)]| -> String {
            stones.iter().map(|&(pair, owner)| format!("{pair},{}\n", owner as u8 + 1)).collect()
        };
        let points =
            |pairs: &[Pair]| -> String { pairs.iter().map(|pair| format!("{pair}\n")).collect() };
        match self {
            Request::Start(size) if size.width() == size.height() => {
                write!(f, "START {}", size.width())
            }
            Request::Start(size) => write!(f, "RECTSTART {},{}", size.width(), size.height()),
            Request::YixinStart(size) => write!(f, "START {} {}", size.width(), size.height()),
            Request::Restart => write!(f, "RESTART"),
            Request::Begin => write!(f, "BEGIN"),
            Request::Turn(pair) => write!(f, "TURN {pair}"),
            Request::Board(listed) => write!(f, "BOARD\n{}DONE", stones(listed)),
            Request::Swap2(listed) => {
                let line = |&(pair, owner): &(Pair, Option<Owner>)| {
                    owner.map_or_else(|| points(&[pair]), |owner| stones(&[(pair, owner)]))
                };
                write!(f, "SWAP2BOARD\n{}DONE", listed.iter().map(line).collect::<String>())
            }
            Request::Game(rules, opening) => write!(f, "GAME {rules} {} {opening}", rules.size()),
            Request::Position(text) => write!(f, "POSITION {text}"),
            Request::Connect6(request) => request.fmt(f),
            Request::Swap2Step(step) => write!(f, "yxswap2step{step}"),
            Request::Soosyrv(step @ SoosyrvStep::Open, _) => step.fmt(f),
            Request::Soosyrv(step, pairs) => write!(f, "{step}\n{}done", points(pairs)),
            Request::Defences => write!(f, "yxsearchdefend"),
            Request::Storage => write!(f, "yxsetdatabase\nbook.db"),
            Request::Database(DatabaseCommand::Save, _) => DatabaseCommand::Save.fmt(f),
            Request::Database(command, moves) => write!(f, "{command}\n{}done", points(moves)),
            Request::TakeBack(pair) => write!(f, "TAKEBACK {pair}"),
            Request::Play(pair) => write!(f, "PLAY {pair}"),
            Request::Info(info) => write!(f, "INFO {info}"),
            Request::About => write!(f, "ABOUT"),
            Request::End => write!(f, "END"),
            Request::ShowInfo => write!(f, "yxshowinfo"),
            Request::SetBoard(listed) => write!(f, "yxboard\n{}done", stones(listed)),
            Request::Stop => write!(f, "yxstop"),
            Request::ShowForbidden => write!(f, "yxshowforbid"),
            Request::BestMoves(count) => write!(f, "yxnbest {count}"),
            Request::Block(pairs) => write!(f, "yxblock\n{}done", points(pairs)),
            Request::Unblock(pairs) => write!(f, "yxblockundo\n{}done", points(pairs)),
            Request::UnblockAll => write!(f, "yxblockreset"),
            Request::ClearHash => write!(f, "yxhashclear"),
            Request::ShowHashUsage => write!(f, "yxshowhashusage"),
            Request::Balance { stones: 1, score } => write!(f, "yxbalanceone {score}"),
            Request::Balance { score, .. } => write!(f, "yxbalancetwo {score}"),
        }
    }
}
