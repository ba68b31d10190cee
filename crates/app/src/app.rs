//! Both halves of the app, in one process.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use narabe_view::Problem;
use serde_json::Value;

use crate::{Caller, Library, Pending, Platform, Searcher, api};

/// A [`Library`] and a [`Searcher`], where each call has a thread.
pub struct App {
    platform: Arc<dyn Platform>,
    library: Library,
    searcher: Searcher,
}

impl App {
    /// Opens the library.
    pub fn new(platform: Arc<dyn Platform>) -> Result<Arc<App>, narabe_database::Error> {
        let library = Library::new(platform.clone())?;
        Ok(Arc::new(App { library, searcher: Searcher::new(platform.clone()), platform }))
    }

    /// Answers a call of the page, whose argument is JSON. The calling thread needs a
    /// [deep stack](narabe_proof::STACK_BYTES).
    pub fn call(self: &Arc<App>, name: &str, with: &str, caller: Caller) -> Result<Value, Problem> {
        if api::SEARCHES.contains(&name) {
            return self.search(name, with, caller);
        }
        let answer = self.library.call(name, with, caller);
        self.start_owed_calls();
        answer
    }

    /// See [`Library::tick`].
    pub fn tick(self: &Arc<App>) {
        self.library.tick();
        self.start_owed_calls();
    }

    fn search(self: &Arc<App>, name: &str, with: &str, caller: Caller) -> Result<Value, Problem> {
        let link = &|name, with: String| -> Pending {
            let answer = self.library.run_errand(name, &with);
            self.start_owed_calls();
            Box::pin(std::future::ready(answer))
        };
        let search = pin!(self.searcher.call(name, with, caller, link));
        match search.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => answer,
            Poll::Pending => unreachable!("every errand is answered at once"),
        }
    }

    fn start_owed_calls(self: &Arc<App>) {
        for owed in self.library.take_owed_calls() {
            let app = self.clone();
            self.platform.spawn(Box::new(move || {
                let caller = Caller { stop: owed.stop(), update: &|_| {} };
                // If it fails, the next tick finds the job ended and the work still owed.
                let _ = app.search(owed.name(), owed.argument(), caller);
            }));
        }
    }
}
