//! The index of positions: a log-structured merge tree (LSM tree).
//!
//! A B-tree with a row for each position would be written at random places, and slow down once it
//! outgrew memory. So each batch of games is sorted in memory and appended, in one transaction, as a
//! *segment*: a sorted run, in blocks of a page each. A look-up asks every segment, so compaction merges
//! the small ones. For a position that fills more than a block, a segment also keeps the counts of its
//! next moves, which spares reading the blocks.

use std::collections::BTreeMap;

use narabe_rules::{Color, Move, Point, Status};
use rusqlite::{Connection, OptionalExtension, params};

use crate::Error;

/// A segment takes no more games once it has so many entries: 24 MB to sort in memory.
pub(crate) const FULL_ENTRIES: usize = 1_500_000;
/// An entry has 20 bits for its game's place in the segment.
pub(crate) const MAX_GAMES: i64 = 1 << 20;
const ENTRY_BYTES: usize = 12;
/// With its row's other columns, just under SQLite's page of 4,096 bytes.
const BLOCK_ENTRIES: usize = 336;
const PASS: u32 = 1022;
const END: u32 = 1023;
const RESULTS: [Status; 4] =
    [Status::Won(Color::Black), Status::Won(Color::White), Status::Draw, Status::Ongoing];

/// What followed a position in a game, and how that game ended: 12 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Continuation(u32);

impl Continuation {
    pub(crate) fn new(next: Option<Move>, result: Status) -> Continuation {
        let next = next.map_or(END, |next| next.point().map_or(PASS, |point| point.index() as u32));
        Continuation(
            next << 2 | RESULTS.iter().position(|&known| known == result).unwrap_or(3) as u32,
        )
    }

    pub(crate) fn next(self) -> Option<Move> {
        let next = self.0 >> 2;
        Point::from_index(next as usize).map(Move::from).or((next == PASS).then_some(Move::Pass))
    }

    pub(crate) fn result(self) -> Status {
        RESULTS[self.0 as usize % 4]
    }
}

/// A position of a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub(crate) key: i64,
    /// Counted from the segment's first.
    pub(crate) game: u32,
    pub(crate) continuation: Continuation,
}

impl Entry {
    fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.key
            .to_le_bytes()
            .into_iter()
            .chain((self.game << 12 | self.continuation.0).to_le_bytes())
    }

    fn read_block(block: &[u8]) -> impl Iterator<Item = Entry> {
        block.as_chunks::<ENTRY_BYTES>().0.iter().map(|&[key @ .., a, b, c, d]| {
            let rest = u32::from_le_bytes([a, b, c, d]);
            Entry {
                key: i64::from_le_bytes(key),
                game: rest >> 12,
                continuation: Continuation(rest & 0xfff),
            }
        })
    }
}

/// Adds the entries of the games from `first_game` to `last_game`, which are the newest.
pub(crate) fn append(
    connection: &Connection,
    mut first_game: i64,
    last_game: i64,
    mut entries: Vec<Entry>,
) -> Result<(), Error> {
    let newest = "SELECT first_game, entries FROM segments ORDER BY first_game DESC LIMIT 1";
    // Size-tiered compaction: only segments of like size merge, so an entry is rewritten only a few times.
    while let Some((segment, count)) =
        connection.query_row(newest, [], |row| <(i64, u32)>::try_from(row)).optional()?
        && count as usize <= 2 * entries.len()
        && count as usize + entries.len() < FULL_ENTRIES
        && last_game - segment < MAX_GAMES
    {
        entries.iter_mut().for_each(|entry| entry.game += (first_game - segment) as u32);
        entries.extend(take_segment(connection, segment)?);
        first_game = segment;
    }
    write_segment(connection, first_game, entries)
}

/// Gives games other positions, or none. Their segments are written anew, so no look-up has tombstones to mind.
pub(crate) fn replace(
    connection: &Connection,
    mut games: BTreeMap<i64, Vec<(i64, Continuation)>>,
) -> Result<(), Error> {
    for segment in segments(connection)? {
        let own = games.split_off(&segment);
        if own.is_empty() {
            continue;
        }
        let mut entries = take_segment(connection, segment)?;
        entries.retain(|entry| !own.contains_key(&(segment + i64::from(entry.game))));
        for (id, positions) in own {
            let game = (id - segment) as u32;
            entries.extend(positions.into_iter().map(|(key, continuation)| Entry {
                key,
                game,
                continuation,
            }));
        }
        write_segment(connection, segment, entries)?;
    }
    Ok(())
}

/// Deletes a segment, and gives its entries.
fn take_segment(connection: &Connection, segment: i64) -> Result<Vec<Entry>, Error> {
    let mut entries = vec![];
    let mut blocks = connection.prepare_cached("SELECT entries FROM blocks WHERE segment = ?")?;
    for block in blocks.query_map([segment], |row| row.get::<_, Vec<u8>>(0))? {
        entries.extend(Entry::read_block(&block?));
    }
    connection.execute("DELETE FROM blocks WHERE segment = ?", [segment])?;
    connection.execute("DELETE FROM tallies WHERE segment = ?", [segment])?;
    connection.execute("DELETE FROM segments WHERE first_game = ?", [segment])?;
    Ok(entries)
}

fn write_segment(
    connection: &Connection,
    first_game: i64,
    mut entries: Vec<Entry>,
) -> Result<(), Error> {
    entries.sort_unstable();
    connection.execute("INSERT INTO segments VALUES (?, ?)", [first_game, entries.len() as i64])?;
    let mut insert = connection
        .prepare_cached("INSERT INTO blocks (segment, last_key, entries) VALUES (?, ?, ?)")?;
    for block in entries.chunks(BLOCK_ENTRIES) {
        let bytes: Vec<u8> = block.iter().flat_map(|entry| entry.to_bytes()).collect();
        insert.execute(params![first_game, block[block.len() - 1].key, bytes])?;
    }
    let mut insert = connection.prepare_cached("INSERT INTO tallies VALUES (?, ?, ?)")?;
    for same in entries.chunk_by(|a, b| a.key == b.key).filter(|same| same.len() > BLOCK_ENTRIES) {
        let mut counts = BTreeMap::<Continuation, u32>::new();
        same.iter().for_each(|entry| *counts.entry(entry.continuation).or_default() += 1);
        let bytes: Vec<u8> = counts
            .into_iter()
            .flat_map(|(continuation, count)| {
                (u64::from(count) << 12 | u64::from(continuation.0)).to_le_bytes()
            })
            .collect();
        insert.execute(params![first_game, same[0].key, bytes])?;
    }
    Ok(())
}

/// The first game of each segment, the newest first.
pub(crate) fn segments(connection: &Connection) -> Result<Vec<i64>, Error> {
    let mut statement =
        connection.prepare_cached("SELECT first_game FROM segments ORDER BY 1 DESC")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Shows a segment's entries for a key.
pub(crate) fn find(
    connection: &Connection,
    segment: i64,
    key: i64,
    mut visit: impl FnMut(Entry),
) -> Result<(), Error> {
    let query = "SELECT last_key, entries FROM blocks WHERE segment = ? AND last_key >= ? ORDER BY last_key, id";
    let mut statement = connection.prepare_cached(query)?;
    let mut blocks = statement.query([segment, key])?;
    while let Some(block) = blocks.next()? {
        let bytes = block.get_ref(1)?.as_blob().map_err(Error::damaged)?;
        Entry::read_block(bytes).filter(|entry| entry.key == key).for_each(&mut visit);
        if block.get::<_, i64>(0)? > key {
            break;
        }
    }
    Ok(())
}

/// Shows how often each continuation followed a key in a segment.
pub(crate) fn count(
    connection: &Connection,
    segment: i64,
    key: i64,
    mut visit: impl FnMut(Continuation, u64),
) -> Result<(), Error> {
    let mut statement =
        connection.prepare_cached("SELECT counts FROM tallies WHERE segment = ? AND key = ?")?;
    let Some(bytes) =
        statement.query_row([segment, key], |row| row.get::<_, Vec<u8>>(0)).optional()?
    else {
        return find(connection, segment, key, |entry| visit(entry.continuation, 1));
    };
    for count in bytes.as_chunks().0.iter().map(|&count| u64::from_le_bytes(count)) {
        visit(Continuation(count as u32 & 0xfff), count >> 12);
    }
    Ok(())
}
