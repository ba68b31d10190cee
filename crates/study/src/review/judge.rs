//! Weighs each move against the best, from the game's end to its start.

use narabe_engine::as_free_play;
use narabe_formats::NodeId;
use narabe_rules::{Action, Color, Game, Move, Seat, Status};

use super::assessor::{Assessment, Assessor, MOST_EFFORT, after};
use super::verdict::{FAULT, STILL_WINNING};
use crate::{Explanation, Review, ReviewedMove, Verdict};

/// From this win rate after a move on, the solver works hardest to prove that it has kept a win.
const MAY_BE_WINNING: f64 = 0.4;
/// After a fault that leaves less than this, the solver looks for the reason.
const LOOKS_LOST: f64 = 0.1;
/// For that proof, and for one that the engine does not expect, in searches' nodes.
const EFFORT_FOR_A_LINE: u64 = 10;
/// A win is slower if it takes so many stones more than the quickest.
const SLOWER: i32 = 4;
/// So many moves that look better than the game's may turn out not to be.
const CANDIDATES: usize = 3;

/// An action, with the position before it.
pub(super) struct Turn {
    pub(super) node: NodeId,
    pub(super) number: usize,
    pub(super) action: Action,
    pub(super) before: Game,
    pub(super) player: Color,
    pub(super) is_given: bool,
}

/// The positions up to the game's end that are all proved won for one colour.
#[derive(Clone, Default)]
struct Stretch {
    /// For as long as it reaches back to the move in hand: that colour.
    winner: Option<Color>,
    /// Among the judged moves, the loser's earliest within it.
    deciding: Option<(usize, Option<Explanation>)>,
}

/// A verdict, with what it takes to give it anew.
struct Judged<'a> {
    reviewed: ReviewedMove,
    turn: &'a Turn,
    next: Assessment,
    /// As the later moves left it.
    stretch: Stretch,
}

pub(super) struct Judge<'a> {
    assessor: Assessor<'a>,
    /// The record's.
    result: Status,
    /// The last first.
    moves: Vec<Judged<'a>>,
    /// So many of them were left as they were by the latest call of `judge`.
    untouched: usize,
    /// The position before the move that was judged last, which is the next in the game.
    later: Option<Assessment>,
    stretch: Stretch,
}

impl<'a> Judge<'a> {
    pub(super) fn new(assessor: Assessor<'a>, result: Status) -> Judge<'a> {
        let stretch = Stretch::default();
        Judge { assessor, result, moves: vec![], untouched: 0, later: None, stretch }
    }

    pub(super) fn judge(&mut self, turn: &'a Turn) {
        self.untouched = self.moves.len();
        let game = after(&turn.before, &[turn.action]);
        let known = self.later.take().filter(|later| later.game == game);
        let mut next = known.unwrap_or_else(|| self.assessor.assess(&game));
        if self.moves.is_empty() {
            self.stretch.winner = self.winner_at_end(&mut next);
        }
        let own = self.assessor.assess(&turn.before);
        self.later = Some(self.weigh(turn, own, next));
    }

    /// Adds the verdict on a move, and returns what is then known of the position before it.
    fn weigh(&mut self, turn: &'a Turn, mut own: Assessment, mut next: Assessment) -> Assessment {
        let &Turn { node, number, action, ref before, player, is_given } = turn;
        let actor = before.actor();
        let own_win = own.proof_for(actor).cloned();
        if next.winner.is_none() && self.carry_forward(&own, &mut next, action) {
            next = self.weigh_again(next);
        }
        let stretch = self.stretch.clone();
        let decides = self.carry_back(&mut own, &mut next, turn);

        let win_rate = next.win_rate_of(actor);
        let (mut best_line, best_win_rate) = match &own_win {
            Some(line) if !line.is_empty() => (line.iter().map(|&it| it.into()).collect(), 1.0),
            _ => self.best_beside(&own, action, win_rate, is_given),
        };
        let is_own_best = best_line[0] == action;
        let is_winning = own.winner == Some(actor) && win_rate >= STILL_WINNING;
        let verdict = match Verdict::of_cost(best_win_rate - win_rate) {
            _ if is_given => Verdict::Opening,
            _ if own_win.is_some() && !is_winning => Verdict::MissedWin,
            _ if self.assessor.is_forced(before, action) => Verdict::Forced,
            _ if is_winning && !is_own_best && self.is_slower(&own, &next, action) => {
                Verdict::SlowerWin
            }
            _ if is_winning => Verdict::Best,
            _ if own.winner == Some(!actor) && !is_own_best => Verdict::Good,
            verdict => verdict,
        };
        if verdict == Verdict::Best && !is_own_best {
            best_line = vec![action];
        }
        if verdict.is_fault() && win_rate < LOOKS_LOST {
            self.assessor.prove(&mut next, !actor, EFFORT_FOR_A_LINE);
        }
        let game = &next.game;
        let is_opponents_turn = as_free_play(game).is_some() && game.actor() != actor;
        let allows = next.proof_for(!actor).filter(|_| is_opponents_turn);
        let mut reviewed = ReviewedMove {
            number,
            node,
            action,
            color: if action.as_move().is_some() { before.to_move() } else { player },
            player,
            verdict,
            win_rate,
            best_line,
            best_win_rate,
            missed: own_win.filter(|_| verdict == Verdict::MissedWin).unwrap_or_default(),
            allows: allows.cloned().unwrap_or_default(),
            explanation: None,
        };
        if decides {
            let explanation = Explanation::of_loss(game, &reviewed.allows);
            self.stretch.deciding = Some((self.moves.len(), explanation));
        }
        if verdict.is_fault() {
            reviewed.explanation = Some(Explanation::of_fault(before, game, &reviewed));
        }
        own.estimate = best_win_rate;
        own.winner =
            own.winner.or(next.winner.filter(|&it| it == actor || verdict == Verdict::Forced));
        self.moves.push(Judged { reviewed, turn, next, stretch });
        own
    }

    /// For the move that was judged in this position before its winner was known.
    fn weigh_again(&mut self, mut own: Assessment) -> Assessment {
        let Some(judged) = self.moves.pop_if(|later| later.turn.before == own.game) else {
            return own;
        };
        self.untouched = self.untouched.min(self.moves.len());
        self.stretch = judged.stretch;
        let actor = own.game.actor();
        self.assessor.prove(&mut own, actor, EFFORT_FOR_A_LINE);
        self.weigh(judged.turn, own, judged.next)
    }

    /// For a move whose searches were stopped. How far back the loss goes may then be unknown.
    pub(super) fn drop_last(&mut self) {
        self.moves.truncate(self.untouched);
        let Stretch { winner, deciding } = &mut self.stretch;
        deciding.take_if(|(at, _)| winner.is_some() || *at + 1 >= self.untouched);
    }

    pub(super) fn finish(self) -> Review {
        let mut moves: Vec<_> = self.moves.into_iter().map(|judged| judged.reviewed).collect();
        let decided_by = self.stretch.deciding.map(|(at, explanation)| {
            let deciding = &mut moves[at];
            deciding.explanation = deciding.explanation.take().or(explanation);
            moves.len() - 1 - at
        });
        moves.reverse();
        Review { moves, decided_by, nodes: self.assessor.nodes() }
    }

    /// Who is proved to win the last position, unless the record has another result.
    fn winner_at_end(&mut self, end: &mut Assessment) -> Option<Color> {
        let leader = if end.win_rate_of(Seat::A) > 0.5 { Seat::A } else { Seat::B };
        let color = end.game.color_of(leader);
        let agrees = [Status::Ongoing, Status::Won(color)].contains(&self.result);
        (agrees && self.assessor.settle(end, leader)).then_some(color)
    }

    /// What the position before a move tells of the one after it. It says whether that has a winner.
    fn carry_forward(&mut self, own: &Assessment, next: &mut Assessment, action: Action) -> bool {
        let actor = own.game.actor();
        match own.proof_for(actor).map(Vec::as_slice) {
            Some([first, rest @ ..]) if action == (*first).into() => {
                (next.winner, next.proof) = (Some(actor), Some(rest.to_vec()));
            }
            Some(_) => {
                let is_likely = next.win_rate_of(actor) >= MAY_BE_WINNING;
                let effort = if is_likely { MOST_EFFORT } else { EFFORT_FOR_A_LINE };
                self.assessor.keeps_win(&own.game, action, next, effort);
            }
            _ => next.winner = own.winner.filter(|&winner| winner != actor),
        }
        next.winner.is_some()
    }

    /// Extends the stretch of proved positions to the one before a move. It says whether the move is
    /// the loser's, and leads into that stretch.
    fn carry_back(&mut self, own: &mut Assessment, next: &mut Assessment, turn: &Turn) -> bool {
        let Some(color) = self.stretch.winner else { return false };
        let actor = own.game.actor();
        let is_losers = turn.player != color;
        let winner = if is_losers { !actor } else { actor };
        if !self.assessor.settle(next, winner) {
            self.stretch.winner = None;
            return false;
        }
        if is_losers {
            self.stretch.winner = self.assessor.settle(own, winner).then_some(color);
        } else if own.proof.is_none() {
            let line =
                turn.action.as_move().into_iter().chain(next.proof.iter().flatten().copied());
            (own.winner, own.proof) = (Some(winner), Some(line.collect::<Vec<Move>>()));
        }
        is_losers
    }

    /// The best line and its win rate. A move makes a fault of the game's only if the position after
    /// it has been searched as well as the one after the game's.
    fn best_beside(
        &mut self,
        own: &Assessment,
        played: Action,
        win_rate: f64,
        is_given: bool,
    ) -> (Vec<Action>, f64) {
        let actor = own.game.actor();
        let mut step = own.best.clone().expect("the game goes on");
        let expected = step.score.win_rate();
        if own.winner == Some(!actor) {
            return (step.line().collect(), 0.0);
        } else if step.actions[0] == played && expected < win_rate + FAULT {
            return (step.line().collect(), win_rate);
        } else if is_given {
            return (step.line().collect(), expected.max(win_rate));
        }
        let mut best = (vec![played], win_rate);
        let mut tried = vec![played];
        for _ in 0..CANDIDATES {
            if tried.contains(&step.actions[0]) {
                let Some(other) = self.assessor.best_step(&own.game, &tried) else { break };
                step = other;
            }
            let expected = step.score.win_rate();
            let rate = match expected < win_rate + FAULT {
                true => expected,
                false => self.assessor.assess(&after(&own.game, &step.actions)).win_rate_of(actor),
            };
            if rate > best.1 {
                best = (step.line().collect(), rate);
            }
            if expected < best.1 + FAULT {
                break;
            }
            tried.push(step.actions[0]);
        }
        best
    }

    fn is_slower(&mut self, own: &Assessment, next: &Assessment, action: Action) -> bool {
        match (own.length(), next.length()) {
            (Some(quickest), Some(left)) => {
                left > 0 && quickest == 1 || left + 1 >= quickest + SLOWER
            }
            (None, Some(_)) => false,
            (_, None) => !self.assessor.is_winning_threat(&own.game, action),
        }
    }
}
