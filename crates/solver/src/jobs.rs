//! Splits a win into positions that can be solved apart, and joins their proofs.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_proof::{Aim, Claim, Goal, Node, NodeId, Proof};
use narabe_rules::{Color, Game, Move, Status, write_actions};
use rustc_hash::FxHashSet;

use crate::board::Step;
use crate::defence_builder::DefenceBuilder;
use crate::full::{ProofTable, Value};
use crate::goals::{GOALS, goal_index};
use crate::key::Key;
use crate::prover::Prover;
use crate::{Limits, Solution, Solver};

/// Each of the winner's moves in a split is chosen by a search of so many nodes.
const NODES_A_MOVE: u64 = 2_000_000;

/// Why proofs cannot be joined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotMerge {
    /// The proof at this place in the list is for other rules, or is not a win for the same side.
    #[error("it must be a win for the same side, under the same rules, as the first proof")]
    Mismatch(usize),
    /// A defence has no proof.
    #[error("no proof covers \"{0}\"")]
    Missing(String),
}

/// Positions that together make a win, if each is won.
#[non_exhaustive]
pub struct Split {
    /// The side that the engine favours.
    pub winner: Color,
    /// The winner's moves in them are the engine's; the other side's are all, up to symmetry.
    pub positions: Vec<Game>,
}

impl Solver {
    /// At least so many positions, if the game has them and `stop` is not set.
    pub fn split(&mut self, game: &Game, count: usize, stop: &AtomicBool) -> Split {
        let limits = narabe_engine::Limits { nodes: Some(NODES_A_MOVE), ..Default::default() };
        let mut search = |game: &Game| self.engines[0].search_untimed(game, &limits).ok();
        let is_ahead = search(game).is_none_or(|analysis| analysis.best().score.win_rate() >= 0.5);
        let winner = match game.status() {
            Status::Won(winner) => winner,
            _ if is_ahead => game.to_move(),
            _ => !game.to_move(),
        };
        let mut open = VecDeque::from([game.clone()]);
        let mut ended = vec![];
        let mut seen = FxHashSet::default();
        while open.len() + ended.len() < count
            && !stop.load(Relaxed)
            && let Some(job) = open.pop_front()
        {
            let moves: Vec<Move> = match job.to_move() == winner {
                true => search(&job).map(|analysis| analysis.best().first()).into_iter().collect(),
                false => job.legal_points().map(Move::from).chain([Move::Pass]).collect(),
            };
            let after = |played: Move| {
                Some(job.clone()).and_then(|mut next| next.play(played).ok().map(|()| next))
            };
            let is_new = |next: &Game| seen.insert(Key::of(next).canonical);
            open.extend(moves.into_iter().filter_map(after).filter(is_new));
            ended.extend(Some(job).filter(|job| job.status() != Status::Ongoing));
        }
        Split { winner, positions: ended.into_iter().chain(open).collect() }
    }

    /// Joins proofs of positions that follow from a game into one for the game.
    pub fn merge(
        &mut self,
        game: &Game,
        proofs: &[Proof],
        limits: &Limits,
    ) -> Result<Solution, CannotMerge> {
        let win = |proof: &Proof| proof.certificate.claim.parts(proof.game.to_move())[0];
        let winner: Color = proofs.first().map_or(game.to_move(), |first| win(first).0.prover);
        let goal = Goal { prover: winner, aim: Aim::Win };
        let table = ProofTable::new(game.rules().size(), 0);
        for (at, proof) in proofs.iter().enumerate() {
            if (*proof.game.rules(), proof.game.opening()) != (self.rules, self.opening)
                || win(proof).0 != goal
            {
                return Err(CannotMerge::Mismatch(at));
            }
            let root = self.store.adopt(&proof.certificate.strategies)(win(proof).1);
            table.record(Key::of(&proof.game), Value::Proved(root));
        }
        let lines: Vec<&[Move]> = proofs.iter().map(|proof| proof.game.moves()).collect();
        let mut state = self.thread_state(game, GOALS[goal_index(winner, Aim::Win)]);
        let root = self.with_prover(&mut state, limits, |prover| prover.join(&table, &lines))?;
        Ok(self.certify(
            game,
            if winner == game.to_move() { Claim::Win(root) } else { Claim::Loss(root) },
            limits,
        ))
    }
}

impl Prover<'_> {
    /// The strategy from here, along the moves that lead to the proofs' positions.
    fn join(&mut self, table: &ProofTable, lines: &[&[Move]]) -> Result<NodeId, CannotMerge> {
        let game = self.state.board.game();
        let key = Key::of(game);
        let missing = CannotMerge::Missing(write_actions(game.actions()));
        if let Some(Value::Proved(strategy)) = table.probe(key, self.store) {
            return Ok(strategy);
        } else if self.state.board.checker.verdict() == Some(true) {
            return Ok(NodeId::END);
        }
        let lines: Vec<_> =
            lines.iter().copied().filter(|line| line.starts_with(game.moves())).collect();
        let next: Vec<Move> =
            lines.iter().filter_map(|line| line.get(game.moves().len()).copied()).collect();
        let join = |this: &mut Self, played| {
            this.after(Step::Play(played), |this| this.join(table, &lines))
                .unwrap_or(Err(missing.clone()))
        };
        let node = match next.first() {
            Some(&played) if self.state.board.prover_moves() => {
                Node::Attack(played, join(self, played)?)
            }
            None if self.state.board.prover_moves() => return Err(missing),
            _ => {
                // A reply that no proof starts with may be the image of one that some proof does.
                let mut replies = self.open_replies(None).unwrap_or_default();
                let mut answers = DefenceBuilder::default();
                replies.sort_by_key(|reply| !next.contains(reply));
                for reply in replies {
                    answers.add(reply, join(self, reply)?, true);
                }
                answers.node()
            }
        };
        let strategy = self.store.add(node);
        table.record(key, Value::Proved(strategy));
        Ok(strategy)
    }
}
