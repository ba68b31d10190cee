//! A small board with gravity, as a bitboard of two words: fast enough to search Connect Four to its end.
//! A column is a run of bits from the bottom up, with a spare bit on top that no row can cross.

use arrayvec::ArrayVec;
use narabe_rules::{Color, Overline, Point};

use super::windows::Windows;
use crate::key;

const MAX_ROW_LENGTH: usize = 8;
const MAX_COLUMNS: usize = 10;

/// What all positions of such a board share.
#[derive(Clone, Copy)]
pub struct BoardMasks {
    stride: u32,
    row_length: u32,
    width: u32,
    bottom: u64,
    board: u64,
    /// The top row, and every second one under it.
    upper: u64,
    key: u64,
}

/// The mover's stones, and all stones, within some [`BoardMasks`]. A set of points is a word, too.
#[derive(Clone, Copy)]
pub struct Bitboard {
    own: u64,
    all: u64,
}

/// The best that the mover can get against Allis's *follow-up*: the opponent answers every stone
/// with the one above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FollowUp {
    /// That answer loses, or is not always there.
    Win,
    /// The mover gets no row.
    Draw,
    /// And the opponent does.
    Loss,
}

impl Windows {
    pub(super) fn fits_bitboard(&self) -> bool {
        let rules = self.rules();
        let size = self.rules().size();
        rules.has_gravity()
            && rules.has_single_stones()
            && rules.overline(Color::Black) == Overline::Wins
            && !rules.shut_rows_are_void()
            // On a flat board the general search is quicker, because it drops dead windows.
            && rules.row_length() <= MAX_ROW_LENGTH.min(size.height() + 1)
            && size.width() <= MAX_COLUMNS
            && (size.height() + 1) * size.width() <= u64::BITS as usize
    }

    pub(super) fn bitboard(&self, mover: Color, rules_key: u64) -> Option<(BoardMasks, Bitboard)> {
        let rules = self.rules();
        let size = self.rules().size();
        let stride = self.fits_bitboard().then_some(size.height() + 1)?;
        let bits = |is_member: &dyn Fn(Point) -> bool| -> u64 {
            size.points()
                .filter(|&at| is_member(at))
                .map(|at| 1 << (at.column() * stride + at.row()))
                .sum()
        };
        let masks = BoardMasks {
            stride: stride as u32,
            row_length: rules.row_length() as u32,
            width: size.width() as u32,
            bottom: bits(&|at| at.row() == 0),
            board: bits(&|_| true),
            upper: bits(&|at| (size.height() - at.row()) % 2 == 1),
            key: rules_key,
        };
        Some((
            masks,
            Bitboard {
                own: bits(&|at| self.stones_of(mover).contains(at)),
                all: bits(&|at| !self.empty.contains(at)),
            },
        ))
    }
}

impl Bitboard {
    /// A number that no other position of this board has, with the same side to move.
    #[inline]
    pub fn code(self) -> u64 {
        self.own + self.all
    }

    /// After the mover's stone.
    #[inline]
    pub fn after(self, stone: u64) -> Bitboard {
        Bitboard { own: self.own ^ self.all, all: self.all | stone }
    }
}

impl BoardMasks {
    /// A hash of the position.
    #[inline]
    pub fn key(&self, bitboard: Bitboard) -> u64 {
        key::mix(bitboard.code()) ^ self.key
    }

    /// The point of a set of one.
    pub fn point(&self, stone: u64) -> Option<Point> {
        let bit = stone.trailing_zeros();
        Point::new((bit / self.stride) as usize, (bit % self.stride) as usize)
    }

    /// How many points are empty.
    #[inline]
    pub fn empty_count(&self, bitboard: Bitboard) -> u32 {
        (self.board & !bitboard.all).count_ones()
    }

    /// The empty points that would complete a row of the mover's, after a stone of theirs.
    #[inline]
    pub(crate) fn threats_after(&self, bitboard: Bitboard, stone: u64) -> u64 {
        self.completions(bitboard.own | stone) & !(bitboard.all | stone)
    }

    /// The same for the opponent, as things stand.
    pub fn opponents_threats(&self, bitboard: Bitboard) -> u64 {
        self.threats_after(bitboard.after(0), 0)
    }

    /// Where a stone can be played.
    #[inline]
    pub fn landings(&self, bitboard: Bitboard) -> u64 {
        (bitboard.all + self.bottom) & self.board
    }

    /// The moves that complete a row.
    #[inline]
    pub fn wins_at_once(&self, bitboard: Bitboard) -> u64 {
        self.landings(bitboard) & self.threats_after(bitboard, 0)
    }

    /// The moves after which the opponent cannot at once play one of these threats.
    #[inline]
    pub fn safe_moves(&self, bitboard: Bitboard, threats: u64) -> u64 {
        let landings = self.landings(bitboard);
        let moves = match landings & threats {
            0 => landings,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        moves & !(threats >> 1)
    }

    /// These moves, the most promising first, each with the mover's threats after it.
    #[inline]
    pub fn ranked(&self, bitboard: Bitboard, moves: u64) -> ArrayVec<(u64, u64), MAX_COLUMNS> {
        // The threats that the mover gets if the columns just fill up.
        let good_parity =
            if self.empty_count(bitboard).is_multiple_of(2) { !self.upper } else { self.upper };
        let mut ranked = ArrayVec::<_, MAX_COLUMNS>::new();
        for stone in BoardMasks::each(moves) {
            let made = self.threats_after(bitboard, stone);
            let worth = 2 * made.count_ones() + (made & good_parity).count_ones();
            let off_centre = (2 * self.column_of(stone) + 1).abs_diff(self.width);
            ranked.push((off_centre as i32 - 8 * worth as i32, stone, made));
        }
        ranked.sort_unstable_by_key(|each| each.0);
        ranked.iter().map(|&(_, stone, made)| (stone, made)).collect()
    }

    /// Columns split into pairs from the top (Allis's claimeven), and the points left over answer each
    /// other (baseinverse). With an odd number of points, one column splits the other way, which
    /// needs one of the threats to end it (an odd threat).
    #[inline]
    pub fn follow_up(&self, bitboard: Bitboard, threats: u64) -> FollowUp {
        let empty = self.board & !bitboard.all;
        let opponents = bitboard.own ^ bitboard.all;
        let aloft = empty & !self.landings(bitboard);
        let stops_the_mover = |answers: u64| {
            // Nobody plays above a threat that the opponent gets.
            let open = (empty & !(answers & threats)) | bitboard.all;
            let reached = open & !(open + self.bottom);
            !self.has_row(bitboard.own | reached & empty & !answers)
        };
        if empty.count_ones() % 2 == 1 {
            let ends = |threat: u64| {
                let column = ((1 << self.stride) - 1) << (self.column_of(threat) * self.stride);
                stops_the_mover((self.upper ^ column) & aloft)
            };
            let is_lost = BoardMasks::each(threats & aloft & !self.upper).any(ends);
            if is_lost { FollowUp::Loss } else { FollowUp::Win }
        } else if !stops_the_mover(self.upper & aloft) {
            FollowUp::Win
        } else if self.has_row(opponents | self.upper & aloft) {
            FollowUp::Loss
        } else {
            FollowUp::Draw
        }
    }

    /// The same position, with left and right exchanged.
    pub fn mirrored(&self, bitboard: Bitboard) -> Bitboard {
        let column = (1 << self.stride) - 1;
        let last = self.width - 1;
        let mirror = |stones: u64| -> u64 {
            let moved = |at| (stones >> (at * self.stride) & column) << ((last - at) * self.stride);
            (0..self.width).map(moved).sum()
        };
        Bitboard { own: mirror(bitboard.own), all: mirror(bitboard.all) }
    }

    /// The points of a set, each as a set of one.
    #[inline]
    pub fn each(mut points: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let point = points & points.wrapping_neg();
            points ^= point;
            (point != 0).then_some(point)
        })
    }

    #[inline]
    fn column_of(&self, stone: u64) -> u32 {
        stone.trailing_zeros() / self.stride
    }

    #[inline]
    fn steps(&self) -> [u32; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    #[inline]
    fn has_row(&self, stones: u64) -> bool {
        let ends = |step| (1..self.row_length).fold(stones, |run, _| run >> step & stones);
        self.steps().into_iter().any(|step| ends(step) != 0)
    }

    #[inline]
    fn completions(&self, stones: u64) -> u64 {
        // For each number, the points that have so many stones in a row on one side, or the other.
        #[inline(always)]
        fn gaps(stones: u64, step: u32, length: u32) -> u64 {
            let (mut before, mut after) = ([u64::MAX; MAX_ROW_LENGTH], [u64::MAX; MAX_ROW_LENGTH]);
            for run in 1..length as usize {
                before[run] = (before[run - 1] & stones) << step;
                after[run] = (after[run - 1] & stones) >> step;
            }
            (0..length as usize)
                .fold(0, |gaps, run| gaps | before[run] & after[length as usize - 1 - run])
        }
        let on_lines =
            |length| self.steps().into_iter().fold(0, |all, step| all | gaps(stones, step, length));
        // A length that the compiler knows makes the common case twice as fast.
        self.board & if self.row_length == 4 { on_lines(4) } else { on_lines(self.row_length) }
    }
}
