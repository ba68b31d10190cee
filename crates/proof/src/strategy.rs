//! What a proof is made of. A node is a way to play, not a position, so equal ones are stored once.

use narabe_rules::{Move, Point, Size, Symmetry};

/// A node's place among its [`Strategies`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// [`Node::End`], which all strategies start with.
    pub const END: NodeId = NodeId(0);
}

/// One step of the prover's strategy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Nothing is left to do.
    End,
    /// The prover plays this move.
    Attack(Move, NodeId),
    /// The opponent moves.
    Defend(Defence),
    /// A strategy under the symmetry of this [number](Symmetry::number).
    Turned(u8, NodeId),
    /// From here on, the prover only keeps the opponent from filling a window.
    Block(NodeId),
    /// While blocking: a stone on one of these points is answered on the other.
    Pair([Point; 2], NodeId),
}

/// How each of the opponent's moves is met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Defence {
    /// Moves with a strategy of their own.
    pub replies: Box<[(Move, NodeId)]>,
    /// Pass branches: strategies that win after a null move, which leaves the opponent's stone out.
    pub passes: Box<[NodeId]>,
    /// The strategy for whatever else must be played out.
    pub rest: NodeId,
}

impl Node {
    /// The nodes that it leads to, in the order of the file.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let (replies, passes, last): (&[_], &[_], _) = match *self {
            Node::End => (&[], &[], None),
            Node::Defend(ref it) => (&it.replies, &it.passes, Some(it.rest)),
            Node::Attack(_, next)
            | Node::Turned(_, next)
            | Node::Block(next)
            | Node::Pair(_, next) => (&[], &[], Some(next)),
        };
        replies.iter().map(|reply| reply.1).chain(passes.iter().copied()).chain(last)
    }
}

/// Nodes, each of which leads only to earlier ones: there is no cycle. Threads can add at once.
pub struct Strategies(boxcar::Vec<(Node, u32)>);

impl Default for Strategies {
    fn default() -> Strategies {
        Strategies(boxcar::Vec::from_iter([(Node::End, 0)]))
    }
}

impl Strategies {
    /// Adds a node. There is only one end, and a turn of a turned node is stored as one turn.
    ///
    /// # Panics
    /// If it leads to a node that is not here.
    pub fn add(&self, node: Node) -> NodeId {
        let node = match node {
            Node::End => return NodeId::END,
            Node::Turned(outer, next) => self.turned_once(outer, next).unwrap_or(node),
            _ => node,
        };
        let weight = node.children().fold(1, |sum, child| self.weight(child).saturating_add(sum));
        NodeId(self.0.push((node, weight)).try_into().expect("memory runs out first"))
    }

    fn turned_once(&self, outer: u8, next: NodeId) -> Option<Node> {
        let &Node::Turned(inner, next) = self.get(next) else { return None };
        // Symmetries compose alike on all boards, and a square has all eight.
        let symmetry = |number: u8| Symmetry::all(Size::new(1, 1).ok()?).nth(number.into());
        Some(Node::Turned(symmetry(inner)?.then(symmetry(outer)?).number(), next))
    }

    /// A node that is here.
    pub fn get(&self, id: NodeId) -> &Node {
        &self.0[id.0 as usize].0
    }

    /// How many nodes it would have if none were shared.
    pub fn weight(&self, id: NodeId) -> u32 {
        self.0[id.0 as usize].1
    }

    /// How many nodes there are.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// All of them, each after its children.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.0.iter().map(|(at, (node, _))| (NodeId(at as u32), node))
    }

    /// The nodes that the roots lead to, each after its children, and those last to first.
    pub(crate) fn reachable(&self, roots: &[NodeId]) -> Vec<NodeId> {
        let mut is_met = vec![false; roots.iter().max().map_or(0, |last| last.0 as usize + 1)];
        let mut pending: Vec<_> = roots.iter().map(|&root| (root, false)).collect();
        let mut order = vec![];
        while let Some((id, has_children_done)) = pending.pop() {
            if has_children_done {
                order.push(id);
            } else if id != NodeId::END && !std::mem::replace(&mut is_met[id.0 as usize], true) {
                pending.push((id, true));
                pending.extend(self.get(id).children().map(|child| (child, false)));
            }
        }
        order
    }
}

/// A node, and the symmetry under which its points are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    /// Never a [`Node::Turned`], unless the board lacks its symmetry.
    pub id: NodeId,
    pub(crate) symmetry: Symmetry,
    size: Size,
}

impl Cursor {
    /// At the start of a strategy.
    pub fn new(strategies: &Strategies, id: NodeId, size: Size) -> Cursor {
        Cursor { id, symmetry: Symmetry::identity(size), size }.to(strategies, id)
    }

    /// At a child of this node.
    pub fn to(self, strategies: &Strategies, id: NodeId) -> Cursor {
        if let Node::Turned(number, id) = *strategies.get(id)
            && let Some(turn) = Symmetry::all(self.size).nth(number.into())
        {
            return Cursor { id, symmetry: turn.then(self.symmetry), ..self };
        }
        Cursor { id, ..self }
    }

    /// How its points are turned.
    pub fn symmetry(self) -> Symmetry {
        self.symmetry
    }

    /// What a move of this node is on the board.
    pub fn place(self, played: Move) -> Move {
        played.point().map_or(played, |point| self.symmetry.apply(point).into())
    }
}
