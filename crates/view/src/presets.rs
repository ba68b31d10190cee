//! The terms that a new game can have.

use narabe_rules::{Game, Opening, RuleSet};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Preset {
    name: &'static str,
    size: String,
    /// The protocols that suit it on its own board.
    openings: Vec<&'static str>,
    modifiers: Vec<&'static str>,
}

impl Preset {
    pub fn all() -> Vec<Preset> {
        RuleSet::NAMES.iter().filter_map(|known| Preset::named(known.0)).collect()
    }

    fn named(name: &'static str) -> Option<Preset> {
        let rules: RuleSet = name.parse().ok()?;
        let suits = |name: &&str| {
            name.parse().is_ok_and(|opening| Game::with_opening(rules, opening).is_ok())
        };
        let changes = |modifier: &&str| {
            format!("{name}{modifier}").parse().is_ok_and(|other: RuleSet| other != rules)
        };
        Some(Preset {
            name,
            size: rules.size().to_string(),
            openings: Opening::NAMES.iter().map(|known| known.0).filter(suits).collect(),
            modifiers: RuleSet::MODIFIERS.iter().map(|known| known.0).filter(changes).collect(),
        })
    }
}
