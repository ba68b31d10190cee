//! Beside the full search, an exhaustive one for the mover's win by threats. The full search trusts
//! the engine, and a composed puzzle is made to look lost.

use narabe_proof::{Aim, Goal, NodeId};
use narabe_rules::Game;
use narabe_tactics::Setup;

use crate::full::Value;
use crate::goals::goal_index;
use crate::key::Key;
use crate::prover::ThreadState;
use crate::threats::{ThreatResult, ThreatScope};
use crate::{Limits, Solver};

/// It gets half of the work until it has had so many nodes, and then grows with the work's square root.
const NODES_AT_HALF: u64 = 500_000;

pub(crate) struct RootThreats {
    /// None once the search is over, and where the rules have no wins by threats.
    state: Option<ThreadState>,
    nodes: u64,
}

impl Solver {
    pub(crate) fn root_threats(&self, game: &Game) -> RootThreats {
        let goal = Goal { prover: game.to_move(), aim: Aim::Win };
        let state = Setup::suits_fives(&self.rules).then(|| self.thread_state(game, goal));
        RootThreats { state, nodes: 0 }
    }

    /// Gives the search its share of all the nodes that are spent. The answer is the win, if found.
    pub(crate) fn search_root_threats(
        &mut self,
        game: &Game,
        limits: &Limits,
        threats: &mut RootThreats,
        spent: u64,
    ) -> Option<NodeId> {
        let state = threats.state.as_mut()?;
        let due = (spent - threats.nodes).min((spent.saturating_mul(NODES_AT_HALF) / 2).isqrt());
        let nodes = due.checked_sub(threats.nodes)?;
        let scope = ThreatScope { has_threes: true, ..self.scope() };
        let before = self.nodes();
        let (found, strategy) = self.with_prover(state, limits, |prover| {
            match prover.find_threats(ThreatScope { nodes, ..scope }) {
                found @ ThreatResult::Win(first) => (found, prover.threaten(first, scope)),
                found => (found, None),
            }
        });
        threats.nodes += self.nodes() - before;
        if let Some(strategy) = strategy {
            let table = &self.tables[goal_index(game.to_move(), Aim::Win)];
            table.record(Key::of(game), Value::Proved(strategy));
        } else if found != ThreatResult::Unknown || state.threats.is_full() {
            threats.state = None;
        }
        strategy
    }
}
