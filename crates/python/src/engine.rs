//! What `narabe.Engine` is made of.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use narabe_app::{Analyst, Control, EngineOptions, Player, Query, Request};
use narabe_engine::{CannotSearch, Level, OtherGame};
use narabe_env::Encoding;
use narabe_rules::Color;
use narabe_study::ReviewedMove;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{self, Bounds, Memory, Place, budget, count, words};
use crate::errors::{bad, bad_input, illegal};
use crate::game::GameOrText;
use crate::interrupt::interruptibly;
use crate::learning::{Bytes, array};
use crate::record::Record;

/// The point, Black's win rate, and the stones to a forced end.
type Fifth = (String, f64, Option<i32>);
/// The step, the win rate, the stones to a forced end, the principal variation, and the 5ths.
type Line = (Vec<String>, f64, Option<i32>, Vec<String>, Vec<Fifth>);
/// The fields of `narabe.ReviewedMove`.
type Reviewed = (
    usize,
    String,
    String,
    String,
    f64,
    String,
    f64,
    Vec<String>,
    Vec<String>,
    String,
    Option<String>,
);
/// The moves, the steps that lay no stone, Black's and White's accuracy, and the deciding move.
type Review = (Vec<Reviewed>, Vec<Reviewed>, [Option<f64>; 2], Option<usize>);

#[pyclass(module = "narabe._narabe", frozen)]
pub(crate) struct Searcher(Mutex<Analyst>);

#[pymethods]
impl Searcher {
    #[new]
    fn new(threads: i64, memory: Option<Memory>, weights: Option<PathBuf>) -> PyResult<Searcher> {
        let options = EngineOptions {
            threads: arguments::threads(threads)?,
            memory: memory.map(Memory::read).transpose()?,
            evaluation: arguments::evaluation(weights)?,
            ..EngineOptions::default()
        };
        Ok(Searcher(Analyst::new(options).map_err(bad("memory"))?.into()))
    }

    /// The lines, the depth, the nodes and the seconds.
    fn analyze(
        &self,
        py: Python,
        game: GameOrText,
        bounds: Bounds,
        multipv: i64,
        moves: Option<Vec<Place>>,
        seed: u64,
    ) -> PyResult<(Vec<Line>, u32, u64, f64)> {
        if moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(bad("moves")("name at least one point"));
        }
        let lines = count("multipv", multipv, u16::MAX.into())? as usize;
        let mut query = Query { budget: budget(bounds)?, lines, seed, ..Query::default() };
        for place in moves.unwrap_or_default() {
            query.moves.extend(narabe_rules::parse_points(&place.text()?).map_err(bad("moves"))?);
        }
        let game = game.read()?;
        let analysis = self.run(py, |analyst, control| analyst.analyse(&game, &query, control))?;
        let analysis = analysis.map_err(cannot_search)?;
        let lines = analysis.lines.iter().map(|line| {
            let fifths = line.fifths.iter();
            let fifths = fifths.map(|(at, score)| (at.to_string(), score.win_rate(), score.mate()));
            let value = line.value;
            (
                words(&line.actions),
                value.win_rate(),
                value.mate(),
                words(&line.pv),
                fifths.collect(),
            )
        });
        Ok((lines.collect(), analysis.depth, analysis.nodes, analysis.elapsed.as_secs_f64()))
    }

    fn play(
        &self,
        py: Python,
        game: GameOrText,
        bounds: Bounds,
        level: i64,
        seed: u64,
    ) -> PyResult<Vec<String>> {
        let level = Level::new(level.try_into().unwrap_or(0)).map_err(bad("level"))?;
        let game = &game.read()?;
        let request = Request { game, level, budget: budget(bounds)?, clock: None, seed };
        let choice = self.run(py, |analyst, control| analyst.act(request, control))?;
        Ok(words(choice.map_err(cannot_search)?.actions))
    }

    /// For each game, a float32 for each action, and one for its value.
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        games: Vec<GameOrText>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let games = games.into_iter().map(GameOrText::read).collect::<PyResult<Vec<_>>>()?;
        let rules = *games.first().ok_or_else(|| bad("games")("give at least one"))?.rules();
        for (index, game) in games.iter().enumerate() {
            let place = format!("games[{index}]");
            if *game.rules() != rules {
                return Err(bad(&place)("its rules or its board differ from the first game's"));
            } else if game.is_in_opening() {
                return Err(bad(&place)(
                    "its opening protocol is not over; `analyze` ranks those steps",
                ));
            }
        }
        let encoding = Encoding::new(rules);
        let actions = encoding.moves().len();
        let mut policies = vec![0.0_f32; games.len() * actions];
        let mut values = vec![];
        self.run(py, |analyst, control: Control<()>| {
            let wanted = games.iter().take_while(|_| !control.stop.load(Relaxed));
            for (game, row) in wanted.zip(policies.chunks_mut(actions)) {
                let prediction = analyst.evaluate(game)?;
                values.push(prediction.win_rate as f32);
                for (played, share) in prediction.policy {
                    encoding.action_of(played).into_iter().for_each(|at| row[at] = share as f32);
                }
            }
            Ok::<_, OtherGame>(())
        })?
        .map_err(bad_input)?;
        let bytes = |floats: Vec<f32>| array(py, floats.into_iter().flat_map(f32::to_ne_bytes));
        Ok((bytes(policies), bytes(values)))
    }

    fn review(&self, py: Python, record: &Record, bounds: Bounds) -> PyResult<Review> {
        let record = &record.content;
        let budget = budget(bounds)?;
        let review =
            self.run(py, |analyst, control| analyst.review(record, usize::MAX, budget, control))?;
        let review = review.map_err(bad_input)?;
        let fields = |reviewed: &ReviewedMove| {
            (
                reviewed.number,
                reviewed.action.as_move().map_or(reviewed.action.to_string(), |it| it.to_string()),
                reviewed.color.to_string(),
                reviewed.verdict.to_string(),
                reviewed.win_rate,
                reviewed.best_line[0].to_string(),
                reviewed.best_win_rate,
                words(&reviewed.missed),
                words(&reviewed.allows),
                reviewed.player.to_string(),
                reviewed.explanation.as_ref().map(|it| it.describe(reviewed.color)),
            )
        };
        let accuracy = Color::ALL.map(|color| review.accuracy(color));
        let those = |are_moves| {
            review
                .moves
                .iter()
                .filter(move |it| it.action.as_move().is_some() == are_moves)
                .map(fields)
                .collect()
        };
        Ok((those(true), those(false), accuracy, review.deciding_move().map(|it| it.number)))
    }
}

impl Searcher {
    fn run<Report, T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Analyst, Control<Report>) -> T + Send,
    ) -> PyResult<T> {
        let start = Instant::now();
        interruptibly(py, |stop| {
            let busy = |_| PyRuntimeError::new_err("the engine is busy: give each thread its own");
            let mut analyst = self.0.try_lock().map_err(busy)?;
            let control = Control { elapsed: &|| start.elapsed(), stop, report: &mut |_| {} };
            Ok(work(&mut analyst, control))
        })
    }
}

fn cannot_search(cause: CannotSearch) -> PyErr {
    match cause {
        CannotSearch::GameOver(_) | CannotSearch::Network(_) => bad_input(cause),
        _ => illegal(format_args!("moves: {cause}")),
    }
}
