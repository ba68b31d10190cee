//! Ctrl-C: it ends long work early with its results kept, and otherwise the program.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C remove temporary files before it ends the program.
pub(crate) fn handle() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler, Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(|| {
            if !IS_WATCHED.load(SeqCst) || WAS_PRESSED.swap(true, SeqCst) {
                narabe_files::exit(130);
            }
        });
    });
}

/// Runs work with a flag that Ctrl-C sets. A second Ctrl-C does not wait for it.
pub(crate) fn watch<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    handle();
    WAS_PRESSED.store(false, SeqCst);
    IS_WATCHED.store(true, SeqCst);
    let result = work(&WAS_PRESSED);
    IS_WATCHED.store(false, SeqCst);
    result
}

/// Whether the last work was interrupted.
pub(crate) fn was_pressed() -> bool {
    WAS_PRESSED.load(SeqCst)
}
