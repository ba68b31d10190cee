//! What files and users say of positions: marks, values that nobody has checked, comments and board
//! texts. They lie apart from narabe's own values, so that a search never overwrites one.

use narabe_formats::yixin_db::{Entry, Mark, Note};
use narabe_rules::{Game, Point, RuleSet, Standing, Symmetry};
use rusqlite::{Row, params};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Database, Error, Place, PositionKey, schema};

pub(crate) const COLUMNS: &str = "label, value, depth_bound, comment, board_texts";
/// An import sorts so many bytes of notes at a time, since a B-tree is quicker to fill in order.
const BATCH_BYTES: usize = 256 << 20;

pub(crate) fn read_mark(row: &Row, first: usize) -> Result<Mark, Error> {
    Ok(Mark {
        label: row.get(first)?,
        value: row.get(first + 1)?,
        depth_bound: row.get(first + 2)?,
    })
}

pub(crate) fn read(row: &Row, first: usize) -> Result<Note, Error> {
    let board_text = |line: &str| {
        let (point, text) = line.split_once(' ')?;
        Some((point.parse().ok()?, text.into()))
    };
    Ok(Note {
        mark: read_mark(row, first)?,
        comment: row.get(first + 3)?,
        board_texts: row.get::<_, String>(first + 4)?.lines().filter_map(board_text).collect(),
    })
}

impl Database {
    /// A position's note, with its board texts turned to match.
    pub fn note(&self, game: &Game) -> Result<Option<Note>, Error> {
        let query = format!(
            "SELECT name, size, protocol, position, {COLUMNS} \
             FROM notes CROSS JOIN rule_sets ON rule_sets.id = rule_set WHERE key = ?"
        );
        let turned = |row: &Row| {
            let mut note = read(row, 4)?;
            if !note.board_texts.is_empty() {
                let symmetry = turning(&Place::read(row, 0)?.game()?, game);
                note.board_texts.iter_mut().for_each(|(point, _)| *point = symmetry.apply(*point));
            }
            Ok(note)
        };
        let key = PositionKey::of(game).canonical.cast_signed();
        self.connection.prepare_cached(&query)?.query_and_then([key], turned)?.next().transpose()
    }

    /// Replaces a position's note.
    pub fn store_note(&self, game: &Game, note: &Note) -> Result<(), Error> {
        let key = PositionKey::of(game).canonical;
        let rule_set = schema::rule_set_id(&self.connection, game.rules())?;
        self.write_note("REPLACE", key, rule_set, &Place::of(game), note).map(drop)
    }

    /// Adds a note to a position's: a mark replaces the old one, and no text is lost but one on the same point.
    pub fn merge_note(&self, game: &Game, new: &Note) -> Result<(), Error> {
        let old = self.note(game)?;
        let mut note = old.clone().unwrap_or_default();
        if new.mark.label != 0 && (new.mark.label != Mark::UNDECIDED || new.mark.bound() != 0)
            || note.mark == Mark::default()
        {
            note.mark = new.mark;
        }
        if new.comment.contains(&note.comment) {
            note.comment.clone_from(&new.comment);
        } else if !note.comment.contains(&new.comment) {
            note.comment += &format!("\n{}", new.comment);
        }
        let is_twin = |a: Point, b: Point| game.symmetries().any(|symmetry| symmetry.apply(a) == b);
        note.board_texts.retain(|old| new.board_texts.iter().all(|new| !is_twin(old.0, new.0)));
        note.board_texts.extend_from_slice(&new.board_texts);
        if old.as_ref() == Some(&note) { Ok(()) } else { self.store_note(game, &note) }
    }

    /// Removes a position's note.
    pub fn remove_note(&self, key: u64) -> Result<(), Error> {
        self.connection
            .prepare_cached("DELETE FROM notes WHERE key = ?")?
            .execute([key.cast_signed()])?;
        Ok(())
    }

    /// Merges in all of a database's entries, or none. `done` is told how many so far, and gives up by an error.
    pub fn import_notes<E: From<Error>>(
        &self,
        mut entries: impl Iterator<Item = Entry>,
        mut done: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.write_transaction(|| {
            let mut rule_sets: Vec<(RuleSet, i64)> = vec![];
            let mut count = 0;
            loop {
                let mut bytes = 0;
                let mut batch = vec![];
                while bytes < BATCH_BYTES
                    && let Some(entry) = entries.next()
                {
                    let (key, place) = key_and_place(&entry);
                    let texts = entry.note.board_texts.iter().map(|(_, text)| 48 + text.len());
                    bytes += size_of::<(u64, Place, Note)>()
                        + place.text.capacity()
                        + entry.note.comment.len()
                        + texts.sum::<usize>();
                    batch.push((key, place, entry.note));
                }
                if batch.is_empty() {
                    return Ok(());
                }
                let mut order: Vec<(i64, usize)> =
                    batch.iter().map(|row| row.0.cast_signed()).zip(0..).collect();
                order.sort_unstable();
                for (key, place, note) in order.into_iter().map(|(_, at)| &batch[at]) {
                    if rule_sets.iter().all(|known| known.0 != place.rules) {
                        rule_sets.push((
                            place.rules,
                            schema::rule_set_id(&self.connection, &place.rules)?,
                        ));
                    }
                    let rule_set =
                        rule_sets.iter().find(|known| known.0 == place.rules).map_or(0, |it| it.1);
                    if !self.write_note("INSERT OR IGNORE", *key, rule_set, place, note)?
                        && let Ok(game) = place.game()
                    {
                        self.merge_note(&game, note)?;
                    }
                    count += 1;
                    done(count)?;
                }
            }
        })
    }

    fn write_note(
        &self,
        verb: &str,
        key: u64,
        rule_set: i64,
        place: &Place,
        note: &Note,
    ) -> Result<bool, Error> {
        let Note { mark: Mark { label, value, depth_bound }, comment, board_texts } = note;
        let texts: String =
            board_texts.iter().map(|(point, text)| format!("{point} {text}\n")).collect();
        let protocol = place.protocol.to_string();
        let values = params![
            key.cast_signed(),
            rule_set,
            protocol,
            place.text,
            label,
            value,
            depth_bound,
            comment,
            texts
        ];
        let statement = format!("{verb} INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
        Ok(self.connection.prepare_cached(&statement)?.execute(values)? > 0)
    }
}

/// Stones that no game could have keep their note too, under a key that no game has.
fn key_and_place(Entry { rules, stones, to_move, .. }: &Entry) -> (u64, Place) {
    let place = Place::of_stones(*rules, stones, *to_move);
    let key = match Game::set_up(*rules, stones.iter().copied(), *to_move, Standing::default()) {
        Ok(game) => PositionKey::of(&game).canonical,
        Err(_) => xxh3_64(format!("{rules} {} {}", rules.size(), place.text).as_bytes()),
    };
    (key, place)
}

/// The symmetry that lays one position on another, which is one of its images.
fn turning(from: &Game, to: &Game) -> Symmetry {
    let fits = |symmetry: &Symmetry| {
        from.board()
            .stones()
            .all(|(point, color)| to.board().get(symmetry.apply(point)) == Some(color))
    };
    Symmetry::of(from.rules()).find(fits).unwrap_or(Symmetry::identity(from.rules().size()))
}
