//! Collects the answers to a defender's replies, and makes a proof's `defend` node of them.

use narabe_proof::{Defence, Node, NodeId};
use narabe_rules::Move;

/// So many of the latest strategies are tried on the next reply.
const RECENT: usize = 6;

#[derive(Default)]
pub(crate) struct DefenceBuilder {
    pub(crate) passes: Vec<NodeId>,
    /// With whether the reply makes a four, which the checker would block unless it is listed.
    replies: Vec<(Move, NodeId, bool)>,
    /// The strategies that have worked, the latest first.
    pub(crate) recent: Vec<NodeId>,
}

impl DefenceBuilder {
    pub(crate) fn add_pass(&mut self, strategy: NodeId, open: &[Move]) {
        self.passes.push(strategy);
        self.replies.retain(|(reply, ..)| open.contains(reply));
        self.promote(strategy);
    }

    pub(crate) fn add(&mut self, reply: Move, strategy: NodeId, is_four: bool) {
        self.replies.push((reply, strategy, is_four));
        if !is_four {
            self.promote(strategy);
        }
    }

    pub(crate) fn answered(&self) -> impl Iterator<Item = Move> {
        self.replies.iter().map(|known| known.0)
    }

    fn promote(&mut self, strategy: NodeId) {
        self.recent.retain(|&other| other != strategy);
        self.recent.insert(0, strategy);
        self.recent.truncate(RECENT);
    }

    /// The node. Its commonest strategy is not listed, and so meets new replies when it is reused.
    pub(crate) fn node(&self) -> Node {
        let plain = || self.replies.iter().filter(|reply| !reply.2).map(|reply| reply.1);
        let uses = |strategy: &NodeId| plain().filter(|other| other == strategy).count();
        let rest = plain().max_by_key(uses).or(self.passes.first().copied()).unwrap_or_default();
        let listed =
            self.replies.iter().filter(|&&(_, strategy, is_four)| is_four || strategy != rest);
        let mut replies: Box<[_]> = listed.map(|&(reply, strategy, _)| (reply, strategy)).collect();
        replies.sort_unstable_by_key(|(reply, _)| reply.point());
        Node::Defend(Defence { replies, passes: self.passes[..].into(), rest })
    }
}
