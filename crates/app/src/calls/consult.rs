//! Another engine's analysis. Its protocol has no search without an end, so it is asked again and
//! again, each time with twice the time.

use std::time::Duration;

use narabe_engine::as_free_play;
use narabe_view::board::{self, Stone};
use narabe_view::position::Position;
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::Rate;
use crate::api::Search;
use crate::searcher::Searching;

const FIRST_TIME: Duration = Duration::from_millis(250);
/// The last takes about four minutes.
const ROUNDS: u32 = 11;

#[derive(Deserialize, TS)]
pub(crate) struct Consult {
    engine: String,
    position: Position,
}

#[derive(Serialize, TS)]
pub(crate) struct Opinion {
    moves: Vec<Stone>,
    /// For the side to move; null if the engine tells no score.
    rate: Option<Rate>,
    seconds: f64,
}

impl Search for Consult {
    type Reply = ();
    type Update = Opinion;

    async fn run(self, context: &Searching<'_>) -> Answer<()> {
        let game = as_free_play(&self.position.game()?);
        let game = game.ok_or(Problem::new(Code::InProtocol, "the opening is not over"))?;
        let _permit = context.searcher.permits.take()?;
        let mut adviser = context.adviser(&self.engine)?;
        for time in (0..ROUNDS).map(|round| FIRST_TIME * (1 << round)) {
            let opinion = adviser(&game, time);
            context.caller.check_wanted()?;
            let opinion = opinion.map_err(|fault| Problem::new(Code::EngineFault, fault))?;
            let rate =
                opinion.eval.map(|eval| Rate { win_rate: eval.win_rate(), mate: eval.mate() });
            let is_over = rate.as_ref().is_some_and(|rate| rate.mate.is_some());
            let moves = board::steps(&game, opinion.line.into_iter()).0;
            context.caller.send(&Opinion { moves, rate, seconds: time.as_secs_f64() });
            if is_over {
                break;
            }
        }
        Ok(())
    }
}
