//! The list of calls. `web/src/api.ts` is made from it: see the test below.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::calls::{aids, analysis, files, library, look, play, proofs, puzzles, review, study};
use crate::context::Context;
use crate::problem::{Answer, Code, Problem};

/// What the page sends. A long call may send updates before its reply.
pub(crate) trait Call: DeserializeOwned + TS + 'static {
    type Reply: Serialize + TS + 'static;
    type Update: Serialize + TS + 'static;

    fn run(self, context: &Context) -> Answer<Self::Reply>;
}

fn answer<C: Call>(with: &str, context: &Context) -> Answer<Value> {
    let reply = serde_json::from_str::<C>(with).map_err(Problem::bad_input)?.run(context)?;
    serde_json::to_value(reply).map_err(|cause| Problem::new(Code::Failed, cause))
}

macro_rules! calls {
    ($($name:literal: $call:ty,)*) => {
        pub(crate) fn run(name: &str, with: &str, context: &Context) -> Answer<Value> {
            match name {
                $($name => answer::<$call>(with, context),)*
                _ => Err(Problem::bad_input(format_args!("there is no call {name:?}"))),
            }
        }

        #[cfg(test)]
        fn declare_calls(types: &mut tests::Types) -> String {
            [$(types.call::<$call>($name),)*].concat()
        }
    };
}

calls! {
    "catalogue": look::GetCatalogue,
    "look": look::Look,
    "newGame": play::NewGame,
    "game": play::InGame,
    "hint": aids::Hint,
    "newStudy": study::NewStudy,
    "study": study::InStudy,
    "analyse": analysis::Analyse,
    "threats": aids::FindThreats,
    "balance": aids::Balance,
    "review": review::ReviewStudy,
    "retry": review::Retry,
    "solve": proofs::Solve,
    "walk": proofs::Walk,
    "puzzles": puzzles::ListPuzzles,
    "puzzle": puzzles::InPuzzle,
    "shelf": library::Shelf,
    "search": library::Search,
    "explore": library::Explore,
    "upload": files::Upload,
    "download": files::Download,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TypeVisitor};

    use super::*;

    /// The declarations by their names.
    pub(super) struct Types(BTreeMap<String, String>, Config);

    impl TypeVisitor for Types {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let is_new = T::output_path().is_some() && !self.0.contains_key(&T::ident(&self.1));
            if is_new {
                self.0.insert(
                    T::ident(&self.1),
                    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.1)),
                );
                T::visit_dependencies(self);
            }
            T::visit_generics(self);
        }
    }

    impl Types {
        pub(super) fn call<C: Call>(&mut self, name: &str) -> String {
            self.visit::<C>();
            self.visit::<C::Reply>();
            self.visit::<C::Update>();
            let [with, reply, update] =
                [C::name, C::Reply::name, C::Update::name].map(|name| name(&self.1));
            format!("  {name}: {{ with: {with}; reply: {reply}; update: {update} }};\n")
        }
    }

    #[test]
    fn the_pages_types_are_those_of_the_app() {
        let mut types = Types(BTreeMap::new(), Config::new().with_large_int("number"));
        let calls = declare_calls(&mut types);
        types.visit::<Problem>();
        types.visit::<crate::Event>();
        let header =
            "// Made from the app's types by `NARABE_WRITE_API=1 cargo test --lib pages_types`.";
        let wanted = format!(
            "{header}\n\nexport type Calls = {{\n{calls}}};\n\n{}",
            types.0.into_values().collect::<String>()
        );
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/api.ts");
        if std::env::var_os("NARABE_WRITE_API").is_some() {
            std::fs::write(path, &wanted).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace('\r', "") == wanted,
            "api.ts is stale. {header}"
        );
    }
}
