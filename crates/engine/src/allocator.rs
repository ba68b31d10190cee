//! What a process with a limit on its memory must ask of glibc, which keeps freed blocks resident.
#![allow(unsafe_code)]

/// From now on, a table goes back to the system when it is freed. Left to itself, glibc keeps
/// those of up to 32 MiB, beside the tables that replace them.
pub fn return_freed_tables() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only chooses where later blocks come from, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
    }
}

/// Later threads get no heap of their own, part of which would outlive them. That suits the
/// engine's, which allocate about once in a thousand nodes.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only chooses where later blocks come from, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Gives the heap's free pages back to the system, such as those of threads that are gone.
pub fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only free blocks, under the allocator's lock.
    unsafe {
        libc::malloc_trim(0);
    }
}
