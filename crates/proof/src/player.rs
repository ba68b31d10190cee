//! Plays the winner's side of a checked proof. Each reply takes the case that the checker gave it.

use std::sync::Arc;

use narabe_rules::{Color, Game, Move, Point, Status, Symmetry};

use crate::memo::Position;
use crate::walk::Walk;
use crate::{Aim, CheckedProof, Checker, Cursor, Defence, Node, NodeId, Strategies};

const MEMORY: usize = 256 << 20;

/// The winning strategy of a proof, which only [`CheckedProof::player`] gives.
pub struct ProofPlayer {
    start: Game,
    strategies: Arc<Strategies>,
    root: Cursor,
    /// The game as the proof sees it: a reply that a pass branch covers is left out.
    seen: Checker,
    /// The moves that were followed, each with the place that it led to.
    path: Vec<(Move, Place)>,
}

#[derive(Clone, Copy)]
struct Place {
    at: Cursor,
    /// The block of a four, which is due before the node applies again.
    block: Option<Point>,
}

impl CheckedProof {
    /// The winner's strategy, unless the proof is of a draw.
    pub fn player(&self) -> Option<ProofPlayer> {
        Some(ProofPlayer::new(self)).filter(|player| player.seen.goal().aim == Aim::Win)
    }

    /// The principal variation: the defender always takes the reply with the largest subtree. Of a
    /// draw, the first move at most.
    pub fn main_line(&self) -> Vec<Move> {
        let mut player = ProofPlayer::new(self);
        let is_win = player.seen.goal().aim == Aim::Win;
        let mut game = self.game().clone();
        while game.status() == Status::Ongoing
            && let Some(played) =
                player.attack().or_else(|| is_win.then(|| player.heaviest_reply(&game))?)
            && game.play(played).is_ok()
            && is_win
            && player.follow(played).is_some()
        {}
        game.moves()[self.game().moves().len()..].into()
    }
}

impl ProofPlayer {
    fn new(proof: &CheckedProof) -> ProofPlayer {
        let start = proof.game().clone();
        let strategies = proof.certificate().strategies.clone();
        let (goal, root) = proof.certificate().claim.parts(start.to_move())[0];
        ProofPlayer {
            root: Cursor::new(&strategies, root, start.rules().size()),
            seen: Checker::new(start.clone(), goal, MEMORY),
            start,
            strategies,
            path: vec![],
        }
    }

    /// The position that the proof is about.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The side that it plays.
    pub fn winner(&self) -> Color {
        self.seen.goal().prover
    }

    /// The rest of the winner's turn, if the game went through the proof's position and has kept
    /// to the proof. It checks pass branches again, so it needs a [deep stack](crate::STACK_BYTES).
    pub fn next_turn(&mut self, game: &Game) -> Option<Vec<Move>> {
        let mut next = game.clone();
        let mut turn = vec![];
        while let Some(played) = self.next_move(&next).filter(|&played| next.play(played).is_ok()) {
            turn.push(played);
        }
        Some(turn).filter(|turn| !turn.is_empty())
    }

    fn next_move(&mut self, game: &Game) -> Option<Move> {
        if game.status() != Status::Ongoing || game.to_move() != self.winner() {
            return None;
        }
        let moves = self.moves_since_start(game)?;
        let shared =
            moves.iter().zip(&self.path).take_while(|(played, known)| **played == known.0).count();
        self.path.drain(shared..).for_each(|_| self.seen.undo());
        moves[shared..].iter().try_for_each(|&played| self.follow(played))?;
        self.attack()
    }

    /// None unless the game went through the proof's position, in any order of moves.
    fn moves_since_start<'a>(&self, game: &'a Game) -> Option<&'a [Move]> {
        let mut earlier = game.clone();
        while earlier.moves().len() > self.start.moves().len() {
            earlier.undo();
        }
        let position = |game: &Game| {
            let rules = *game.rules();
            (rules, Position::new(game, Symmetry::identity(rules.size())))
        };
        (position(&earlier) == position(&self.start))
            .then(|| &game.moves()[earlier.moves().len()..])
    }

    fn place(&self) -> Place {
        self.path.last().map_or(Place { at: self.root, block: None }, |last| last.1)
    }

    /// The prover's move, if one is due.
    fn attack(&self) -> Option<Move> {
        let Place { mut at, block } = self.place();
        while let Node::Block(next) | Node::Pair(_, next) = *self.strategies.get(at.id) {
            at = at.to(&self.strategies, next);
        }
        match (block, self.strategies.get(at.id)) {
            (Some(block), _) => Some(block.into()),
            (None, &Node::Attack(played, _)) => Some(at.place(played)),
            _ => None,
        }
    }

    /// Goes one move on. None, with nothing changed, if the move leaves the proof.
    fn follow(&mut self, played: Move) -> Option<()> {
        let strategies = self.strategies.clone();
        let Place { at, block } = self.place();
        let place = match (block, strategies.get(at.id)) {
            (None, Node::Defend(defence)) => self.follow_reply(at, defence, played)?,
            _ if self.attack() != Some(played) || self.seen.play(played).is_err() => return None,
            (None, &Node::Attack(_, next)) => Place { at: at.to(&strategies, next), block: None },
            _ => Place { at, block: None },
        };
        self.path.push((played, place));
        Some(())
    }

    fn follow_reply(&mut self, at: Cursor, defence: &Defence, reply: Move) -> Option<Place> {
        let strategies = &*self.strategies;
        let to = |next| Some(Place { at: at.to(strategies, next), block: None });
        if let Some(next) = listed(defence, at, reply)
            && self.seen.play(reply).is_ok()
        {
            return to(next);
        }
        for &pass in &defence.passes {
            let mut walk = Walk::new(&mut self.seen, strategies, &|_| true);
            let (open, counts) = walk.uncovered([at.to(strategies, pass)]).ok()?;
            if counts && reply.point().is_none_or(|point| !open.contains(point)) {
                return self.seen.skip().then(|| to(pass))?;
            }
        }
        self.seen.play(reply).ok()?;
        let Some(blocks) = self.seen.blocks() else { return to(defence.rest) };
        let mut walk = Walk::new(&mut self.seen, strategies, &|_| true);
        let block = match blocks[..] {
            [only] => Some(only),
            _ => blocks.into_iter().find(|&block| walk.block_at(block, at).is_ok()),
        };
        if block.is_none() {
            self.seen.undo();
        }
        block.is_some().then_some(Place { at, block })
    }

    fn heaviest_reply(&mut self, game: &Game) -> Option<Move> {
        let strategies = self.strategies.clone();
        let at = self.place().at;
        let Node::Defend(defence) = strategies.get(at.id) else { return None };
        let passes = defence.passes.iter().map(|&pass| at.to(&strategies, pass));
        let mut open = self.seen.open_replies(&strategies, passes, &|_| true).ok()?;
        open.retain(|&reply| game.check(reply).is_ok());
        // A four only delays the win, so it is chosen last.
        let weight = |&reply: &Move| {
            let is_four = self.seen.blocks_after(reply).is_some();
            (!is_four, strategies.weight(listed(defence, at, reply).unwrap_or(defence.rest)))
        };
        let last = game.moves().last().and_then(|last| last.point());
        let last = last.unwrap_or(game.rules().size().centre());
        let distance = |point: &Point| {
            point.column().abs_diff(last.column()) + point.row().abs_diff(last.row())
        };
        (open.into_iter().max_by_key(weight))
            .or_else(|| game.legal_points().min_by_key(distance).map(Move::from))
    }
}

fn listed(defence: &Defence, at: Cursor, reply: Move) -> Option<NodeId> {
    defence.replies.iter().find(|known| at.place(known.0) == reply).map(|known| known.1)
}
