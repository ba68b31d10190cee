//! The review of a study's main line, and second tries at its mistakes.

use std::ops::RangeInclusive;

use narabe_formats::Record;
use narabe_rules::Color;
use narabe_study::{Progress, Review, ReviewedMove, Reviewer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::study::{KIND, State, find, state_of, to_state};
use crate::api::Call;
use crate::board::{self, Board, Side, Stone};
use crate::context::Context;
use crate::position::{self, Position};
use crate::problem::{Answer, Code, Problem};
use crate::{Analyst, Budget, Event};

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

fn review(record: &Record, numbers: RangeInclusive<usize>, context: &Context) -> Answer<Review> {
    let _permit = context.permit()?;
    let report = |progress: &Progress| context.send(&[progress.done, progress.all]);
    // A fresh engine, so that a game gets the same review each time, and from every face.
    let review = context.control(report, |control| {
        Analyst::default().review(record, numbers, Budget::nodes(NODES), control)
    })?;
    context.check_wanted().map(|()| review)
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

/// The review is kept with the study. An update is the moves that are done, and all of them.
#[derive(Deserialize, TS)]
pub(crate) struct ReviewStudy {
    id: i64,
}

impl Call for ReviewStudy {
    type Reply = ();
    type Update = [usize; 2];

    fn run(self, context: &Context) -> Answer<()> {
        let database = context.database()?;
        let load = || {
            let study = find(&database, self.id, KIND)?;
            let line = database.line_through(&study, 0)?;
            Answer::Ok((study.line(&line), line, study))
        };
        let (record, line, _) = database.read_transaction(load)?;
        let review = review(&record, 1..=usize::MAX, context)?;
        let ids: Vec<i64> = line.iter().map(|branch| branch.id).collect();
        let view = ReviewView {
            moves: grades(&review, &record, &ids)?,
            accuracy: Color::ALL.map(|color| review.accuracy(color)),
        };
        let version = database.write_transaction(|| {
            let (now, _, mut study) = load()?;
            if !record.tree.moves().zip(now.tree.moves()).all(|(then, now)| then == now) {
                return Err(Problem::new(Code::NotNow, "the main line has changed"));
            }
            let version = state_of::<State>(&study)?.version + 1;
            study.state = to_state(&State { version, review: Some(view) })?;
            database.update_study(&study)?;
            Ok(version)
        })?;
        context.notify(Event::Changed { id: self.id, version });
        Ok(())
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

impl Call for Retry {
    type Reply = Retried;
    type Update = [usize; 2];

    fn run(self, context: &Context) -> Answer<Retried> {
        let mut game = self.position.game()?;
        position::play(&mut game, &self.action)?;
        let record = Record::from_game(&game);
        let number = game.moves().len();
        let grade = grades(&review(&record, number..=number, context)?, &record, &[])?.pop();
        Ok(Retried { board: Board::of(&game), grade: grade.ok_or(Problem::missing("move"))? })
    }
}
