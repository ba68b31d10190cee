//! The result of every move.

use narabe_proof::{Aim, Goal};
use narabe_rules::{Game, Move, Status};
use narabe_tactics::Position;
use rustc_hash::FxHashSet;

use crate::board::Step;
use crate::prover::Prover;
use crate::threats::{ThreatResult, ThreatScope};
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
    /// By fours or threats: fours that only put the opponent's win off. After the block it is still
    /// there, and no defence holds that did not hold before.
    pub delaying: Vec<Move>,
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
        let mut survey = self.take_turns(moves, limits, |solver, played, limits| {
            solver.with_prover(&mut state, limits, |prover| prover.holds(Step::Play(played), scope))
        });
        let (fours, quiet): (Vec<Move>, Vec<Move>) =
            self.with_prover(&mut state, limits, |prover| {
                survey.holding.iter().partition(|&&played| prover.is_four(played))
            });
        let weighed = self.take_turns(fours.clone(), limits, |solver, four, limits| {
            solver.with_prover(&mut state, limits, |prover| {
                match prover.holds(Step::NullMove, scope) {
                    Verdict::Loss => prover.gains(four, &quiet, scope, &mut FxHashSet::default()),
                    no_threat => no_threat,
                }
            })
        });
        survey.holding.retain(|played| quiet.contains(played) || weighed.holding.contains(played));
        survey.undecided.extend(weighed.undecided);
        let is_listed =
            |four: &Move| survey.holding.contains(four) || survey.undecided.contains(four);
        survey.delaying = fours.into_iter().filter(|four| !is_listed(four)).collect();
        survey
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

/// Questions about the defender's moves. [`Verdict::Draw`] means that one holds.
impl Prover<'_> {
    fn holds(&mut self, step: Step, scope: ThreatScope) -> Verdict {
        let find = |this: &mut Self| match this.state.board.game().status() {
            Status::Ongoing => this.find_threats(scope),
            _ => ThreatResult::None,
        };
        match self.after(step, find) {
            Some(ThreatResult::Win(_)) => Verdict::Loss,
            Some(ThreatResult::None) => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// Whether a four and its block end the threat, or allow a defence beside the `known` ones.
    fn gains(
        &mut self,
        four: Move,
        known: &[Move],
        scope: ThreatScope,
        seen: &mut FxHashSet<u64>,
    ) -> Verdict {
        let blocks = self.state.board.checker.blocks_after(four).unwrap_or_default();
        let after_block = |this: &mut Self| {
            let mut verdicts = blocks.iter().filter_map(|&block| {
                this.after(Step::Play(block.into()), |this| {
                    this.has_new_defence(known, scope, seen)
                })
            });
            verdicts.find(|&verdict| verdict != Verdict::Draw)
        };
        self.after(Step::Play(four), after_block).flatten().unwrap_or(Verdict::Draw)
    }

    fn has_new_defence(
        &mut self,
        known: &[Move],
        scope: ThreatScope,
        seen: &mut FxHashSet<u64>,
    ) -> Verdict {
        let board = &self.state.board;
        match board.game().status() {
            Status::Won(winner) if winner != board.game().to_move() => return Verdict::Loss,
            Status::Won(_) | Status::Draw => return Verdict::Draw,
            Status::Ongoing => {}
        }
        // The same fours in another order.
        if board.fives.as_ref().is_some_and(|fives| !seen.insert(fives.key())) {
            return Verdict::Loss;
        }
        let points = board.game().legal_points().map(Move::from);
        let others: Vec<Move> = points.filter(|played| !known.contains(played)).collect();
        let passed = self.holds(Step::NullMove, scope);
        let verdicts = others.into_iter().map(|played| match self.is_four(played) {
            true => self.gains(played, known, scope, seen),
            false => self.holds(Step::Play(played), scope),
        });
        let open = [passed].into_iter().chain(verdicts).find(|&verdict| verdict != Verdict::Loss);
        open.unwrap_or(Verdict::Loss)
    }
}
