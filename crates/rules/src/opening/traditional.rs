//! The names of renju's 26 openings.

use crate::{Game, Move, RuleSet, Symmetry};

/// Moves 2 and 3 on 15×15, after `h8`: first the direct openings, then the indirect ones.
const OPENINGS: [(&str, &str, &str); 26] = [
    ("h9", "h10", "Kansei"),
    ("h9", "i10", "Keigetsu"),
    ("h9", "j10", "Sosei"),
    ("h9", "i9", "Kagetsu"),
    ("h9", "j9", "Zangetsu"),
    ("h9", "i8", "Ugetsu"),
    ("h9", "j8", "Kinsei"),
    ("h9", "h7", "Shogetsu"),
    ("h9", "i7", "Kyugetsu"),
    ("h9", "j7", "Shingetsu"),
    ("h9", "h6", "Zuisei"),
    ("h9", "i6", "Sangetsu"),
    ("h9", "j6", "Yusei"),
    ("i9", "j10", "Chosei"),
    ("i9", "j9", "Kyogetsu"),
    ("i9", "j8", "Kosei"),
    ("i9", "j7", "Suigetsu"),
    ("i9", "j6", "Ryusei"),
    ("i9", "i8", "Ungetsu"),
    ("i9", "i7", "Hogetsu"),
    ("i9", "i6", "Rangetsu"),
    ("i9", "h7", "Gingetsu"),
    ("i9", "h6", "Myojo"),
    ("i9", "g7", "Shagetsu"),
    ("i9", "g6", "Meigetsu"),
    ("i9", "f6", "Suisei"),
];

impl Game {
    /// The traditional names of all 26 openings.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert!(Game::opening_names().contains(&"Kagetsu"));
    /// ```
    pub fn opening_names() -> [&'static str; 26] {
        OPENINGS.map(|(_, _, name)| name)
    }

    /// The traditional name of the first three moves, if they are one of renju's 26 openings.
    ///
    /// ```
    /// # use narabe_rules::*;
    /// assert_eq!(Game::parse(RuleSet::RENJU, "h8 h7 g7")?.opening_name(), Some("Kagetsu"));
    /// assert_eq!(Game::parse(RuleSet::RENJU, "h8 h9 a1")?.opening_name(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn opening_name(&self) -> Option<&'static str> {
        let size = self.rules().size();
        let usual = RuleSet::RENJU.size();
        let mut earlier = self.clone();
        while earlier.moves().len() > 3 {
            earlier.undo();
        }
        let &[Move::Place(first), Move::Place(second), Move::Place(third)] = earlier.moves() else {
            return None;
        };
        let is_played_out = earlier.board().stone_count() == 3
            && earlier.board().get(first) != earlier.board().get(second)
            && earlier.board().get(first) == earlier.board().get(third);
        if !is_played_out || first != size.centre() || size.area().is_multiple_of(2) {
            return None;
        }
        let [second, third] = [second, third].map(|point| {
            let column = (point.column() + usual.centre().column()).checked_sub(first.column())?;
            let row = (point.row() + usual.centre().row()).checked_sub(first.row())?;
            crate::Point::new(column, row).filter(|&point| usual.contains(point))
        });
        Symmetry::all(usual).find_map(|symmetry| {
            let [second, third] = [second?, third?].map(|point| symmetry.apply(point).to_string());
            let known = OPENINGS.iter().find(|known| known.0 == second && known.1 == third);
            known.map(|&(_, _, name)| name)
        })
    }
}
