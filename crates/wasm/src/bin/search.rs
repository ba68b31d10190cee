//! A [`Searcher`], for a Worker that runs one call at a time.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use js_sys::Promise;
use js_sys::futures::{JsFuture, future_to_promise};
use narabe_app::{
    Analyst, Caller, Capacity, EngineOptions, Machine, Pending, Player, Problem, SearchPlatform,
    Searcher,
};
use narabe_wasm::{answer, capacity, steady, update};
use narabe_worker::{BROWSER, Browser};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

/// For each engine but that of live analysis, which the user sets.
const MEMORY: usize = 48 << 20;
/// Asking the page takes about a millisecond.
const BETWEEN_QUESTIONS: Duration = Duration::from_millis(40);

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    #[wasm_bindgen(js_name = fetchFile)]
    fn fetch_file(name: &str) -> Vec<u8>;
    #[wasm_bindgen(js_name = isCancelled)]
    fn ask_if_cancelled() -> bool;
    fn errand(name: &str, with: &str) -> Promise;
}

static SEARCHER: OnceLock<Searcher> = OnceLock::new();

thread_local! {
    static FILES: RefCell<HashMap<String, &'static [u8]>> = RefCell::default();
    static NEXT_QUESTION: Cell<Duration> = const { Cell::new(Duration::ZERO) };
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

impl SearchPlatform for Tab {
    fn seed(&self) -> u64 {
        js_sys::Math::random().to_bits()
    }

    fn threads(&self) -> usize {
        1
    }

    fn analyst(&self) -> Analyst {
        let options = EngineOptions { memory: Some(MEMORY), remembers: true, ..Default::default() };
        Analyst::new(options).expect("the memory is enough for a thread")
    }

    fn player(&self) -> Box<dyn Player> {
        Box::new(self.analyst())
    }
}

fn fetch(name: &str) -> &'static [u8] {
    FILES.with_borrow_mut(|files| {
        *files.entry(name.into()).or_insert_with(|| fetch_file(name).leak())
    })
}

fn is_cancelled() -> bool {
    let now = steady();
    if now < NEXT_QUESTION.get() {
        return false;
    }
    let is_cancelled = ask_if_cancelled();
    NEXT_QUESTION.set(steady() + BETWEEN_QUESTIONS);
    is_cancelled
}

fn link(name: &'static str, with: String) -> Pending {
    let answer = JsFuture::from(errand(name, &with));
    Box::pin(async {
        let text = answer.await.ok().and_then(|text| text.as_string()).unwrap_or_default();
        let mut message: Value = serde_json::from_str(&text).map_err(Problem::failed)?;
        match message["problem"].take() {
            Value::Null => Ok(message["reply"].take()),
            problem => Err(serde_json::from_value(problem).map_err(Problem::failed)?),
        }
    })
}

/// Answers a call, in a tab that has so many MiB.
#[wasm_bindgen]
pub fn call(name: String, with: String, memory: usize) -> Promise {
    let searcher = SEARCHER.get_or_init(|| Searcher::new(Arc::new(Tab(capacity(memory)))));
    future_to_promise(async move {
        let caller = Caller { stop: &AtomicBool::new(false), update: &update };
        Ok(answer(searcher.call(&name, &with, caller, &link).await).into())
    })
}

fn main() {
    narabe_wasm::report_panics();
    BROWSER.get_or_init(|| Browser { fetch, is_cancelled });
}
