//! VCF (victory by continuous fours), the simplest threat-space search: every attacking turn leaves
//! the defender nothing but blocks. In Connect6 the attacks are double threats. It needs no
//! evaluation, so it is cheap, and every block is tried, so a win is proved. Some are missed: only
//! related attacks are combined, and only so many.

use narabe_rules::{Color, Point};
use narabe_tactics::{Outlook, Position};

use super::{MAX_PLY, Search};
use crate::score::win_in;

impl<P: Position> Search<'_, P> {
    /// The first move and the score of a win. The opponent must not have a four.
    #[inline]
    pub(super) fn vcf(&mut self) -> Option<(Point, i32)> {
        self.attack(None, &mut self.position.attack_budget())
    }

    fn attack(&mut self, previous: Option<Point>, budget: &mut u32) -> Option<(Point, i32)> {
        let start = self.points.len();
        self.position.attacks(previous, &mut self.points);
        let win = (start..self.points.len()).find_map(|at| {
            let four = self.points[at];
            let is_legal = self.position.is_legal(four);
            Some((four, is_legal.then(|| self.score_four(four, budget))??))
        });
        self.points.truncate(start);
        win
    }

    fn score_four(&mut self, four: Point, budget: &mut u32) -> Option<i32> {
        if self.ply + 2 > MAX_PLY || self.is_stopped {
            return None;
        }
        *budget = budget.checked_sub(1)?;
        let attacker = self.position.to_move();
        self.after(four.into(), |this| match this.keeps_the_turn(attacker) {
            true => this.go_on_attacking(four, budget),
            false => this.defend(!attacker, four, budget),
        })
    }

    /// The attacker's score if every block loses.
    fn defend(&mut self, defender: Color, four: Point, budget: &mut u32) -> Option<i32> {
        match self.position.outlook() {
            Outlook::Loss { stones } => Some(win_in(self.ply + usize::from(stones))),
            Outlook::Forced { blocks, .. } if self.ply < MAX_PLY => {
                blocks.into_iter().try_fold(win_in(0), |slowest, block| {
                    let score =
                        self.after(block.into(), |this| match this.keeps_the_turn(defender) {
                            true => this.defend(defender, four, budget),
                            false => this.go_on_attacking(four, budget),
                        })?;
                    Some(slowest.min(score))
                })
            }
            _ => None,
        }
    }

    fn go_on_attacking(&mut self, previous: Point, budget: &mut u32) -> Option<i32> {
        match self.position.outlook() {
            Outlook::Win { stones, .. } => Some(win_in(self.ply + usize::from(stones))),
            Outlook::Loss { .. } | Outlook::Draw => None,
            // The block made a four. The attack goes on only if blocking that makes one too.
            Outlook::Forced { blocks, .. } => blocks.into_iter().find_map(|block| {
                self.position.is_forcing(block).then(|| self.score_four(block, budget))?
            }),
            Outlook::Threatened { .. } | Outlook::Quiet => {
                Some(self.attack(Some(previous), budget)?.1)
            }
        }
    }
}
