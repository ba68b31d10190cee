//! The user's own sets of puzzles: a teacher's, those that were shared, and their own mistakes.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use narabe_database::Database;
use narabe_study::{Goal, Puzzle, PuzzleSet, Tutor};
use narabe_view::board::Side;
use narabe_view::position::Position;
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::attempt::no_solution;
use super::key_of;
use crate::api::{Call, Errand, Search};
use crate::calls::files::{File, uploaded};
use crate::calls::source::{Opened, Source};
use crate::calls::state::{State, reach, state_of};
use crate::searcher::Searching;
use crate::{Caller, Event, Library};

/// The id of the set of the user's own mistakes.
const MISTAKES: i64 = 0;
/// Beyond this, programs that carry links may cut them. A larger set travels as a file.
const MAX_LINK_BYTES: usize = 32_000;

fn load(database: &Database, id: i64) -> Answer<PuzzleSet> {
    match database.puzzle_set(id)? {
        Some(file) => PuzzleSet::parse(&file).map_err(Problem::failed),
        None if id == MISTAKES => Ok(PuzzleSet::default()),
        None => Err(Problem::missing("set")),
    }
}

/// Changes a set, or makes a new one. One that is left with no puzzle is removed.
fn change(
    library: &Library,
    id: Option<i64>,
    change: impl FnOnce(&mut PuzzleSet),
) -> Answer<SetChanged> {
    let database = library.database()?;
    let changed = database.write_transaction(|| {
        let mut set = id.map_or(Ok(PuzzleSet::default()), |id| load(&database, id))?;
        let before = set.puzzles.len();
        change(&mut set);
        let count = set.puzzles.len();
        if count > PuzzleSet::MAX_PUZZLES {
            return Err(Problem::bad_input(format_args!(
                "a set may have {} puzzles",
                PuzzleSet::MAX_PUZZLES
            )));
        }
        let id = match count {
            0 => id.map(|id| database.remove_puzzle_set(id)).transpose().map(|_| None)?,
            _ => Some(database.store_puzzle_set(id, &set.title, count as u32, &set.to_string())?),
        };
        Ok(SetChanged { id, added: count.saturating_sub(before), left_out: 0 })
    })?;
    library.notify(Event::Puzzle);
    Ok(changed)
}

fn add_new(set: &mut PuzzleSet, puzzles: Vec<Puzzle>) {
    let mut keys: std::collections::HashSet<u64> = set.puzzles.iter().map(key_of).collect();
    set.puzzles.extend(puzzles.into_iter().filter(|puzzle| keys.insert(key_of(puzzle))));
}

#[derive(Deserialize, TS)]
pub(crate) struct ListSets;

#[derive(Serialize, TS)]
pub(crate) struct SetEntry {
    id: i64,
    title: String,
    puzzles: u32,
    is_mistakes: bool,
}

impl Call for ListSets {
    type Reply = Vec<SetEntry>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Vec<SetEntry>> {
        let sets = library.database()?.puzzle_sets()?.into_iter();
        Ok(sets
            .map(|it| SetEntry {
                id: it.id,
                title: it.title,
                puzzles: it.puzzles,
                is_mistakes: it.id == MISTAKES,
            })
            .collect())
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum ChangeSet {
    /// The same file gives the same set.
    Read {
        name: String,
        base64: String,
    },
    /// What a link holds.
    Open {
        code: String,
    },
    Rename {
        id: i64,
        title: String,
    },
    RemovePuzzle {
        id: i64,
        index: usize,
    },
    Remove {
        id: i64,
    },
    /// Takes one player's worse faults from a study's review.
    AddMistakes {
        source: Source,
        player: Side,
    },
}

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct SetChanged {
    /// Null if there is no such set any more.
    id: Option<i64>,
    added: usize,
    /// The entries of a collection that are no wins to play out.
    left_out: usize,
}

impl Call for ChangeSet {
    type Reply = SetChanged;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<SetChanged> {
        let read = |name: &str, bytes: &[u8]| {
            let (mut read, left_out) = PuzzleSet::read(bytes)
                .map_err(|cause| Problem::bad_input(format_args!("{name}: {cause}")))?;
            if read.title.is_empty() {
                read.set_title(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
            }
            Ok(SetChanged { left_out, ..change(library, None, |set| *set = read)? })
        };
        match self {
            ChangeSet::Read { name, base64 } => read(&name, &uploaded(&base64)?),
            ChangeSet::Open { code } => {
                let unpack = |bytes: Vec<u8>| {
                    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(
                        &bytes,
                        PuzzleSet::MAX_BYTES,
                    )
                    .ok()
                };
                let file = BASE64_URL_SAFE_NO_PAD.decode(code.trim()).ok().and_then(unpack);
                read("link", &file.ok_or(Problem::bad_input("the link is cut short"))?)
            }
            ChangeSet::Rename { id, title } => {
                change(library, Some(id), |set| set.set_title(&title))
            }
            ChangeSet::RemovePuzzle { id, index } => change(library, Some(id), |set| {
                (index < set.puzzles.len()).then(|| set.puzzles.remove(index));
            }),
            ChangeSet::Remove { id } => change(library, Some(id), |set| set.puzzles.clear()),
            ChangeSet::AddMistakes { source, player } => {
                let puzzles = mistakes(&Opened::new(library, &source)?, player)?;
                change(library, Some(MISTAKES), |set| add_new(set, puzzles))
            }
        }
    }
}

fn mistakes(opened: &Opened, player: Side) -> Answer<Vec<Puzzle>> {
    let review = state_of::<State>(&opened.study)?.review.ok_or(Problem::missing("review"))?;
    review
        .serious_faults_of(player)
        .map(|fault| {
            let game = reach(opened.tree(), &opened.study, fault.parent)?.1;
            let is_win = fault.is_missed_win() && !game.is_in_opening();
            let mut puzzle = Puzzle::new(
                &game,
                if is_win { Goal::Win } else { Goal::Improve(fault.as_mistake(&game)?) },
            );
            // The tutor finds a win anew, against a defence such as a person would play.
            puzzle.solution = if is_win { vec![] } else { fault.better(&game) };
            Ok(puzzle)
        })
        .collect()
}

#[derive(Deserialize, TS)]
pub(crate) struct ShareSet {
    id: i64,
}

#[derive(Serialize, TS)]
pub(crate) struct SharedSet {
    /// The whole set, for a link; null if it is too large for one.
    code: Option<String>,
    file: File,
}

impl Call for ShareSet {
    type Reply = SharedSet;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<SharedSet> {
        let file = ReadSet(self.id).run(library)?;
        let code = BASE64_URL_SAFE_NO_PAD
            .encode(miniz_oxide::deflate::compress_to_vec_zlib(file.as_bytes(), 9));
        let code = Some(code).filter(|code| code.len() <= MAX_LINK_BYTES);
        Ok(SharedSet { code, file: File::new(format!("puzzles-{}.txt", self.id), file.as_bytes()) })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadSet(pub(super) i64);

impl Errand for ReadSet {
    const NAME: &str = "readSet";
    type Reply = String;

    fn run(self, library: &Library) -> Answer<String> {
        library.database()?.puzzle_set(self.0)?.ok_or(Problem::missing("set"))
    }
}

/// Solves a position, and adds it to a set if it has a solution.
#[derive(Deserialize, TS)]
pub(crate) struct AddPuzzle {
    /// Without it, a new set gets the title.
    id: Option<i64>,
    title: String,
    position: Position,
    is_defence: bool,
}

impl Search for AddPuzzle {
    type Reply = SetChanged;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<SetChanged> {
        let game = narabe_engine::as_free_play(&self.position.game()?);
        let game = game.ok_or(Problem::new(Code::InProtocol, "the opening is not over"))?;
        let mut analyst = context.analyst()?;
        let mut tutor =
            Tutor::new(&game, analyst.single_engine(), Tutor::USUAL_NODES, context.caller.stop);
        let puzzle = tutor.compose(&game, if self.is_defence { Goal::Defend } else { Goal::Win });
        context.caller.check_wanted()?;
        let puzzle = puzzle.filter(|puzzle| !puzzle.solution.is_empty());
        let text = puzzle.ok_or_else(no_solution)?.to_string();
        context.ask(Append { id: self.id, title: self.title, text }).await
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Append {
    id: Option<i64>,
    title: String,
    text: String,
}

impl Errand for Append {
    const NAME: &str = "append";
    type Reply = SetChanged;

    fn run(self, library: &Library) -> Answer<SetChanged> {
        let puzzles = PuzzleSet::parse(&self.text).map_err(Problem::failed)?.puzzles;
        change(library, self.id, |set| {
            if self.id.is_none() {
                set.set_title(&self.title);
            }
            add_new(set, puzzles);
        })
    }
}
