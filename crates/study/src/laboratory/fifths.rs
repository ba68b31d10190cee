//! Renju's 4th moves against their 5ths, and what the opening rules make of each.

use narabe_engine::openings::distinct_points;
use narabe_rules::{Color, Game, Point, Size};

use super::{Laboratory, after};

const SOOSYRV_FIFTHS: usize = 8;
const TARAGUCHI_FIFTHS: usize = 10;
/// The sides of the central squares for Taraguchi's 4th, and for its single 5th.
const FOURTH_SQUARE: usize = 7;
const FIFTH_SQUARE: usize = 9;

/// A 4th move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fourth {
    /// White's stone.
    pub point: Point,
    /// The best 5ths, of which none mirrors another, each with Black's win rate.
    pub fifths: Vec<(Point, f64)>,
    /// Under Soosyrv-8: the best number to declare with it, and the win rate of whoever does.
    pub soosyrv: (usize, f64),
    /// Under Taraguchi-10, the win rate of whoever plays it; none if it lies outside the square.
    pub taraguchi: Option<f64>,
}

impl Fourth {
    fn new(point: Point, fifths: Vec<(Point, f64)>, size: Size) -> Option<Fourth> {
        // The other player then takes the better side.
        let shared = |win_rate: f64| win_rate.min(1.0 - win_rate);
        let is_within = |point: Point, side: usize| {
            let centre = size.centre();
            2 * point.column().abs_diff(centre.column()).max(point.row().abs_diff(centre.row()))
                < side
        };
        // White keeps the worst on offer, so the n-th best 5th is what n of them are worth.
        let declared = (1..=SOOSYRV_FIFTHS).zip(fifths.iter().map(|fifth| shared(fifth.1)));
        let soosyrv = declared.max_by(|a, b| a.1.total_cmp(&b.1))?;
        // The opponent may offer ten; or take Black, play one 5th and share; or take White and let us.
        let singles = fifths.iter().filter(|fifth| is_within(fifth.0, FIFTH_SQUARE));
        let single = singles.map(|fifth| shared(fifth.1)).fold(0.0, f64::max);
        let taraguchi = (1.0 - fifths.last()?.1).min(single);
        Some(Fourth {
            point,
            soosyrv,
            taraguchi: is_within(point, FOURTH_SQUARE).then_some(taraguchi),
            fifths,
        })
    }
}

impl Laboratory<'_> {
    /// White's so many best 4ths after three stones, or those that are named. It reports them so far.
    pub fn fourths(
        &mut self,
        game: &Game,
        named: &[Point],
        count: usize,
        mut report: impl FnMut(&[Fourth]),
    ) -> Result<Vec<Fourth>, &'static str> {
        let game = after(game, &[]);
        if game.board().stone_count() != 3
            || game.to_move() != Color::White
            || !game.rules().has_single_stones()
        {
            return Err("an opening has three stones, and White is to move");
        } else if named.iter().any(|&point| game.check(point).is_err()) {
            return Err("a 4th must be on an empty point of the board");
        }
        let mut points = named.to_vec();
        if points.is_empty() {
            let nodes = self.nodes.saturating_mul(count as u64);
            let best =
                self.search(&game, distinct_points(&game, &[]), count, nodes).unwrap_or_default();
            points = best.iter().filter_map(|line| line.first().point()).collect();
        }
        let mut table = vec![];
        for point in points {
            let next = after(&game, &[point]);
            let nodes = self.nodes.saturating_mul(TARAGUCHI_FIFTHS as u64);
            let Some(lines) =
                self.search(&next, distinct_points(&next, &[]), TARAGUCHI_FIFTHS, nodes)
            else {
                break;
            };
            let fifths = lines
                .iter()
                .filter_map(|line| Some((line.first().point()?, line.score.win_rate())));
            table.extend(Fourth::new(point, fifths.collect(), game.rules().size()));
            report(&table);
        }
        Ok(table)
    }
}
