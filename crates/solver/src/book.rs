//! Follows a proof through a game.

use std::sync::Arc;

use narabe_proof::{Aim, Certificate, Checker, Cursor, Defence, Goal, Node, NodeId, Strategies};
use narabe_rules::{Color, Game, Move, Point, Status};

const MEMORY: usize = 256 << 20;

/// The moves of a proof. It is trusted: check it first.
pub struct Book {
    start: Game,
    strategies: Arc<Strategies>,
    root: NodeId,
    most_steps: u64,
    /// The game as the proof sees it: a reply that a pass branch covers is left out.
    seen: Checker,
    /// The moves that were followed, each with the place that it led to.
    path: Vec<(Move, Place)>,
}

#[derive(Clone, Copy)]
struct Place {
    at: Cursor,
    /// A four that must be blocked before the node applies again.
    block: Option<Point>,
}

impl Book {
    /// The winner's strategy; of a draw, the mover's, which is followed only while it names moves.
    pub fn new(game: &Game, certificate: &Certificate) -> Book {
        let (goal, root) = certificate.claim.parts(game.to_move())[0];
        let (start, strategies) = (game.clone(), certificate.strategies.clone());
        Book {
            start,
            strategies,
            root,
            most_steps: certificate.reasonable_steps(),
            seen: Checker::new(game.clone(), goal, MEMORY),
            path: vec![],
        }
    }

    /// The side that wins, unless the proof is of a draw.
    pub fn winner(&self) -> Option<Color> {
        let Goal { prover, aim } = self.seen.goal();
        (aim == Aim::Win).then_some(prover)
    }

    /// The rest of the winner's turn, if the game went through the proof's position and has kept
    /// to the proof.
    pub fn next_turn(&mut self, game: &Game) -> Option<Vec<Move>> {
        let (mut next, mut turn) = (game.clone(), vec![]);
        while let Some(played) = self.next_move(&next).filter(|&played| next.play(played).is_ok()) {
            turn.push(played);
        }
        Some(turn).filter(|turn| !turn.is_empty())
    }

    fn next_move(&mut self, game: &Game) -> Option<Move> {
        let mut start = game.clone();
        while start.moves().len() > self.start.moves().len() {
            start.undo();
        }
        let is_start = start.board() == self.start.board()
            && start.rules() == self.start.rules()
            && (start.to_move(), start.stones_left())
                == (self.start.to_move(), self.start.stones_left())
            && (start.handicap(), start.is_in_opening())
                == (self.start.handicap(), self.start.is_in_opening())
            && Color::ALL.iter().all(|&color| start.pairs(color) == self.start.pairs(color));
        if !is_start || game.status() != Status::Ongoing || self.winner() != Some(game.to_move()) {
            return None;
        }
        let moves = &game.moves()[start.moves().len()..];
        let shared =
            moves.iter().zip(&self.path).take_while(|(played, known)| **played == known.0).count();
        self.path.drain(shared..).for_each(|_| self.seen.undo());
        moves[shared..].iter().try_for_each(|&played| self.follow(played))?;
        self.attack()
    }

    /// The game in which the defender always takes the reply with the heaviest answer.
    pub(crate) fn main_line(mut self) -> Vec<Move> {
        let mut game = self.start.clone();
        while game.status() == Status::Ongoing
            && let Some(played) =
                self.attack().or_else(|| self.winner().and(self.stubbornest_reply(&game)))
            && game.play(played).is_ok()
            && self.follow(played).is_some()
            && self.winner().is_some()
        {}
        game.moves()[self.start.moves().len()..].into()
    }

    fn place(&self) -> Place {
        let start = || Place {
            at: Cursor::new(&self.strategies, self.root, self.start.rules().size()),
            block: None,
        };
        self.path.last().map_or_else(start, |last| last.1)
    }

    fn attack(&self) -> Option<Move> {
        let Place { mut at, block } = self.place();
        while let Node::Block(next) | Node::Pair(_, next) = *self.strategies.get(at.id) {
            at = at.to(&self.strategies, next);
        }
        match *self.strategies.get(at.id) {
            _ if block.is_some() => block.map(Move::from),
            Node::Attack(played, _) => Some(at.place(played)),
            _ => None,
        }
    }

    /// Takes the same turn as the checker does for this move.
    fn follow(&mut self, played: Move) -> Option<()> {
        let (strategies, Place { at, block }) = (self.strategies.clone(), self.place());
        let to = |next| Place { at: at.to(&strategies, next), block: None };
        let place = match *strategies.get(at.id) {
            _ if block.is_some() => (self.attack()? == played)
                .then_some(Place { at, block: None })
                .filter(|_| self.seen.play(played).is_ok())?,
            Node::Attack(_, next) => {
                (self.attack()? == played && self.seen.play(played).is_ok()).then(|| to(next))?
            }
            Node::Defend(ref defence) => {
                if let Some(next) = listed(defence, at, played) {
                    self.seen.play(played).ok().map(|()| to(next))?
                } else if let Some(&pass) =
                    defence.passes.iter().find(|&&pass| self.covers(to(pass).at, played))
                {
                    self.seen.skip().then(|| to(pass))?
                } else {
                    self.seen.play(played).ok()?;
                    self.seen
                        .block()
                        .map_or(to(defence.rest), |block| Place { at, block: Some(block) })
                }
            }
            _ => return None,
        };
        self.path.push((played, place));
        Some(())
    }

    fn covers(&mut self, pass: Cursor, reply: Move) -> bool {
        self.seen
            .open_replies(&self.strategies, [pass], &|steps| steps < self.most_steps)
            .is_ok_and(|open| !open.contains(&reply))
    }

    fn stubbornest_reply(&mut self, game: &Game) -> Option<Move> {
        let (strategies, at) = (self.strategies.clone(), self.place().at);
        let Node::Defend(defence) = strategies.get(at.id) else { return None };
        let passes = defence.passes.iter().map(|&pass| at.to(&strategies, pass));
        let mut open = self.seen.open_replies(&strategies, passes, &|_| true).ok()?;
        open.retain(|&reply| game.check(reply).is_ok());
        // Fours that change nothing are left for when there is no other reply.
        let weight = |reply: &Move| {
            let is_played = self.seen.play(*reply).is_ok();
            let is_four = is_played && self.seen.block().is_some();
            is_played.then(|| self.seen.undo());
            (!is_four, strategies.weight(listed(defence, at, *reply).unwrap_or(defence.rest)))
        };
        let last = game
            .moves()
            .last()
            .and_then(|last| last.point())
            .unwrap_or(game.rules().size().centre());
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
