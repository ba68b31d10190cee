//! The course: lessons that are played on the board, each of which ends in puzzles on its theme.

use std::sync::LazyLock;

use narabe_rules::{Action, RuleSet};

use crate::{Goal, Motif, Puzzle, PuzzleSet};

/// A position that shows one idea. Its words are the page's, and name only the points that are here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name in addresses and texts.
    pub name: &'static str,
    /// A move that tempts and fails, if the lesson warns of one.
    pub trap: Option<Action>,
    /// The lesson's own position, and any that it brings for practice.
    own: Vec<Puzzle>,
    /// What the built-in puzzles for practice must have.
    themes: Vec<Motif>,
    rules: Option<RuleSet>,
}

impl Lesson {
    /// The puzzles that follow a lesson.
    pub const PRACTICE: usize = 3;

    /// In order.
    pub fn all() -> &'static [Lesson] {
        static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let parts = include_str!("../course.txt").split("\n# lesson ").skip(1);
            parts.map(|part| Lesson::parse(part).expect("a test reads every lesson")).collect()
        });
        &ALL
    }

    /// The position that it teaches.
    pub fn puzzle(&self) -> &Puzzle {
        &self.own[0]
    }

    /// That, and then the puzzles for practice: the easiest on its theme that no earlier lesson has.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let mut taken: Vec<&Puzzle> = Lesson::all().iter().flat_map(|lesson| &lesson.own).collect();
        let mut practice = vec![];
        for lesson in Lesson::all() {
            let is_new =
                |puzzle: &&Puzzle| taken.iter().all(|other| other.position != puzzle.position);
            let fitting = Puzzle::shipped().iter().filter(|puzzle| lesson.is_practised_by(puzzle));
            practice = lesson.own[1..]
                .iter()
                .chain(fitting.filter(is_new))
                .take(Lesson::PRACTICE)
                .collect();
            taken.extend(&practice);
            if lesson.name == self.name {
                break;
            }
        }
        [self.puzzle()].into_iter().chain(practice).cloned().collect()
    }

    fn is_practised_by(&self, puzzle: &Puzzle) -> bool {
        // Without a word on them, a lesson's puzzles have no rule that a newcomer has not met.
        let rules = self.rules.map_or([RuleSet::FREESTYLE, RuleSet::STANDARD], |rules| [rules; 2]);
        puzzle.goal == self.puzzle().goal
            && !matches!(puzzle.goal, Goal::Improve(_))
            && rules.contains(&puzzle.rules)
            && self.themes.iter().all(|theme| puzzle.themes.contains(theme))
    }

    /// A line such as `NAME practice=THEME,THEME rules=renju trap=h8`, and then puzzles.
    fn parse(text: &'static str) -> Option<Lesson> {
        let (head, puzzles) = text.split_once('\n')?;
        let mut words = head.split(' ');
        let own = PuzzleSet::parse(puzzles).ok()?.puzzles;
        let mut lesson =
            Lesson { name: words.next()?, trap: None, own, themes: vec![], rules: None };
        for word in words {
            match word.split_once('=')? {
                ("practice", themes) => {
                    lesson.themes =
                        themes.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?
                }
                ("rules", rules) => lesson.rules = Some(rules.parse().ok()?),
                ("trap", trap) => lesson.trap = Some(trap.parse().ok()?),
                _ => return None,
            }
        }
        Some(lesson)
    }
}
