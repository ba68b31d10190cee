//! The tools for Swap2 and renju: even openings, traps, and 4ths against their 5ths.

use narabe_rules::Point;
use narabe_study::{Even, Fourth, Laboratory, Trap};
use narabe_view::position::{Position, words};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Search;
use crate::searcher::Searching;

const ROWS: usize = 8;
const TRAPS: usize = 5;
/// Half of the command line's, since somebody is waiting.
const NODES: u64 = Laboratory::USUAL_NODES / 2;

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tool {
    Even,
    Traps,
    Fifths,
}

/// An update is the rows so far.
#[derive(Deserialize, TS)]
pub(crate) struct Experiment {
    position: Position,
    tool: Tool,
    adds_two: bool,
}

type Rated = (String, f64);

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Row {
    Even {
        stones: Vec<String>,
        black_win_rate: f64,
    },
    /// The replies have their own player's win rate.
    Trap {
        stones: Vec<String>,
        black_win_rate: f64,
        holding: Vec<Rated>,
        failing: Vec<Rated>,
    },
    /// The 5ths have Black's, and the two values are for whoever plays the 4th.
    Fourth {
        stones: Vec<String>,
        fifths: Vec<Rated>,
        soosyrv: (usize, f64),
        taraguchi: Option<f64>,
    },
}

fn rated(moves: &[(Point, f64)]) -> Vec<Rated> {
    moves.iter().map(|(point, win_rate)| (point.to_string(), *win_rate)).collect()
}

impl From<&Even> for Row {
    fn from(even: &Even) -> Row {
        Row::Even { stones: words(&even.stones), black_win_rate: even.black_win_rate }
    }
}

impl From<&Trap> for Row {
    fn from(Trap { opening, holding, failing, .. }: &Trap) -> Row {
        let Even { stones, black_win_rate, .. } = opening;
        Row::Trap {
            stones: words(stones),
            black_win_rate: *black_win_rate,
            holding: rated(holding),
            failing: rated(failing),
        }
    }
}

impl From<&Fourth> for Row {
    fn from(&Fourth { point, ref fifths, soosyrv, taraguchi, .. }: &Fourth) -> Row {
        Row::Fourth { stones: words([point]), fifths: rated(fifths), soosyrv, taraguchi }
    }
}

fn rows<'a, T: 'a>(found: &'a [T]) -> Vec<Row>
where
    Row: From<&'a T>,
{
    found.iter().map(Row::from).collect()
}

impl Search for Experiment {
    type Reply = Vec<Row>;
    type Update = Vec<Row>;

    async fn run(self, context: &Searching<'_>) -> Answer<Vec<Row>> {
        let game = &self.position.game()?;
        let mut analyst = context.analyst()?;
        let caller = context.caller;
        let mut laboratory =
            Laboratory { engine: analyst.single_engine(), nodes: NODES, stop: caller.stop };
        Ok(match self.tool {
            Tool::Even => rows(
                &laboratory
                    .even_openings(game, self.adds_two, ROWS, |found| caller.send(&rows(found))),
            ),
            Tool::Traps => rows(
                &laboratory.traps(game, self.adds_two, TRAPS, |found| caller.send(&rows(found))),
            ),
            Tool::Fifths => {
                let table = laboratory.fourths(game, &[], ROWS, |found| caller.send(&rows(found)));
                rows(&table.map_err(|cause| Problem::new(Code::NoOpening, cause))?)
            }
        })
    }
}
