//! The board on which strategies are checked.

use std::sync::Arc;

use narabe_rules::{Action, Color, Game, IllegalMove, Move, Opening, Point, Status};

use crate::memo::{Memo, WorkSplit};
use crate::walk::Walk;
use crate::windows::Windows;
use crate::zone::{PointSet, RelevanceZone};
use crate::{Cause, Cursor, Flaw, NodeId, Proof, Strategies};

/// The least that the prover is to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A win.
    Win,
    /// A win or a draw.
    Hold,
}

/// What a strategy is to do, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Whose strategy it is.
    pub prover: Color,
    /// What it must get, against any play.
    pub aim: Aim,
}

impl Proof {
    /// Whether the checker accepts an opening protocol: all that it asks for must be stones, each
    /// placed by the player of its colour.
    pub fn allows(opening: Opening) -> bool {
        opening == Opening::NONE || ["pro", "long-pro"].contains(&&*opening.to_string())
    }
}

/// Is told now and then how many steps a check has taken, and stops it by answering false.
pub type MayGoOn<'a> = &'a dyn Fn(u64) -> bool;

/// Checks strategies at the position of its game. It remembers what it has checked, so it must
/// always be shown the same [`Strategies`].
pub struct Checker {
    pub(crate) game: Game,
    pub(crate) goal: Goal,
    /// Only where relevance zones are sound.
    pub(crate) windows: Option<Windows>,
    pub(crate) whole_board: PointSet,
    pub(crate) memo: Memo,
    /// Zones that are done with, which spare the next pass branches an allocation.
    #[expect(clippy::vec_box)]
    pub(crate) spare_zones: Vec<Box<RelevanceZone>>,
    /// Only when several checkers walk the same proof.
    pub(crate) split: Option<Arc<WorkSplit>>,
    pub(crate) steps: u64,
}

impl Checker {
    /// A checker that remembers about so many bytes.
    pub fn new(game: Game, goal: Goal, memory: usize) -> Checker {
        let rules = *game.rules();
        let has_zones = !(rules.has_captures() || rules.has_gravity() || rules.has_handicap());
        let windows =
            (has_zones && goal.aim == Aim::Win).then(|| Windows::new(&game, !goal.prover));
        let mut whole_board = PointSet::NONE;
        whole_board.add(rules.size().points());
        let memo = Memo::new(memory);
        Checker {
            game,
            goal,
            windows,
            whole_board,
            memo,
            spare_zones: vec![],
            split: None,
            steps: 0,
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is to be proved.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The moves that all its checks have made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether the goal is reached, once the game is over.
    #[inline]
    pub fn verdict(&self) -> Option<bool> {
        match self.game.status() {
            Status::Ongoing => None,
            Status::Won(winner) => Some(winner == self.goal.prover),
            Status::Draw => Some(self.goal.aim == Aim::Hold),
        }
    }

    /// Plays a move.
    #[inline]
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let color = self.game.to_move();
        self.game.play(played)?;
        // Nobody asks about the windows of a finished game.
        if let (Some(windows), Move::Place(point), None) =
            (&mut self.windows, played, self.game.end())
        {
            windows.put(self.game.board(), point, color);
        }
        Ok(())
    }

    /// A null move: leaves out the opponent's stone, if pass branches count here.
    pub fn skip(&mut self) -> bool {
        self.windows.is_some() && self.game.skip_stone()
    }

    /// Takes back the last move or skip.
    #[inline]
    pub fn undo(&mut self) {
        let goes_on = self.game.end().is_none();
        if let (Some(Action::Move(Move::Place(_))), Some(windows), true) =
            (self.game.undo(), &mut self.windows, goes_on)
        {
            windows.undo();
        }
    }

    /// If a reply makes a four, the points that block it. There are none if it cannot be stopped.
    pub fn blocks_after(&mut self, reply: Move) -> Option<Vec<Point>> {
        self.play(reply).ok()?;
        let blocks = self.blocks();
        self.undo();
        blocks
    }

    /// The same for the last move. Blocks that win at once come first.
    pub(crate) fn blocks(&mut self) -> Option<Vec<Point>> {
        let reply = self.game.moves().last()?.point()?;
        let mut blocks = self.fives_through(reply);
        if blocks.len() <= 1 {
            return Some(blocks).filter(|blocks| !blocks.is_empty());
        }
        // Every strategy fails after a block that leaves a four, so these are not worth a walk.
        let mut wins = vec![];
        blocks.retain(|&block| {
            self.play(block.into()).is_ok() && {
                wins.extend((self.verdict() == Some(true)).then_some(block));
                let goes_on = self.verdict().is_none() && self.fives_through(reply).is_empty();
                self.undo();
                goes_on
            }
        });
        Some([wins, blocks].concat())
    }

    /// The points on which the opponent would fill a window through one of their stones.
    fn fives_through(&self, stone: Point) -> Vec<Point> {
        let fours_force = self.game.rules().has_single_stones() && self.game.end().is_none();
        let Some(windows) = self.windows.as_ref().filter(|_| fours_force) else { return vec![] };
        let mut fives = vec![];
        windows.fours(stone).for_each(|four| {
            fives.extend(four.points.iter().filter(|&&at| self.game.board().is_empty_at(at)));
        });
        fives.sort_unstable();
        fives.dedup();
        fives
    }

    /// Whether a strategy reaches the goal from here.
    pub fn check(
        &mut self,
        strategies: &Strategies,
        id: NodeId,
        may_go_on: MayGoOn,
    ) -> Result<(), Flaw> {
        let start = Cursor::new(strategies, id, self.game.rules().size());
        let opening = self.game.opening();
        let mut walk = Walk::new(self, strategies, may_go_on);
        // The walk knows only stones and passes, so it would overlook a swap or an offer.
        if !Proof::allows(opening) {
            return walk.fail(Cause::Opening(opening));
        }
        walk.unless_over(|walk| walk.visit(start))
    }

    /// Checks pass branches, and lists the opponent's moves that none of them covers, fouls apart.
    pub fn open_replies(
        &mut self,
        strategies: &Strategies,
        passes: impl IntoIterator<Item = Cursor>,
        may_go_on: MayGoOn,
    ) -> Result<Vec<Move>, Flaw> {
        let (open, has_pass) = Walk::new(self, strategies, may_go_on).uncovered(passes)?;
        let game = &self.game;
        let has_bans = self.game.rules().has_bans();
        let is_no_foul = |&point: &Point| {
            game.board().is_empty_at(point) && !(has_bans && game.ban(point).is_some())
        };
        let moves =
            open.iter().filter(is_no_foul).map(Move::from).chain((!has_pass).then_some(Move::Pass));
        Ok(moves.filter(|&played| game.check(played).is_ok()).collect())
    }
}
