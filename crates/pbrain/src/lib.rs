//! `pbrain-narabe`: the engine behind the Gomocup protocol, on standard input and output. It never
//! writes to standard error, which Piskvork would read as a move.

mod brain;
mod display;
mod inbox;
mod settings;
mod stones;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use narabe_engine::{Engine, Evaluation, Simd};
use narabe_protocol::Reply;

const USAGE: &str = "usage: pbrain-narabe [--weights FILE|bootstrap]; \
    it speaks the Gomocup protocol on standard input and output";

/// Speaks the protocol until `END`. The arguments are those after the program's name.
pub fn run(arguments: &[OsString]) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| say(Reply::Error(panic.to_string()))));
    match evaluation(arguments) {
        Ok(evaluation) => {
            brain::Brain::new(Engine::new(evaluation, Simd::best()), inbox::Inbox::open()).run();
            ExitCode::SUCCESS
        }
        Err(cause) => {
            say(Reply::Error(cause));
            ExitCode::from(2)
        }
    }
}

fn evaluation(arguments: &[OsString]) -> Result<Evaluation, String> {
    match arguments {
        [] => Ok(Evaluation::Shipped),
        [flag, name] if flag == "--weights" => {
            let path = Path::new(name);
            Evaluation::named(path, std::fs::File::open)
                .map_err(|cause| format!("{}: {cause}", path.display()))
        }
        _ => Err(USAGE.into()),
    }
}

/// Writes a line at once. If nobody reads it, the manager is gone, and so is the engine.
fn say(reply: Reply) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{reply}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}
