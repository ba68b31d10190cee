//! A [`Library`], whose file is in the browser's private file system (OPFS), or else in memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use js_sys::Promise;
use js_sys::futures::future_to_promise;
use narabe_app::{Caller, Capacity, Event, Library, LibraryPlatform, Machine, OwedCall, Problem};
use narabe_database::Database;
use narabe_wasm::{answer, capacity, steady, update};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil, install};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// Users' libraries lie under this name, so it must stay.
const FILE: &str = "library.db";

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    fn notify(event: &str);
    /// Asks a searcher for the engine's move.
    #[wasm_bindgen(js_name = startMove)]
    fn start_move(number: u32, call: &str, with: &str);
    #[wasm_bindgen(js_name = stopMove)]
    fn stop_move(number: u32);
}

struct Tab(Capacity);

impl Machine for Tab {
    fn steady(&self) -> Duration {
        steady()
    }

    fn capacity(&self) -> Capacity {
        self.0
    }
}

impl LibraryPlatform for Tab {
    fn now(&self) -> Duration {
        Duration::from_millis(js_sys::Date::now() as u64)
    }

    fn open_library(&self) -> Result<Database, narabe_database::Error> {
        Database::create(Path::new(FILE))
    }

    fn notify(&self, event: Event) {
        notify(&serde_json::to_string(&event).expect("an event is plain data"));
    }
}

/// The browser's storage, which one Worker at a time can hold. Without it SQLite's files are in memory.
#[wasm_bindgen]
pub struct Storage {
    folder: String,
    pool: Rc<RefCell<Option<Rc<OpfsSAHPoolUtil>>>>,
}

#[wasm_bindgen]
impl Storage {
    /// Not yet taken.
    #[wasm_bindgen(constructor)]
    pub fn new(folder: String) -> Storage {
        Storage { folder, pool: Rc::default() }
    }

    /// Fails if the browser refuses.
    pub fn take(&self) -> Promise {
        // The library and its journal; the others are for statements' journals.
        let options = OpfsSAHPoolCfgBuilder::new().directory(&self.folder).initial_capacity(4);
        let own = self.pool.clone();
        future_to_promise(async move {
            let known = own.borrow().clone();
            let taken = match known {
                Some(pool) => pool.resume().await,
                None => (install::<WasmOsCallback>(&options.build(), true).await)
                    .map(|pool| *own.borrow_mut() = Some(pool.into())),
            };
            taken.map(|()| JsValue::NULL).map_err(|cause| JsError::from(cause).into())
        })
    }

    /// The library must be closed first.
    pub fn leave(&self) -> Result<(), JsError> {
        Ok(self.pool.borrow().iter().try_for_each(|pool| pool.pause())?)
    }
}

/// The library, and the engine's moves that it waits for.
#[wasm_bindgen]
pub struct Shelf {
    library: Library,
    moves: HashMap<u32, OwedCall>,
    last_move: u32,
}

fn thrown(problem: Problem) -> JsValue {
    answer(Err(problem)).into()
}

#[wasm_bindgen]
impl Shelf {
    /// In a tab that has so many MiB. Like the others, it throws a call's last message.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: usize) -> Result<Shelf, JsValue> {
        let library = Library::new(Arc::new(Tab(capacity(memory))));
        let library = library.map_err(|cause| thrown(cause.into()))?;
        Ok(Shelf { library, moves: HashMap::new(), last_move: 0 })
    }

    /// Answers a call of the page.
    pub fn call(&self, name: &str, with: &str) -> String {
        let caller = Caller { stop: &AtomicBool::new(false), update: &update };
        answer(self.library.call(name, with, caller))
    }

    /// Answers an errand of a search.
    pub fn errand(&self, name: &str, with: &str) -> String {
        answer(self.library.run_errand(name, with))
    }

    /// Whether a tick would do anything.
    pub fn has_work_due(&self) -> bool {
        self.library.has_work_due()
    }

    /// See [`Library::tick`].
    pub fn tick(&self) {
        self.library.tick();
    }

    /// Starts the engine's moves and a book's searches that are owed, and stops those that no longer are.
    pub fn direct_moves(&mut self) {
        let unwanted = self.moves.extract_if(|_, owed| owed.stop().load(Relaxed));
        unwanted.for_each(|(number, _)| stop_move(number));
        for owed in self.library.take_owed_calls() {
            self.last_move += 1;
            start_move(self.last_move, owed.name(), owed.argument());
            self.moves.insert(self.last_move, owed);
        }
    }

    /// Notes that a move's search has ended, well or not.
    pub fn end_move(&mut self, number: u32) {
        self.moves.remove(&number);
    }

    /// Closes the file until it is next needed.
    pub fn close(&self) {
        self.library.close();
    }

    /// What the file holds.
    pub fn file(&self) -> Result<Vec<u8>, JsValue> {
        self.library.to_bytes().map_err(thrown)
    }

    /// Becomes the library of this file.
    pub fn replace_with(&self, file: &[u8]) -> Result<(), JsValue> {
        self.library.replace_with(file).map_err(thrown)
    }
}

#[expect(unsafe_code, reason = "SQLite is built not to start by itself: see .cargo/config.toml")]
fn main() {
    narabe_wasm::report_panics();
    // SAFETY: it has no precondition, and a Worker has one thread.
    assert_eq!(unsafe { sqlite_wasm_rs::sqlite3_initialize() }, sqlite_wasm_rs::SQLITE_OK);
}
