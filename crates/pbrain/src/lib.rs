//! `pbrain-narabe`: the engine behind the Gomocup protocol, on standard input and output. It never
//! writes to standard error, which Piskvork would read as a move.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod brain;
mod display;
mod inbox;
mod manager;
mod options;
mod settings;
mod stones;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

pub use narabe_engine::Program;
use narabe_engine::allocator;
use narabe_protocol::Reply;

/// Speaks the protocol until `END`. The arguments are those after the program's name.
pub fn run(program: Program, arguments: &[OsString]) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| send(Reply::Error(panic.to_string()))));
    // A `max_memory` may come at any time, and must not find freed memory resident.
    allocator::return_freed_tables();
    allocator::share_one_heap();
    let converse = || {
        options::Options::parse(arguments)
            .map(|options| brain::Brain::new(program, options, inbox::Inbox::open()).run())
    };
    // A proof that is played from is checked as the game goes, which recurses deeply.
    let thread = std::thread::Builder::new().stack_size(narabe_proof::STACK_BYTES);
    let outcome = std::thread::scope(|scope| {
        let thread = thread.spawn_scoped(scope, converse).map_err(|cause| cause.to_string())?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            send(Reply::Error(cause));
            ExitCode::from(2)
        }
    }
}

/// Writes a line at once. If nobody reads it, the manager is gone, and so is the engine.
fn send(reply: Reply) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{reply}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}
