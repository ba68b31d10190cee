//! A proof's verdict and its play must not depend on how it is turned, or on the order of its
//! replies.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use narabe_proof::{
    Certificate, CheckOptions, CheckedProof, Claim, Defence, Node, NodeId, Strategies,
};
use narabe_rules::{Color, Game, Move, Point, RuleSet, Standing, Symmetry};
use narabe_solver::{Limits, Method};

use crate::support::defenders::{beat_a_maker_of_fours, company};
use crate::support::{late_position, rules, solver};

/// Copies strategies with every point turned, and with replies and pass branches shuffled.
struct Rewriter<'a> {
    from: &'a Strategies,
    to: Strategies,
    symmetries: Vec<Symmetry>,
    symmetry: Symmetry,
    copies: HashMap<NodeId, NodeId>,
    random: &'a mut Rng,
}

impl Rewriter<'_> {
    fn turn(&self, played: Move) -> Move {
        played.point().map_or(played, |point| self.symmetry.apply(point).into())
    }

    fn copy(&mut self, id: NodeId) -> NodeId {
        if let Some(&copy) = self.copies.get(&id) {
            return copy;
        }
        let node = match *self.from.get(id) {
            Node::End => Node::End,
            Node::Attack(played, next) => Node::Attack(self.turn(played), self.copy(next)),
            Node::Defend(ref defence) => {
                let replies = defence.replies.iter();
                let mut replies: Box<_> =
                    replies.map(|&(reply, next)| (self.turn(reply), self.copy(next))).collect();
                let mut passes: Box<_> = defence.passes.iter().map(|&it| self.copy(it)).collect();
                self.random.shuffle(&mut replies);
                self.random.shuffle(&mut passes);
                Node::Defend(Defence { replies, passes, rest: self.copy(defence.rest) })
            }
            Node::Turned(number, next) => {
                let own = self.symmetries[usize::from(number)];
                let conjugate = self.symmetry.inverse().then(own).then(self.symmetry);
                Node::Turned(conjugate.number(), self.copy(next))
            }
            Node::Block(next) => Node::Block(self.copy(next)),
            Node::Pair(pair, next) => {
                Node::Pair(pair.map(|point| self.symmetry.apply(point)), self.copy(next))
            }
        };
        let copy = self.to.add(node);
        self.copies.insert(id, copy);
        copy
    }
}

fn with_roots(claim: Claim, mut change: impl FnMut(NodeId) -> NodeId) -> Claim {
    match claim {
        Claim::Win(root) => Claim::Win(change(root)),
        Claim::Loss(root) => Claim::Loss(change(root)),
        Claim::Draw(roots) => Claim::Draw(roots.map(change)),
    }
}

/// The same proof for the turned game: rewritten, or else under a `turned` node.
fn turned(proof: &Certificate, game: &Game, symmetry: Symmetry, random: &mut Rng) -> Certificate {
    if random.u8(..4) == 0 {
        let turn = |root| proof.strategies.add(Node::Turned(symmetry.number(), root));
        return Certificate { claim: with_roots(proof.claim, turn), ..proof.clone() };
    }
    let mut rewriter = Rewriter {
        from: &proof.strategies,
        to: Strategies::default(),
        symmetries: Symmetry::all(game.rules().size()).collect(),
        symmetry,
        copies: HashMap::new(),
        random,
    };
    let claim = with_roots(proof.claim, |root| rewriter.copy(root));
    Certificate { claim, strategies: Arc::new(rewriter.to) }
}

fn set_up(like: &Game, stones: impl Iterator<Item = (Point, Color)>) -> Option<Game> {
    let standing = Standing { stones_left: Some(like.stones_left()), ..Standing::default() };
    Game::set_up(*like.rules(), stones, like.to_move(), standing).ok()
}

fn turned_game(game: &Game, symmetry: Symmetry) -> Game {
    set_up(game, game.board().stones().map(|(at, color)| (symmetry.apply(at), color))).unwrap()
}

/// Both sides have many threes, and nobody has a four.
fn sharp_position(rules: RuleSet, random: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..random.usize(14..30) {
        let quiet = |&point: &Point| company(&game, point) + 2 < rules.row_length();
        let points: Vec<_> = game.legal_points().filter(quiet).collect();
        let some = random.choose_multiple(points, 3).into_iter();
        let best = some.max_by_key(|&point| company(&game, point));
        best.inspect(|&point| game.play(point).unwrap());
    }
    game
}

fn proof_of(game: &Game, method: Method) -> Option<Certificate> {
    let limits = Limits { nodes: Some(50_000), ..Limits::NONE };
    let solution = solver(game, method).solve(game, &limits, &mut |_| {});
    assert_eq!(solution.flaw, None, "{}", game.to_set_up());
    solution.certificate
}

/// Checks a proof in every orientation, and plays it if it is a valid win. All verdicts must agree.
fn verdict(proof: &Certificate, game: &Game, fours: &mut usize, random: &mut Rng) -> bool {
    let check = |symmetry| {
        let start = turned_game(game, symmetry);
        let options = CheckOptions { memory: random.usize(..2) << 24, ..CheckOptions::default() };
        let certificate = turned(proof, game, symmetry, random);
        let checked = CheckedProof::new(start.clone(), certificate, options);
        if let Some(mut player) = checked.as_ref().ok().and_then(CheckedProof::player) {
            *fours += beat_a_maker_of_fours(&mut player, start, random);
        }
        checked.is_ok()
    };
    let verdicts: Vec<bool> = Symmetry::of(game.rules()).map(check).collect();
    assert!(verdicts.iter().all(|&it| it == verdicts[0]), "{}: {verdicts:?}", game.to_set_up());
    verdicts[0]
}

#[test]
fn wins_by_threats_are_judged_and_played_alike_in_every_orientation() {
    for (name, size) in
        [("freestyle", "9"), ("standard", "10x8"), ("renju", "9"), ("caro", "9"), ("omok", "9")]
    {
        let mut random = Rng::with_seed(1);
        let mut fours = 0;
        let mut verdicts = vec![];
        while verdicts.len() < 150 {
            let game = sharp_position(rules(name, size), &mut random);
            let Some(proof) = proof_of(&game, Method::Threats) else { continue };
            assert!(verdict(&proof, &game, &mut fours, &mut random), "{}", game.to_set_up());
            // More stones give the defender fours that the solver has not seen, and has not listed.
            for _ in 0..5 {
                let more = random.choose_multiple(game.board().empty_points(), 2).into_iter();
                let more = more.map(|point| (point, !game.to_move()));
                if let Some(other) = set_up(&game, game.board().stones().chain(more)) {
                    verdicts.push(verdict(&proof, &other, &mut fours, &mut random));
                }
            }
        }
        let valid = verdicts.iter().filter(|&&is_valid| is_valid).count();
        assert!((20..130).contains(&valid) && fours > 1000, "{name}: {valid}, {fours}");
    }
}

#[test]
fn draws_and_other_games_stay_valid_in_every_orientation() {
    for (name, size, empty) in [
        ("mnk:5,5,4", "5", 20),
        ("mnk:5,4,4", "5x4", 18),
        ("connect4", "5x4", 12),
        ("connect:6,6,4,2,1", "6", 30),
        ("pente", "6", 8),
    ] {
        let mut random = Rng::with_seed(2);
        let mut proved = 0;
        while proved < 10 {
            let late = late_position(rules(name, size), empty, &mut random);
            let Some(game) = set_up(&late, late.board().stones()) else { continue };
            let Some(proof) = proof_of(&game, Method::Full) else { continue };
            assert!(verdict(&proof, &game, &mut 0, &mut random), "{name}: {}", game.to_set_up());
            proved += 1;
        }
    }
}
