use narabe_rules::Size;

use crate::{Info, Pair};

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
    /// A new game on the same board.
    Restart,
    /// Move first.
    Begin,
    /// The opponent has played here; move.
    Turn(Pair),
    /// This is the position; move.
    Board(Vec<(Pair, Owner)>),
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
    /// `yxblock`: do not choose these points.
    Block(Vec<Pair>),
    /// `yxblockundo`: these may be chosen again.
    Unblock(Vec<Pair>),
    /// `yxblockreset`: all may be chosen again.
    UnblockAll,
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
