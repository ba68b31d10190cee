//! How much of a limit on a process's memory is left for the hash table.

/// A thread's board and stacks.
const PER_THREAD: usize = 1 << 20;

/// A memory limit that cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too little memory: at least {} MiB are needed", .needed >> 20)]
pub struct TooLittleMemory {
    needed: usize,
}

/// What the engine is a part of. Its code is resident too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// `pbrain-narabe`, which has little else.
    Pbrain,
    /// `narabe`, with all its commands.
    Narabe,
}

impl Program {
    /// The largest hash table with which the whole process stays within this much memory.
    pub fn hash_bytes_within(
        self,
        memory: usize,
        threads: usize,
    ) -> Result<usize, TooLittleMemory> {
        let needed = self.least_memory(threads);
        memory.checked_sub(needed).ok_or(TooLittleMemory { needed })
    }

    /// What it takes with no hash table.
    pub fn least_memory(self, threads: usize) -> usize {
        // The code, and the tables of any one rule set.
        let fixed: usize = match self {
            Program::Pbrain => 12 << 20,
            Program::Narabe => 21 << 20,
        };
        PER_THREAD.saturating_mul(threads).saturating_add(fixed)
    }
}
