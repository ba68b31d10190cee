//! The check itself: a walk through a strategy, on the real board.

use std::sync::Arc;

use narabe_rules::{Bans, End, IllegalMove, Move, Point};

use crate::maker_breaker::{Gaps, MakerBreaker};
use crate::memo::{MemoKey, WorkSplit};
use crate::zone::{PointSet, RelevanceZone};
use crate::{Aim, Cause, Checker, Cursor, Defence, Flaw, MayGoOn, Node, Strategies};

/// A strategy with fewer nodes is quicker to check again than to look up.
pub(crate) const WEIGHT_TO_REMEMBER: u32 = 64;
const STEPS_BETWEEN_POLLS: u64 = 1024;

pub(crate) type Checked<T = ()> = Result<T, Flaw>;

pub(crate) struct Walk<'a> {
    pub(crate) checker: &'a mut Checker,
    pub(crate) strategies: &'a Strategies,
    /// Inside a pass branch, the relevance zone of all of it that has been walked.
    zone: Option<Box<RelevanceZone>>,
    first_step: u64,
    may_go_on: MayGoOn<'a>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        checker: &'a mut Checker,
        strategies: &'a Strategies,
        may_go_on: MayGoOn<'a>,
    ) -> Walk<'a> {
        Walk { first_step: checker.steps, checker, strategies, zone: None, may_go_on }
    }

    pub(crate) fn unless_over(&mut self, go_on: impl FnOnce(&mut Self) -> Checked) -> Checked {
        match self.checker.verdict() {
            None => go_on(self),
            Some(true) => Ok(()),
            Some(false) => self.fail(Cause::Ended(self.checker.game.status())),
        }
    }

    pub(crate) fn visit(&mut self, at: Cursor) -> Checked {
        let weight = self.strategies.weight(at.id);
        let is_part =
            |split: &mut Arc<WorkSplit>| self.zone.is_none() && weight <= split.most_weight;
        if weight < WEIGHT_TO_REMEMBER {
            self.follow(at)
        } else if let Some(split) = self.checker.split.take_if(is_part) {
            let is_mine = split.take(MemoKey::new(at, &self.checker.game, false));
            let checked = if is_mine { self.follow_memoised(at) } else { Ok(()) };
            self.checker.split = Some(split);
            checked
        } else {
            self.follow_memoised(at)
        }
    }

    fn follow(&mut self, at: Cursor) -> Checked {
        let strategies = self.strategies;
        let Checker { game, goal, .. } = &*self.checker;
        match (strategies.get(at.id), game.to_move() == goal.prover) {
            (Node::End, _) => self.fail(Cause::Unanswered),
            (&Node::Attack(played, next), true) => {
                self.attack(at.place(played), |walk| walk.visit(at.to(strategies, next)))
            }
            (Node::Defend(defence), false) => self.defend(at, defence),
            (&Node::Block(next), breaker_moves) if goal.aim == Aim::Hold => {
                match Gaps::new(game, !goal.prover) {
                    Some(gaps) => {
                        MakerBreaker::new(self).visit(at.to(strategies, next), &gaps, breaker_moves)
                    }
                    None => self.fail(Cause::Misplaced),
                }
            }
            _ => self.fail(Cause::Misplaced),
        }
    }

    fn attack(&mut self, played: Move, go_on: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let Checker { game, goal, windows, whole_board, .. } = &*self.checker;
        if let (Some(zone), Some(windows)) = (&mut self.zone, windows) {
            zone.cap(windows.rooms());
            match played {
                Move::Pass => zone.points = *whole_board,
                Move::Place(point) if game.rules().fouls(goal.prover) == Bans::NONE => {
                    zone.points.add([point])
                }
                Move::Place(point) => {
                    zone.points.add(game.bearing_on_ban(point).into_iter().chain([point]))
                }
            }
            // Where a row can be shut in, a winning one needs its ends too.
            if let Some(point) = played.point().filter(|_| game.rules().shut_rows_are_void()) {
                let is_own = |&at: &Point| at == point || game.board().get(at) == Some(goal.prover);
                let rows = windows.through(point).filter(|window| window.points.iter().all(is_own));
                zone.points.add(rows.flat_map(|row| row.ends.iter().copied()));
            }
        }
        self.step()?;
        if let Err(cause) = self.checker.play(played) {
            return self.fail(Cause::Illegal(played, cause));
        }
        let checked = self.unless_over(go_on);
        self.checker.undo();
        checked
    }

    fn defend(&mut self, at: Cursor, defence: &Defence) -> Checked {
        let child = |id| at.to(self.strategies, id);
        let strategies = self.strategies;
        let rest = child(defence.rest);
        let (mut open, mut has_pass) =
            self.uncovered(defence.passes.iter().map(|&id| at.to(strategies, id)))?;
        // More stones could leave the defender only a pass, for which nothing here provides.
        if let Some(zone) = self.zone.as_mut().filter(|_| !has_pass) {
            zone.points = self.checker.whole_board;
        }

        for &(reply, next) in &defence.replies {
            match at.place(reply) {
                Move::Place(point) => open.remove(point),
                Move::Pass => has_pass = true,
            }
            self.reply(at.place(reply), |walk| walk.visit(at.to(strategies, next)))?;
        }
        for point in open.iter() {
            if self.checker.game.board().is_empty_at(point) {
                self.reply(point.into(), |walk| match walk.checker.blocks() {
                    Some(blocks) => walk.block(&blocks, at),
                    None => walk.visit(rest),
                })?;
            }
        }
        if has_pass { Ok(()) } else { self.reply(Move::Pass, |walk| walk.visit(rest)) }
    }

    /// Meets a four. One of its blocks must hold, and the zones of all that do are joined: to
    /// take the first would make the result depend on how the board is turned.
    fn block(&mut self, blocks: &[Point], at: Cursor) -> Checked {
        if let [only] = *blocks {
            return self.block_at(only, at);
        }
        // A flaw under one block is not fatal, so no other thread may take a part of it on trust.
        let split = self.checker.split.take();
        let mut checked = self.fail(Cause::Unblockable);
        for &block in blocks {
            let before = self.zone.clone();
            match self.block_at(block, at) {
                Ok(()) => checked = Ok(()),
                Err(flaw) if flaw.cause == Cause::Stopped => {
                    checked = Err(flaw);
                    break;
                }
                Err(flaw) => {
                    self.zone = before;
                    checked = checked.or(Err(flaw));
                }
            }
        }
        self.checker.split = split;
        checked
    }

    /// Plays a block, and checks the same node again.
    pub(crate) fn block_at(&mut self, block: Point, at: Cursor) -> Checked {
        self.attack(block.into(), |walk| walk.follow_memoised(at))
    }

    /// Checks pass branches (null moves). The answer is the points that none of their zones covers,
    /// and whether any branch counted.
    pub(crate) fn uncovered(
        &mut self,
        passes: impl IntoIterator<Item = Cursor>,
    ) -> Checked<(PointSet, bool)> {
        let mut open = self.checker.whole_board;
        let mut has_pass = false;
        for pass in passes {
            self.step()?;
            if self.checker.skip() {
                let zone = self.with_own_zone(|walk| walk.visit(pass));
                self.checker.undo();
                if let (Some(zone), Some(windows)) = (zone?, &self.checker.windows) {
                    open.intersect(&zone.uncovered(windows));
                    self.zone.iter_mut().for_each(|outer| outer.join_pass(&zone));
                    self.checker.spare_zones.push(zone);
                    has_pass = true;
                }
            }
        }
        Ok((open, has_pass))
    }

    /// An illegal reply or a foul needs no answer. The zone gains the points that its ban depends
    /// on.
    fn reply(&mut self, played: Move, go_on: impl FnOnce(&mut Self) -> Checked) -> Checked {
        self.step()?;
        let (checked, is_banned) = match self.checker.play(played) {
            Err(cause) => (Ok(()), matches!(cause, IllegalMove::Banned(_))),
            Ok(()) => {
                let is_foul = matches!(self.checker.game.end(), Some(End::Foul(..)));
                let checked = self.unless_over(go_on);
                self.checker.undo();
                (checked, is_foul)
            }
        };
        if let (true, Some(zone), Move::Place(point)) = (is_banned, &mut self.zone, played) {
            zone.points.add(self.checker.game.bearing_on_ban(point));
        }
        checked
    }

    fn follow_memoised(&mut self, at: Cursor) -> Checked {
        let key = MemoKey::new(at, &self.checker.game, self.zone.is_some());
        match (self.checker.memo.known.get(&key), &mut self.zone) {
            (Some(_), None) => {}
            (Some(Some(known)), Some(zone)) => zone.join(known),
            (None, None) => {
                self.follow(at)?;
                self.checker.memo.insert(key, None);
            }
            (_, Some(_)) => {
                let own = self.with_own_zone(|walk| walk.follow(at))?;
                self.zone.iter_mut().zip(&own).for_each(|(outer, own)| outer.join(own));
                self.checker.memo.insert(key, own);
            }
        }
        Ok(())
    }

    fn with_own_zone(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked<Option<Box<RelevanceZone>>> {
        let Checker { spare_zones, windows, .. } = &mut *self.checker;
        let mut empty = spare_zones.pop();
        match &mut empty {
            Some(zone) => zone.clear(),
            None => empty = windows.as_ref().map(|windows| Box::new(RelevanceZone::new(windows))),
        }
        let outer = std::mem::replace(&mut self.zone, empty);
        let checked = walk(self);
        let own = std::mem::replace(&mut self.zone, outer);
        checked.map(|()| own)
    }

    pub(crate) fn step(&mut self) -> Checked {
        self.checker.steps += 1;
        let steps = self.checker.steps - self.first_step;
        match steps.is_multiple_of(STEPS_BETWEEN_POLLS) && !(self.may_go_on)(steps) {
            true => self.fail(Cause::Stopped),
            false => Ok(()),
        }
    }

    #[cold]
    pub(crate) fn fail(&self, cause: Cause) -> Checked {
        Err(Flaw { line: self.checker.game.moves().to_vec(), cause })
    }
}
