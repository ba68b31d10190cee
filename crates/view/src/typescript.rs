//! The page's types, from those of Rust. A test of each face keeps its file up to date.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// Declarations, by their names.
pub struct Types(BTreeMap<String, String>, Config);

impl Default for Types {
    fn default() -> Types {
        Types(BTreeMap::new(), Config::new().with_large_int("number"))
    }
}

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
    /// Declares a type and all that it holds, and gives its name.
    pub fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.1)
    }

    /// A call's line in a table of calls.
    pub fn call<With: TS + 'static, Reply: TS + 'static, Update: TS + 'static>(
        &mut self,
        name: &str,
    ) -> String {
        let [with, reply, update] = [self.add::<With>(), self.add::<Reply>(), self.add::<Update>()];
        format!("  {name}: {{ with: {with}; reply: {reply}; update: {update} }};\n")
    }

    /// Panics unless the file holds the head and the declarations. With `NARABE_WRITE_API` it writes them.
    pub fn assert_in_file(self, head: &str, path: &str) {
        let how = "// Made from Rust's types by `NARABE_WRITE_API=1 cargo test --lib pages_types`.";
        let wanted = format!("{how}\n\n{head}\n{}", self.0.into_values().collect::<String>());
        if std::env::var_os("NARABE_WRITE_API").is_some() {
            std::fs::write(path, &wanted).expect("the file can be written");
        }
        let found = std::fs::read_to_string(path).unwrap_or_default().replace('\r', "");
        assert!(found == wanted, "{path} is stale. {how}");
    }
}
