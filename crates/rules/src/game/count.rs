//! Perft: counting move sequences, to compare move generators.

use super::Game;
use crate::opening::Stage;
use crate::{Action, Point};

impl Game {
    /// Perft: how many sequences of exactly `depth` legal stones can follow. An opening's choices,
    /// numbers and offers are not counted: a stone is legal if some way of making them allows it.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::new("mnk:3,3,3".parse()?).count_sequences(3), 9 * 8 * 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_sequences(&mut self, depth: usize) -> u64 {
        if depth == 0 {
            return 1;
        } else if depth > self.most_stones_to_come() {
            return 0;
        }
        let progress = self.progress;
        // From the declaration or the offers on, no protocol restricts a stone to a square.
        let anywhere = Action::Offer(self.rules.size().centre());
        let stage = progress.implied_by(anywhere, self.to_move()).stage();
        if stage == Stage::Declare || stage == Stage::Offer && progress.stage() != Stage::Offer {
            self.end_opening();
        }
        let mut points: Vec<Point> = self.legal_points().collect();
        if progress.stage() == Stage::Offer {
            points.extend(self.offers());
        }
        if matches!(progress.stage(), Stage::Offer | Stage::Keep) {
            self.end_opening();
        }
        let count_after = |&point: &Point| {
            self.play(point).expect("a legal point can be played");
            let count = self.count_sequences(depth - 1);
            self.undo();
            count
        };
        let count =
            if depth == 1 { points.len() as u64 } else { points.iter().map(count_after).sum() };
        self.progress = progress;
        count
    }

    /// No game goes on for more stones than this.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::STANDARD, "h8 h9")?.most_stones_to_come(), 223);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn most_stones_to_come(&self) -> usize {
        let spare = |&pairs: &u8| (crate::RuleSet::PAIRS_TO_WIN - 1).saturating_sub(pairs.into());
        let pairs =
            if self.rules.has_captures() { self.turn.pairs.iter().map(spare).sum() } else { 0 };
        self.board.size().area() - self.board.stone_count() + 2 * pairs
    }
}
