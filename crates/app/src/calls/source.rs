//! What the analysis board shows. Looking makes nothing: a game or a position is a *draft* in memory,
//! until its first edit makes a study of it. That study is what opens there from then on.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use narabe_database::{Database, Study};
use narabe_formats::{Record, Visit};
use narabe_view::position::Position;
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::graft::graft;
use super::state::{KIND, State, find, fingerprint, state_of, to_state};
use crate::api::Call;
use crate::pool::{Pooled, lock};
use crate::{Caller, Event, Library};

const MOST_DRAFTS: usize = 8;

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(crate) enum Source {
    Study {
        id: i64,
    },
    Position {
        position: Position,
    },
    /// A game that was played here.
    Game {
        id: i64,
    },
    Database {
        id: i64,
    },
}

impl Source {
    /// A game that was played here is the same one in the database.
    fn resolved(&self, database: &Database) -> Answer<Source> {
        let played = match self {
            Source::Database { id } => database.study_with("result", *id)?,
            _ => None,
        };
        Ok(played.map_or(self.clone(), |game| Source::Game { id: game.id }))
    }

    fn origin(&self) -> Answer<String> {
        Ok(match self {
            Source::Study { id } => format!("study {id}"),
            Source::Position { position } => {
                format!("position {}", to_state(&Position::of(&position.game()?))?)
            }
            Source::Game { id } => format!("game {id}"),
            Source::Database { id } => format!("database {id}"),
        })
    }

    fn record(&self, database: &Database) -> Answer<Record> {
        Ok(match self {
            Source::Study { id } => database.record(&find(database, *id, KIND)?)?,
            Source::Position { position } => Record::from_game(&position.game()?),
            Source::Game { id } => database.record(&find(database, *id, super::play::KIND)?)?,
            Source::Database { id } => {
                database.game(*id, &[])?.ok_or(Problem::missing("game"))?.record
            }
        })
    }

    /// The study that it is, or that was made of it.
    fn study(&self, database: &Database, origin: &str) -> Answer<Option<Study>> {
        match self {
            Source::Study { id } => find(database, *id, KIND).map(Some),
            // Every analysis starts from the empty board.
            Source::Position { position } if position.is_empty() => Ok(None),
            Source::Position { .. } => {
                let Some(study) = database.study_with("origin", origin)? else { return Ok(None) };
                // A link must show its position, even if that was deleted from the study.
                let has_it =
                    !database.path(&study, state_of::<State>(&study)?.opens_at)?.is_empty();
                Ok(has_it.then_some(study))
            }
            _ => Ok(database.study_with("origin", origin)?),
        }
    }
}

/// The latest drafts, in a database in memory. So they are read just as studies are.
#[derive(Default)]
pub(crate) struct Drafts(Mutex<Option<Scratch>>);

struct Scratch {
    database: Database,
    /// The oldest first.
    ids: VecDeque<(String, i64)>,
}

impl Drafts {
    pub(crate) fn clear(&self) {
        *lock(&self.0) = None;
    }
}

/// A source's tree, wherever it is.
pub(super) struct Opened<'a> {
    pub(super) library: Pooled<'a, Database>,
    draft: Option<MutexGuard<'a, Option<Scratch>>>,
    pub(super) study: Study,
}

impl<'a> Opened<'a> {
    pub(super) fn new(owner: &'a Library, source: &Source) -> Answer<Opened<'a>> {
        let library = owner.database()?;
        let source = &source.resolved(&library)?;
        let origin = source.origin()?;
        if let Some(study) = source.study(&library, &origin)? {
            let mut opened = Opened { library, draft: None, study };
            opened.catch_up(owner, source)?;
            return Ok(opened);
        }
        // The draft of a game that has gone on is another one.
        let key = match source {
            Source::Game { .. } => format!("{origin} {}", fingerprint(&source.record(&library)?)),
            _ => origin.clone(),
        };
        let mut draft = lock(&owner.drafts.0);
        let Scratch { database, ids } = match &mut *draft {
            Some(scratch) => scratch,
            none => none.insert(Scratch { database: Database::in_memory()?, ids: [].into() }),
        };
        let study = match ids.iter().find(|known| known.0 == key) {
            Some(&(_, id)) => find(database, id, KIND)?,
            None => {
                if ids.len() == MOST_DRAFTS {
                    ids.pop_front().map(|(_, id)| database.remove_study(id)).transpose()?;
                }
                let record = source.record(&library)?;
                let state = State { origin: Some(origin), ..State::of(&record) };
                let study = database.add_study(&record, KIND, &to_state(&state)?)?;
                ids.push_back((key, study.id));
                study
            }
        };
        Ok(Opened { library, draft: Some(draft), study })
    }

    /// Takes in what its game has gained since.
    fn catch_up(&mut self, owner: &Library, source: &Source) -> Answer<()> {
        if !matches!(source, Source::Game { .. } | Source::Database { .. }) {
            return Ok(());
        }
        let record = source.record(&self.library)?;
        let taken_in = fingerprint(&record);
        if state_of::<State>(&self.study)?.taken_in == taken_in {
            return Ok(());
        }
        let version = self.edit(|database, study, state| {
            let line = graft(database, study, &record)?;
            state.taken_in = taken_in;
            state.game_end = line.last().copied();
            if matches!(source, Source::Game { .. }) {
                line.iter().try_for_each(|&id| database.promote_node(study, id))?;
                state.opens_at = line.last().copied().unwrap_or(0);
            }
            Ok(state.version + 1)
        })?;
        owner.notify(Event::Changed { id: self.study.id, version });
        Ok(())
    }

    /// The database that has its nodes.
    pub(super) fn tree(&self) -> &Database {
        let scratch = self.draft.as_ref().and_then(|draft| draft.as_ref());
        scratch.map_or(&self.library, |scratch| &scratch.database)
    }

    /// Its main line, and the ids of that line's nodes from the root.
    pub(super) fn main_line(&self) -> Answer<(Record, Vec<i64>)> {
        let line = self.tree().read_transaction(|| self.tree().line_through(&self.study, 0))?;
        Ok((self.study.line(&line), line.iter().map(|branch| branch.id).collect()))
    }

    /// Its id in the library, unless it is a draft.
    pub(super) fn id(&self) -> Option<i64> {
        self.draft.is_none().then_some(self.study.id)
    }

    /// Changes it in one transaction, in which a draft first becomes a study with the same ids of nodes.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&Database, &mut Study, &mut State) -> Answer<T>,
    ) -> Answer<T> {
        let database = &*self.library;
        let (result, study) = database.write_transaction(|| {
            let mut study = match self.id() {
                Some(id) => find(database, id, KIND)?,
                None => database.add_study(
                    &self.tree().record(&self.study)?,
                    KIND,
                    &self.study.state,
                )?,
            };
            let mut state: State = state_of(&study)?;
            let result = change(database, &mut study, &mut state)?;
            state.version += 1;
            study.state = to_state(&state)?;
            database.update_study(&study)?;
            Answer::Ok((result, find(database, study.id, KIND)?))
        })?;
        self.draft = None;
        self.study = study;
        Ok(result)
    }
}

/// Where a game of the database has a position.
#[derive(Deserialize, TS)]
pub(crate) struct Locate {
    id: i64,
    position: Position,
}

#[derive(Serialize, TS)]
pub(crate) struct Located {
    node: i64,
    /// How to turn the game to match. From the lowest bit: mirror the columns, mirror the rows, exchange the two.
    turn: u8,
}

impl Call for Locate {
    type Reply = Option<Located>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Option<Located>> {
        let database = library.database()?;
        let readings = super::library::readings(&database, &self.position)?;
        let found = database.game(self.id, &readings)?.ok_or(Problem::missing("game"))?;
        Ok(found.place.and_then(|(id, symmetry)| {
            // A study numbers its nodes in this order.
            let mut entered = found.record.tree.walk().filter(|it| matches!(it, Visit::Enter(_)));
            let node = entered.position(|visit| visit == Visit::Enter(id))? as i64;
            Some(Located { node, turn: symmetry.number() })
        }))
    }
}
