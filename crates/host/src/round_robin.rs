//! The schedule of a round robin, by the circle method.

/// With an odd number of players, each sits one out.
pub(crate) fn rounds(players: usize) -> usize {
    if players < 2 { 0 } else { players.next_multiple_of(2) - 1 }
}

/// The pairs of a round, from 0. The first of each begins, and all begin about equally often.
pub(crate) fn pairs(players: usize, round: usize) -> Vec<[usize; 2]> {
    let circle = rounds(players);
    let pair = |step: usize| match step {
        0 if round.is_multiple_of(2) => [round, circle],
        0 => [circle, round],
        _ => {
            let ahead = (round + step) % circle;
            let behind = (round + circle - step) % circle;
            if step.is_multiple_of(2) { [behind, ahead] } else { [ahead, behind] }
        }
    };
    (0..circle.div_ceil(2)).map(pair).filter(|pair| !pair.contains(&players)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn all_meet_once_play_once_a_round_and_begin_half_their_games() {
        for players in 2..=crate::club::MAX_PLAYERS {
            let mut met = HashSet::new();
            let mut begun = vec![0; players];
            for round in 0..rounds(players) {
                let pairs = pairs(players, round);
                let busy: HashSet<usize> = pairs.iter().flatten().copied().collect();
                assert_eq!(busy.len(), players / 2 * 2);
                for [first, second] in pairs {
                    assert!(met.insert((first.min(second), first.max(second))));
                    begun[first] += 1;
                }
            }
            assert_eq!(met.len(), players * (players - 1) / 2);
            assert!(begun.iter().all(|count| ((players - 1) / 2..=players / 2).contains(count)));
        }
    }
}
