//! What the two modules share. `web/src/site/` has the Workers that run them, and `scripts/site` builds them.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use narabe_app::{Capacity, Problem};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
    #[wasm_bindgen(js_namespace = worker, js_name = update)]
    fn send_update(json: &str);
}

/// The time since the Worker started.
pub fn steady() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

/// A tab has one thread for each search, and this many MiB.
pub fn capacity(memory: usize) -> Capacity {
    Capacity { threads: 1, memory, usual_memory: 64 }
}

/// Sends an update of the call in hand.
pub fn update(update: Value) {
    send_update(&update.to_string());
}

/// A call's last message, without its id.
pub fn answer(answer: Result<Value, Problem>) -> String {
    match answer {
        Ok(reply) => json!({ "reply": reply }),
        Err(problem) => json!({ "problem": problem }),
    }
    .to_string()
}

/// Without this a panic would say only "unreachable".
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
