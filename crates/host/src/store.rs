//! The database. All times in it are uptime: the time for which a host has run on this file. So
//! nothing runs out while no host does.

use std::error::Error;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use narabe_view::{Answer, Code, Problem};
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::address::Address;
use crate::secret::Secret;

pub(crate) const FILE: &str = "host.db";
/// "nrbh".
const APPLICATION_ID: i64 = 0x6e72_6268;
/// A change of the tables or of their JSON needs a new one, and a migration.
const FORMAT: i64 = 1;
/// For another program that writes to the file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

/// `due` is at or before the time when a row next needs attention, and null if it never will.
const SCHEMA: &str = "
    CREATE TABLE uptime (milliseconds INTEGER NOT NULL);
    INSERT INTO uptime VALUES (0);
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        secret_hash BLOB NOT NULL UNIQUE,
        code_hash BLOB UNIQUE,
        code_expires INTEGER
    );
    CREATE TABLE games (id TEXT NOT NULL UNIQUE, due INTEGER, state TEXT NOT NULL);
    CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
    CREATE TABLE clubs (id TEXT NOT NULL UNIQUE, due INTEGER, state TEXT NOT NULL);
    CREATE INDEX clubs_due ON clubs (due) WHERE due IS NOT NULL;";

/// The address that made each unfinished game. It is in memory only, so that no file holds one.
const CREATORS: &str = "
    CREATE TEMP TABLE creators (game TEXT PRIMARY KEY, address TEXT NOT NULL);
    CREATE INDEX creators_address ON creators (address);
    CREATE TEMP TRIGGER finished AFTER UPDATE OF due ON games WHEN new.due IS NULL
        BEGIN DELETE FROM creators WHERE game = new.id; END;
    CREATE TEMP TRIGGER expired AFTER DELETE ON games
        BEGIN DELETE FROM creators WHERE game = old.id; END;";

/// Whoever holds one secret.
pub(crate) type PlayerId = i64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Table {
    Games,
    Clubs,
}

impl Table {
    fn name(self) -> &'static str {
        match self {
            Table::Games => "games",
            Table::Clubs => "clubs",
        }
    }

    fn missing(self) -> Problem {
        Problem::missing(if self == Table::Games { "game" } else { "tournament" })
    }
}

pub(crate) struct Store {
    connection: Connection,
    /// Two hosts on one file would each run its clocks. SQLite's own lock would keep backups out.
    _lock: File,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Store, Box<dyn Error>> {
        std::fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("host.lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err("another host is using it".into()),
            other => other?,
        }
        let connection = Connection::open(folder.join(FILE))?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(64);
        let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
        let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, FORMAT) => {}
            (APPLICATION_ID, _) => return Err(format!("{FILE} is from a newer narabe").into()),
            (0, 0) if is_empty => connection.execute_batch(&format!(
                "BEGIN; {SCHEMA}
                 PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
            ))?,
            _ => return Err(format!("{FILE} is not a host's database").into()),
        }
        // A commit then outlives the process without waiting for the disk.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;
             PRAGMA cache_size = -16384",
        )?;
        connection.execute_batch(CREATORS)?;
        Ok(Store { connection, _lock: lock })
    }

    fn execute(&self, sql: &str, values: impl Params) -> Answer<()> {
        let statement = self.connection.prepare_cached(sql);
        statement.and_then(|mut statement| statement.execute(values)).map(drop).map_err(problem)
    }

    /// The first column of the first row.
    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Answer<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(problem)?;
        statement.query_row(values, |row| row.get(0)).optional().map_err(problem)
    }

    pub(crate) fn begin(&self) -> Answer<()> {
        self.execute("BEGIN IMMEDIATE", [])
    }

    /// If it fails, nothing since [`begin`](Self::begin) has happened.
    pub(crate) fn commit(&self) -> Answer<()> {
        self.execute("COMMIT", []).inspect_err(|_| _ = self.execute("ROLLBACK", []))
    }

    /// Within a transaction: keeps all of the work's writes or, if it fails, none.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Answer<T>) -> Answer<T> {
        // A full disk may have ended the transaction, and this would then begin one of its own.
        if self.connection.is_autocommit() {
            return Err(Problem::failed("the database has given up a transaction"));
        }
        self.execute("SAVEPOINT call", [])?;
        let outcome = work();
        if outcome.is_err() {
            let _ = self.execute("ROLLBACK TO call", []);
        }
        let released = self.execute("RELEASE call", []);
        outcome.and_then(|value| released.map(|()| value))
    }

    pub(crate) fn uptime(&self) -> Answer<Duration> {
        let stored: Option<i64> = self.value("SELECT milliseconds FROM uptime", [])?;
        Ok(Duration::from_millis(stored.unwrap_or(0).unsigned_abs()))
    }

    pub(crate) fn set_uptime(&self, now: Duration) -> Answer<()> {
        self.execute("UPDATE uptime SET milliseconds = ?1", [milliseconds(now)])
    }

    /// A count that goes up with each write.
    pub(crate) fn writes(&self) -> u64 {
        self.connection.total_changes()
    }

    pub(crate) fn add_player(&self, secret: &Secret) -> Answer<PlayerId> {
        self.execute("INSERT INTO players (secret_hash) VALUES (?1)", [secret.hash()])?;
        Ok(self.connection.last_insert_rowid())
    }

    pub(crate) fn player(&self, secret: &Secret) -> Answer<Option<PlayerId>> {
        self.value("SELECT id FROM players WHERE secret_hash = ?1", [secret.hash()])
    }

    pub(crate) fn remove_player(&self, player: PlayerId) -> Answer<()> {
        self.execute("DELETE FROM players WHERE id = ?1", [player])
    }

    pub(crate) fn set_code(&self, player: PlayerId, code: &Secret, until: Duration) -> Answer<()> {
        let sql = "UPDATE players SET code_hash = ?2, code_expires = ?3 WHERE id = ?1";
        self.execute(sql, params![player, code.hash(), milliseconds(until)])
    }

    /// Uses a code up, and gives its player a new secret.
    pub(crate) fn redeem(
        &self,
        code: &Secret,
        secret: &Secret,
        now: Duration,
    ) -> Answer<Option<PlayerId>> {
        let sql = "UPDATE players SET secret_hash = ?2, code_hash = NULL, code_expires = NULL
                   WHERE code_hash = ?1 AND code_expires >= ?3 RETURNING id";
        self.value(sql, params![code.hash(), secret.hash(), milliseconds(now)])
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, table: Table, id: &str) -> Answer<T> {
        let sql = format!("SELECT state FROM {} WHERE id = ?1", table.name());
        let state: String = self.value(&sql, [id])?.ok_or_else(|| table.missing())?;
        serde_json::from_str(&state).map_err(Problem::failed)
    }

    /// A later `due` is not written: most moves put it off, and each would rewrite the index.
    pub(crate) fn save(
        &self,
        table: Table,
        id: &str,
        state: &impl Serialize,
        due: Option<Duration>,
    ) -> Answer<()> {
        let table = table.name();
        let state = serde_json::to_string(state).map_err(Problem::failed)?;
        let due = due.map(milliseconds);
        let write = format!(
            "INSERT INTO {table} VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET state = ?3"
        );
        self.execute(&write, params![id, due, state])?;
        let hasten =
            format!("UPDATE {table} SET due = ?2 WHERE id = ?1 AND (?2 IS NULL OR due > ?2)");
        self.execute(&hasten, params![id, due])
    }

    pub(crate) fn set_due(&self, table: Table, id: &str, due: Option<Duration>) -> Answer<()> {
        let sql = format!("UPDATE {} SET due = ?2 WHERE id = ?1", table.name());
        self.execute(&sql, params![id, due.map(milliseconds)])
    }

    pub(crate) fn remove(&self, table: Table, id: &str) -> Answer<()> {
        self.execute(&format!("DELETE FROM {} WHERE id = ?1", table.name()), [id])
    }

    /// The row that has been due for longest.
    pub(crate) fn overdue(&self, table: Table, now: Duration) -> Answer<Option<String>> {
        let sql = format!("SELECT id FROM {} WHERE due < ?1 ORDER BY due LIMIT 1", table.name());
        self.value(&sql, [milliseconds(now)])
    }

    /// Counting stops at `most`.
    pub(crate) fn unfinished_games(&self, most: usize) -> Answer<usize> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM games WHERE due IS NOT NULL LIMIT ?1)";
        Ok(self.value::<i64>(sql, [most as i64])?.unwrap_or(0) as usize)
    }

    pub(crate) fn set_creator(&self, game: &str, address: Address) -> Answer<()> {
        self.execute("INSERT INTO creators VALUES (?1, ?2)", [game, &address.0.to_string()])
    }

    pub(crate) fn unfinished_games_of(&self, address: Address) -> Answer<usize> {
        let sql = "SELECT count(*) FROM creators WHERE address = ?1";
        Ok(self.value::<i64>(sql, [address.0.to_string()])?.unwrap_or(0) as usize)
    }

    pub(crate) fn has_games_under_way(&self) -> Answer<bool> {
        let sql = "SELECT 1 FROM games WHERE due IS NOT NULL
                   UNION ALL SELECT 1 FROM clubs WHERE due IS NOT NULL";
        Ok(self.value::<i64>(sql, [])?.is_some())
    }
}

fn milliseconds(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

fn problem(cause: rusqlite::Error) -> Problem {
    let is_full = cause.sqlite_error_code() == Some(ErrorCode::DiskFull);
    Problem::new(if is_full { Code::StorageFull } else { Code::Failed }, cause)
}
