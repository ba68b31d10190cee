//! What `narabe.read`, `parse` and `write` call.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use narabe_files::{Plan, Replaces};
use narabe_formats::{Format, Options, Writer};
use pyo3::prelude::*;

use crate::arguments::{BoardSize, named, words};
use crate::errors::{bad, bad_file, bad_input, unwritten};
use crate::interrupt::interruptibly;
use crate::record::Record;
use crate::rules::RulesOrName;

/// The format, the encoding, the rule set, the size and the opening protocol.
type Hints =
    (Option<String>, Option<String>, Option<RulesOrName>, Option<BoardSize>, Option<String>);
/// The records, and what to warn of.
type Reading = (Vec<Record>, Vec<String>);

#[pyfunction]
pub(crate) fn read_records(
    py: Python,
    path: PathBuf,
    hints: Hints,
    skips_bad: bool,
) -> PyResult<Reading> {
    let file = match path.is_dir() {
        true => Err(io::Error::from(ErrorKind::IsADirectory)),
        false => File::open(&path),
    };
    read(py, file.map_err(bad_file(&path))?, &path.to_string_lossy(), hints, skips_bad)
}

#[pyfunction]
pub(crate) fn parse_records(
    py: Python,
    data: &[u8],
    hints: Hints,
    skips_bad: bool,
) -> PyResult<Reading> {
    read(py, Cursor::new(data), "data", hints, skips_bad)
}

fn read(
    py: Python,
    source: impl Read + Seek + Send,
    name: &str,
    (format, encoding, rules, size, opening): Hints,
    skips_bad: bool,
) -> PyResult<Reading> {
    let size_of_rules = match &rules {
        Some(RulesOrName::Rules(rules)) => Some(rules.0.size()),
        _ => None,
    };
    let options = Options {
        format: format.map(|name| named("format", &name)).transpose()?,
        encoding: encoding.map(|name| named("encoding", &name)).transpose()?,
        rules: rules.map(|rules| rules.sized(None)).transpose()?,
        size: size.map(BoardSize::read).transpose()?.or(size_of_rules),
        opening: opening.map(|name| named("opening", &name)).transpose()?,
    };
    let mut records = vec![];
    let mut warnings = vec![];
    interruptibly(py, |stop| {
        let mut outcome = Ok(());
        let _ = narabe_formats::read(source, name, &options, |found| {
            match found {
                Ok(found) => {
                    let remark = |remark| format!("{}: {remark}", found.file);
                    warnings.extend(found.remarks.iter().map(remark));
                    records.push(found.record);
                }
                Err(bad) if bad.is_foreign() && bad.is_in_archive() => {}
                Err(bad) if skips_bad => warnings.push(format!("skipped: {bad}")),
                Err(bad) => outcome = Err(bad_input(bad)),
            }
            if outcome.is_err() || stop.load(Relaxed) { Break(()) } else { Continue(()) }
        });
        outcome
    })?;
    let records = records.into_iter().map(|record| py.check_signals().and(Record::of(py, record)));
    Ok((records.collect::<PyResult<_>>()?, warnings))
}

/// Returns what the format drops.
#[pyfunction]
pub(crate) fn write_records(
    py: Python,
    records: Vec<PyRef<Record>>,
    path: PathBuf,
    format: Option<&str>,
    overwrite: bool,
) -> PyResult<Vec<String>> {
    let name = path.to_string_lossy();
    let format = format.map(|format| named("format", format)).transpose()?;
    let unnamed =
        || bad(&name)("the name tells no format: end it in .sgf or the like, or give format");
    let format = format.or(Format::of_name(&name)).ok_or_else(unnamed)?;
    if records.is_empty() {
        return Err(bad("records")("there is none to write"));
    }
    let output = Plan::new(overwrite).output(&path, Replaces::Nothing).map_err(unwritten)?;
    let records = records.into_iter().map(|record| py.check_signals().and(record.whole(py)));
    let records = records.collect::<PyResult<Vec<_>>>()?;
    interruptibly(py, |stop| {
        let mut writer = Writer::new(format, &name);
        let mut bytes = vec![];
        let mut losses = BTreeSet::new();
        for (record, number) in records.iter().zip(1..) {
            let (more, lost) = writer.add(record).map_err(bad(&format!("record {number}")))?;
            bytes.extend(more);
            losses.extend(lost);
            if stop.load(Relaxed) {
                return Ok(vec![]);
            }
        }
        bytes.extend(writer.finish());
        output.write(bytes).map_err(unwritten)?;
        Ok(words(losses))
    })
}
