//! Wins by threats alone, in games of five: by fours (VCF), or by fours and threes (VCT).

mod setups;
mod shortest;
mod strategy;
mod vcf;
mod vct;

use narabe_rules::Point;
use narabe_tactics::FivePosition;

use crate::adviser::Adviser;
pub(crate) use setups::ThreatSetups;
use vcf::VcfSearch;
use vct::VctSearch;
pub use vct::{Lesson, ThreatTeacher};

/// The most stones, of both sides, that a win may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Length(u16);

impl Length {
    pub(crate) const ANY: Length = Length(u16::MAX);

    fn allows(self, stones: u16) -> bool {
        stones <= self.0
    }

    /// One stone later.
    fn next(self) -> Length {
        if self == Length::ANY { self } else { Length(self.0.saturating_sub(1)) }
    }
}

/// Which wins a threat search looks for.
#[derive(Clone, Copy)]
pub(crate) struct ThreatScope {
    pub(crate) has_threes: bool,
    /// Whether to try every threat, and not only the likely ones.
    pub(crate) is_exhaustive: bool,
    pub(crate) length: Length,
    pub(crate) nodes: u64,
}

impl ThreatScope {
    pub(crate) const QUICK_FOURS: ThreatScope = ThreatScope {
        has_threes: false,
        is_exhaustive: false,
        length: Length::ANY,
        nodes: u64::MAX,
    };

    pub(crate) fn quick_threes(nodes: u64) -> ThreatScope {
        ThreatScope { has_threes: true, nodes, ..ThreatScope::QUICK_FOURS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThreatResult {
    Win(Point),
    /// There is none within the scope.
    None,
    /// A limit ran out.
    Unknown,
}

pub(crate) struct ThreatSearch {
    vcf: VcfSearch,
    /// For the likely threats, and for all.
    vct: [VctSearch; 2],
}

impl ThreatSearch {
    pub(crate) fn new(memory: usize) -> ThreatSearch {
        ThreatSearch {
            vcf: VcfSearch::default(),
            vct: [VctSearch::new(false, memory), VctSearch::new(true, 2 * memory)],
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.vct.iter().any(VctSearch::is_full)
    }

    /// Looks for a win of the side to move.
    pub(crate) fn find(
        &mut self,
        position: &mut FivePosition,
        scope: ThreatScope,
        adviser: Adviser,
    ) -> ThreatResult {
        let counter = adviser.counter;
        // A search with threes tries every four as an attack.
        let is_exhaustive = scope.is_exhaustive && !scope.has_threes;
        if let Some(first) = self.vcf.short_win(position, scope.length, is_exhaustive, counter) {
            ThreatResult::Win(first)
        } else if scope.has_threes {
            let vct = &mut self.vct[usize::from(scope.is_exhaustive)];
            vct.search(position, &mut self.vcf, scope.length, scope.nodes, adviser)
        } else if counter.is_stopped() {
            ThreatResult::Unknown
        } else {
            ThreatResult::None
        }
    }
}
