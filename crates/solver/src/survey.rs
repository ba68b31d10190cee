//! The result of every move.

use narabe_proof::{Aim, Goal};
use narabe_rules::{Game, Move, Status};

use crate::board::Step;
use crate::prover::Prover;
use crate::threats::ThreatResult;
use crate::{Limits, Method, Solver, Verdict};

const FIRST_SHARE: u64 = 20_000;

/// The legal moves, by what they lead to. Those that lose are in no list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// They win, by the solver's method.
    pub winning: Vec<Move>,
    /// They draw; by fours or threats, they leave the opponent no win of that kind. Under those
    /// methods this is asked only if no move wins.
    pub holding: Vec<Move>,
    /// A limit ran out first.
    pub undecided: Vec<Move>,
}

impl Solver {
    /// By fours or threats: [`Verdict::Win`] if this move wins that way, and [`Verdict::None`] if
    /// it does not.
    pub fn judge_attack(&mut self, game: &Game, played: Move, limits: &Limits) -> Verdict {
        let goal = Goal { prover: game.to_move(), aim: Aim::Win };
        let scope = self.scope();
        let mut state = self.thread_state(game, goal);
        self.with_prover(&mut state, limits, |prover| prover.verdict_on_attack(played, scope))
    }

    /// Solves every legal move. Each gets a few nodes first, and then ever more.
    pub fn survey(
        &mut self,
        game: &Game,
        limits: &Limits,
        pause: &mut dyn FnMut(&Solver),
    ) -> Survey {
        let pass = game.check(Move::Pass).is_ok().then_some(Move::Pass);
        let moves: Vec<Move> = game.legal_points().map(Move::from).chain(pass).collect();
        let after = |played: Move| {
            let mut next = game.clone();
            next.play(played).expect("the move is legal");
            next
        };
        if self.method == Method::Full {
            return self.take_turns(moves, limits, |solver, played, limits| {
                let next = after(played);
                match (solver.solve(&next, limits, pause).verdict, next.to_move() == game.to_move())
                {
                    (Verdict::Win, false) => Verdict::Loss,
                    (Verdict::Loss, false) => Verdict::Win,
                    (verdict, _) => verdict,
                }
            });
        }
        let scope = self.scope();
        let goal = |prover| Goal { prover, aim: Aim::Win };
        let mut state = self.thread_state(game, goal(game.to_move()));
        let wins = self.take_turns(moves.clone(), limits, |solver, played, limits| {
            solver.with_prover(&mut state, limits, |prover| prover.verdict_on_attack(played, scope))
        });
        if !wins.winning.is_empty() || !wins.undecided.is_empty() {
            return wins;
        }
        let mut state = self.thread_state(game, goal(!game.to_move()));
        self.take_turns(moves, limits, |solver, played, limits| {
            let find = |prover: &mut Prover| match prover.state.board.game().status() {
                Status::Ongoing => prover.find_threats(scope),
                _ => ThreatResult::None,
            };
            match solver
                .with_prover(&mut state, limits, |prover| prover.after(Step::Play(played), find))
            {
                Some(ThreatResult::Win(_)) => Verdict::Loss,
                Some(ThreatResult::None) => Verdict::Draw,
                _ => Verdict::Unknown,
            }
        })
    }

    fn take_turns(
        &mut self,
        moves: Vec<Move>,
        limits: &Limits,
        mut judge: impl FnMut(&mut Solver, Move, &Limits) -> Verdict,
    ) -> Survey {
        let mut survey = Survey { undecided: moves, ..Survey::default() };
        let mut share = FIRST_SHARE;
        let mut given_up = vec![];
        while !survey.undecided.is_empty() && !limits.have_run_out(self.nodes()) {
            for played in std::mem::take(&mut survey.undecided) {
                let nodes =
                    self.nodes().saturating_add(share).min(limits.nodes.unwrap_or(u64::MAX));
                let own = Limits { nodes: Some(nodes), ..*limits };
                match judge(self, played, &own) {
                    Verdict::Win => survey.winning.push(played),
                    Verdict::Draw => survey.holding.push(played),
                    Verdict::Unknown if own.have_run_out(self.nodes()) => {
                        survey.undecided.push(played)
                    }
                    // The memory ran out, and more nodes would not help.
                    Verdict::Unknown => given_up.push(played),
                    Verdict::Loss | Verdict::None => {}
                }
            }
            share = share.saturating_mul(4);
        }
        survey.undecided.extend(given_up);
        for list in [&mut survey.winning, &mut survey.holding, &mut survey.undecided] {
            list.sort_by_key(|played| played.point().map(|point| (point.column(), point.row())));
        }
        survey
    }
}
