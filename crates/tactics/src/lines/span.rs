//! What one stone does to the rows of one line. A search meets the same few lines again and again,
//! so the answers are kept in a small cache.

use std::sync::{Arc, Mutex};

use narabe_rules::Color;

use super::half::REACH;
use super::patterns::Patterns;

/// On a line, a stone changes its own point and those within reach: its *span*.
pub(crate) const SPAN: usize = 2 * REACH + 1;
/// The patterns of a span depend on so many bits of the line: [`REACH`] more cells at each end.
const BITS: usize = 2 * (SPAN + 2 * REACH);
const KEY_BITS: usize = BITS + 2;
const ENTRIES: usize = 1 << 12;

/// A span after a stone has been put on its middle, or taken off it.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Span {
    /// Above the key, a bit for each cell whose urgency may have changed.
    key: u64,
    pub(crate) rows: [u16; SPAN],
    /// A bit for each row that has changed.
    pub(crate) changed: u16,
}

impl Span {
    #[inline]
    pub(crate) fn urgent(&self) -> u64 {
        self.key >> KEY_BITS
    }

    #[inline(never)]
    fn new(patterns: &Patterns, key: u64, before: &[u16; SPAN], is_diagonal: bool) -> Span {
        let mut span = Span { key, ..Span::default() };
        for (cell, (row, &old)) in span.rows.iter_mut().zip(before).enumerate() {
            *row = patterns.row(key >> (2 * cell), is_diagonal);
            span.changed |= u16::from(old != *row) << cell;
            span.key |= u64::from(patterns.tally(old) != patterns.tally(*row)) << (KEY_BITS + cell);
        }
        span
    }
}

/// Direct-mapped. No key is zero, since a span's middle is on the board.
pub(crate) struct SpanCache {
    spans: Box<[Span]>,
    /// What the clones of this one leave behind, so that a short search starts with a warm cache.
    spares: Arc<Mutex<Vec<Box<[Span]>>>>,
}

impl Clone for SpanCache {
    fn clone(&self) -> SpanCache {
        let spare = self.spares.lock().ok().and_then(|mut spares| spares.pop());
        let spans = spare.unwrap_or_else(|| vec![Span::default(); ENTRIES].into());
        SpanCache { spans, spares: self.spares.clone() }
    }
}

impl Drop for SpanCache {
    fn drop(&mut self) {
        if let Ok(mut spares) = self.spares.lock() {
            spares.push(std::mem::take(&mut self.spans));
        }
    }
}

impl SpanCache {
    pub(crate) fn new() -> SpanCache {
        SpanCache { spans: vec![Span::default(); ENTRIES].into(), spares: Arc::default() }
    }

    /// The span that these bits start around, whose middle a stone of this colour has come to or left.
    /// The rows `before` follow from those two, so they are no part of the key.
    #[inline(always)]
    pub(crate) fn get(
        &mut self,
        patterns: &Patterns,
        bits: u64,
        before: &[u16; SPAN],
        color: Color,
        is_diagonal: bool,
    ) -> &Span {
        let kind = 2 * color.index() as u64 + u64::from(is_diagonal);
        let key = (bits % (1 << BITS)) | kind << BITS;
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - ENTRIES.ilog2());
        let span = &mut self.spans[hash as usize];
        if span.key % (1 << KEY_BITS) != key {
            *span = Span::new(patterns, key, before, is_diagonal);
        }
        span
    }
}
