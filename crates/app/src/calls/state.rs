//! What a study keeps beside its tree. Libraries hold it as JSON, so every field has a default.

use narabe_database::{Branch, Database, Study};
use narabe_formats::Record;
use narabe_rules::Game;
use narabe_view::{Answer, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::review::ReviewView;

pub(super) const KIND: &str = "study";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// It goes up with every change.
    pub(super) version: u64,
    pub(super) review: Option<ReviewView>,
    /// What it was made of, if that is to open it again.
    pub(super) origin: Option<String>,
    /// The [`fingerprint`] of that, when it was last taken in.
    pub(super) taken_in: u64,
    pub(super) opens_at: i64,
    /// The last node of the line that the result is of. Without it, that is the main line.
    pub(super) game_end: Option<i64>,
    /// What can be put back, the latest last.
    pub(super) deletions: Vec<Deletion>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Deletion {
    pub(super) node: i64,
    /// The result that went with it.
    pub(super) result: Option<String>,
}

impl State {
    /// A game opens at its end, and a tree at its start.
    pub(super) fn of(record: &Record) -> State {
        let played = record.position_after(usize::MAX).map_or(0, |(line, _)| line.len() - 1);
        State {
            taken_in: fingerprint(record),
            opens_at: if record.tree.has_variations() { 0 } else { played as i64 },
            game_end: Some(record.tree.main_line().count() as i64 - 1),
            ..State::default()
        }
    }
}

pub(super) fn fingerprint(record: &Record) -> u64 {
    xxhash_rust::xxh3::xxh3_64(record.to_sgf().as_bytes())
}

pub(super) fn find(database: &Database, id: i64, kind: &str) -> Answer<Study> {
    database.study(id)?.filter(|study| study.kind == kind).ok_or(Problem::missing(kind))
}

pub(super) fn state_of<T: DeserializeOwned>(study: &Study) -> Answer<T> {
    serde_json::from_str(&study.state)
        .map_err(|cause| Problem::failed(format!("the library is damaged: {cause}")))
}

pub(super) fn to_state(state: &impl Serialize) -> Answer<String> {
    serde_json::to_string(state).map_err(Problem::failed)
}

pub(super) fn has_node(database: &Database, study: &Study, node: i64) -> Answer<bool> {
    Ok(!database.path(study, node)?.is_empty())
}

/// The nodes from the root to one, and the game there. Moves after the game's end change nothing.
pub(super) fn reach(database: &Database, study: &Study, node: i64) -> Answer<(Vec<Branch>, Game)> {
    let path = Some(database.path(study, node)?)
        .filter(|path| !path.is_empty())
        .ok_or(Problem::missing("move"))?;
    let game = study.line(&path).position_after(usize::MAX)?.1;
    Ok((path, game))
}
