//! A forced win to find, and the judging of a player's tries.

use std::fmt;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use narabe_engine::{Engine, Evaluation, Limits};
use narabe_rules::{Game, Move, RuleSet, Status, write_actions};
use narabe_solver::{Method, Verdict};

use crate::wins::{budget, lines, solver};

const ENGINE_NODES: u64 = 150_000;
const SOLVER_NODES: u64 = 1_500_000;
/// So many of the engine's longest defences are measured by the solver, with these nodes each.
const DEFENCES: usize = 4;
const DEFENCE_NODES: u64 = 150_000;

/// A position in which the side to move wins by threats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// With the moves that led to it.
    pub game: Game,
    /// From 1 to [`GRADES`](Self::GRADES).
    pub grade: u8,
    /// The shortest win, against the longest defence.
    pub solution: Vec<Move>,
}

/// What comes of a move in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It makes the row.
    Solved,
    /// It keeps the win, and this is the most stubborn answer.
    Holds(Move),
    /// No win is found after it. This is the answer, if the game goes on.
    Fails(Option<Move>),
}

impl Puzzle {
    /// The hardest grade.
    pub const GRADES: u8 = 5;

    /// The built-in puzzles, from narabe's own games, the easiest first.
    pub fn shipped() -> &'static [Puzzle] {
        static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            let text = String::from_utf8_lossy(narabe_worker::built_in!("..", "puzzles.txt"));
            let lines: Vec<&str> = text.lines().collect();
            lines
                .as_chunks()
                .0
                .iter()
                .map(|&[terms, line]| {
                    Puzzle::parse(terms, line).expect("a test reads every puzzle")
                })
                .collect()
        });
        &ALL
    }

    fn parse(terms: &str, line: &str) -> Option<Puzzle> {
        let ["#", "--rules", rules, "--size", size] = terms.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (moves, rest) = line.split_once(" # grade ")?;
        let (grade, solution) = rest.split_once(": ")?;
        let rules = rules.parse::<RuleSet>().ok()?.with_size(size.parse().ok()?).ok()?;
        let solution = solution
            .split(' ')
            .map(|word| word.parse::<narabe_rules::Action>().ok()?.as_move())
            .collect::<Option<_>>()?;
        Some(Puzzle { game: Game::parse(rules, moves).ok()?, grade: grade.parse().ok()?, solution })
    }

    /// Judges a legal move in any position that a puzzle has come to.
    pub fn attempt(game: &Game, played: Move, engine: &mut Engine, stop: &AtomicBool) -> Attempt {
        let mut after = game.clone();
        if after.play(played).is_err() || after.status() != Status::Ongoing {
            return if after.status() == Status::Won(game.to_move()) {
                Attempt::Solved
            } else {
                Attempt::Fails(None)
            };
        }
        let answers = lines(
            engine,
            &after,
            &Limits { nodes: Some(ENGINE_NODES), lines: DEFENCES, ..Limits::default() },
            stop,
        );
        let (Some(best), Some(mut solver)) =
            (answers.first(), solver(game, Method::Threats, true, &Evaluation::Shipped))
        else {
            return Attempt::Fails(None);
        };
        let is_kept = match best.score.mate() {
            Some(stones) => stones < 0,
            None => {
                solver.judge_attack(game, played, &budget(&solver, SOLVER_NODES, stop))
                    == Verdict::Win
            }
        };
        if !is_kept {
            return Attempt::Fails(Some(best.first()));
        }
        // The engine's lengths are only upper bounds. A win too long for the solver to measure is the longest.
        let length = |answer: &&narabe_engine::Line| {
            let mut next = after.clone();
            next.play(answer.first()).expect("a search finds legal moves");
            let found = solver.solve(&next, &budget(&solver, DEFENCE_NODES, stop), &mut |_| {});
            if found.is_shortest { found.line.len() } else { usize::MAX }
        };
        Attempt::Holds(answers.iter().rev().max_by_key(length).unwrap_or(best).first())
    }
}

/// Two lines of a list of moves, with the grade and the solution in a comment.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.game.rules();
        let solution = write_actions(self.solution.iter().map(|&played| played.into()));
        writeln!(f, "# --rules {rules} --size {}", rules.size())?;
        writeln!(f, "{} # grade {}: {solution}", write_actions(self.game.actions()), self.grade)
    }
}
