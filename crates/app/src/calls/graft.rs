//! Brings a study up to date with the game that it was made of, which has gone on or gained notes.

use narabe_database::{Branch, Database, Study};
use narabe_formats::{Notes, Record, Visit, tag};
use narabe_view::Answer;

/// Adds what the record has and the study lacks, and gives the ids of the record's main line.
pub(super) fn graft(database: &Database, study: &mut Study, record: &Record) -> Answer<Vec<i64>> {
    let mut way: Vec<i64> = vec![];
    let mut main_line = None;
    for visit in record.tree.walk() {
        let Visit::Enter(id) = visit else {
            main_line.get_or_insert_with(|| way.clone());
            way.pop();
            continue;
        };
        let node = &record.tree[id];
        let known = match way.last() {
            None => database.path(study, 0)?.pop(),
            Some(&parent) => {
                let children = database.children(study, parent, u32::MAX)?;
                children.into_iter().find(|child| child.node.step == node.step)
            }
        };
        way.push(match known {
            Some(known) => add_notes(database, study, known, node.notes())?,
            None => database.add_node(study, way.last().copied().unwrap_or(0), node.clone())?.id,
        });
    }
    study.header.result = record.result;
    let is_own_title = |name: &str| name == tag::NAME && study.header.tags.get(name).is_some();
    for (name, value) in Vec::from_iter(record.tags.iter().filter(|tag| !is_own_title(tag.0))) {
        study.header.tags.set(name, value);
    }
    Ok(main_line.unwrap_or_default())
}

fn add_notes(database: &Database, study: &Study, mut own: Branch, other: &Notes) -> Answer<i64> {
    if *other == Notes::default() {
        return Ok(own.id);
    }
    let notes = own.node.notes_mut();
    for line in other.comment.lines() {
        if !notes.comment.contains(line) {
            notes.comment.extend([if notes.comment.is_empty() { "" } else { "\n" }, line]);
        }
    }
    for mark in &other.marks {
        if notes.marks.iter().all(|known| known.0 != mark.0) {
            notes.marks.push(mark.clone());
        }
    }
    let size = study.header.rules.size();
    other.arrows(size).for_each(|ends| notes.add_arrow(ends, size));
    database.set_node(study, &own)?;
    Ok(own.id)
}
