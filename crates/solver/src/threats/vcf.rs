//! Victory by continuous fours (VCF): a depth-first search in which every attacking move makes a
//! four.

use narabe_rules::Point;
use narabe_tactics::{FivePosition, Outlook, Position};

use super::Length;
use crate::key::scramble;
use crate::limits::NodeCounter;

/// The fours that a quick search tries. It combines only those that build on each other.
const QUICK_BUDGET: u32 = 200;
const FAILURES: usize = 1 << 16;
const CACHED_WINS: usize = 1 << 8;

/// A position's key, its first move, and the length of its win.
type CachedWin = (u64, Point, u16);

/// How hard a search tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Quick,
    /// If a quick search fails, every four is tried, until the thread has counted so many nodes.
    Until(u64),
}

impl Effort {
    pub(super) fn exhaustive_if(is_exhaustive: bool) -> Effort {
        if is_exhaustive { Effort::Until(u64::MAX) } else { Effort::Quick }
    }
}

#[derive(Default)]
pub(super) struct VcfSearch {
    /// The relevance zone of the last win: where an earlier stone of the defender's might spoil it.
    pub(super) zone: Vec<Point>,
    /// The win turns on a ban or on a row's ends, so stones outside the zone might spoil it too.
    pub(super) zone_is_incomplete: bool,
    /// Keys of positions that an exhaustive search found no win in.
    failures: Vec<u64>,
    /// The positions along the last win.
    line: Vec<CachedWin>,
    /// Those of short wins, by key. They are asked for again while a strategy is made.
    wins: Vec<Option<CachedWin>>,
    candidates: Vec<Point>,
    /// None for an exhaustive search.
    budget: Option<u32>,
    /// Where an exhaustive search gives up.
    last_node: u64,
}

impl VcfSearch {
    /// The first move and the length of a win.
    pub(super) fn win(
        &mut self,
        position: &mut FivePosition,
        length: Length,
        effort: Effort,
        counter: &NodeCounter,
    ) -> Option<(Point, u16)> {
        self.zone.clear();
        self.line.clear();
        self.zone_is_incomplete = position.rules().shut_rows_are_void();
        self.budget = Some(QUICK_BUDGET);
        self.attack(position, None, length, counter).or_else(|| {
            let Effort::Until(last_node) = effort else { return None };
            self.failures.resize(FAILURES, 0);
            (self.budget, self.last_node) = (None, last_node);
            self.attack(position, None, length, counter)
        })
    }

    /// Tries every four for so many nodes. The answer is the key and the move of each position along
    /// a win.
    pub(super) fn wins_within(
        &mut self,
        position: &mut FivePosition,
        nodes: u64,
        counter: &NodeCounter,
    ) -> impl Iterator<Item = (u64, Point)> {
        let effort = Effort::Until(counter.own().saturating_add(nodes));
        self.win(position, Length::ANY, effort, counter);
        self.line.iter().map(|&(key, four, _)| (key, four))
    }

    fn must_stop(&self, counter: &NodeCounter) -> bool {
        counter.is_stopped() || counter.own() >= self.last_node
    }

    /// The first move of a win, the shortest that comes cheaply: it leaves the fewest defences.
    pub(super) fn short_win(
        &mut self,
        position: &mut FivePosition,
        length: Length,
        is_exhaustive: bool,
        counter: &NodeCounter,
    ) -> Option<Point> {
        self.wins.resize(CACHED_WINS, None);
        if let Some((key, first, stones)) = self.wins[position.key() as usize % CACHED_WINS]
            && key == position.key()
            && length.allows(stones)
        {
            return Some(first);
        }
        let mut best = self.win(position, length, Effort::exhaustive_if(is_exhaustive), counter)?;
        loop {
            self.line.iter().for_each(|&win| self.wins[win.0 as usize % CACHED_WINS] = Some(win));
            let shorten = || self.win(position, Length(best.1 - 2), Effort::Quick, counter);
            match (best.1 > 5).then(shorten) {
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
        counter: &NodeCounter,
    ) -> Option<(Point, u16)> {
        let start = self.candidates.len();
        let mover = position.to_move();
        let key = self.budget.is_none().then(|| position.key() ^ scramble(length.0.into()));
        match position.outlook() {
            Outlook::Win { point, stones } => {
                length
                    .allows(stones.into())
                    .then(|| self.extend_zone_by_last_four(position, point))?;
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
                .then(|| Some((four, self.try_four(position, four, length, counter)?)))?
        });
        self.candidates.truncate(start);
        match (win, key) {
            (Some((four, stones)), _) => {
                self.line.push((position.key(), four, stones));
                self.extend_zone(position, four);
            }
            (None, Some(key)) if !self.must_stop(counter) => {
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
        counter: &NodeCounter,
    ) -> Option<u16> {
        match self.budget {
            Some(budget) => self.budget = Some(budget.checked_sub(1)?),
            None if self.must_stop(counter) => return None,
            None => {}
        }
        counter.count(2);
        position.play(four.into());
        let stones = match position.outlook() {
            Outlook::Loss { .. } => {
                self.extend_zone_by_fives(position);
                Some(3)
            }
            Outlook::Forced { blocks, .. } => {
                blocks.into_iter().try_fold(0, |longest: u16, block| {
                    position.play(block.into());
                    let win = self.attack(position, Some(four), length.next().next(), counter);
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
    fn extend_zone(&mut self, position: &FivePosition, point: Point) {
        self.zone.push(point);
        self.zone.extend(position.fours(!position.to_move()));
        self.zone_is_incomplete |= position.looks_like_double_three(point);
    }

    fn extend_zone_by_last_four(&mut self, position: &mut FivePosition, point: Point) {
        self.extend_zone(position, point);
        position.play(point.into());
        self.zone.extend(position.fives(!position.to_move()));
        position.undo(point.into());
    }

    /// One five that cannot be blocked means that its block is banned.
    fn extend_zone_by_fives(&mut self, position: &FivePosition) {
        let before = self.zone.len();
        self.zone.extend(position.fives(!position.to_move()));
        self.zone_is_incomplete |= self.zone.len() == before + 1;
    }
}
