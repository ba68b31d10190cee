//! A player's rating at puzzles, and spaced repetition of what they have missed.

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;

/// An Elo rating, against puzzles that are rated by their grade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The rating itself.
    pub points: f64,
    /// The puzzles that it rests on.
    pub puzzles: u32,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { points: Rating::of_grade(1), puzzles: 0 }
    }
}

impl Rating {
    /// At this rating a player solves half of a grade's puzzles.
    pub fn of_grade(grade: u8) -> f64 {
        700.0 + 300.0 * f64::from(grade)
    }

    /// After one more puzzle. The first ones move it most.
    pub fn after(self, grade: u8, is_solved: bool) -> Rating {
        let expected = 1.0 / (1.0 + 10f64.powf((Rating::of_grade(grade) - self.points) / 400.0));
        let step = (160.0 / (1.0 + f64::from(self.puzzles) / 5.0)).max(24.0);
        let points = self.points + step * (f64::from(is_solved) - expected);
        Rating { points, puzzles: self.puzzles.saturating_add(1) }
    }
}

/// When something is asked again. Times are seconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// From then on it is due.
    pub due: i64,
    /// The times in a row that it was known when it was due.
    pub streak: u32,
}

impl Card {
    /// A miss comes back within the same sitting. Each success triples the wait, from a day; one
    /// that comes before it is due proves nothing, and changes nothing.
    pub fn after(self, is_known: bool, now: i64) -> Card {
        match is_known {
            false => Card { due: now + 3 * MINUTE, streak: 0 },
            true if now < self.due => self,
            true => Card { due: now + DAY * 3i64.pow(self.streak.min(5)), streak: self.streak + 1 },
        }
    }
}
