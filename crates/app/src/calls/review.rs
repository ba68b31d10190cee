//! The review of a study's main line, and second tries at its mistakes.

use narabe_formats::Record;
use narabe_rules::{Action, Color, Game};
use narabe_study::{Explanation, Mistake, Progress, Review, ReviewedMove, Reviewer};
use narabe_view::board::{self, Board, Side, Stone};
use narabe_view::position::{self, Position, words};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::{Opened, Source};
use super::state::has_node;
use crate::api::{Errand, Search};
use crate::searcher::Searching;
use crate::{Analyst, Budget, CannotReview, Event, Library};

/// For a first look, since somebody is waiting, perhaps on a phone.
const QUICK_NODES: u64 = Reviewer::USUAL_NODES / 4;

/// What is wrong with a move.
#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct Why {
    #[ts(
        type = r#""foul" | "misses" | "allows" | "ground" | "uneven" | "choice" | "number" | "offer" | "pick""#
    )]
    kind: String,
    /// Of the win that it misses or allows: what that is, its point, and the rows of its first move.
    threat: Option<(String, String, Vec<Vec<String>>)>,
}

impl From<&Explanation> for Why {
    fn from(explanation: &Explanation) -> Why {
        let threat = explanation.threat().map(|threat| {
            (
                threat.motif.to_string(),
                threat.point.to_string(),
                threat.rows.iter().map(words).collect(),
            )
        });
        Why { kind: explanation.kind().into(), threat }
    }
}

/// Libraries hold these, and those of 0.1 lack the fields that may be null.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Grade {
    node: i64,
    pub(super) parent: i64,
    number: usize,
    /// Or the step of an opening protocol.
    point: String,
    color: Side,
    /// The colour that whoever acted came to hold.
    player: Option<Side>,
    #[ts(
        type = r#""best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed-win" | "slower-win" | "forced" | "opening" | null"#
    )]
    verdict: Option<String>,
    is_fault: bool,
    black_win_rate: f64,
    /// For whoever acted, after the best move.
    best_win_rate: Option<f64>,
    /// From before the move: the win that it missed, or else the best line.
    better: Vec<Stone>,
    /// From after it: the opponent's forced win.
    allows: Vec<Stone>,
    why: Option<Why>,
}

impl Grade {
    /// The least that a move costs which is called a fault.
    const FAULT: f64 = 0.05;

    fn player(&self) -> Side {
        self.player.unwrap_or(self.color)
    }

    pub(super) fn is_missed_win(&self) -> bool {
        self.verdict.as_deref() == Some("missed-win")
    }

    /// The better line's actions, as far as they can be played from the position before the move.
    pub(super) fn better(&self, before: &Game) -> Vec<Action> {
        let mut game = before.clone();
        self.better.iter().map_while(|stone| position::play(&mut game, &stone.point).ok()).collect()
    }

    pub(super) fn as_mistake(&self, before: &Game) -> Answer<Mistake> {
        let own = if self.player() == Side::Black {
            self.black_win_rate
        } else {
            1.0 - self.black_win_rate
        };
        let least = if self.is_missed_win() { 1.0 } else { own + 2.0 * Grade::FAULT };
        Ok(Mistake {
            played: position::action(before, &self.point)?,
            solution: *self.better(before).first().ok_or(Problem::missing("move"))?,
            best_win_rate: self.best_win_rate.unwrap_or(least).clamp(0.0, 1.0),
        })
    }
}

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct ReviewView {
    moves: Vec<Grade>,
    accuracy: [Option<f64>; 2],
    /// The node of the move that lost the game for good.
    decided_at: Option<i64>,
    #[serde(default)]
    is_deep: bool,
}

impl ReviewView {
    /// Those that are worth a puzzle. An inaccuracy is, if it has lost the game.
    pub(super) fn serious_faults_of(&self, player: Side) -> impl Iterator<Item = &Grade> {
        self.moves.iter().filter(move |grade| {
            let is_slight = grade.verdict.as_deref() == Some("inaccuracy")
                && self.decided_at != Some(grade.node);
            grade.is_fault && grade.player() == player && !is_slight
        })
    }

    pub(super) fn last_node(&self) -> Option<i64> {
        self.moves.last().map(|last| last.node)
    }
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
            let &ReviewedMove { number, color, player, verdict, win_rate, .. } = reviewed;
            let [node, parent] =
                [at, at.saturating_sub(1)].map(|at| ids.get(at).copied().unwrap_or(0));
            grades.push(Grade {
                node,
                parent,
                number,
                point: reviewed.action.to_string(),
                color: color.into(),
                player: Some(player.into()),
                verdict: Some(verdict.to_string()),
                is_fault: verdict.is_fault(),
                black_win_rate: if player == Color::Black { win_rate } else { 1.0 - win_rate },
                best_win_rate: Some(reviewed.best_win_rate),
                better: board::steps(&before, reviewed.best_line.iter().copied()).0,
                allows: board::line(game, &reviewed.allows),
                why: reviewed.explanation.as_ref().map(Why::from),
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
    /// With the command line's nodes.
    #[serde(default)]
    is_deep: bool,
}

impl Search for ReviewStudy {
    type Reply = i64;
    type Update = [usize; 2];

    async fn run(self, context: &Searching<'_>) -> Answer<i64> {
        let (sgf, ids) = context.ask(ReadMainLine(self.source.clone())).await?;
        let record = Record::from_sgf(&sgf).map_err(Problem::failed)?;
        let _permit = context.searcher.permits.take()?;
        let budget = Budget::nodes(if self.is_deep { Reviewer::USUAL_NODES } else { QUICK_NODES });
        let report = |progress: &Progress| context.caller.send(&[progress.done, progress.all]);
        // A fresh engine, so that a game gets the same review each time, and from every face.
        let review = context.control(report, |control| {
            Analyst::default().review(&record, usize::MAX, budget, control)
        });
        let review = review.map_err(|cause| match cause {
            CannotReview::Record(refusal) => refusal.into(),
            other => Problem::bad_input(other),
        })?;
        context.caller.check_wanted()?;
        let moves = grades(&review, &record, &ids)?;
        let view = ReviewView {
            decided_at: review.decided_by.and_then(|at| Some(moves.get(at)?.node)),
            moves,
            accuracy: Color::ALL.map(|color| review.accuracy(color)),
            is_deep: self.is_deep,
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
        let (record, ids) = Opened::new(library, &self.0)?.main_line()?;
        Ok((record.to_sgf(), ids))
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

/// Judges a second try at a fault, and keeps nothing.
#[derive(Deserialize, TS)]
pub(crate) struct Retry {
    /// The one before the fault.
    position: Position,
    fault: Grade,
    action: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Retried {
    board: Board,
    is_accepted: bool,
    /// Null if it is the game's own move again.
    verdict: Option<String>,
    why: Option<Why>,
}

impl Search for Retry {
    type Reply = Retried;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<Retried> {
        let before = self.position.game()?;
        let mut game = before.clone();
        let action = position::play(&mut game, &self.action)?;
        let _permit = context.searcher.permits.take()?;
        let retried =
            self.fault.as_mistake(&before)?.retry(&before, action, context.caller.stop)?;
        context.caller.check_wanted()?;
        Ok(Retried {
            board: Board::of(&game),
            is_accepted: retried.is_accepted(),
            verdict: retried.verdict.map(|verdict| verdict.to_string()),
            why: retried.explanation.as_ref().map(Why::from),
        })
    }
}
