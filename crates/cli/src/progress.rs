//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::log;

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(crate) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Option<Instant>,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Progress {
        let template =
            format!("{{prefix}}{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        Progress { bar: ProgressBar::new(total).with_style(style), unit, last_line: None }
    }

    /// For work of which nobody knows the length.
    pub(crate) fn endless(unit: &'static str) -> Progress {
        let template = format!("{{spinner}} {{elapsed}}, {{human_pos}} {unit}  {{msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        Progress {
            bar: ProgressBar::no_length().with_style(style),
            unit,
            last_line: Some(Instant::now()),
        }
    }

    /// Lines that stay above the bar, and change with it. A log does not get them.
    pub(crate) fn show_table(&self, table: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            self.bar.set_prefix(table());
        }
    }

    /// Lets other output through without tearing the bar.
    pub(crate) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    /// A line that scrolls away above it.
    pub(crate) fn note(&self, line: impl std::fmt::Display) {
        self.bar.suspend(|| log(line));
    }

    pub(crate) fn show(&mut self, done: u64, message: String) {
        self.bar.set_position(done);
        if self.last_line.is_none() {
            // Work that an earlier run did says nothing of the pace.
            self.bar.reset_eta();
        }
        if self.last_line.is_none_or(|last| last.elapsed() >= BETWEEN_LINES) {
            self.last_line = Some(Instant::now());
            if self.bar.is_hidden() {
                let total = self.bar.length().map(|total| format!("/{total}")).unwrap_or_default();
                log(format_args!("{done}{total} {}  {message}", self.unit));
            }
        }
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
