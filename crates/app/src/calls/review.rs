//! The review of a study's main line, and second tries at its mistakes.

use std::ops::RangeInclusive;

use narabe_formats::Record;
use narabe_rules::Color;
use narabe_study::{Progress, Review, ReviewedMove, Reviewer};
use narabe_view::board::{self, Board, Side, Stone};
use narabe_view::position::{self, Position};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::{Opened, Source};
use super::state::has_node;
use crate::api::{Errand, Search};
use crate::searcher::Searching;
use crate::{Analyst, Budget, Event, Library};

/// Half of the command line's, since somebody is waiting.
const NODES: u64 = Reviewer::USUAL_NODES / 2;

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Grade {
    node: i64,
    parent: i64,
    number: usize,
    point: String,
    color: Side,
    #[ts(
        type = r#""best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed-win" | "forced" | null"#
    )]
    verdict: Option<String>,
    is_fault: bool,
    black_win_rate: f64,
    /// From before the move: the win that it missed, or else the best line.
    better: Vec<Stone>,
    /// From after it: the opponent's forced win.
    allows: Vec<Stone>,
}

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct ReviewView {
    moves: Vec<Grade>,
    accuracy: [Option<f64>; 2],
}

impl ReviewView {
    pub(super) fn last_node(&self) -> Option<i64> {
        self.moves.last().map(|last| last.node)
    }
}

fn review(record: &Record, numbers: RangeInclusive<usize>, context: &Searching) -> Answer<Review> {
    let _permit = context.searcher.permits.take()?;
    let report = |progress: &Progress| context.caller.send(&[progress.done, progress.all]);
    // A fresh engine, so that a game gets the same review each time, and from every face.
    let review = context.control(report, |control| {
        Analyst::default().review(record, numbers, Budget::nodes(NODES), control)
    })?;
    context.caller.check_wanted().map(|()| review)
}

/// `ids` are those of the record's main line, from its root.
fn grades(review: &Review, record: &Record, ids: &[i64]) -> Answer<Vec<Grade>> {
    let mut grades = vec![];
    let mut before = record.empty_board();
    let mut at = 0usize;
    record.replay(|node, game| {
        if let Some(reviewed) =
            review.moves.get(grades.len()).filter(|reviewed| reviewed.node == node)
        {
            let &ReviewedMove { number, color, verdict, win_rate, .. } = reviewed;
            let [node, parent] =
                [at, at.saturating_sub(1)].map(|at| ids.get(at).copied().unwrap_or(0));
            grades.push(Grade {
                node,
                parent,
                number,
                point: reviewed.played.to_string(),
                color: color.into(),
                verdict: verdict.map(|verdict| verdict.to_string()),
                is_fault: verdict.is_some_and(|verdict| verdict.is_fault()),
                black_win_rate: if color == Color::Black { win_rate } else { 1.0 - win_rate },
                better: board::line(
                    &before,
                    if reviewed.missed.is_empty() { &reviewed.best_line } else { &reviewed.missed },
                ),
                allows: board::line(game, &reviewed.allows),
            });
        }
        (before, at) = (game.clone(), at + 1);
        grades.len() < review.moves.len()
    })?;
    Ok(grades)
}

/// The review is kept with the study, whose id is the reply. An update is the moves that are done,
/// and all of them.
#[derive(Deserialize, TS)]
pub(crate) struct ReviewStudy {
    source: Source,
}

impl Search for ReviewStudy {
    type Reply = i64;
    type Update = [usize; 2];

    async fn run(self, context: &Searching<'_>) -> Answer<i64> {
        let (sgf, ids) = context.ask(ReadMainLine(self.source.clone())).await?;
        let record = Record::from_sgf(&sgf).map_err(Problem::failed)?;
        let review = review(&record, 1..=usize::MAX, context)?;
        let view = ReviewView {
            moves: grades(&review, &record, &ids)?,
            accuracy: Color::ALL.map(|color| review.accuracy(color)),
        };
        context.ask(StoreReview(self.source, view)).await
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadMainLine(Source);

impl Errand for ReadMainLine {
    const NAME: &str = "readMainLine";
    /// As SGF, and the ids of its nodes.
    type Reply = (String, Vec<i64>);

    fn run(self, library: &Library) -> Answer<Self::Reply> {
        let opened = Opened::new(library, &self.0)?;
        let tree = opened.tree();
        let line = tree.read_transaction(|| tree.line_through(&opened.study, 0))?;
        Ok((opened.study.line(&line).to_sgf(), line.iter().map(|branch| branch.id).collect()))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoreReview(Source, ReviewView);

impl Errand for StoreReview {
    const NAME: &str = "storeReview";
    type Reply = i64;

    fn run(self, library: &Library) -> Answer<i64> {
        let StoreReview(source, view) = self;
        let mut opened = Opened::new(library, &source)?;
        let version = opened.edit(|database, study, state| {
            if !has_node(database, study, view.last_node().unwrap_or(0))? {
                return Err(Problem::new(Code::NotNow, "the line has been deleted"));
            }
            state.review = Some(view);
            Ok(state.version + 1)
        })?;
        library.notify(Event::Changed { id: opened.study.id, version });
        Ok(opened.study.id)
    }
}

/// Grades one move, and keeps nothing.
#[derive(Deserialize, TS)]
pub(crate) struct Retry {
    position: Position,
    action: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Retried {
    board: Board,
    grade: Grade,
}

impl Search for Retry {
    type Reply = Retried;
    type Update = [usize; 2];

    async fn run(self, context: &Searching<'_>) -> Answer<Retried> {
        let mut game = self.position.game()?;
        position::play(&mut game, &self.action)?;
        let record = Record::from_game(&game);
        let number = game.moves().len();
        let grade = grades(&review(&record, number..=number, context)?, &record, &[])?.pop();
        Ok(Retried { board: Board::of(&game), grade: grade.ok_or(Problem::missing("move"))? })
    }
}
