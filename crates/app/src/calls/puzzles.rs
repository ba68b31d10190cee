//! The built-in puzzles, and a player's progress with them.

use narabe_rules::{Game, Move};
use narabe_study::{Attempt, Puzzle};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Event;
use crate::api::Call;
use crate::board::{self, Board, Side, Stone};
use crate::context::Context;
use crate::position::{self, Position};
use crate::problem::{Answer, Code, Problem};

#[derive(Deserialize, TS)]
pub(crate) struct ListPuzzles;

#[derive(Serialize, TS)]
pub(crate) struct PuzzleEntry {
    grade: u8,
    /// Null if it has not been tried.
    is_solved: Option<bool>,
}

impl Call for ListPuzzles {
    type Reply = Vec<PuzzleEntry>;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Vec<PuzzleEntry>> {
        let database = context.database()?;
        let entry = |puzzle: &Puzzle| {
            Ok(PuzzleEntry { grade: puzzle.grade, is_solved: database.puzzle(&puzzle.game)? })
        };
        database.read_transaction(|| Puzzle::shipped().iter().map(entry).collect())
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Try {
    /// The puzzle's, or one that its tries have led to.
    position: Position,
    action: String,
    /// After the solution has been seen, a win does not count.
    counts: bool,
}

/// Shows the puzzle of an index, or judges a move in it. The update is the board before the answer.
#[derive(Deserialize, TS)]
pub(crate) struct InPuzzle {
    index: usize,
    attempt: Option<Try>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Progress {
    Start,
    Holds,
    Fails,
    Solved,
}

#[derive(Serialize, TS)]
pub(crate) struct PuzzleView {
    board: Board,
    attacker: Side,
    progress: Progress,
    /// From the puzzle's start.
    solution: Vec<Stone>,
}

impl Call for InPuzzle {
    type Reply = PuzzleView;
    type Update = Board;

    fn run(self, context: &Context) -> Answer<PuzzleView> {
        let puzzle = Puzzle::shipped().get(self.index).ok_or(Problem::missing("puzzle"))?;
        let (game, progress) = match self.attempt {
            Some(attempt) => judge(puzzle, attempt, context)?,
            None => (puzzle.game.clone(), Progress::Start),
        };
        let solution = board::line(&puzzle.game, &puzzle.solution);
        Ok(PuzzleView {
            board: Board::of(&game),
            attacker: puzzle.game.to_move().into(),
            progress,
            solution,
        })
    }
}

fn judge(
    puzzle: &Puzzle,
    Try { position, action, counts }: Try,
    context: &Context,
) -> Answer<(Game, Progress)> {
    let before = position.game()?;
    let mut game = before.clone();
    let start = &puzzle.game;
    if game.rules() != start.rules()
        || !game.moves().starts_with(start.moves())
        || game.to_move() != start.to_move()
    {
        return Err(Problem::new(Code::NotNow, "the position is not of this puzzle"));
    }
    let played = position::play(&mut game, &action)?.as_move().unwrap_or(Move::Pass);
    context.send(&Board::of(&game));
    let (progress, answer) = match Puzzle::attempt(
        &before,
        played,
        context.analyst()?.single_engine(),
        context.caller.stop,
    ) {
        Attempt::Solved => (Progress::Solved, None),
        Attempt::Holds(answer) => (Progress::Holds, Some(answer)),
        Attempt::Fails(answer) => (Progress::Fails, answer),
    };
    context.check_wanted()?;
    answer.map(|answer| game.play(answer)).transpose()?;
    context.database()?.note_puzzle(start, counts && matches!(progress, Progress::Solved))?;
    context.notify(Event::Puzzle);
    Ok((game, progress))
}
