//! Proof files, for the commands that read and write them.

use std::path::Path;

use narabe_proof::{MAX_FILE_BYTES, Proof, STACK_BYTES};
use narabe_rules::Opening;
use narabe_solver::{Book, Solution};

use crate::board::name;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::flags::GameFlags;

/// One for each core.
pub(crate) fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn with_deep_stack(work: impl FnOnce() -> Outcome + Send) -> Outcome {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub(crate) fn read(path: &Path) -> Outcome<Proof> {
    Proof::from_bytes(&files::read_bytes(path, MAX_FILE_BYTES)?)
        .map_err(|cause| Failure::bad_file(path, cause))
}

/// The winner's moves in a proof of the game that the flags name.
pub(crate) fn book(path: Option<&Path>, flags: &GameFlags) -> Outcome<Option<Book>> {
    let Some(path) = path else { return Ok(None) };
    let Proof { game, certificate, .. } = read(path)?;
    let (book, rules, opening) = (Book::new(&game, &certificate), *game.rules(), game.opening());
    if flags.terms()? != (rules, opening) {
        let cause =
            format_args!("it is for --rules {rules} --size {} --opening {opening}", rules.size());
        Err(Failure::bad_file(path, cause))
    } else if book.winner().is_none() {
        Err(Failure::bad_file(path, "it proves a draw, and only a win can be followed"))
    } else {
        Ok(Some(book))
    }
}

/// Fails if the checker refused what the solver made.
pub(crate) fn check_accepted(solution: &Solution) -> Outcome {
    let refused = |flaw| Err(Failure::Failed(format!("the checker refused the proof: {flaw}")));
    solution.flaw.as_ref().map_or(Ok(()), refused)
}

/// Exactly what a proof claims, as a sentence.
pub fn describe(Proof { position, game, certificate }: &Proof) -> String {
    let (rules, mover) = (game.rules(), game.to_move());
    let result = match certificate.claim.winner(mover) {
        Some(winner) => format!("{} wins", name(winner)),
        None => "Neither side wins".into(),
    };
    let opening = Some(game.opening())
        .filter(|&it| it != Opening::NONE)
        .map(|it| format!(" with the opening {it}"));
    let from = match position.split_whitespace().collect::<Vec<_>>().join(" ") {
        text if text.is_empty() => "the empty board".into(),
        text => format!("{text}, with {} to move", name(mover)),
    };
    format!("{result} {rules} on {}{}, from {from}.", rules.size(), opening.unwrap_or_default())
}
