//! The tables of the threat search's board.

use std::sync::OnceLock;

use narabe_engine::Simd;
use narabe_rules::{Color, RuleSet};
use narabe_tactics::{Evaluation, Setup};

/// One for each attacker, built when it is first needed.
pub(crate) struct ThreatSetups {
    rules: RuleSet,
    by_attacker: [OnceLock<Option<Setup>>; 2],
}

impl ThreatSetups {
    pub(crate) fn new(rules: RuleSet) -> ThreatSetups {
        ThreatSetups { rules, by_attacker: Default::default() }
    }

    /// None where the rules have no wins by threats.
    pub(crate) fn of(&self, attacker: Color) -> Option<&Setup> {
        let build =
            || Setup::for_fives(self.rules, &Evaluation::of_threats(attacker), Simd::best());
        Setup::suits_fives(&self.rules)
            .then(|| self.by_attacker[attacker.index()].get_or_init(build))?
            .as_ref()
    }
}
