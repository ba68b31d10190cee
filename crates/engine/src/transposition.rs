//! The transposition table, or hash table, that all threads share. It uses lockless hashing: a slot
//! is two words, the data and the key XOR the data, so that a slot torn between two writers matches no key.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use narabe_rules::Point;

use crate::score::{is_loss, is_win, seen_from};

const PAGE_BYTES: usize = 4096;
#[cfg(target_os = "linux")]
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// A bucket is one cache line: four slots.
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = 8 * BUCKET_WORDS;
const NO_POINT: u64 = Point::INDICES as u64 - 1;
const MAX_DEPTH: i32 = (1 << 12) - 1;
const GENERATIONS: u8 = 1 << 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) best: Option<Point>,
    pub(crate) score: i32,
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    pub(crate) static_eval: i32,
    /// A VCF search has been made.
    pub(crate) vcf_tried: bool,
}

impl Entry {
    pub(crate) fn is_at_least(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    pub(crate) fn is_at_most(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    pub(crate) fn proves_win(&self) -> bool {
        is_win(self.score) && self.is_at_least(self.score)
    }

    pub(crate) fn proves_loss(&self) -> bool {
        is_loss(self.score) && self.is_at_most(self.score)
    }

    /// A proof holds at every depth.
    pub(crate) fn is_proof(&self) -> bool {
        self.proves_win() || self.proves_loss()
    }

    fn pack(self, generation: u8) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.static_eval as u16) << 16
            | self.best.map_or(NO_POINT, |point| point.index() as u64) << 32
            | (self.depth.clamp(0, MAX_DEPTH) as u64) << 42
            | (self.bound as u64) << 54
            | u64::from(self.vcf_tried) << 56
            | u64::from(generation) << 57
    }

    #[inline]
    fn unpack(data: u64) -> Entry {
        Entry {
            score: (data as i16).into(),
            static_eval: ((data >> 16) as i16).into(),
            best: Point::from_index((data >> 32 & NO_POINT) as usize),
            depth: (data >> 42) as i32 & MAX_DEPTH,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 54 & 3) as usize],
            vcf_tried: data >> 56 & 1 == 1,
        }
    }
}

pub(crate) struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    buckets: usize,
    /// For each page of memory. One that is read before it is written is mapped twice, and the
    /// second time interrupts every thread: a fifth of the time in a fresh table.
    is_written: Box<[AtomicBool]>,
    generation: u8,
}

impl TranspositionTable {
    /// A table of at most this size, or a smaller one if the system refuses it. The memory is
    /// zeroed page by page as it is used, so that a large table costs no start-up time.
    pub(crate) fn new(bytes: usize) -> TranspositionTable {
        let buckets = (bytes / BUCKET_BYTES).max(2) - 1;
        let Ok(words) = bytemuck::try_zeroed_slice_box::<AtomicU64>((buckets + 1) * BUCKET_WORDS)
        else {
            return TranspositionTable::new(bytes / 2);
        };
        let start = words.as_ptr().align_offset(BUCKET_BYTES) % BUCKET_WORDS;
        let pages = size_of_val(&*words) / PAGE_BYTES + 2;
        let is_written = std::iter::repeat_with(AtomicBool::default).take(pages).collect();
        TranspositionTable { words, start, buckets, is_written, generation: 0 }
    }

    /// Asks Linux for huge pages, which spare most page faults and TLB misses. They all arrive within
    /// a search's first nodes, unseen by the clock, in up to 1.5 ms a MiB: only a long search should ask.
    pub(crate) fn ask_for_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        {
            use rustix::mm::{Advice, madvise};
            let skipped = self.words.as_ptr().align_offset(HUGE_PAGE_BYTES);
            let words = self.words.get(skipped..).unwrap_or_default();
            let bytes = size_of_val(words) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
            let start = words.as_ptr().cast_mut().cast();
            // SAFETY: the memory is the table's own, and this advice changes none of its contents.
            // A refusal only leaves the pages small.
            let _ = unsafe { madvise(start, bytes, Advice::LinuxHugepage) };
        }
    }

    /// Makes what is stored so far the first to be replaced.
    pub(crate) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// The share of a sample of slots that are in use.
    pub(crate) fn usage(&self) -> f64 {
        let sample = self.words[self.start..][..self.buckets * BUCKET_WORDS].iter().step_by(2);
        let sample = sample.take(4096);
        let count = sample.len();
        sample.filter(|word| word.load(Relaxed) != 0).count() as f64 / count as f64
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is only a hint, and SSE is part of x86-64.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket(key).as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    /// The entry of a position that is `ply` moves from the root.
    #[inline]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let bucket = Some(self.bucket(key)).filter(|it| self.page_of(it).load(Relaxed))?;
        let (_, data) = bucket.iter().map(read).find(|&(found, _)| found == key)?;
        let entry = Entry::unpack(data);
        Some(Entry { score: seen_from(entry.score, -(ply as i32)), ..entry })
    }

    #[inline]
    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        entry.score = seen_from(entry.score, ply as i32);
        let bucket = self.bucket(key);
        let mut victim = &bucket[0];
        let mut least = i32::MAX;
        let is_written = self.page_of(bucket).load(Relaxed);
        if !is_written {
            self.page_of(bucket).store(true, Relaxed);
        }
        for slot in bucket.iter().take_while(|_| is_written) {
            let (found, data) = read(slot);
            let old = Entry::unpack(data);
            let age = self.generation.wrapping_sub((data >> 57) as u8) % GENERATIONS;
            if found == key {
                entry = merge(old, entry);
                victim = slot;
                break;
            }
            let worth = old.depth - 64 * i32::from(age) - i32::from(data == 0) * MAX_DEPTH;
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(self.generation);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.start + bucket * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline]
    fn page_of(&self, bucket: &[[AtomicU64; 2]]) -> &AtomicBool {
        let first = self.words.as_ptr().addr() / PAGE_BYTES;
        &self.is_written[bucket.as_ptr().addr() / PAGE_BYTES - first]
    }
}

#[inline]
fn read([check, data]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

/// What to keep of two entries for one position.
#[inline]
fn merge(old: Entry, new: Entry) -> Entry {
    const MUCH_DEEPER: i32 = 4 * crate::tuning::PLY;
    let old_is_better = !new.is_proof()
        && (old.is_proof() || new.bound != Bound::Exact && old.depth > new.depth + MUCH_DEEPER);
    let kept = if old_is_better { old } else { Entry { best: new.best.or(old.best), ..new } };
    Entry { vcf_tried: old.vcf_tried || new.vcf_tried, ..kept }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::win_in;

    fn entry(score: i32, depth: i32) -> Entry {
        let best = Point::new(25, 25);
        Entry { best, score, bound: Bound::Lower, depth, static_eval: -300, vcf_tried: true }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(0);
        table.store(7, 4, entry(win_in(9), 32));
        assert_eq!(table.probe(7, 2), Some(entry(win_in(7), 32)));
        assert_eq!(table.probe(8, 2), None);
    }

    #[test]
    fn an_evaluation_never_replaces_a_proof() {
        let table = TranspositionTable::new(1 << 10);
        table.store(7, 0, entry(win_in(9), 0));
        table.store(7, 0, entry(100, 500));
        assert_eq!(table.probe(7, 0), Some(entry(win_in(9), 0)));
    }

    #[test]
    fn racing_writers_never_mix_their_entries() {
        let table = TranspositionTable::new(0);
        std::thread::scope(|scope| {
            for writer in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for turn in 0..200_000 {
                        let [own, other] = [writer, 1 - writer].map(|side| 1 + side * 8 + turn % 8);
                        table.store(own as u64 * 0x1_0001_0001_0001, 0, entry(own, 0));
                        let found = table.probe(other as u64 * 0x1_0001_0001_0001, 0);
                        assert!(found.is_none_or(|found| found == entry(other, 0)));
                    }
                });
            }
        });
    }
}
