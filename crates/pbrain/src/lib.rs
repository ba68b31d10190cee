//! `pbrain-narabe`: the engine behind the Gomocup protocol, on standard input and output. It never
//! writes to standard error, which Piskvork would read as a move.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod brain;
mod display;
mod inbox;
mod settings;
mod stones;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use narabe_engine::{Engine, Evaluation, Simd, Tuning};
use narabe_protocol::Reply;

const USAGE: &str = "usage: pbrain-narabe [--weights FILE|bootstrap] [--tuning FILE] [--seed N]; \
    it speaks the Gomocup protocol on standard input and output";

/// Speaks the protocol until `END`. The arguments are those after the program's name.
pub fn run(arguments: &[OsString]) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| send(Reply::Error(panic.to_string()))));
    match parse(arguments) {
        Ok((engine, seed)) => {
            brain::Brain::new(engine, inbox::Inbox::open(), seed).run();
            ExitCode::SUCCESS
        }
        Err(cause) => {
            send(Reply::Error(cause));
            ExitCode::from(2)
        }
    }
}

/// Without a seed, each process proposes other openings.
fn parse(arguments: &[OsString]) -> Result<(Engine, u64), String> {
    let (mut evaluation, mut seed) = (Evaluation::Shipped, RandomState::new().hash_one(0));
    let mut tuning = None;
    for pair in arguments.chunks(2) {
        match pair {
            [flag, name] if flag == "--weights" => {
                let path = Path::new(name);
                evaluation = Evaluation::named(path, std::fs::File::open)
                    .map_err(|cause| format!("{}: {cause}", path.display()))?;
            }
            [flag, name] if flag == "--tuning" => {
                let read = std::fs::File::open(name).and_then(Tuning::read);
                let (values, _) = read.map_err(|cause| format!("{}: {cause}", name.display()))?;
                tuning = Some(Tuning::nearest(&values));
            }
            [flag, number] if flag == "--seed" => {
                seed =
                    number.to_string_lossy().parse().map_err(|_| "--seed: give a whole number")?;
            }
            _ => return Err(USAGE.into()),
        }
    }
    let mut engine = Engine::new(evaluation, Simd::best());
    tuning.into_iter().for_each(|tuning| engine.set_tuning(tuning));
    Ok((engine, seed))
}

/// Writes a line at once. If nobody reads it, the manager is gone, and so is the engine.
fn send(reply: Reply) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{reply}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}
