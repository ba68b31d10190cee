//! The check itself: a walk through a strategy, on the real board.

use std::sync::Arc;

use narabe_rules::{Bans, End, IllegalMove, Move, Point};

use crate::blocking::{Blocking, Gaps};
use crate::memo::{Shares, Situation};
use crate::support::{Points, Support};
use crate::{Aim, Cause, Checker, Cursor, Defence, Flaw, MayGoOn, Node, Strategies};

/// A lighter strategy is checked again sooner than it is looked up.
pub(crate) const WEIGHT_TO_REMEMBER: u32 = 64;
const STEPS_BETWEEN_POLLS: u64 = 1024;

pub(crate) type Checked<T = ()> = Result<T, Flaw>;

pub(crate) struct Walk<'a> {
    pub(crate) checker: &'a mut Checker,
    pub(crate) strategies: &'a Strategies,
    /// Inside a pass branch, the support of all of it that has been walked.
    support: Option<Support>,
    first_step: u64,
    may_go_on: MayGoOn<'a>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        checker: &'a mut Checker,
        strategies: &'a Strategies,
        may_go_on: MayGoOn<'a>,
    ) -> Walk<'a> {
        Walk { first_step: checker.steps, checker, strategies, support: None, may_go_on }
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
            |shares: &mut Arc<Shares>| self.support.is_none() && weight <= shares.most_weight;
        if weight < WEIGHT_TO_REMEMBER {
            self.follow(at)
        } else if let Some(shares) = self.checker.shares.take_if(is_part) {
            let is_mine = shares.take(Situation::new(at, &self.checker.game, false));
            let checked = if is_mine { self.follow_once(at) } else { Ok(()) };
            self.checker.shares = Some(shares);
            checked
        } else {
            self.follow_once(at)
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
            (&Node::Block(next), blocker_moves) if goal.aim == Aim::Hold => {
                match Gaps::new(game, !goal.prover) {
                    Some(gaps) => {
                        Blocking::new(self).visit(at.to(strategies, next), &gaps, blocker_moves)
                    }
                    None => self.fail(Cause::Misplaced),
                }
            }
            _ => self.fail(Cause::Misplaced),
        }
    }

    fn attack(&mut self, played: Move, go_on: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let Checker { game, goal, windows, whole_board, .. } = &*self.checker;
        if let (Some(support), Some(windows)) = (&mut self.support, windows) {
            support.cap(&windows.room);
            match played {
                Move::Pass => support.zone = *whole_board,
                Move::Place(point) if game.rules().fouls(goal.prover) == Bans::NONE => {
                    support.zone.add([point])
                }
                Move::Place(point) => {
                    support.zone.add(game.bearing_on_ban(point).into_iter().chain([point]))
                }
            }
            // Where a row can be shut in, a winning one needs its ends too.
            if let Some(point) = played.point().filter(|_| game.rules().shut_rows_are_void()) {
                support
                    .zone
                    .add(windows.rows(point).flat_map(|window| window.ends.iter().copied()));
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
        if let Some(support) = self.support.as_mut().filter(|_| !has_pass) {
            support.zone = self.checker.whole_board;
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

    /// Meets a four. One of its blocks must hold, and the support is that of all that do: to take
    /// the first would make the result depend on how the board is turned.
    fn block(&mut self, blocks: &[Point], at: Cursor) -> Checked {
        if let [only] = *blocks {
            return self.block_at(only, at);
        }
        // A flaw under one block is not fatal, so no other thread may take a part of it on trust.
        let shares = self.checker.shares.take();
        let mut checked = self.fail(Cause::Unblockable);
        for &block in blocks {
            let before = self.support.clone();
            match self.block_at(block, at) {
                Ok(()) => checked = Ok(()),
                Err(flaw) if flaw.cause == Cause::Stopped => {
                    checked = Err(flaw);
                    break;
                }
                Err(flaw) => {
                    self.support = before;
                    checked = checked.or(Err(flaw));
                }
            }
        }
        self.checker.shares = shares;
        checked
    }

    /// Plays a block, and checks the same node again.
    pub(crate) fn block_at(&mut self, block: Point, at: Cursor) -> Checked {
        self.attack(block.into(), |walk| walk.follow_once(at))
    }

    /// The points that no pass branch covers, and whether any branch counted.
    pub(crate) fn uncovered(
        &mut self,
        passes: impl IntoIterator<Item = Cursor>,
    ) -> Checked<(Points, bool)> {
        let mut open = self.checker.whole_board;
        let mut has_pass = false;
        for pass in passes {
            self.step()?;
            if self.checker.skip() {
                let support = self.with_own_support(|walk| walk.visit(pass));
                self.checker.undo();
                if let (Some(mut support), Some(windows)) = (support?, &self.checker.windows) {
                    open.intersect(&support.uncovered(windows));
                    support.spend();
                    self.support.iter_mut().for_each(|outer| outer.join(&support));
                    has_pass = true;
                }
            }
        }
        Ok((open, has_pass))
    }

    /// A move that is refused, or a foul, needs no answer; but it must stay so.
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
        if let (true, Some(support), Move::Place(point)) = (is_banned, &mut self.support, played) {
            support.zone.add(self.checker.game.bearing_on_ban(point));
        }
        checked
    }

    fn follow_once(&mut self, at: Cursor) -> Checked {
        let situation = Situation::new(at, &self.checker.game, self.support.is_some());
        match (self.checker.memo.known.get(&situation), &mut self.support) {
            (Some(_), None) => {}
            (Some(Some(known)), Some(support)) => support.join(known),
            (None, None) => {
                self.follow(at)?;
                self.checker.memo.insert(situation, None);
            }
            (_, Some(_)) => {
                let own = self.with_own_support(|walk| walk.follow(at))?;
                self.support.iter_mut().zip(&own).for_each(|(outer, own)| outer.join(own));
                self.checker.memo.insert(situation, own);
            }
        }
        Ok(())
    }

    fn with_own_support(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked<Option<Support>> {
        let outer =
            std::mem::replace(&mut self.support, self.checker.windows.as_ref().map(Support::new));
        let checked = walk(self);
        let own = std::mem::replace(&mut self.support, outer);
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
