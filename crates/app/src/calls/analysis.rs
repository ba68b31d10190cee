//! Live analysis, and what the library knows of a position.

use std::time::Duration;

use narabe_book::{Book, Doubt};
use narabe_database::AnalysisEntry;
use narabe_engine::Score;
use narabe_rules::{Action, Game};
use narabe_view::board::{self, Side, Stone};
use narabe_view::position::{self, Position, words};
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::{Errand, Search};
use crate::searcher::Searching;
use crate::{Analysis, Analyst, Budget, Library, Line, Query, SearchPlatform, Value};

const MAX_LINES: usize = 16;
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
    fn resources(&self, platform: &dyn SearchPlatform) -> (usize, usize) {
        let most = platform.capacity();
        let threads = self.threads.unwrap_or_else(|| platform.threads()).clamp(1, most.threads);
        (threads, self.memory.unwrap_or(most.usual_memory).min(most.memory) << 20)
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Rate {
    pub(super) win_rate: f64,
    pub(super) mate: Option<i32>,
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
            color: end.color_of(game.actor()).into(),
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

/// A stored value, for the player who must act.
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

impl Search for Analyse {
    type Reply = AnalysisView;
    type Update = AnalysisView;

    async fn run(self, context: &Searching<'_>) -> Answer<AnalysisView> {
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
        let mut pooled = context.live_analyst()?;
        let (threads, memory) = self.resources(context.platform());
        pooled.set_resources(threads, memory).map_err(Problem::bad_input)?;
        let mut fresh = self.nodes.map(|_| Analyst::default());
        let analyst = fresh.as_mut().unwrap_or(&mut pooled);
        let network = analyst.evaluation().checksum(game.rules());
        let searched = Position::of(&shown);
        let store = |analysis: &Analysis| StoreSearch::new(&searched, &query, analysis, network);
        let mut next_update = Duration::ZERO;
        let mut next_save = BETWEEN_SAVES;
        let report = |analysis: &Analysis| {
            if analysis.elapsed >= next_update {
                context.caller.send(&AnalysisView::new(&shown, analysis));
                next_update = analysis.elapsed + BETWEEN_UPDATES.min(analysis.elapsed);
            }
            if analysis.elapsed >= next_save {
                // If it fails, so will the last one, which tells.
                context.tell(store(analysis));
                next_save = analysis.elapsed + BETWEEN_SAVES;
            }
        };
        let analysis = context.control(report, |control| analyst.analyse(&game, &query, control));
        let analysis = analysis.map_err(Problem::bad_input)?;
        let is_forced = analysis.best().value.mate().is_some();
        if is_forced || analysis.elapsed >= BETWEEN_SAVES {
            context.ask(store(&analysis)).await?;
        }
        if is_forced {
            back_up(self.position, analyst, context).await?;
        }
        Ok(AnalysisView::new(&shown, &analysis))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoreSearch {
    position: Position,
    /// Best first, with their scores.
    moves: Vec<(String, i32)>,
    is_whole: bool,
    depth: u32,
    nodes: u64,
    network: Option<u32>,
}

impl StoreSearch {
    fn new(position: &Position, query: &Query, analysis: &Analysis, network: Option<u32>) -> Self {
        let scored = |line: &Line| match line.value {
            Value::Score(score) => Some((line.actions[0].to_string(), score.to_bits())),
            Value::ProvedWin => None,
        };
        StoreSearch {
            position: position.clone(),
            moves: analysis.lines.iter().filter_map(scored).collect(),
            is_whole: query.moves.is_empty(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            network,
        }
    }
}

impl Errand for StoreSearch {
    const NAME: &str = "storeSearch";
    type Reply = ();

    fn run(self, library: &Library) -> Answer<()> {
        let StoreSearch { position, moves, is_whole, depth, nodes, network } = self;
        let scored =
            |(word, bits): (String, i32)| Some((word.parse().ok()?, Score::from_bits(bits)));
        let moves = moves.into_iter().filter_map(scored).collect();
        let search = narabe_book::Search { moves, is_whole, depth, nodes, network };
        Ok(Book(&*library.database()?).store_search(&position.game()?, &search)?)
    }
}

/// Backs a forced result up the moves that led to it.
pub(super) async fn back_up(
    position: Position,
    analyst: &mut Analyst,
    context: &Searching<'_>,
) -> Answer<()> {
    let mut errand = BackUp { position, is_lost: false };
    while let Some((position, losing)) = context.ask(errand).await? {
        let doubt = Doubt { game: position.game()?, losing: position::points(&losing)? };
        if !doubt.is_lost(analyst.single_engine()) {
            break;
        }
        errand = BackUp { position, is_lost: true };
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BackUp {
    position: Position,
    /// Whether the position itself has been found lost.
    is_lost: bool,
}

impl Errand for BackUp {
    const NAME: &str = "backUp";
    /// A [`Doubt`].
    type Reply = Option<(Position, Vec<String>)>;

    fn run(self, library: &Library) -> Answer<Self::Reply> {
        let database = library.database()?;
        let step = if self.is_lost { Book::store_loss } else { Book::back_up };
        let doubt = step(Book(&database), &self.position.game()?)?;
        Ok(doubt.map(|Doubt { game, losing }| (Position::of(&game), words(losing))))
    }
}
