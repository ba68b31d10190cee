//! VCF (victory by continuous fours), the simplest threat-space search: every attacking turn leaves
//! the defender nothing but blocks. In Connect6 the attacks are double threats. It needs no
//! evaluation, so it is cheap, and every block is tried, so a win is proved. Some are missed: only
//! related attacks are combined, and only so many.

use narabe_rules::{Color, Point};

use crate::{Outlook, Position};

/// What a VCF search has found, and what that took.
pub struct Vcf {
    /// The first move of a win, and the most stones of both sides that it takes.
    pub win: Option<(Point, usize)>,
    /// The stones that were tried.
    pub nodes: u32,
}

impl Vcf {
    /// Searches for the mover, whose opponent must not have a four. The free end of `points` is
    /// room to work in.
    #[inline]
    pub fn search<P: Position + ?Sized>(position: &mut P, points: &mut Vec<Point>) -> Vcf {
        let (attacker, budget) = (position.to_move(), position.attack_budget());
        let mut attack = Attack { position, points, attacker, budget, nodes: 0 };
        Vcf { win: attack.first_win(None), nodes: attack.nodes }
    }
}

/// Its searches give the length of a win from where they start.
struct Attack<'a, P: ?Sized> {
    position: &'a mut P,
    points: &'a mut Vec<Point>,
    attacker: Color,
    /// The fours that may still be tried.
    budget: u32,
    nodes: u32,
}

impl<P: Position + ?Sized> Attack<'_, P> {
    fn first_win(&mut self, previous: Option<Point>) -> Option<(Point, usize)> {
        let start = self.points.len();
        self.position.attacks(previous, self.points);
        let win = (start..self.points.len()).find_map(|at| {
            let four = self.points[at];
            let is_legal = self.position.is_legal(four);
            Some((four, is_legal.then(|| self.try_four(four))??))
        });
        self.points.truncate(start);
        win
    }

    fn try_four(&mut self, four: Point) -> Option<usize> {
        self.budget = self.budget.checked_sub(1)?;
        self.try_stone(four, four)
    }

    /// A stone of either side, when the attacker's last is `four`.
    #[inline(always)]
    fn try_stone(&mut self, stone: Point, four: Point) -> Option<usize> {
        self.nodes += 1;
        self.position.play(stone.into());
        let stones = match self.position.to_move() == self.attacker {
            true => self.go_on_attacking(four),
            false => self.defend(four),
        };
        self.position.undo(stone.into());
        Some(1 + stones?)
    }

    /// The slowest loss, if every block loses.
    fn defend(&mut self, four: Point) -> Option<usize> {
        match self.position.outlook() {
            Outlook::Loss { stones } => Some(stones.into()),
            Outlook::Forced { blocks, .. } => (blocks.into_iter())
                .try_fold(0, |slowest, block| Some(self.try_stone(block, four)?.max(slowest))),
            _ => None,
        }
    }

    fn go_on_attacking(&mut self, previous: Point) -> Option<usize> {
        match self.position.outlook() {
            Outlook::Win { stones, .. } => Some(stones.into()),
            Outlook::Loss { .. } | Outlook::Draw => None,
            // The block made a four. The attack goes on only if blocking that makes one too.
            Outlook::Forced { blocks, .. } => (blocks.into_iter())
                .find_map(|block| self.position.is_forcing(block).then(|| self.try_four(block))?),
            Outlook::Threatened { .. } | Outlook::Quiet => Some(self.first_win(Some(previous))?.1),
        }
    }
}
