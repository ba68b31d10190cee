//! Wins by threats alone, in games of five: by fours (VCF), or by fours and threes (VCT).

mod dependency;
mod shortest;
mod strategy;
mod vcf;
mod vct;

use narabe_rules::Point;
use narabe_tactics::FivePosition;

use crate::limits::NodeCounter;
use vcf::VcfSearch;
use vct::DfpnTree;

/// A shorter search is over before dependency-based search would have paid for itself.
const NODES_FOR_A_PROPOSAL: u64 = 10_000;
const LINES_FOR_A_PROPOSAL: usize = 200;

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
    trees: [DfpnTree; 2],
}

impl ThreatSearch {
    pub(crate) fn new(memory: usize) -> ThreatSearch {
        ThreatSearch {
            vcf: VcfSearch::default(),
            trees: [false, true].map(|is_exhaustive| DfpnTree::new(is_exhaustive, memory)),
        }
    }

    /// Looks for a win of the side to move.
    pub(crate) fn find(
        &mut self,
        position: &mut FivePosition,
        scope: ThreatScope,
        counter: &NodeCounter,
    ) -> ThreatResult {
        if let Some(first) =
            self.vcf.short_win(position, scope.length, scope.is_exhaustive, counter)
        {
            return ThreatResult::Win(first);
        } else if !scope.has_threes {
            return if counter.is_stopped() { ThreatResult::Unknown } else { ThreatResult::None };
        }
        let [likely, all] = &mut self.trees;
        if scope.nodes >= NODES_FOR_A_PROPOSAL && !likely.knows(position, scope.length) {
            likely.proposal =
                dependency::propose(position, LINES_FOR_A_PROPOSAL, counter).unwrap_or_default();
        }
        // An exhaustive search takes turns with the quick one, which finds most wins far sooner.
        let mut nodes = if scope.is_exhaustive { 1 << 14 } else { scope.nodes };
        loop {
            let quick = likely.search(position, &mut self.vcf, scope.length, nodes, counter);
            if matches!(quick, ThreatResult::Win(_)) || !scope.is_exhaustive {
                return quick;
            }
            let share = if quick == ThreatResult::None { u64::MAX } else { nodes / 4 };
            let thorough = all.search(position, &mut self.vcf, scope.length, share, counter);
            if thorough != ThreatResult::Unknown || counter.is_stopped() || all.is_full() {
                return thorough;
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}
