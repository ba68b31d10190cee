//! `narabe book`.

mod check;
mod exchange;
mod grow;
mod laboratory;
mod mark;
mod show;

use clap::Subcommand;

use crate::failure::Outcome;

/// Grow an opening book, bring one from another program, and prepare Swap2 and renju openings
#[derive(Subcommand)]
pub(crate) enum Book {
    Grow(Box<grow::Grow>),
    Show(show::Show),
    Import(exchange::Import),
    Export(exchange::Export),
    Check(check::Check),
    Mark(mark::Mark),
    /// Find the stones that leave a position most even
    Even(laboratory::Adding),
    /// Find even positions in which few replies hold, and the natural ones do not
    Traps(laboratory::Adding),
    Fifths(laboratory::Fifths),
}

impl Book {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Book::Grow(command) => command.run(),
            Book::Show(command) => command.run(),
            Book::Import(command) => command.run(),
            Book::Export(command) => command.run(),
            Book::Check(command) => command.run(),
            Book::Mark(command) => command.run(),
            Book::Even(command) => command.even(),
            Book::Traps(command) => command.traps(),
            Book::Fifths(command) => command.run(),
        }
    }
}

fn percent(win_rate: f64) -> String {
    format!("{:.1}%", 100.0 * win_rate)
}

/// Of a win rate that is 0, 0.5 or 1.
fn result_name(win_rate: f64) -> &'static str {
    ["loss", "draw", "win"][(2.0 * win_rate) as usize]
}
