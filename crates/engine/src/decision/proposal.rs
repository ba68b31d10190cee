//! A position from which the other player will choose a colour is at its best when it is even.

use std::collections::HashSet;

use narabe_rules::{Action, Game, Point, Status, Task};

use super::{Plan, Thought};
use crate::openings::random_middle;

/// Random proposals are searched in rounds, each with a third of the last one's.
const ROUNDS: u32 = 4;
const THINNING: usize = 3;
const MOST_PROPOSALS: usize = 400;
/// One proposal is drawn for so many nodes of the whole decision.
const NODES_PER_PROPOSAL: f64 = 2000.0;
/// Up to this is added to a proposal's imbalance, so that the same one is not always the best.
const WHIM: i32 = 20;
/// A greater number of 5ths is never declared.
const MOST_FIFTHS: u16 = 8;

struct Proposal {
    actions: Vec<Action>,
    whim: i32,
    imbalance: i32,
}

impl Thought<'_, '_> {
    /// The stones and the declaration up to the other player's choice.
    pub(super) fn propose(&mut self, game: &Game, share: f64) -> Plan {
        let wanted =
            ((self.capacity() * share / NODES_PER_PROPOSAL) as usize).clamp(4, MOST_PROPOSALS);
        let (mut proposals, mut seen) = (vec![], HashSet::new());
        for _ in 0..wanted {
            let actions = self.random_proposal(game);
            if seen.insert(actions.clone()) {
                proposals.push(Proposal { actions, whim: self.random.i32(0..=WHIM), imbalance: 0 });
            }
            if self.is_out_of_time() {
                break;
            }
        }
        for round in 1..=ROUNDS {
            let share = share / f64::from(ROUNDS) / proposals.len() as f64;
            let mut judged = 0;
            while judged < proposals.len() && (judged == 0 || !self.is_out_of_time()) {
                let mut next = game.clone();
                proposals[judged]
                    .actions
                    .iter()
                    .for_each(|&action| next.play(action).expect("it was played before"));
                // The earlier rounds still count, which favours a verdict that does not swing.
                let (earlier, latest) =
                    (proposals[judged].imbalance, self.worth(&next, share).abs());
                proposals[judged].imbalance =
                    if round == 1 { latest } else { (earlier + 3 * latest) / 4 };
                judged += 1;
            }
            proposals[..judged].sort_by_key(|proposal| proposal.imbalance + proposal.whim);
            proposals.truncate(proposals.len().div_ceil(THINNING).max(2).min(judged));
            if round < ROUNDS && (proposals.len() == 1 || self.is_out_of_time()) {
                break;
            }
        }
        let best = proposals.swap_remove(0);
        (best.actions, -best.imbalance)
    }

    fn random_proposal(&mut self, game: &Game) -> Vec<Action> {
        let (random, mut game, mut actions) = (&mut self.random, game.clone(), vec![]);
        let stones: Vec<Point> = game.board().stones().map(|(point, _)| point).collect();
        let middle =
            random.choice(stones).unwrap_or_else(|| random_middle(game.rules().size(), random));
        let spread = random.usize(1..=4);
        let is_near = |point: &Point| {
            point.column().abs_diff(middle.column()).max(point.row().abs_diff(middle.row()))
                <= spread
        };
        while game.status() == Status::Ongoing {
            let action = match game.task() {
                Task::Declare { most } => Action::Declare(random.u16(1..=most.min(MOST_FIFTHS))),
                Task::Propose(_) => {
                    let (near, far): (Vec<_>, Vec<_>) = game.legal_points().partition(is_near);
                    random
                        .choice(near)
                        .or_else(|| random.choice(far))
                        .expect("a protocol leaves room")
                        .into()
                }
                _ => break,
            };
            game.play(action).expect("the action is legal");
            actions.push(action);
        }
        actions
    }
}
