//! The table from the cells around a point to its pattern, and from a pattern to its meaning.

use narabe_net::{Lines, RowInputs, TAKEN};
use narabe_rules::{Color, RuleSet};

use super::evaluator::GlobalFeatures;
use super::half::{CODES, Half, Halves, REACH};
use super::inputs::{self, InputNumbers};
use super::shape::{Classifier, Facts, Line, Shape, bans_double_four};
use super::urgency::Urgency;

/// Rows come in pairs: a pattern across or up, then the same on a diagonal. The first is [`TAKEN`].
const RESERVED_PATTERNS: usize = 1;
const _: () = assert!(TAKEN == 0);

/// The line patterns of one rule set.
pub struct Patterns {
    pub(crate) rules: RuleSet,
    /// The numbers of the halves below and above a point, by their bits in the line.
    below: [u8; CODES],
    above: [u8; CODES],
    rows: Box<[u16; 1 << 16]>,
    lines: Vec<Line>,
    facts: Vec<[Facts; 2]>,
    /// Patterns are sorted so that only rows from here on bear on [`Urgency`].
    pub(crate) first_urgent_row: u16,
    /// The low bit of each cell, in a window around a stone, whose pattern the stone can change.
    pub(crate) reach: u64,
    /// Black's in the low half, and White's in the high.
    tallies: Vec<u32>,
    urgencies: [[Urgency; Urgency::TALLIES]; 2],
}

impl Patterns {
    /// Builds the table, in about a millisecond.
    pub fn new(rules: RuleSet) -> Patterns {
        let halves = Halves::new(&rules);
        let mut classifiers = Color::ALL.map(|color| Classifier::new(&rules, color, &halves));
        let mut patterns = vec![];
        for (number, &a) in halves.all.iter().enumerate() {
            for &b in &halves.all[..=number] {
                patterns.push(([a, b], classifiers.each_mut().map(|each| each.facts([a, b]))));
            }
        }
        let is_urgent = |facts: &[Facts; 2]| facts.iter().any(|facts| facts.shape >= Shape::Four);
        patterns.sort_by_key(|(_, facts)| is_urgent(facts));
        // Nothing looks the reserved pattern up, so the first one, all walls, stands in for it.
        patterns.insert(0, patterns[0]);
        let (lines, facts): (Vec<Line>, Vec<_>) = patterns.into_iter().unzip();

        let mut rows: Box<[u16; 1 << 16]> = vec![0; 1 << 16].try_into().expect("the same length");
        for (pattern, line) in lines.iter().enumerate().skip(RESERVED_PATTERNS) {
            let [a, b] = line.map(|half| halves.number(half));
            (rows[a << 8 | b], rows[b << 8 | a]) = (2 * pattern as u16, 2 * pattern as u16);
        }
        let tally = |facts: Facts| u32::from(Urgency::tally(facts.shape));
        let tallies =
            facts.iter().map(|&[black, white]| tally(black) | tally(white) << 16).collect();
        let sees_last_cell = halves.all.iter().any(|half| half.code() >= CODES / 4);
        Patterns {
            rules,
            below: std::array::from_fn(|code| {
                halves.number(Half::from_code(code).reversed()) as u8
            }),
            above: halves.numbers,
            rows,
            first_urgent_row: 2 * facts.partition_point(|facts| !is_urgent(facts)) as u16,
            lines,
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
        let numbers = InputNumbers::new(&self.rules);
        let rows = self.lines.iter().zip(&self.facts);
        let rows = rows.flat_map(|(&line, facts)| numbers.of(line, facts.map(|facts| facts.shape)));
        rows.chain((0..GlobalFeatures::COUNT).map(inputs::of_globals)).collect()
    }

    /// The rows of the global features follow those of the patterns.
    pub(crate) fn global_row(&self, index: usize) -> u16 {
        (2 * self.lines.len() + index) as u16
    }

    /// The row for a window of a line, whose middle cell is the point's.
    #[inline]
    pub(crate) fn row(&self, window: u64, is_diagonal: bool) -> u16 {
        let below = self.below[window as usize % CODES];
        let above = self.above[(window >> (2 * REACH + 2)) as usize % CODES];
        self.rows[usize::from(below) << 8 | usize::from(above)] | u16::from(is_diagonal)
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

    #[inline]
    pub(crate) fn urgencies(&self, lines: &Lines) -> [Urgency; 2] {
        let both: u32 = lines.iter().map(|row| self.tallies[usize::from(row / 2)]).sum();
        [0, 1]
            .map(|color| self.urgencies[color][(both >> (16 * color)) as usize % Urgency::TALLIES])
    }
}
