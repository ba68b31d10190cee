//! The shortest win by threats, against the longest defence.

use narabe_rules::Move;

use super::{Length, ThreatResult, ThreatScope};
use crate::board::Step;
use crate::prover::Prover;

impl Prover<'_> {
    /// Its moves, if there is a win. None if a limit runs out.
    pub(crate) fn shortest_line(&mut self, scope: ThreatScope) -> Option<Vec<Move>> {
        let area = self.state.board.game().rules().size().area() as u16;
        for stones in (1..=2 * area).step_by(2) {
            if self.wins_within(stones, scope)? {
                return self.line_of(stones, scope);
            }
        }
        None
    }

    fn wins_within(&mut self, stones: u16, scope: ThreatScope) -> Option<bool> {
        match self.find_threats(ThreatScope { length: Length(stones), ..scope }) {
            ThreatResult::Win(_) => Some(true),
            ThreatResult::None => Some(false),
            ThreatResult::Unknown => None,
        }
    }

    /// The line of a win that takes exactly so many stones.
    fn line_of(&mut self, stones: u16, scope: ThreatScope) -> Option<Vec<Move>> {
        let ThreatResult::Win(attack) =
            self.find_threats(ThreatScope { length: Length(stones), ..scope })
        else {
            return None;
        };
        let rest = match stones {
            1 => vec![],
            _ => self.after(Step::Play(attack.into()), |this| {
                this.longest_defence(stones - 2, scope)
            })??,
        };
        Some([attack.into()].into_iter().chain(rest).collect())
    }

    fn longest_defence(&mut self, stones: u16, scope: ThreatScope) -> Option<Vec<Move>> {
        // Where several replies last as long, the one in the way of the threat looks the most
        // natural.
        let threat = self.after(Step::NullMove, |this| {
            this.find_threats(ThreatScope { has_threes: false, ..scope })
        });
        let mut replies = self.open_replies(None)?;
        replies.sort_by_key(|reply| {
            reply.point().is_none_or(|point| threat != Some(ThreatResult::Win(point)))
        });
        for reply in replies {
            let step = Step::Play(reply);
            if stones == 1 || !self.after(step, |this| this.wins_within(stones - 2, scope))?? {
                let rest = self.after(step, |this| this.line_of(stones, scope))??;
                return Some([reply].into_iter().chain(rest).collect());
            }
        }
        None
    }
}
