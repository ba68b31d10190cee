//! Wins in which every attacking move makes a four.

use narabe_rules::Point;
use narabe_tactics::{FivePosition, Outlook, Position};

use super::Length;
use crate::key::scramble;
use crate::limits::Meter;

/// The fours that a quick search tries. It combines only those that build on each other.
const QUICK_BUDGET: u32 = 200;
const FAILURES: usize = 1 << 16;
const STEPS: usize = 1 << 8;

/// A position's key, its first move, and the length of its win.
type Step = (u64, Point, u16);

#[derive(Default)]
pub(super) struct Fours {
    /// After a win is found: where a stone of the defender's, put there beforehand, might spoil it.
    pub(super) zone: Vec<Point>,
    /// The win turns on a ban or on a row's ends, so stones outside the zone might spoil it too.
    pub(super) is_delicate: bool,
    /// Keys of positions that an exhaustive search found no win in.
    failures: Vec<u64>,
    /// The last win's steps, and by their keys those of brief wins, which are asked for again
    /// while a strategy is made.
    line: Vec<Step>,
    steps: Vec<Option<Step>>,
    candidates: Vec<Point>,
    /// None for an exhaustive search.
    budget: Option<u32>,
}

impl Fours {
    /// The first move and the length of a win.
    pub(super) fn win(
        &mut self,
        position: &mut FivePosition,
        length: Length,
        is_exhaustive: bool,
        meter: &Meter,
    ) -> Option<(Point, u16)> {
        self.zone.clear();
        self.line.clear();
        self.is_delicate = position.rules().shut_rows_are_void();
        self.budget = Some(QUICK_BUDGET);
        self.attack(position, None, length, meter).or_else(|| {
            is_exhaustive.then(|| self.failures.resize(FAILURES, 0))?;
            self.budget = None;
            self.attack(position, None, length, meter)
        })
    }

    /// The first move of a win, the shortest that comes cheaply: it leaves the fewest defences.
    pub(super) fn brief_win(
        &mut self,
        position: &mut FivePosition,
        length: Length,
        is_exhaustive: bool,
        meter: &Meter,
    ) -> Option<Point> {
        self.steps.resize(STEPS, None);
        if let Some((key, first, stones)) = self.steps[position.key() as usize % STEPS]
            && key == position.key()
            && length.allows(stones)
        {
            return Some(first);
        }
        let mut best = self.win(position, length, is_exhaustive, meter)?;
        loop {
            self.line.iter().for_each(|&step| self.steps[step.0 as usize % STEPS] = Some(step));
            match (best.1 > 5).then(|| self.win(position, Length(best.1 - 2), false, meter)) {
                Some(Some(shorter)) => best = shorter,
                _ => return Some(best.0),
            }
        }
    }

    fn attack(
        &mut self,
        position: &mut FivePosition,
        previous: Option<Point>,
        length: Length,
        meter: &Meter,
    ) -> Option<(Point, u16)> {
        let start = self.candidates.len();
        let mover = position.to_move();
        let key = self.budget.is_none().then(|| position.key() ^ scramble(length.0.into()));
        match position.outlook() {
            Outlook::Win { point, stones } => {
                length.allows(stones.into()).then(|| self.note_last_four(position, point))?;
                return Some((point, stones.into()));
            }
            Outlook::Loss { .. } | Outlook::Draw => return None,
            _ if !length.allows(3)
                || key.is_some_and(|key| self.failures[key as usize % FAILURES] == key) =>
            {
                return None;
            }
            // The block made a four. The attack goes on only if blocking that makes one too.
            Outlook::Forced { blocks, .. } => {
                self.candidates
                    .extend(blocks.into_iter().filter(|&block| position.is_forcing(block)));
            }
            _ if key.is_some() => self.candidates.extend(position.fours(mover)),
            _ => position.attacks(previous, &mut self.candidates),
        }
        let win = (start..self.candidates.len()).find_map(|at| {
            let four = self.candidates[at];
            position
                .is_legal(four)
                .then(|| Some((four, self.try_four(position, four, length, meter)?)))?
        });
        self.candidates.truncate(start);
        match (win, key) {
            (Some((four, stones)), _) => {
                self.line.push((position.key(), four, stones));
                self.note_move(position, four);
            }
            (None, Some(key)) if !meter.is_stopped() => {
                self.failures[key as usize % FAILURES] = key
            }
            (None, _) => {}
        }
        win
    }

    fn try_four(
        &mut self,
        position: &mut FivePosition,
        four: Point,
        length: Length,
        meter: &Meter,
    ) -> Option<u16> {
        match &mut self.budget {
            Some(budget) => *budget = budget.checked_sub(1)?,
            None if meter.is_stopped() => return None,
            None => {}
        }
        meter.count(2);
        position.play(four.into());
        let stones = match position.outlook() {
            Outlook::Loss { .. } => {
                self.note_fives(position);
                Some(3)
            }
            Outlook::Forced { blocks, .. } => {
                blocks.into_iter().try_fold(0, |longest: u16, block| {
                    position.play(block.into());
                    let win = self.attack(position, Some(four), length.next().next(), meter);
                    position.undo(block.into());
                    let (_, stones) = win?;
                    self.zone.push(block);
                    Some(longest.max(stones + 2))
                })
            }
            _ => None,
        };
        position.undo(four.into());
        stones
    }

    /// A stone on one of the defender's fours would by now be a threat that must be met.
    fn note_move(&mut self, position: &FivePosition, point: Point) {
        self.zone.push(point);
        self.zone.extend(position.fours(!position.to_move()));
        self.is_delicate |= position.looks_like_double_three(point);
    }

    fn note_last_four(&mut self, position: &mut FivePosition, point: Point) {
        self.note_move(position, point);
        position.play(point.into());
        self.zone.extend(position.fives(!position.to_move()));
        position.undo(point.into());
    }

    /// One five that cannot be blocked means that its block is banned.
    fn note_fives(&mut self, position: &FivePosition) {
        let before = self.zone.len();
        self.zone.extend(position.fives(!position.to_move()));
        self.is_delicate |= self.zone.len() == before + 1;
    }
}
