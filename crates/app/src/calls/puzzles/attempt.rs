//! One puzzle, as it is played.

use narabe_rules::{Action, Game};
use narabe_study::{Attempt, Goal, Outcome, Puzzle, Tutor};
use narabe_view::board::{self, Board, Stone};
use narabe_view::position::{self, Position, words};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Shelf, StoreTry, key_of};
use crate::api::Search;
use crate::calls::review::Why;
use crate::searcher::Searching;

/// What the user does, in the puzzle's position or one that its tries have led to.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum PuzzleStep {
    Try {
        position: Position,
        action: String,
        /// After a wrong move, a hint or the solution, a win does not count.
        counts: bool,
    },
    Hint {
        position: Position,
    },
    Solution {
        /// A look at it after the puzzle is solved costs nothing.
        is_finished: bool,
    },
}

/// Shows the puzzle of an index, after a step if there is one. The update is the board before the answer.
#[derive(Deserialize, TS)]
pub(crate) struct InPuzzle {
    shelf: Shelf,
    index: usize,
    step: Option<PuzzleStep>,
}

#[derive(Serialize, TS)]
pub(crate) struct PuzzleView {
    board: Board,
    #[ts(type = r#""win" | "defend" | "improve""#)]
    goal: &'static str,
    /// The move to improve on.
    played: Option<String>,
    grade: u8,
    themes: Vec<String>,
    #[ts(type = r#""start" | "holds" | "delays" | "fails" | "solved""#)]
    progress: &'static str,
    why: Option<Why>,
    hint: Option<String>,
    /// If it was asked for: a line from the puzzle's start, or each defence that holds.
    solution: Vec<Stone>,
    rating_change: Option<f64>,
}

impl PuzzleView {
    fn new(puzzle: &Puzzle, game: &Game) -> PuzzleView {
        let (goal, played) = match puzzle.goal {
            Goal::Win => ("win", None),
            Goal::Defend => ("defend", None),
            Goal::Improve(mistake) => ("improve", Some(mistake.played.to_string())),
        };
        PuzzleView {
            board: Board::of(game),
            goal,
            played,
            grade: puzzle.grade,
            themes: words(&puzzle.themes),
            progress: "start",
            why: None,
            hint: None,
            solution: vec![],
            rating_change: None,
        }
    }
}

impl Search for InPuzzle {
    type Reply = PuzzleView;
    type Update = Board;

    async fn run(self, context: &Searching<'_>) -> Answer<PuzzleView> {
        let puzzles = self.shelf.puzzles(context).await?;
        let puzzle = puzzles.get(self.index).ok_or(Problem::missing("puzzle"))?;
        let start = puzzle.game();
        let Some(step) = self.step else { return Ok(PuzzleView::new(puzzle, &start)) };
        let mut analyst = context.analyst()?;
        let mut tutor =
            Tutor::new(&start, analyst.single_engine(), Tutor::USUAL_NODES, context.caller.stop);
        let is_taught = matches!(self.shelf, Shelf::Lesson { .. }) && self.index == 0;
        let (view, is_solved) = match step {
            PuzzleStep::Try { position, action, counts } => {
                let (view, outcome) =
                    judge(puzzle, &reached(&start, &position)?, &action, &mut tutor, context)?;
                let is_solved = match outcome {
                    Outcome::Solved => (counts || is_taught).then_some(true),
                    Outcome::Fails => Some(false),
                    Outcome::Holds | Outcome::Delays => None,
                };
                (view, is_solved)
            }
            PuzzleStep::Hint { position } => {
                let game = reached(&start, &position)?;
                let hint = tutor.hint(puzzle, &game).ok_or_else(no_solution)?;
                (
                    PuzzleView { hint: Some(hint.to_string()), ..PuzzleView::new(puzzle, &game) },
                    Some(false),
                )
            }
            PuzzleStep::Solution { is_finished } => {
                let solved = if puzzle.solution.is_empty() {
                    tutor.compose(&start, puzzle.goal)
                } else {
                    Some(puzzle.clone())
                };
                let actions = solved.ok_or_else(no_solution)?.solution.into_iter();
                let solution = match puzzle.goal {
                    Goal::Defend => actions
                        .flat_map(|action| board::steps(&start, [action].into_iter()).0)
                        .collect(),
                    _ => board::steps(&start, actions).0,
                };
                (
                    PuzzleView { solution, ..PuzzleView::new(puzzle, &start) },
                    (!is_finished).then_some(false),
                )
            }
        };
        context.caller.check_wanted()?;
        // A lesson's own position is there to be got wrong, and only narabe's grades are on one scale.
        let Some(is_solved) = is_solved.filter(|&is_solved| is_solved || !is_taught) else {
            return Ok(view);
        };
        let grade =
            (!is_taught && !matches!(self.shelf, Shelf::Set { .. })).then_some(puzzle.grade);
        let rating_change = context.ask(StoreTry { key: key_of(puzzle), grade, is_solved }).await?;
        Ok(PuzzleView { rating_change, ..view })
    }
}

pub(super) fn no_solution() -> Problem {
    Problem::new(Code::NoSolution, "no solution is found")
}

fn reached(start: &Game, position: &Position) -> Answer<Game> {
    let game = position.game()?;
    let mut back = game.clone();
    while back.actions().count() > start.actions().count() {
        back.undo();
    }
    let is_its = (back.rules(), back.to_set_up(), game.actor())
        == (start.rules(), start.to_set_up(), start.actor());
    is_its.then_some(game).ok_or(Problem::new(Code::NotNow, "the position is not of this puzzle"))
}

fn judge(
    puzzle: &Puzzle,
    before: &Game,
    word: &str,
    tutor: &mut Tutor,
    context: &Searching,
) -> Answer<(PuzzleView, Outcome)> {
    let mut game = before.clone();
    let action: Action = position::play(&mut game, word)?;
    context.caller.send(&Board::of(&game));
    let Attempt { outcome, answer, explanation, .. } = tutor.attempt(puzzle, before, action)?;
    // A loaded puzzle may have no win, or one that is beyond the solver. Then no move can be called wrong.
    let is_unsolved = puzzle.goal == Goal::Win && puzzle.solution.is_empty();
    if outcome == Outcome::Fails && is_unsolved && tutor.hint(puzzle, before).is_none() {
        return Err(no_solution());
    }
    answer.into_iter().try_for_each(|played| game.play(played))?;
    let progress = match outcome {
        Outcome::Solved => "solved",
        Outcome::Holds => "holds",
        Outcome::Delays => "delays",
        Outcome::Fails => "fails",
    };
    let why = explanation.as_ref().map(Why::from);
    Ok((PuzzleView { progress, why, ..PuzzleView::new(puzzle, &game) }, outcome))
}
