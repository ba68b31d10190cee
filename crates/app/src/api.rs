//! The lists of calls. `web/src/api.ts` is made from them: see the test below.

use narabe_view::{Answer, Problem};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::calls::{
    aids, analysis, book, consult, files, laboratory, library, look, play, proofs, puzzles,
    repertoire, review, source, study,
};
use crate::searcher::Searching;
use crate::{Caller, Library};

/// What the page asks of the library. A long call may send updates before its reply.
pub(crate) trait Call: DeserializeOwned + TS + 'static {
    type Reply: Serialize + TS + 'static;
    type Update: Serialize + TS + 'static;

    fn run(self, library: &Library, caller: Caller) -> Answer<Self::Reply>;
}

/// What it asks of an engine, or of a built-in file.
pub(crate) trait Search: DeserializeOwned + TS + 'static {
    type Reply: Serialize + TS + 'static;
    type Update: Serialize + TS + 'static;

    async fn run(self, context: &Searching) -> Answer<Self::Reply>;
}

/// What a search asks of the library. The page cannot send one.
pub(crate) trait Errand: Serialize + DeserializeOwned {
    const NAME: &str;
    type Reply: Serialize + DeserializeOwned;

    fn run(self, library: &Library) -> Answer<Self::Reply>;
}

fn read<T: DeserializeOwned>(with: &str) -> Answer<T> {
    serde_json::from_str(with).map_err(Problem::bad_input)
}

fn write(reply: impl Serialize) -> Answer<Value> {
    serde_json::to_value(reply).map_err(Problem::failed)
}

fn unknown(name: &str) -> Answer<Value> {
    Err(Problem::bad_input(format_args!("there is no call {name:?}")))
}

macro_rules! api {
    (
        calls { $($call:literal: $Call:ty,)* }
        searches { $($search:literal: $Search:ty,)* }
        errands { $($Errand:ty,)* }
    ) => {
        pub(crate) const SEARCHES: &[&str] = &[$($search),*];

        pub(crate) fn call(name: &str, with: &str, library: &Library, caller: Caller) -> Answer<Value> {
            match name {
                $($call => write(read::<$Call>(with)?.run(library, caller)?),)*
                _ => unknown(name),
            }
        }

        pub(crate) async fn search(name: &str, with: &str, context: &Searching<'_>) -> Answer<Value> {
            match name {
                $($search => write(read::<$Search>(with)?.run(context).await?),)*
                play::Think::CALL => write(read::<play::Think>(with)?.run(context).await?),
                book::Grow::CALL => write(read::<book::Grow>(with)?.run(context).await?),
                _ => unknown(name),
            }
        }

        pub(crate) fn errand(name: &str, with: &str, library: &Library) -> Answer<Value> {
            match name {
                $(<$Errand>::NAME => write(read::<$Errand>(with)?.run(library)?),)*
                _ => unknown(name),
            }
        }

        #[cfg(test)]
        fn declare_calls(types: &mut narabe_view::typescript::Types) -> String {
            [
                $(types.call::<$Call, <$Call as Call>::Reply, <$Call as Call>::Update>($call),)*
                $(types.call::<$Search, <$Search as Search>::Reply, <$Search as Search>::Update>($search),)*
            ]
            .concat()
        }
    };
}

api! {
    calls {
        "catalogue": look::GetCatalogue,
        "look": look::Look,
        "newGame": play::NewGame,
        "gameUnderWay": play::GameUnderWay,
        "game": play::InGame,
        "study": study::InStudy,
        "locate": source::Locate,
        "shelf": library::Shelf,
        "search": library::FindGames,
        "remove": library::Remove,
        "explore": library::Explore,
        "upload": files::Upload,
        "download": files::Download,
        "book": book::InBook,
        "growBook": book::GrowBook,
        "importBook": book::ImportBook,
        "exportBook": book::ExportBook,
        "repertoire": repertoire::InRepertoire,
        "drill": repertoire::Drill,
        "departures": repertoire::Departures,
        "puzzleSets": puzzles::ListSets,
        "changeSet": puzzles::ChangeSet,
        "shareSet": puzzles::ShareSet,
    }
    searches {
        "hint": aids::Hint,
        "analyse": analysis::Analyse,
        "threats": aids::FindThreats,
        "balance": aids::Balance,
        "consult": consult::Consult,
        "laboratory": laboratory::Experiment,
        "review": review::ReviewStudy,
        "retry": review::Retry,
        "solve": proofs::Solve,
        "walk": proofs::Walk,
        "proofFile": proofs::ProofFile,
        "puzzles": puzzles::ListPuzzles,
        "puzzle": puzzles::InPuzzle,
        "addPuzzle": puzzles::AddPuzzle,
        "course": puzzles::Course,
    }
    errands {
        play::BeginMove,
        play::EndMove,
        analysis::StoreSearch,
        analysis::BackUp,
        review::ReadMainLine,
        review::StoreReview,
        proofs::StoreProof,
        proofs::ReadProof,
        puzzles::ReadProgress,
        puzzles::StoreTry,
        puzzles::ReadSet,
        puzzles::Append,
        book::NextTask,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_types_are_those_of_the_app() {
        let mut types = narabe_view::typescript::Types::default();
        let calls = declare_calls(&mut types);
        types.add::<Problem>();
        types.add::<crate::Event>();
        let head = format!(
            "export type Calls = {{\n{calls}}};\n\nexport const SEARCHES: string[] = {SEARCHES:?};\n"
        );
        types.assert_in_file(&head, concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/api.ts"));
    }
}
