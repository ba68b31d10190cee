//! Pente and Ninuki: the patterns of five, on a board from which pairs are lifted.

mod stones;
mod threats;

use narabe_net::PointInputs;
use narabe_rules::{Color, Game, Move, Point, RuleSet};

use crate::handicap::OnGrid;
use crate::lines::{Evaluator, GlobalFeatures, Grid, Urgency};
use crate::point_set::PointSet;
use crate::{Outlook, Position, Setup, key};
use stones::{Stones, Verdict};

#[derive(Clone)]
pub(crate) struct CapturePosition {
    grid: Grid,
    evaluator: Evaluator,
    to_move: Color,
    now: Frame,
    earlier: Vec<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    stones: Stones,
    /// Without the pairs.
    key: u64,
    edits: usize,
    /// Found with the outlook.
    defences: PointSet,
}

impl CapturePosition {
    pub(crate) fn new(setup: &Setup, game: &Game) -> CapturePosition {
        let tables = setup.tables.as_ref().expect("a game with captures has patterns");
        let (grid, evaluator) = tables.board(game.board().stones());
        let stones = Stones::new(game);
        let defences = PointSet::default();
        let now = Frame { stones, key: key::of(game), edits: grid.edits, defences };
        let to_move = game.to_move();
        CapturePosition { grid, evaluator, to_move, now, earlier: vec![] }
    }

    fn globals(&self) -> Option<GlobalFeatures> {
        Some(GlobalFeatures(
            self.now.stones.pairs.map(|pairs| pairs.min(GlobalFeatures::LIMIT as u8 - 1)),
        ))
    }

    /// Bans are judged once the captures are lifted.
    fn is_banned(&mut self, point: Point) -> bool {
        let mover = self.to_move;
        let stones = &self.now.stones;
        if stones.pairs_after(point, mover) >= RuleSet::PAIRS_TO_WIN
            || stones.fives_can_be_broken && self.grid.urgencies.of(point, !mover) == Urgency::Five
        {
            return false;
        }
        let lifted = stones.lifted_by(point, mover);
        lifted.iter().for_each(|&stone| self.grid.remove(stone, !mover));
        let is_banned = self.grid.is_banned(point, mover);
        lifted.iter().for_each(|_| self.grid.undo());
        is_banned
    }
}

impl OnGrid for CapturePosition {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn last_stone_won(&self) -> bool {
        self.now.stones.verdict == Verdict::Wins
    }

    fn capturing_points(&self) -> PointSet {
        self.now.stones.brackets(self.to_move).capturing
    }
}

impl Position for CapturePosition {
    fn to_move(&self) -> Color {
        self.to_move
    }

    fn has_many_moves(&self) -> bool {
        true
    }

    fn key(&self) -> u64 {
        self.now.key ^ key::pairs(self.now.stones.pairs)
    }

    fn key_after(&self, point: Point) -> u64 {
        self.key() ^ key::TURN ^ key::stone(point, self.to_move)
    }

    fn is_legal(&mut self, point: Point) -> bool {
        self.grid.empty.contains(point)
            && match self.now.stones.verdict {
                Verdict::MustBeBroken => {
                    self.now.stones.after(point, self.to_move).verdict != Verdict::Illegal
                }
                _ => !self.grid.patterns.has_bans(self.to_move) || !self.is_banned(point),
            }
    }

    fn play(&mut self, played: Move) {
        let mover = self.to_move;
        self.earlier.push(self.now);
        if let Move::Place(point) = played {
            self.grid.put(point, mover);
            self.now.key ^= key::stone(point, mover);
            for stone in self.now.stones.place(point, mover) {
                self.grid.remove(stone, !mover);
                self.now.key ^= key::stone(stone, !mover);
            }
        }
        (self.now.key, self.now.edits) = (self.now.key ^ key::TURN, self.grid.edits);
        self.to_move = !mover;
    }

    fn undo(&mut self, _played: Move) {
        self.now = self.earlier.pop().expect("a move was played");
        while self.grid.edits > self.now.edits {
            self.evaluator.undo(&mut self.grid);
        }
        self.to_move = !self.to_move;
    }

    fn outlook(&mut self) -> Outlook {
        match self.now.stones.verdict {
            Verdict::Wins => Outlook::Loss { stones: 0 },
            Verdict::Loses | Verdict::Illegal => {
                Outlook::Win { point: self.grid.patterns.rules.size().centre(), stones: 0 }
            }
            Verdict::Draws => Outlook::Draw,
            Verdict::GoesOn | Verdict::MustBeBroken => self.read_threats(),
        }
    }

    fn defences(&self, points: &mut Vec<Point>) {
        points.extend(self.now.defences.iter());
    }

    fn near_points(&self, points: &mut Vec<Point>) {
        points.extend(self.grid.near().iter());
    }

    fn far_points(&self, points: &mut Vec<Point>) {
        points.extend(self.grid.far().iter());
    }

    /// Beside the usual fours: those that a capture may undo or that capture, and threats to take
    /// the last pair.
    fn attacks(&self, previous: Option<Point>, points: &mut Vec<Point>) {
        let mover = self.to_move;
        let stones = &self.now.stones;
        let start = points.len();
        self.grid.attacks(mover, previous, points);
        let is_strong = |&point: &Point| {
            self.grid.urgencies.of(point, mover) > Urgency::Four
                || !stones.lifted_by(point, mover).is_empty()
        };
        let mut more: PointSet =
            self.grid.urgencies.urgent(mover).iter().filter(is_strong).collect();
        if usize::from(stones.pairs[mover.index()]) + 1 == RuleSet::PAIRS_TO_WIN {
            more = more | stones.brackets(mover).threatening;
        }
        points[start..].iter().for_each(|&point| more.assign(point, false));
        points.extend(more.iter());
    }

    fn attack_budget(&self) -> u32 {
        40
    }

    fn is_forcing(&self, point: Point) -> bool {
        self.grid.urgencies.of(point, self.to_move) != Urgency::None
            || self.now.stones.pairs_after(point, self.to_move) + 1 >= RuleSet::PAIRS_TO_WIN
    }

    fn threat(&self) -> Option<Point> {
        let brackets = self.now.stones.brackets(!self.to_move);
        self.winning_points(!self.to_move, &brackets).next().or(self.grid.threat(!self.to_move))
    }

    fn evaluate(&mut self) -> i32 {
        let globals = self.globals();
        self.evaluator.value(&self.grid, self.to_move, globals)
    }

    fn policy(&mut self, points: &[Point], logits: &mut [i32]) {
        let globals = self.globals();
        self.evaluator.policy(&self.grid, (self.to_move, globals), points, logits);
    }

    fn describe(&mut self, first: &[Point], inputs: &mut Vec<PointInputs>) {
        self.grid.describe(first, self.globals(), inputs);
    }
}
