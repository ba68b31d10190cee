//! Live analysis, and what the library knows of a position.

use std::time::Duration;

use narabe_book::{Book, Search};
use narabe_database::AnalysisEntry;
use narabe_rules::{Action, Game};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Call;
use crate::board::{self, Side, Stone};
use crate::context::Context;
use crate::position::{self, Position};
use crate::problem::{Answer, Problem};
use crate::{Analysis, Analyst, Budget, Line, Platform, Query, Value};

const MAX_LINES: usize = 16;
/// In MiB.
const USUAL_MEMORY: usize = 256;
/// For a tab that was left open.
const MAX_TIME: Duration = Duration::from_secs(3600);
/// The first depths come faster than anyone reads, and are not worth keeping.
const BETWEEN_UPDATES: Duration = Duration::from_millis(60);
const BETWEEN_SAVES: Duration = Duration::from_millis(250);

#[derive(Deserialize, TS)]
pub(crate) struct Analyse {
    position: Position,
    lines: usize,
    /// The only moves to search, unless it is empty.
    only: Vec<String>,
    /// Leaves out moves that mirror another, as offers of 5th moves must.
    distinct: bool,
    /// Ends after so many, on a fresh engine with one thread, so that the answer can be repeated.
    #[ts(optional)]
    nodes: Option<u64>,
    /// Cut to the machine's capacity, as is the memory.
    #[ts(optional)]
    threads: Option<usize>,
    /// In MiB.
    #[ts(optional)]
    memory: Option<usize>,
}

impl Analyse {
    /// The threads, and the memory in bytes.
    fn resources(&self, platform: &dyn Platform) -> (usize, usize) {
        let most = platform.capacity();
        let threads = self.threads.unwrap_or_else(|| platform.threads()).clamp(1, most.threads);
        (threads, self.memory.unwrap_or(USUAL_MEMORY).min(most.memory) << 20)
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Rate {
    win_rate: f64,
    mate: Option<i32>,
}

impl From<Value> for Rate {
    fn from(value: Value) -> Rate {
        Rate { win_rate: value.win_rate(), mate: value.mate() }
    }
}

#[derive(Serialize, TS)]
pub(crate) struct LineView {
    moves: Vec<Stone>,
    /// For the player who must act.
    rate: Rate,
    /// The colour that this player holds at the line's end.
    color: Side,
    /// What to draw on the board: the line's first stone, or each 5th that it offers.
    spots: Vec<(String, Rate)>,
}

impl LineView {
    pub(super) fn new(game: &Game, line: &Line) -> LineView {
        let (moves, end) = board::steps(game, line.pv.iter().copied());
        let first = match line.actions[0] {
            Action::Keep(point) => Some(point),
            action => action.as_move().and_then(|played| played.point()),
        };
        let fifths = line.fifths.iter().map(|&(point, score)| (point, Value::Score(score)));
        let spots = first.map(|point| (point, line.value)).into_iter().chain(fifths);
        LineView {
            moves,
            rate: line.value.into(),
            color: board::color_of(&end, game.actor()).into(),
            spots: spots.map(|(point, value)| (point.to_string(), value.into())).collect(),
        }
    }
}

#[derive(Serialize, TS)]
pub(crate) struct AnalysisView {
    lines: Vec<LineView>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

impl AnalysisView {
    fn new(game: &Game, analysis: &Analysis) -> AnalysisView {
        AnalysisView {
            lines: analysis.lines.iter().map(|line| LineView::new(game, line)).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
        }
    }
}

/// A stored value, for the side to move.
#[derive(Serialize, TS)]
pub(crate) struct Known {
    win_rate: f64,
    /// Only a proof may be called proved.
    #[ts(type = r#""imported" | "search" | "mate" | "proof""#)]
    source: &'static str,
}

impl From<AnalysisEntry> for Known {
    fn from(entry: AnalysisEntry) -> Known {
        Known { win_rate: entry.win_rate, source: entry.source.name() }
    }
}

impl Call for Analyse {
    type Reply = AnalysisView;
    type Update = AnalysisView;

    fn run(self, context: &Context) -> Answer<AnalysisView> {
        let game = self.position.game()?;
        let query = Query {
            budget: self.nodes.map_or(Budget::time(MAX_TIME), Budget::nodes),
            lines: self.lines.min(MAX_LINES),
            moves: position::points(&self.only)?,
            is_for_fifths: self.distinct,
            seed: 0,
        };
        let mut shown = game.clone();
        if query.is_for_fifths {
            shown.end_opening();
        }
        let database = context.database()?;
        let book = Book(&database);
        let mut pooled = context.app.live_analyst()?;
        let (threads, memory) = self.resources(&*context.app.platform);
        pooled.set_resources(threads, memory).map_err(Problem::bad_input)?;
        let mut fresh = self.nodes.map(|_| Analyst::default());
        let analyst = fresh.as_mut().unwrap_or(&mut pooled);
        let network = analyst.evaluation().checksum(game.rules());
        let store =
            |analysis: &Analysis| book.store_search(&game, &search(&query, analysis, network));
        let mut next_update = Duration::ZERO;
        let mut next_save = BETWEEN_SAVES;
        let report = |analysis: &Analysis| {
            if analysis.elapsed >= next_update {
                context.send(&AnalysisView::new(&shown, analysis));
                next_update = analysis.elapsed + BETWEEN_UPDATES.min(analysis.elapsed);
            }
            if analysis.elapsed >= next_save {
                // If it fails, so will the last one, which tells.
                let _ = store(analysis);
                next_save = analysis.elapsed + BETWEEN_SAVES;
            }
        };
        let analysis = context.control(report, |control| analyst.analyse(&game, &query, control));
        let analysis = analysis.map_err(Problem::bad_input)?;
        let is_forced = analysis.best().value.mate().is_some();
        if is_forced || analysis.elapsed >= BETWEEN_SAVES {
            store(&analysis)?;
        }
        if is_forced {
            book.back_up(&game, analyst.single_engine())?;
        }
        Ok(AnalysisView::new(&shown, &analysis))
    }
}

fn search(query: &Query, analysis: &Analysis, network: Option<u32>) -> Search {
    let scored = |line: &Line| match line.value {
        Value::Score(score) => Some((line.actions[0].as_move()?, score)),
        Value::ProvedWin => None,
    };
    Search {
        moves: analysis.lines.iter().filter_map(scored).collect(),
        is_whole: query.moves.is_empty(),
        depth: analysis.depth,
        nodes: analysis.nodes,
        network,
    }
}
