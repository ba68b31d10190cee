//! The Maker–Breaker game, for proofs of draws. The opponent, the *maker*, must never fill a
//! window. The rows of the prover, the *breaker*, do not count, so its stones only ever take
//! windows away. Lines end by the Erdős–Selfridge potential, with the help of pairings and
//! dominated points.

use std::collections::HashSet;

use narabe_rules::{Color, Game, Move, Point, Size};

use crate::walk::{Checked, WEIGHT_TO_REMEMBER, Walk};
use crate::windows::Window;
use crate::{Cause, Cursor, Defence, Node};

/// Points of a small board, a bit each, row by row from `a1`.
pub type PointBits = u128;

/// The maker's winning sets: for each window that they could still fill, the points that it lacks.
/// A gap that holds all of another is left out, because the other would be filled no later.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gaps(Vec<PointBits>);

impl Gaps {
    /// None unless blocking is sound here: stones alternate, any empty point can be played, and
    /// only a filled window wins. The board has at most 128 points.
    pub fn new(game: &Game, maker: Color) -> Option<Gaps> {
        let rules = game.rules();
        let board = game.board();
        if !rules.has_single_stones()
            || rules.has_captures()
            || rules.has_gravity()
            || rules.has_bans()
            || rules.has_handicap()
            || game.is_in_opening()
            || rules.size().area() > PointBits::BITS as usize
        {
            return None;
        }
        let windows = Window::all(rules).into_iter().map(|window| window.points);
        let live = windows.filter(|points| points.iter().all(|&at| board.get(at) != Some(!maker)));
        let gap = |points: Vec<Point>| {
            let empty = points.into_iter().filter(|&point| board.is_empty_at(point));
            empty.map(|point| Gaps::bit(point.into(), rules.size())).sum()
        };
        Some(Gaps::minimal(vec![], live.map(gap)))
    }

    /// A move's bit; none for a pass, or a point off the board.
    pub fn bit(played: Move, size: Size) -> PointBits {
        let point = played.point().filter(|&point| size.contains(point));
        let place = point.map(|point| (point.row() * size.width() + point.column()) as u32);
        place.and_then(|place| PointBits::checked_shl(1, place)).unwrap_or(0)
    }

    fn minimal(mut gaps: Vec<PointBits>, more: impl Iterator<Item = PointBits>) -> Gaps {
        for gap in more {
            if gaps.iter().all(|other| other & !gap != 0) {
                gaps.retain(|other| gap & !other != 0);
                gaps.push(gap);
            }
        }
        gaps.sort_unstable();
        Gaps(gaps)
    }

    /// All of them, in order.
    pub fn sets(&self) -> &[PointBits] {
        &self.0
    }

    /// The points that lie in any.
    pub fn points(&self) -> PointBits {
        self.0.iter().fold(0, |points, gap| points | gap)
    }

    /// After a stone of the prover's.
    pub fn blocked(&self, point: PointBits) -> Gaps {
        Gaps(self.0.iter().copied().filter(|gap| gap & point == 0).collect())
    }

    /// After stones of the maker's.
    pub fn taken(&self, points: PointBits) -> Gaps {
        let touched = self.0.iter().filter(|&gap| gap & points != 0);
        Gaps::minimal(self.blocked(points).0, touched.map(|gap| gap & !points))
    }

    /// Once two points answer each other: the maker cannot get both, but may get either.
    pub fn paired(&self, pair: PointBits) -> Gaps {
        Gaps(self.0.iter().copied().filter(|gap| gap & pair != pair).collect()).taken(pair)
    }

    /// The points that lie in every gap through this one, and so are at least as good to the maker.
    pub fn dominating(&self, point: PointBits) -> PointBits {
        self.0.iter().filter(|&gap| gap & point != 0).fold(!point, |common, gap| common & gap)
    }

    /// The Erdős–Selfridge criterion: below this potential, the prover can block every gap.
    pub fn has_too_little_potential(&self, breaker_moves: bool) -> bool {
        const ONE: u64 = 1 << Size::MAX_SIDE;
        let potential: u64 = self.0.iter().map(|gap| ONE >> gap.count_ones()).sum();
        potential < if breaker_moves { ONE } else { ONE / 2 }
    }
}

pub(crate) struct MakerBreaker<'a, 'b> {
    walk: &'a mut Walk<'b>,
    size: Size,
    known: HashSet<(Cursor, Gaps, bool)>,
}

impl<'a, 'b> MakerBreaker<'a, 'b> {
    pub(crate) fn new(walk: &'a mut Walk<'b>) -> MakerBreaker<'a, 'b> {
        MakerBreaker { size: walk.checker.game.rules().size(), walk, known: HashSet::new() }
    }

    pub(crate) fn visit(&mut self, at: Cursor, gaps: &Gaps, breaker_moves: bool) -> Checked {
        const MOST_BYTES_AN_ENTRY: usize = 2048;
        self.walk.step()?;
        if gaps.0.contains(&0) {
            return self.walk.fail(Cause::Filled);
        } else if gaps.has_too_little_potential(breaker_moves) {
            return Ok(());
        } else if self.walk.strategies.weight(at.id) < WEIGHT_TO_REMEMBER {
            return self.follow(at, gaps, breaker_moves);
        }
        let key = (at, gaps.clone(), breaker_moves);
        if !self.known.contains(&key) {
            self.follow(at, gaps, breaker_moves)?;
            if self.known.len() > self.walk.checker.memo.max_bytes / MOST_BYTES_AN_ENTRY {
                self.known.clear();
            }
            self.known.insert(key);
        }
        Ok(())
    }

    fn follow(&mut self, at: Cursor, gaps: &Gaps, breaker_moves: bool) -> Checked {
        let strategies = self.walk.strategies;
        let size = self.size;
        let bit = |played: Move| Gaps::bit(at.place(played), size);
        match *strategies.get(at.id) {
            Node::End => self.walk.fail(Cause::Unanswered),
            // A point in no gap changes nothing, and the prover may then play anywhere.
            Node::Attack(played, next) if breaker_moves => self.after(
                at.place(played),
                at.to(strategies, next),
                &gaps.blocked(bit(played)),
                false,
            ),
            Node::Defend(ref defence) if !breaker_moves => self.defend(at, defence, gaps),
            Node::Pair([a, b], next) => match (bit(a.into()) | bit(b.into())) & gaps.points() {
                pair if pair.count_ones() == 2 => {
                    self.visit(at.to(strategies, next), &gaps.paired(pair), breaker_moves)
                }
                _ => self.walk.fail(Cause::Misplaced),
            },
            _ => self.walk.fail(Cause::Misplaced),
        }
    }

    fn defend(&mut self, at: Cursor, defence: &Defence, gaps: &Gaps) -> Checked {
        let strategies = self.walk.strategies;
        let size = self.size;
        let points = gaps.points();
        let mut listed = 0;
        for &(reply, next) in &defence.replies {
            let bit = Gaps::bit(at.place(reply), size) & points;
            self.walk.step()?;
            if bit != 0 {
                self.after(at.place(reply), at.to(strategies, next), &gaps.taken(bit), true)?;
                listed |= bit;
            }
        }
        for reply in size.points().map(Move::from) {
            let bit = Gaps::bit(reply, size) & points & !listed;
            if bit != 0 && gaps.dominating(bit) & listed == 0 {
                self.after(reply, at.to(strategies, defence.rest), &gaps.taken(bit), true)?;
            }
        }
        Ok(())
    }

    /// These moves are not played on the board, so each is added to a flaw's line on the way back.
    fn after(&mut self, played: Move, at: Cursor, gaps: &Gaps, breaker_moves: bool) -> Checked {
        self.visit(at, gaps, breaker_moves).map_err(|mut flaw| {
            flaw.line.insert(self.walk.checker.game.moves().len(), played);
            flaw
        })
    }
}
