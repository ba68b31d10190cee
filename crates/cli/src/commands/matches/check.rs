//! `narabe match --check`.

use std::io::{Write, stdout};
use std::path::Path;

use narabe_arena::{Finding, Grade};
use serde_json::json;

use crate::engines::Entry;
use crate::failure::{Failure, Outcome};
use crate::{files, interrupt};

pub(super) fn run(command: &str, log: Option<&Path>, force: bool, json: bool) -> Outcome {
    let entry = Entry::parse(command)
        .map_err(|cause| Failure::bad_input(format_args!("--check: {cause}")))?;
    let launch = entry.launch()?;
    let mut counts = [0; 3];
    let mut written = Ok(());
    let show = |Finding { check, grade, detail, .. }| {
        counts[grade as usize] += 1;
        let word = ["pass", "warning", "failure"][grade as usize];
        let line = match grade {
            _ if json => json!({ "check": check, "grade": word, "detail": detail }).to_string(),
            Grade::Pass => format!("{word:8} {check}"),
            _ => format!("{:8} {check}: {detail}", word.to_uppercase()),
        };
        if written.is_ok() {
            written = writeln!(stdout(), "{line}");
        }
    };
    let mut plan = files::plan(force, launch.files());
    interrupt::watch(|stop| narabe_arena::check(&launch, log, &mut plan, stop, show))?;
    written?;
    let [passed, warnings, failures] = counts;
    if json {
        writeln!(
            stdout(),
            "{}",
            json!({ "passed": passed, "warnings": warnings, "failures": failures })
        )?;
    } else {
        writeln!(stdout(), "passed: {passed}, warnings: {warnings}, failures: {failures}")?;
    }
    match failures {
        _ if interrupt::was_pressed() => Err(Failure::Failed("interrupted".into())),
        0 => Ok(()),
        _ => Err(Failure::Failed("the engine would lose games by breaking the protocol".into())),
    }
}
