//! The position that a command is asked about, or one for each line of standard input.

use std::io::{Write, stdin, stdout};
use std::path::PathBuf;

use clap::Args;
use narabe_rules::Game;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::GameFlags;
use crate::lines::Lines;
use crate::records::RecordFlags;
use crate::{files, interrupt};

#[derive(Args)]
pub(crate) struct Positions {
    /// Moves such as h8i9j10, a set-up such as h8,i9/h9/w, a record file, or - for one position a
    /// line from standard input [default: the empty board]
    position: Vec<String>,
    #[command(flatten)]
    pub(crate) game: GameFlags,
    #[command(flatten)]
    record: RecordFlags,
    /// Print one JSON object for each position
    #[arg(long)]
    pub(crate) json: bool,
}

impl Positions {
    pub(crate) fn are_from_input(&self) -> bool {
        self.position == ["-"]
    }

    /// The file that the positions come from, until [`Self::read_record`] has read it.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        files::record_named(&self.position, self.game)
    }

    /// Puts a record file's moves and rules in place of its name.
    pub(crate) fn read_record(&mut self) -> Outcome {
        if !self.are_from_input() {
            self.position = vec![self.record.position(&self.position.join(" "), &mut self.game)?];
        }
        Ok(())
    }

    /// Answers each position. On standard input, a bad line gets its error and the rest go on.
    pub(crate) fn for_each(&self, mut answer: impl FnMut(Game) -> Outcome) -> Outcome {
        self.game.terms()?;
        self.for_each_line(|text| answer(self.game.game(text)?))
    }

    /// The same, for a command that reads the text itself.
    pub(crate) fn for_each_line(&self, mut answer: impl FnMut(&str) -> Outcome) -> Outcome {
        if !self.are_from_input() {
            return answer(&self.position.join(" "));
        }
        let mut lines = Lines::with_encoding(stdin().lock(), self.record.read.encoding);
        let mut number = 0u64;
        let mut bad_lines = 0u64;
        let unreadable = |cause| Failure::bad_input(format_args!("standard input: {cause}"));
        while !interrupt::was_pressed()
            && let Some(line) = lines.next().map_err(unreadable)?
        {
            number += 1;
            match answer(&line) {
                Err(Failure::BadInput(cause)) => {
                    bad_lines += 1;
                    writeln!(
                        stdout(),
                        "{}",
                        json!({ "error": format!("line {number}: {cause}") })
                    )?;
                }
                outcome => outcome?,
            }
        }
        match bad_lines {
            0 => Ok(()),
            _ => Err(Failure::bad_input(format_args!(
                "standard input: {bad_lines} of {number} lines are bad"
            ))),
        }
    }
}
