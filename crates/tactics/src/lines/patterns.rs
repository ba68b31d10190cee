//! The table from the cells around a point to its pattern, and from a pattern to its meaning.

use narabe_net::{Lines, RowInputs, TAKEN_ROWS};
use narabe_rules::{Color, RuleSet};
use rustc_hash::FxHashMap;

use super::evaluator::GlobalFeatures;
use super::half::{CODES, Cell, Half, Halves, REACH};
use super::inputs::{self, InputNumbers};
use super::shape::{Classifier, Facts, Shape, bans_double_four};
use super::urgency::Urgency;

// Rows come in pairs: a pattern across or up, then the same on a diagonal. The first pair is that of
// a point which is taken, or off the board.
const _: () = assert!(TAKEN_ROWS == 2);
const ROW_PLACES: usize = (1 << u16::BITS) + (1 << u8::BITS);

/// The line patterns of one rule set.
pub struct Patterns {
    pub(crate) rules: RuleSet,
    /// By the bits of a point and the cells below it, where the rows with that half start.
    below: [u16; 4 * CODES],
    /// By the bits of the cells above a point, the number of that half.
    above: [u8; CODES],
    /// Long enough for any such sum, which spares the bounds check.
    rows: Box<[u16; ROW_PLACES]>,
    inputs: Vec<[RowInputs; 2]>,
    facts: Vec<[Facts; 2]>,
    /// The low bit of each cell, in a window around a stone, whose pattern the stone can change.
    pub(crate) reach: u64,
    /// Black's in the low half, and White's in the high.
    tallies: Vec<u32>,
    urgencies: [[Urgency; Urgency::TALLIES]; 2],
}

impl Patterns {
    /// Builds the table, in a few milliseconds.
    pub fn new(rules: RuleSet) -> Patterns {
        let halves = Halves::new(&rules);
        let mut classifiers = Color::ALL.map(|color| Classifier::new(&rules, color, &halves));
        let numbers = InputNumbers::new(&rules);
        let mut rows: Box<[u16; ROW_PLACES]> = vec![0; ROW_PLACES].try_into().expect("the length");
        // The first stretch is left at zero, for the points that are not empty.
        let start = |half: usize| (1 + half) * halves.all.len();
        let mut meanings = vec![];
        let mut known = FxHashMap::default();
        for (a, &one) in halves.all.iter().enumerate() {
            for (b, &other) in halves.all[..=a].iter().enumerate() {
                let facts = classifiers.each_mut().map(|each| each.facts([one, other]));
                let meaning = (facts, numbers.of([one, other], facts.map(|facts| facts.shape)));
                // Lines that mean the same share a pattern, so a far stone often changes no row.
                let row = *known.entry(meaning).or_insert_with(|| {
                    meanings.push(meaning);
                    TAKEN_ROWS + 2 * (meanings.len() as u16 - 1)
                });
                (rows[start(a) + b], rows[start(b) + a]) = (row, row);
            }
        }
        // The first pattern, all walls, makes nothing; so it can stand in for a taken point's.
        meanings.insert(0, meanings[0]);
        let (facts, inputs): (Vec<[Facts; 2]>, Vec<_>) = meanings.into_iter().unzip();
        let tally = |facts: Facts| u32::from(Urgency::tally(facts.shape));
        let tallies =
            facts.iter().map(|&[black, white]| tally(black) | tally(white) << 16).collect();
        let sees_last_cell = halves.all.iter().any(|half| half.code() >= CODES / 4);
        Patterns {
            rules,
            below: std::array::from_fn(|code| match code / CODES == Cell::Empty as usize {
                true => start(halves.number(Half::from_code(code).reversed())) as u16,
                false => 0,
            }),
            above: halves.numbers,
            rows,
            inputs,
            facts,
            reach: if sees_last_cell { 0x15_5155 } else { 0x05_5154 },
            tallies,
            urgencies: Color::ALL.map(|color| {
                let bans_double_four = bans_double_four(&rules, color);
                std::array::from_fn(|tally| Urgency::from_tally(tally, bans_double_four))
            }),
        }
    }

    /// The network's inputs for every row.
    pub fn inputs(&self) -> Vec<RowInputs> {
        let rows = self.inputs.as_flattened().iter().copied();
        rows.chain((0..GlobalFeatures::COUNT).map(inputs::of_globals)).collect()
    }

    /// The rows of the global features follow those of the patterns.
    pub(crate) fn global_row(&self, index: usize) -> u16 {
        (2 * self.inputs.len() + index) as u16
    }

    /// The row for a window of a line, whose middle cell is the point's. Unless that cell is empty,
    /// it is one of the [`TAKEN_ROWS`].
    #[inline]
    pub(crate) fn row(&self, window: u64, is_diagonal: bool) -> u16 {
        let below = self.below[window as usize % (4 * CODES)];
        let above = self.above[(window >> (2 * REACH + 2)) as usize % CODES];
        self.rows[usize::from(below) + usize::from(above)] | u16::from(is_diagonal)
    }

    #[inline]
    pub(crate) fn facts(&self, row: u16, color: Color) -> Facts {
        self.facts[usize::from(row / 2)][color.index()]
    }

    #[inline]
    pub(crate) fn shapes(&self, lines: &Lines, color: Color) -> [Shape; 4] {
        lines.map(|row| self.facts(row, color).shape)
    }

    /// The best shape of a point's four, and the next best.
    #[inline]
    pub(crate) fn best_two(&self, lines: &Lines, color: Color) -> [Shape; 2] {
        let [a, b, c, d] = self.shapes(lines, color);
        let (first, second) = (a.max(b), c.max(d));
        [first.max(second), first.min(second).max(a.min(b)).max(c.min(d))]
    }

    /// What a row adds to its point's [`Urgency`], for both colours.
    #[inline]
    pub(crate) fn tally(&self, row: u16) -> u32 {
        self.tallies[usize::from(row / 2)]
    }

    #[inline]
    pub(crate) fn urgencies(&self, lines: &Lines) -> [Urgency; 2] {
        let both: u32 = lines.iter().map(|&row| self.tally(row)).sum();
        [0, 1]
            .map(|color| self.urgencies[color][(both >> (16 * color)) as usize % Urgency::TALLIES])
    }
}
