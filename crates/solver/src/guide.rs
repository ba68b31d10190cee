//! The proof of a similar position, on another board or under other rules, as advice to the search.
//! The centres of the two boards are laid on each other.

use std::sync::{Arc, Mutex};

use narabe_proof::{Aim, Cursor, Defence, Goal, Node, NodeId, Proof, Strategies};
use narabe_rules::{Game, Move, Point, Size, Symmetry};
use rustc_hash::FxHashMap;

use crate::board::Step;
use crate::store::{StrategyStore, lock};

/// A heavier strategy is not tried whole, since one flaw would waste it all, but move by move.
const WEIGHT_TO_TRY: u32 = 10_000;

pub(crate) struct Guide {
    goal: Goal,
    strategies: Arc<Strategies>,
    root: NodeId,
    /// How many moves led to the proof's position.
    moves: usize,
    /// The proof's board, and the solver's.
    sizes: [Size; 2],
    copies: Mutex<FxHashMap<Cursor, NodeId>>,
}

/// A place in a guide.
#[derive(Clone, Copy)]
pub(crate) struct GuideCursor<'a> {
    guide: &'a Guide,
    at: Cursor,
}

impl Guide {
    pub(crate) fn new(proof: &Proof, size: Size) -> Guide {
        let (goal, root) = proof.certificate.claim.parts(proof.game.to_move())[0];
        let strategies = proof.certificate.strategies.clone();
        let sizes = [proof.game.rules().size(), size];
        Guide {
            goal,
            strategies,
            root,
            moves: proof.game.moves().len(),
            sizes,
            copies: Mutex::default(),
        }
    }

    /// The advice for a game, whose moves past the proof's position are followed in the proof.
    pub(crate) fn start(&self, goal: Goal, game: &Game) -> Option<GuideCursor<'_>> {
        let at = Cursor::new(&self.strategies, self.root, self.sizes[0]);
        let first =
            (goal == self.goal && goal.aim == Aim::Win).then_some(GuideCursor { guide: self, at });
        let mut later = game.moves().iter().skip(self.moves);
        later.try_fold(first?, |advice, &played| advice.after(Step::Play(played)))
    }

    /// For when the store that holds the copies is emptied.
    pub(crate) fn forget_copies(&self) {
        lock(&self.copies).clear();
    }

    /// Whether the solver's board has the proof's symmetries, about the same centre.
    fn turns_alike(&self) -> bool {
        let shape =
            |size: Size| (size.width() % 2, size.height() % 2, size.width() == size.height());
        shape(self.sizes[0]) == shape(self.sizes[1])
    }
}

impl<'a> GuideCursor<'a> {
    /// The prover's move.
    pub(crate) fn attack(self) -> Option<Move> {
        let &Node::Attack(played, _) = self.node() else { return None };
        self.place(played)
    }

    pub(crate) fn after(self, step: Step) -> Option<GuideCursor<'a>> {
        let next = match (self.node(), step) {
            (&Node::Attack(_, next), Step::Play(played)) if self.attack() == Some(played) => next,
            (Node::Defend(defence), Step::NullMove) => *defence.passes.first()?,
            (Node::Defend(defence), Step::Play(played)) => (defence.replies.iter())
                .find(|reply| self.place(reply.0) == Some(played))
                .map_or(defence.rest, |reply| reply.1),
            _ => return None,
        };
        Some(self.to(next))
    }

    /// The pass branches after the first.
    pub(crate) fn more_passes(self) -> impl Iterator<Item = GuideCursor<'a>> {
        let passes =
            if let Node::Defend(defence) = self.node() { &defence.passes[..] } else { &[] };
        passes.iter().skip(1).map(move |&pass| self.to(pass))
    }

    /// The whole strategy, for the solver's board, if it is light enough to try.
    pub(crate) fn strategy(self, store: &StrategyStore) -> Option<NodeId> {
        (self.guide.strategies.weight(self.at.id) <= WEIGHT_TO_TRY)
            .then(|| self.copy(store, &mut lock(&self.guide.copies)))
    }

    fn copy(self, store: &StrategyStore, copies: &mut FxHashMap<Cursor, NodeId>) -> NodeId {
        let Guide { strategies, sizes: [from, to], .. } = self.guide;
        let turn = self.at.symmetry().number();
        if let Some(symmetry) = Symmetry::all(*to).nth(turn.into())
            && turn != 0
            && self.guide.turns_alike()
        {
            let plain = GuideCursor { at: Cursor::new(strategies, self.at.id, *from), ..self };
            return store.turned(plain.copy(store, copies), symmetry, *to);
        } else if let Some(&known) = copies.get(&self.at) {
            return known;
        }
        let mut copy = |id| self.to(id).copy(store, copies);
        let node = match *self.node() {
            Node::Attack(played, next) => {
                Node::Attack(self.place(played).unwrap_or(Move::Pass), copy(next))
            }
            Node::Defend(ref defence) => {
                let listed = defence.replies.iter();
                let mut replies: Box<[_]> = listed
                    .filter_map(|&(reply, next)| Some((self.place(reply)?, copy(next))))
                    .collect();
                replies.sort_unstable_by_key(|reply| reply.0.point());
                let passes = defence.passes.iter().map(|&pass| copy(pass)).collect();
                Node::Defend(Defence { replies, passes, rest: copy(defence.rest) })
            }
            _ => return NodeId::END,
        };
        *copies.entry(self.at).or_insert(store.add(node))
    }

    fn node(self) -> &'a Node {
        self.guide.strategies.get(self.at.id)
    }

    fn to(self, id: NodeId) -> GuideCursor<'a> {
        GuideCursor { at: self.at.to(&self.guide.strategies, id), ..self }
    }

    /// None if the point is off the solver's board.
    fn place(self, played: Move) -> Option<Move> {
        let Some(point) = self.at.place(played).point() else { return Some(Move::Pass) };
        let [from, to] = self.guide.sizes.map(Size::centre);
        let column = (point.column() + to.column()).checked_sub(from.column())?;
        let row = (point.row() + to.row()).checked_sub(from.row())?;
        Point::new(column, row).filter(|&point| self.guide.sizes[1].contains(point)).map(Move::from)
    }
}
