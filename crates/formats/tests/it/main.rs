//! Every format, in one test program.

mod bad_input;
mod fuzz;
mod layouts;
mod openings;
mod round_trip;
mod samples;
mod stated;
mod written;
mod yixin_db;

use narabe_formats::{Options, Record, read_all};

/// Every game of a file, or the message for it.
fn read(bytes: impl AsRef<[u8]>, name: &str) -> Vec<Result<Record, String>> {
    let all = read_all(bytes.as_ref(), name, &Options::default()).into_iter();
    all.map(|found| found.map(|found| found.record).map_err(|bad| bad.to_string())).collect()
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>, name: &str) -> Record {
    let mut all = read(bytes, name);
    assert_eq!(all.len(), 1, "{all:?}");
    all.remove(0).unwrap()
}

fn moves(record: &Record) -> String {
    record.tree.moves().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

fn labels(record: &Record) -> Vec<String> {
    let marks = record.tree.nodes().flat_map(|node| &node.notes().marks);
    marks
        .filter_map(|(point, mark)| match mark {
            narabe_formats::Mark::Label(text) => Some(format!("{point}:{text}")),
            _ => None,
        })
        .collect()
}

fn comments(record: &Record) -> Vec<&str> {
    let all = record.tree.nodes().map(|node| &node.notes().comment[..]);
    all.filter(|comment| !comment.is_empty()).collect()
}
