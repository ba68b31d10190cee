//! The `narabe` command line: flags in, text out.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod board;
mod commands;
mod engines;
mod failure;
mod files;
mod flags;
#[doc(hidden)]
pub mod host;
mod interrupt;
mod library;
mod lines;
mod output;
mod positions;
mod progress;
mod proofs;
mod ray;
mod records;
mod sources;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{
    analyze, bench, book, completions, convert, count, db, info, judge, matches, merge, openings,
    play, puzzles, render, review, rules, selfplay, serve, solve, train, tune, verify,
};

/// Plays, analyses and proves Gomoku and its family. With no command, it opens the app.
#[derive(Parser)]
#[command(name = "narabe", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Host(commands::host::Host),
    Play(play::Play),
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Judge(judge::Judge),
    Count(count::Count),
    Review(review::Review),
    Puzzles(puzzles::Puzzles),
    Info(info::Info),
    Convert(convert::Convert),
    Render(render::Render),
    #[command(subcommand)]
    Db(Box<db::Db>),
    #[command(subcommand)]
    Book(Box<book::Book>),
    Match(Box<matches::Match>),
    Openings(openings::Openings),
    Rules(rules::Rules),
    Bench(bench::Bench),
    Selfplay(selfplay::Selfplay),
    Train(train::Train),
    Tune(tune::Tune),
    Completions(completions::Completions),
    /// Be `pbrain-narabe`, for `match --engine narabe`
    #[command(hide = true)]
    Pbrain {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

/// Runs the program with these arguments, of which the first is its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(Arguments { command }) => command,
        // Also what `--help` and `--version` give.
        Err(message) => {
            let _ = message.print();
            return ExitCode::from(message.exit_code() as u8);
        }
    };
    let outcome = match command {
        None => return run(["narabe", "serve"].map(OsString::from)),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Analyze(command)) => command.run(),
        Some(Command::Solve(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Verify(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Merge(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Judge(command)) => command.run(),
        Some(Command::Count(command)) => command.run(),
        Some(Command::Review(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Serve(command)) => command.run(),
        Some(Command::Host(command)) => command.run(),
        Some(Command::Puzzles(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Info(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Db(command)) => command.run(),
        Some(Command::Book(command)) => proofs::with_deep_stack(|| command.run()),
        Some(Command::Match(command)) => command.run(),
        Some(Command::Openings(command)) => command.run(),
        Some(Command::Pbrain { arguments }) => {
            return narabe_pbrain::run(narabe_pbrain::Program::Narabe, &arguments);
        }
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::Selfplay(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::Tune(command)) => command.run(),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
