//! A tree of moves with their notes. It is one flat list, so no depth can overflow the stack.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use narabe_rules::{Action, Color, Move, Point, Standing, Symmetry};

/// A node's place in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The node before the first move.
    pub const ROOT: NodeId = NodeId(0);

    /// The root is nobody's child or sibling, so as a link it means none.
    fn link(self) -> Option<NodeId> {
        (self != NodeId::ROOT).then_some(self)
    }
}

/// A move with its colour, or a step of the opening protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    action: Action,
    color: Color,
}

impl Step {
    /// The colour is kept only for a stone or a pass.
    pub fn new(action: impl Into<Action>, color: Color) -> Step {
        let action = action.into();
        Step { action, color: if action.as_move().is_some() { color } else { Color::Black } }
    }

    /// What is done.
    pub fn action(self) -> Action {
        self.action
    }

    /// The stone or the pass, if it is one, and whose it is.
    pub fn as_move(self) -> Option<(Move, Color)> {
        Some((self.action.as_move()?, self.color))
    }
}

/// What is drawn on a point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// △
    Triangle,
    /// □
    Square,
    /// ○
    Circle,
    /// ×
    Cross,
    /// A few characters.
    Label(String),
}

/// Stones that are put down or taken up without being played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetUp {
    /// What each point comes to hold.
    pub points: Vec<(Point, Option<Color>)>,
    /// The side to move; by default, the one that does move next.
    pub to_move: Option<Color>,
    /// The captures, and whatever else the stones do not show.
    pub standing: Standing,
}

/// All of a node but its step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Its lines end with LF.
    pub comment: String,
    /// Shown in the position after the step.
    pub marks: Vec<(Point, Mark)>,
    /// Takes effect before the step.
    pub set_up: Option<SetUp>,
    /// The time that the step took.
    pub milliseconds: Option<u32>,
    /// [Arrows](Notes::arrows), and SGF properties that mean nothing to narabe, each with one of its values.
    pub other: Vec<(String, String)>,
}

static NO_NOTES: Notes = Notes {
    comment: String::new(),
    marks: vec![],
    set_up: None,
    milliseconds: None,
    other: vec![],
};

/// A step and its notes.
#[derive(Clone, Debug)]
pub struct Node {
    /// The root has none, nor has a node that is only there for its notes.
    pub step: Option<Step>,
    notes: Option<Box<Notes>>,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
}

impl Node {
    /// A node that is in no tree.
    pub fn new(step: Option<Step>) -> Node {
        let none = NodeId::ROOT;
        let parent = NodeId::ROOT;
        Node { step, notes: None, parent, first_child: none, last_child: none, next_sibling: none }
    }

    /// The stone or the pass, if it has one, and whose it is.
    pub fn as_move(&self) -> Option<(Move, Color)> {
        self.step?.as_move()
    }

    /// The point of its stone, if it has one.
    pub fn point(&self) -> Option<Point> {
        self.as_move()?.0.point()
    }

    /// Its comment, marks and set-up.
    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(&NO_NOTES)
    }

    /// The same, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// Replaces them all.
    pub fn set_notes(&mut self, notes: Notes) {
        self.notes = (notes != NO_NOTES).then(|| Box::new(notes));
    }

    /// Turns or mirrors its points.
    pub fn turn(&mut self, symmetry: Symmetry) {
        self.step = self.step.map(|step| Step { action: step.action.turned(symmetry), ..step });
        let Some(notes) = self.notes.as_deref_mut() else { return };
        notes.turn_arrows(symmetry);
        let Notes { marks, set_up, .. } = notes;
        let stones = set_up.iter_mut().flat_map(|set_up| {
            let placed = set_up.points.iter_mut().map(|placed| &mut placed.0);
            placed.chain(&mut set_up.standing.double_three)
        });
        for point in marks.iter_mut().map(|mark| &mut mark.0).chain(stones) {
            *point = symmetry.apply(*point);
        }
    }
}

/// A moment of a walk through a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Before the node's children.
    Enter(NodeId),
    /// After them.
    Leave(NodeId),
}

/// A game and its variations. The main line takes the first child each time.
#[derive(Clone, Debug)]
pub struct Tree(Vec<Node>);

impl Default for Tree {
    fn default() -> Tree {
        Tree(vec![Node::new(None)])
    }
}

impl Tree {
    /// The most nodes that a reader accepts.
    pub const MAX_NODES: usize = 20_000_000;

    /// Adds a node as the last child of another.
    pub fn add(&mut self, parent: NodeId, step: Option<Step>) -> NodeId {
        let id = NodeId(self.0.len() as u32);
        self.0.push(Node { parent, ..Node::new(step) });
        match std::mem::replace(&mut self[parent].last_child, id).link() {
            Some(elder) => self[elder].next_sibling = id,
            None => self[parent].first_child = id,
        }
        id
    }

    /// The same, with the step and the notes of a node from elsewhere.
    pub fn add_copy(&mut self, parent: NodeId, node: &Node) -> NodeId {
        let id = self.add(parent, node.step);
        self[id].notes = node.notes.clone();
        id
    }

    /// The node before one, unless that is the root.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        id.link().map(|id| self[id].parent)
    }

    /// The nodes that can follow one.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first_child.link(), |&child| self[child].next_sibling.link())
    }

    /// The root and the nodes of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&id| self[id].first_child.link())
    }

    /// The stones and passes of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().filter_map(|id| Some(self[id].as_move()?.0))
    }

    /// The stones and passes of the whole tree.
    pub fn move_count(&self) -> usize {
        self.0.iter().filter(|node| node.as_move().is_some()).count()
    }

    /// Whether any node has two children.
    pub fn has_variations(&self) -> bool {
        self.0.iter().any(|node| node.next_sibling.link().is_some())
    }

    /// Every node, depth first.
    pub fn walk(&self) -> impl Iterator<Item = Visit> {
        successors(Some(Visit::Enter(NodeId::ROOT)), |&visit| match visit {
            Visit::Enter(id) => {
                Some(self[id].first_child.link().map_or(Visit::Leave(id), Visit::Enter))
            }
            Visit::Leave(id) => {
                self[id].next_sibling.link().map(Visit::Enter).or(self.parent(id).map(Visit::Leave))
            }
        })
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.walk().filter_map(|visit| match visit {
            Visit::Enter(id) => Some(&self[id]),
            Visit::Leave(_) => None,
        })
    }

    /// Turns or mirrors every point.
    pub fn turn(&mut self, symmetry: Symmetry) {
        self.0.iter_mut().for_each(|node| node.turn(symmetry));
    }

    pub(crate) fn has_later_sibling(&self, id: NodeId) -> bool {
        self[id].next_sibling.link().is_some()
    }

    pub(crate) fn check_size(&self) -> Result<(), String> {
        match self.0.len() > Tree::MAX_NODES {
            true => Err(format!("the tree has more than {} nodes", Tree::MAX_NODES)),
            false => Ok(()),
        }
    }
}

/// Trees are equal if a walk finds the same, in whatever order their nodes were added.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        fn shape(node: &Node) -> (Option<Step>, &Notes, [bool; 2]) {
            let links = [node.first_child, node.next_sibling].map(|id| id.link().is_some());
            (node.step, node.notes(), links)
        }
        self.nodes().map(shape).eq(other.nodes().map(shape))
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0 as usize]
    }
}
