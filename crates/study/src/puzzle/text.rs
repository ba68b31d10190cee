//! Puzzles as a list of positions, which every command reads as such:
//!
//! ```text
//! # narabe puzzles 2
//! # title: Club night
//! # --rules renju --size 15x15
//! # themes: four-three
//! h8 h9 ... # grade 1: i9 j10 k11 l12 g7
//! h8 i9 ... # defence, grade 2: g7 k11
//! h8 g9 ... # better than i9 at 0.62, grade 3: j10 k11
//! ```
//!
//! Version 1 has no first line, and only wins.

use std::fmt;

use narabe_rules::{Action, Game, Opening, RuleSet, Status};

use super::{BadSet, Goal, Puzzle, PuzzleSet};
use crate::Mistake;

const HEADER: &str = "narabe puzzles ";
const VERSION: u32 = 2;

type Cause = Box<dyn std::error::Error>;

pub(super) fn read(text: &str, checks: bool) -> Result<PuzzleSet, BadSet> {
    let mut set = PuzzleSet::default();
    let mut next = Puzzle::new(&Game::new(RuleSet::STANDARD), Goal::Win);
    for (line, number) in text.lines().zip(1..) {
        let (position, comment) = line.split_once('#').unwrap_or((line, ""));
        let outcome = match position.contains(char::is_alphanumeric) {
            true => puzzle(&mut next, position, comment, checks).map(|it| set.puzzles.push(it)),
            false => directive(comment.trim(), &mut set, &mut next),
        };
        outcome.map_err(|cause| BadSet(format!("line {number}: {cause}")))?;
        if set.puzzles.len() > PuzzleSet::MAX_PUZZLES {
            break;
        }
    }
    Ok(set)
}

/// Any other comment is a remark.
fn directive(comment: &str, set: &mut PuzzleSet, next: &mut Puzzle) -> Result<(), Cause> {
    if let Some(version) = comment.strip_prefix(HEADER).and_then(|rest| rest.parse::<u32>().ok()) {
        if version > VERSION {
            return Err(format!("a newer narabe wrote this: it is of version {version}").into());
        }
    } else if let Some(title) = comment.strip_prefix("title:") {
        set.set_title(title);
    } else if let Some(themes) = comment.strip_prefix("themes:") {
        next.themes = themes.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    } else if comment.starts_with("--") {
        (next.rules, next.opening) = (RuleSet::STANDARD, Opening::NONE);
        let mut size = None;
        let mut words = comment.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        while let Some(flag) = words.next() {
            let value = words.next().unwrap_or_default();
            match flag {
                "--rules" => next.rules = value.parse()?,
                "--size" => size = Some(value.parse()?),
                "--opening" => next.opening = value.parse()?,
                _ => return Err("write --rules, --size or --opening, each with its value".into()),
            }
        }
        next.rules = next.rules.with_size(size.unwrap_or(next.rules.size()))?;
    }
    Ok(())
}

fn puzzle(next: &mut Puzzle, position: &str, comment: &str, checks: bool) -> Result<Puzzle, Cause> {
    let themes = std::mem::take(&mut next.themes);
    let mut puzzle = Puzzle { position: position.trim().into(), themes, ..next.clone() };
    let comment = comment.to_lowercase();
    let (head, solution) = comment.split_once(':').unwrap_or((&comment, ""));
    let mut words = head.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    if words.clone().any(|word| ["defence", "defense"].contains(&word)) {
        puzzle.goal = Goal::Defend;
    }
    if words.any(|word| word == "grade") {
        let grade = words.next().and_then(|word| word.parse().ok());
        let grade = grade.filter(|grade| (1..=Puzzle::GRADES).contains(grade));
        puzzle.grade = grade.ok_or(format!("a grade is from 1 to {}", Puzzle::GRADES))?;
        puzzle.solution = actions(solution)?;
    }
    if let Some(fault) = head.trim().strip_prefix("better than ") {
        let wrong = "write: better than MOVE at RATE, grade N: SOLUTION";
        let (played, rest) = fault.split_once(" at ").ok_or(wrong)?;
        let rate = rest.split(',').next().and_then(|rate| rate.trim().parse().ok());
        puzzle.goal = Goal::Improve(Mistake {
            played: played.parse()?,
            solution: *puzzle.solution.first().ok_or(wrong)?,
            best_win_rate: rate.filter(|rate| (0.0..=1.0).contains(rate)).ok_or(wrong)?,
        });
    }
    if checks {
        check(&puzzle)?;
    }
    Ok(puzzle)
}

/// A step of an opening protocol has two words.
fn actions(text: &str) -> Result<Vec<Action>, Cause> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut actions = vec![];
    while let Some(word) = words.next() {
        actions.push(match word {
            "offer" | "keep" | "declare" => {
                format!("{word} {}", words.next().unwrap_or("")).parse()?
            }
            _ => word.parse()?,
        });
    }
    Ok(actions)
}

pub(super) fn check(puzzle: &Puzzle) -> Result<(), Cause> {
    let mut game = puzzle.try_game()?;
    let attacker = game.to_move();
    if game.status() != Status::Ongoing {
        return Err(format!("the game is already over: {}", game.status()).into());
    } else if game.is_in_opening() && !matches!(puzzle.goal, Goal::Improve(_)) {
        return Err("the opening protocol is not over".into());
    }
    for &action in &puzzle.solution {
        let legal =
            if puzzle.goal == Goal::Defend { game.check(action) } else { game.play(action) };
        legal.map_err(|cause| format!("the solution's {action}: {cause}"))?;
    }
    let is_won = puzzle.solution.is_empty() || game.status() == Status::Won(attacker);
    match puzzle.goal {
        Goal::Win if !is_won => Err("the solution does not end in a win".into()),
        _ => Ok(()),
    }
}

impl fmt::Display for PuzzleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {HEADER}{VERSION}")?;
        if !self.title.is_empty() {
            writeln!(f, "# title: {}", self.title)?;
        }
        self.puzzles.iter().try_for_each(|puzzle| puzzle.fmt(f))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { rules, opening, position, goal, grade, themes, solution } = self;
        if !themes.is_empty() {
            writeln!(f, "# themes: {}", words(themes))?;
        }
        write!(f, "# --rules {rules} --size {}", rules.size())?;
        if *opening != Opening::NONE {
            write!(f, " --opening {opening}")?;
        }
        let task = match goal {
            Goal::Win => String::new(),
            Goal::Defend => "defence, ".into(),
            Goal::Improve(Mistake { played, best_win_rate, .. }) => {
                format!("better than {played} at {best_win_rate}, ")
            }
        };
        // An empty board would leave only a comment.
        let position = if position.is_empty() { "//b" } else { position };
        writeln!(f, "\n{position} # {task}grade {grade}: {}", words(solution))
    }
}

fn words(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
