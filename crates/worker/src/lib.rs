//! What differs for a search in a browser's Worker. Built-in files are fetched when they are first
//! needed; and since no other thread can set a stop flag there, the search asks the page.
//!
//! It is a part of narabe's programs, and its API may change in any version.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The Worker's side.
pub struct Browser {
    /// A built-in file, by its name.
    pub fetch: fn(&str) -> &'static [u8],
    /// Whether the page has cancelled the call in hand. It is asked very often.
    pub is_cancelled: fn() -> bool,
}

/// Set when a Worker starts.
pub static BROWSER: OnceLock<Browser> = OnceLock::new();

/// Reads a stop flag. In a Worker it first sets the flag if the call has been cancelled.
#[inline]
pub fn must_stop(stop: &AtomicBool) -> bool {
    let asks = |browser: &Browser| (browser.is_cancelled)();
    if cfg!(target_family = "wasm") && BROWSER.get().is_some_and(asks) {
        stop.store(true, Relaxed);
    }
    stop.load(Relaxed)
}

/// The bytes of a file that is built into the program, or fetched in a Worker.
#[macro_export]
macro_rules! built_in {
    ($folder:literal, $name:literal) => {{
        #[cfg(not(target_family = "wasm"))]
        let bytes: &'static [u8] = include_bytes!(concat!($folder, "/", $name));
        #[cfg(target_family = "wasm")]
        let bytes = ($crate::BROWSER.get().expect("the Worker has started").fetch)($name);
        bytes
    }};
}
