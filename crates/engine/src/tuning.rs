//! The search's numbers. Depths are in sixteenths of a ply; margins, ordering scores and gaps are
//! in 256ths of a logit. A move's *gap* is how far its ordering score lies below the node's best.

mod file;

use std::ops::RangeInclusive;

use narabe_rules::RuleSet;
use narabe_tactics::Family;

/// One ply of depth.
pub(crate) const PLY: i32 = 16;

/// What a tuner must know of one number.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name in a file.
    pub name: &'static str,
    /// A change that should be felt in games.
    pub step: i32,
    /// The values with which the search is sound, and ends.
    pub range: RangeInclusive<i32>,
}

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident: $five:literal, $pente_and_six:literal, $windows:literal, by $step:literal in $range:expr;)*) => {
        /// A value for each of the search's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Tuning {
            const FIVE: Tuning = Tuning { $($name: $five,)* };
            const PENTE_AND_SIX: Tuning = Tuning { $($name: $pente_and_six,)* };
            const WINDOWS: Tuning = Tuning { $($name: $windows,)* };

            /// The numbers, in the order in which their values are listed.
            pub const PARAMETERS: &[Parameter] =
                &[$(Parameter { name: stringify!($name), step: $step, range: $range },)*];

            /// Every value.
            pub(crate) fn values(&self) -> Vec<f64> {
                vec![$(self.$name.into(),)*]
            }

            fn places(&mut self) -> Vec<&mut i32> {
                vec![$(&mut self.$name,)*]
            }
        }
    };
}

// The first value is for five in a row. The second is for Pente and Connect6, which gain nothing
// from the first. The third is for the games with no network, which count open windows.
numbers! {
    /// The depth that a defence costs; other moves cost a ply, and a forced block nothing.
    defence_cost: 3, 5, 10, by 3 in 2..=24;
    /// A four that answers no threat costs this much less than a ply.
    four_discount: 7, 4, 0, by 3 in 0..=12;
    /// A stored search may be this much too shallow, and still cut.
    hash_depth_slack: 7, 7, 0, by 3 in 0..=15;
    /// How far the first aspiration window reaches to each side of the last score.
    aspiration_window: 29, 37, 50, by 20 in 5..=1000;

    /// Reverse futility pruning: an evaluation this far above beta, and more for each ply, is trusted.
    reverse_futility_margin: -19, -7, 30, by 40 in -200..=2000;
    reverse_futility_margin_per_ply: 98, 92, 70, by 25 in 5..=2000;
    /// The margin is this much less if the mover is improving, and else this much more.
    reverse_futility_improving: 21, 30, 0, by 20 in 0..=500;
    /// Razoring: the same below alpha.
    razoring_margin: 107, 179, 200, by 90 in 0..=4000;
    razoring_margin_per_ply: 267, 196, 150, by 50 in 5..=2000;
    /// So many sixteenths of the way back to the window go the scores of reverse futility pruning and
    /// of razoring; and of a node that fails high, if no depth is left.
    reverse_futility_damping: 6, 6, 0, by 3 in 0..=16;
    razoring_damping: 6, 5, 0, by 3 in 0..=16;
    fail_high_damping: 6, 8, 0, by 4 in 0..=16;
    /// Null move pruning is tried when the evaluation is this far above beta.
    null_move_margin: 317, 349, 300, by 120 in 0..=4000;
    null_move_reduction: 46, 39, 48, by 14 in 16..=160;
    /// The depth that is taken off a PV or cut node with no hash move.
    internal_iterative_reduction: 15, 10, 12, by 7 in 0..=48;
    /// Singular extension: the hash move is extended if all others fall this far short of its score.
    singular_margin: 29, 32, 0, by 50 in 0..=2000;
    singular_extension: 7, 9, 0, by 4 in 0..=15;
    /// So many 256ths of the correction history are added to the static evaluation.
    correction_history_weight: 221, 239, 0, by 60 in 0..=1024;

    /// What a killer, a counter-move and the greatest histories add to a move's ordering score.
    killer_bonus: 105, 159, 150, by 70 in 0..=2000;
    counter_move_bonus: 187, 114, 80, by 60 in 0..=2000;
    history_weight: 533, 483, 250, by 100 in 0..=2000;
    continuation_history_weight: 261, 193, 0, by 100 in 0..=2000;
    history_bonus_per_ply: 241, 216, 150, by 60 in 10..=2000;
    /// What a follow-up adds for each degree of its relation to the mover's last stone; the same for a
    /// defence; so much more if a threat has just been answered; and for the stone before that.
    follow_up_bonus: 94, 80, 0, by 30 in 0..=1000;
    follow_up_defence: 59, 50, 0, by 30 in 0..=1000;
    follow_up_threat: 61, 45, 0, by 30 in 0..=1000;
    follow_up_earlier: 24, 35, 0, by 20 in 0..=1000;

    /// Policy pruning: moves with a greater gap than this, and more for each ply, are skipped.
    policy_pruning_gap: 443, 473, 450, by 110 in 0..=4000;
    policy_pruning_gap_per_ply: 181, 153, 130, by 40 in 10..=2000;
    /// Defences may have this much more.
    policy_pruning_defence_gap: 106, 100, 0, by 100 in 0..=2000;
    /// Late move pruning: so are moves after this many, and more for each ply; both in sixteenths.
    late_move_count: 28, 32, 48, by 20 in 0..=1600;
    late_move_count_per_ply: 30, 26, 32, by 10 in 4..=320;
    /// From this depth on, a PV node skips no likely threat.
    all_threats_depth: 54, 1600, 1600, by 32 in 0..=2000;
    /// Where there are hundreds of moves, a node gives up after so many that all lose.
    losing_move_limit: 10, 10, 10, by 0 in 1..=1000;
    losing_move_limit_per_ply_squared: 3, 3, 3, by 0 in 1..=100;

    /// Late move reductions (LMR): for any move but the first, for each unit of
    /// log(depth) × log(move number), for each logit of gap, and at a cut node.
    lmr_base: 4, 1, 0, by 5 in -32..=48;
    lmr_log_factor: 7, 7, 6, by 2 in 0..=32;
    lmr_per_gap: 9, 10, 7, by 3 in 0..=32;
    lmr_cut_node: 15, 14, 10, by 6 in 0..=48;
    /// How much less a move is reduced at a PV node, if it is a defence, and if it is a four.
    lmr_pv_discount: 19, 13, 10, by 6 in -16..=48;
    lmr_defence_discount: 6, 9, 6, by 6 in -32..=48;
    lmr_four_discount: -6, 4, 0, by 7 in -48..=48;
    /// A likely threat is reduced this much less for each logit of gap: the policy overlooks some wins.
    lmr_threat_discount: 4, 0, 0, by 3 in 0..=16;
    /// This much more if the node has a hash move, and else this much less.
    lmr_hash_move: 3, 4, 0, by 3 in 0..=16;
    /// This much less if the mover is improving, and else this much more.
    lmr_improving: 2, 4, 0, by 3 in 0..=16;
    /// The second search of a reduced move is this much deeper if it looks far better than the best
    /// so far, and this much shallower if it looks hardly better.
    lmr_second_search: 10, 10, 0, by 4 in 0..=15;
}

impl Tuning {
    /// The values that the engine has for a game.
    pub(crate) fn usual(rules: &RuleSet) -> Tuning {
        match Family::of(rules) {
            Some(Family::Five) => Tuning::FIVE,
            Some(Family::Captures | Family::Six) => Tuning::PENTE_AND_SIX,
            None => Tuning::WINDOWS,
        }
    }

    /// The nearest values that are allowed.
    pub(crate) fn nearest(values: &[f64]) -> Tuning {
        let mut tuning = Tuning::FIVE;
        for ((place, value), Parameter { range, .. }) in
            tuning.places().into_iter().zip(values).zip(Self::PARAMETERS)
        {
            *place = (value.round() as i32).clamp(*range.start(), *range.end());
        }
        tuning
    }
}

/// Values for some of the numbers, unrounded. The others stay as they are for each game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides(Vec<Option<f64>>);

impl Overrides {
    /// Every number's value for a game.
    pub fn values(&self, rules: &RuleSet) -> Vec<f64> {
        let mut values = Tuning::usual(rules).values();
        for (value, given) in values.iter_mut().zip(&self.0) {
            *value = given.unwrap_or(*value);
        }
        values
    }
}

impl FromIterator<f64> for Overrides {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Overrides {
        Overrides(values.into_iter().map(Some).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_values_are_within_their_ranges() {
        for tuning in [Tuning::FIVE, Tuning::PENTE_AND_SIX, Tuning::WINDOWS] {
            assert_eq!(Tuning::nearest(&tuning.values()), tuning);
        }
    }
}
