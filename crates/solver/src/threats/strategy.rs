//! Turns a win that a threat search has found into a strategy. The checker says which replies
//! need an answer, so what comes out is right even if the search has overlooked one.

use narabe_proof::{Node, NodeId};
use narabe_rules::{Move, Point};
use narabe_tactics::Position;

use super::{Length, ThreatResult, ThreatScope};
use crate::Verdict;
use crate::adviser::Adviser;
use crate::board::Step;
use crate::defence_builder::DefenceBuilder;
use crate::prover::Prover;

/// A heavier strategy is not worth reusing where a search would find a light one at once.
const LIGHT_WEIGHT: u32 = 60;
const BYTES_AN_ENTRY: usize = 40;

impl Prover<'_> {
    pub(crate) fn find_threats(&mut self, scope: ThreatScope) -> ThreatResult {
        let state = &mut *self.state;
        let game = state.board.checker.game();
        match &mut state.board.fives {
            // The fast board does not know where an opening protocol allows stones.
            Some(position) if !game.is_in_opening() => {
                let adviser = Adviser { engine: self.engine, game, counter: self.counter };
                state.threats.find(position, scope, adviser)
            }
            _ => ThreatResult::Unknown,
        }
    }

    /// The prover's strategy, if a search of this scope finds a win.
    pub(crate) fn win_by_threats(&mut self, scope: ThreatScope) -> Option<NodeId> {
        if let Some(is_won) = self.state.board.checker.verdict() {
            return is_won.then_some(NodeId::END);
        }
        let ThreatResult::Win(first) = self.find_threats(scope) else { return None };
        self.threaten(first, scope)
    }

    /// The same, once the first move is known.
    pub(crate) fn threaten(&mut self, first: Point, scope: ThreatScope) -> Option<NodeId> {
        let next = self.after(Step::Play(first.into()), |this| this.beat_defences(scope))??;
        Some(self.store.add(Node::Attack(first.into(), next)))
    }

    /// Whether this move starts a win: it must be a threat, and every reply must lose.
    pub(crate) fn verdict_on_attack(&mut self, played: Move, scope: ThreatScope) -> Verdict {
        let judge = |this: &mut Self| {
            if let Some(is_won) = this.state.board.checker.verdict() {
                return if is_won { Verdict::Win } else { Verdict::None };
            }
            let length = if scope.has_threes { Length::ANY } else { Length(1) };
            let threat = this.after(Step::NullMove, |this| {
                this.find_threats(ThreatScope { has_threes: false, length, ..scope })
            });
            let replies = this.open_replies(None).unwrap_or_default().into_iter().map(|reply| {
                this.after(Step::Play(reply), |this| match this.state.board.checker.verdict() {
                    None => this.find_threats(scope),
                    Some(_) => ThreatResult::None,
                })
            });
            match [threat]
                .into_iter()
                .chain(replies)
                .flatten()
                .find(|it| !matches!(it, ThreatResult::Win(_)))
            {
                Some(ThreatResult::None) => Verdict::None,
                None if this
                    .beat_defences(scope)
                    .is_some_and(|strategy| this.simulate(strategy)) =>
                {
                    Verdict::Win
                }
                _ => Verdict::Unknown,
            }
        };
        self.after(Step::Play(played), judge).unwrap_or(Verdict::None)
    }

    /// The strategy after a threat. None if there is no threat, or some defence is not beaten.
    pub(crate) fn beat_defences(&mut self, scope: ThreatScope) -> Option<NodeId> {
        if let Some(is_won) = self.state.board.checker.verdict() {
            return is_won.then_some(NodeId::END);
        }
        let key = self.state.board.fives.as_ref()?.key();
        if let Some(&known) = self.state.threat_strategies.get(&key) {
            return Some(known);
        }
        let node = self.answer_defences(scope)?;
        if self.state.threat_strategies.len() * BYTES_AN_ENTRY > self.state.memory / 4 {
            self.state.threat_strategies.clear();
        }
        self.state.threat_strategies.insert(key, node);
        Some(node)
    }

    fn answer_defences(&mut self, scope: ThreatScope) -> Option<NodeId> {
        let threat = self.after(Step::NullMove, |this| {
            this.win_by_threats(ThreatScope { has_threes: false, ..scope })
        })??;
        let open = self.open_replies(Some(threat))?;
        let mut answers = DefenceBuilder::default();
        answers.add_pass(threat, &open);
        let (mut fours, plain): (Vec<Move>, Vec<Move>) =
            open.iter().partition(|&&reply| self.is_four(reply));
        for &reply in &plain {
            let strategy =
                self.answer(reply, if open.len() > 1 { &answers.recent } else { &[] }, scope)?;
            answers.add(reply, strategy, false);
        }
        if !plain.is_empty() || fours.len() > 1 {
            fours = match self.block_counter_fours(fours, &mut answers) {
                Ok(node) => return Some(node),
                Err(left) => left,
            };
        }
        for four in fours {
            answers.add(four, self.answer(four, &[], scope)?, true);
        }
        Some(self.store.add(answers.node()))
    }

    fn answer(&mut self, reply: Move, known: &[NodeId], scope: ThreatScope) -> Option<NodeId> {
        self.after(Step::Play(reply), |this| {
            let mut light = known
                .iter()
                .copied()
                .filter(|&strategy| this.store.weight(strategy) <= LIGHT_WEIGHT);
            light.find(|&strategy| this.simulate(strategy)).or_else(|| this.win_by_threats(scope))
        })?
    }
}
