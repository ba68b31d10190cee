//! The built-in puzzles, and a player's progress with them.

use narabe_rules::{Game, Move};
use narabe_study::{Attempt, Puzzle};
use narabe_view::board::{self, Board, Side, Stone};
use narabe_view::position::{self, Position};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{Errand, Search};
use crate::searcher::Searching;
use crate::{Event, Library};

#[derive(Deserialize, TS)]
pub(crate) struct ListPuzzles;

#[derive(Serialize, TS)]
pub(crate) struct PuzzleEntry {
    grade: u8,
    /// Null if it has not been tried.
    is_solved: Option<bool>,
}

impl Search for ListPuzzles {
    type Reply = Vec<PuzzleEntry>;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<Vec<PuzzleEntry>> {
        let puzzles = Puzzle::shipped();
        let positions = puzzles.iter().map(|puzzle| Position::of(&puzzle.game)).collect();
        let progress = context.ask(ReadProgress(positions)).await?;
        let entry =
            |(puzzle, is_solved): (&Puzzle, _)| PuzzleEntry { grade: puzzle.grade, is_solved };
        Ok(puzzles.iter().zip(progress).map(entry).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadProgress(Vec<Position>);

impl Errand for ReadProgress {
    const NAME: &str = "readProgress";
    type Reply = Vec<Option<bool>>;

    fn run(self, library: &Library) -> Answer<Self::Reply> {
        let database = library.database()?;
        let progress = |position: &Position| Ok(database.puzzle(&position.game()?)?);
        database.read_transaction(|| self.0.iter().map(progress).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoreTry {
    position: Position,
    is_solved: bool,
}

impl Errand for StoreTry {
    const NAME: &str = "storeTry";
    type Reply = ();

    fn run(self, library: &Library) -> Answer<()> {
        library.database()?.note_puzzle(&self.position.game()?, self.is_solved)?;
        library.notify(Event::Puzzle);
        Ok(())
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

impl Search for InPuzzle {
    type Reply = PuzzleView;
    type Update = Board;

    async fn run(self, context: &Searching<'_>) -> Answer<PuzzleView> {
        let puzzle = Puzzle::shipped().get(self.index).ok_or(Problem::missing("puzzle"))?;
        let (game, progress) = match self.attempt {
            Some(attempt) => judge(puzzle, attempt, context).await?,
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

async fn judge(
    puzzle: &Puzzle,
    Try { position, action, counts }: Try,
    context: &Searching<'_>,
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
    context.caller.send(&Board::of(&game));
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
    context.caller.check_wanted()?;
    answer.map(|answer| game.play(answer)).transpose()?;
    let is_solved = counts && matches!(progress, Progress::Solved);
    context.ask(StoreTry { position: Position::of(start), is_solved }).await?;
    Ok((game, progress))
}
