use std::io::{Write, stdout};

use clap::{Args, ValueEnum};
use narabe_book::Book;
use narabe_rules::{Color, Seat};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::library::DbFlag;
use crate::positions::Positions;

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Black,
    White,
    /// The player who acts first in an opening protocol
    First,
    Second,
}

/// Mark a line as part of your repertoire, which the app drills and a review checks
#[derive(Args)]
pub(crate) struct Mark {
    #[command(flatten)]
    db: DbFlag,
    #[command(flatten)]
    positions: Positions,
    /// Your side
    #[arg(long = "as", value_name = "SIDE")]
    side: Side,
}

impl Mark {
    pub(crate) fn run(mut self) -> Outcome {
        self.positions.read_record()?;
        self.positions.for_each(|game| {
            let seat = match self.side {
                Side::Black => game.seat(Color::Black),
                Side::White => game.seat(Color::White),
                Side::First => Seat::A,
                Side::Second => Seat::B,
            };
            let database = self.db.create()?;
            Book(&database)
                .mark_line(&game, seat)
                .map_err(self.db.failure())?
                .map_err(Failure::bad_input)?;
            let lines = database.lines().map_err(self.db.failure())?.len();
            let answer = match self.positions.json {
                true => json!({ "lines": lines }).to_string(),
                false => format!("{}: {lines} line(s) are marked", self.db.path.display()),
            };
            Ok(writeln!(stdout(), "{answer}")?)
        })
    }
}
