//! All that a solver has proved or disproved, as a file. It is about positions, so it serves any
//! other position of the same rules too.

use narabe_proof::{Archive, BadFile};
use narabe_rules::{Move, Point, Symmetry};

use crate::Solver;
use crate::store::lock;

const MAGIC: &[u8; 8] = b"NARABESV";
/// A record: its kind, its goal, a key, and a symmetry or a move.
const RECORD_BYTES: usize = 1 + 1 + 8 + 2;
const PROVED: u8 = 0;
const DISPROVED: u8 = 1;
const BEST_MOVE: u8 = 2;

impl Solver {
    fn title(&self) -> String {
        format!("{} {} {}\n", self.rules, self.rules.size(), self.opening)
    }

    /// The bytes of a checkpoint.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut heading = self.title().into_bytes();
        let mut roots = vec![];
        for (goal, table) in (0..).zip(&self.tables) {
            let solved = lock(&table.solved);
            let mut record = |kind: u8, key: u64, detail: u16| {
                heading.extend(
                    [kind, goal].into_iter().chain(key.to_le_bytes()).chain(detail.to_le_bytes()),
                );
            };
            for (&key, &(strategy, symmetry)) in &solved.proved {
                record(PROVED, key, symmetry.number().into());
                roots.push(strategy);
            }
            solved.disproved.iter().for_each(|&key| record(DISPROVED, key, 0));
            for (&key, played) in &solved.best_moves {
                record(
                    BEST_MOVE,
                    key,
                    played.point().map_or(u16::MAX, |point| point.index() as u16),
                );
            }
        }
        Archive { heading, strategies: self.store.strategies.clone(), roots }.to_bytes(MAGIC)
    }

    /// Takes in what a checkpoint of the same rules holds.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), BadFile> {
        let Archive { heading, strategies, roots } = Archive::from_bytes(MAGIC, bytes)?;
        let title = self.title();
        let Some(records) = heading.strip_prefix(title.as_bytes()) else {
            let theirs: Vec<u8> =
                heading.into_iter().take_while(|&byte| byte != b'\n').take(80).collect();
            let cause = format!("it is for {}, not {}", theirs.escape_ascii(), title.trim_end());
            return Err(BadFile::new("heading", cause));
        };
        let here = self.store.adopt(&strategies);
        let mut roots = roots.into_iter();
        for (number, record) in (1..).zip(records.chunks(RECORD_BYTES)) {
            let mut take_in = || {
                let &[kind, goal, key @ .., low, high] =
                    <&[u8; RECORD_BYTES]>::try_from(record).ok()?;
                let key = u64::from_le_bytes(key);
                let detail = usize::from(u16::from_le_bytes([low, high]));
                let mut solved = lock(&self.tables.get(usize::from(goal))?.solved);
                match kind {
                    PROVED => {
                        let symmetry = Symmetry::all(self.rules.size()).nth(detail)?;
                        solved.proved.insert(key, (here(roots.next()?), symmetry));
                    }
                    DISPROVED => drop(solved.disproved.insert(key)),
                    BEST_MOVE => drop(
                        solved
                            .best_moves
                            .insert(key, Point::from_index(detail).map_or(Move::Pass, Move::from)),
                    ),
                    _ => return None,
                }
                Some(())
            };
            take_in()
                .ok_or_else(|| BadFile::new(format!("record {number}"), "it makes no sense"))?;
        }
        Ok(())
    }
}
