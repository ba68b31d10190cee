//! Opening the file, and knowing its version before anything is written to it.

use std::path::Path;
use std::time::Duration;

use narabe_rules::RuleSet;
use rusqlite::{Connection, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use crate::{Error, search};

pub(crate) const VERSION: u32 = 3;
/// `NARA`, in the header of the file.
const APPLICATION_ID: u32 = 0x4e41_5241;
/// How long to wait for another process, which holds the file for a second or so at a time.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);
const CACHE_KIB: i32 = 96 << 10;

/// An open database. Several processes may use one file at once.
pub struct Database {
    pub(crate) connection: Connection,
}

impl Database {
    /// Opens a database that exists.
    pub fn open(path: &Path) -> Result<Database, Error> {
        if path.exists() { Database::create(path) } else { Err(Error::Missing) }
    }

    /// Opens a database, or makes one where there is no file or an empty one. One of an older schema
    /// is migrated.
    pub fn create(path: &Path) -> Result<Database, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::Foreign);
        }
        // The system would let root write to a protected file, as it does in most containers.
        let flags = match path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            true => OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
            false => OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI,
        };
        // The dot keeps SQLite from taking a name for a URI, or for `:memory:`.
        let path = Path::new(".").join(path);
        let database = Database::connect(Connection::open_with_flags(&path, flags)?)?;
        match version(&database.connection)? {
            VERSION => Ok(database),
            // SQLite takes a file of one byte for an empty one.
            0 if path.metadata().is_ok_and(|file| file.len() == 1) => Err(Error::Foreign),
            1.. if database.connection.is_readonly(MAIN_DB)? => Database::read_only_copy(&path),
            _ => database.upgraded(),
        }
    }

    /// An empty database that has no file.
    pub fn in_memory() -> Result<Database, Error> {
        Database::connect(Connection::open_in_memory()?)?.upgraded()
    }

    /// An old file that cannot be written is migrated in a temporary file, which SQLite deletes.
    fn read_only_copy(path: &Path) -> Result<Database, Error> {
        let mut connection = Connection::open("")?;
        connection.restore(MAIN_DB, path, None::<fn(_)>)?;
        let database = Database::connect(connection)?.upgraded()?;
        database.connection.pragma_update(None, "query_only", true)?;
        Ok(database)
    }

    pub(crate) fn connect(connection: Connection) -> Result<Database, Error> {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        connection.set_prepared_statement_cache_capacity(64);
        search::add_functions(&connection)?;
        Ok(Database { connection })
    }

    pub(crate) fn upgraded(self) -> Result<Database, Error> {
        // Another process may have done it while this one waited for the lock.
        self.write_transaction(|| match version(&self.connection)? {
            // Schema 3 has only added tables.
            0 | 2 => self.create_tables(),
            1 => self.migrate_from_1(),
            _ => Ok(()),
        })?;
        Ok(self)
    }

    /// Makes the tables that are missing, and marks the file as of today's schema.
    pub(crate) fn create_tables(&self) -> Result<(), Error> {
        self.connection.execute_batch(include_str!("schema.sql"))?;
        self.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(self.connection.pragma_update(None, "user_version", VERSION)?)
    }

    /// Does all of some work or none of it, with no other process writing in between. Within another
    /// transaction it is part of that one.
    pub fn write_transaction<T, E: From<Error>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.within(TransactionBehavior::Immediate, work)
    }

    /// Reads one snapshot of the file, and takes its lock only once.
    pub fn read_transaction<T, E: From<Error>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.within(TransactionBehavior::Deferred, work)
    }

    fn within<T, E: From<Error>>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let transaction =
            Transaction::new_unchecked(&self.connection, behavior).map_err(Error::from)?;
        let result = work()?;
        transaction.commit().map_err(Error::from)?;
        Ok(result)
    }

    /// Those of its rule sets that differ from this one only in what wins and what is banned.
    pub fn rule_sets_like(&self, rules: &RuleSet) -> Result<Vec<RuleSet>, Error> {
        Ok(self.rule_sets()?.into_iter().filter(|other| kind(other) == kind(rules)).collect())
    }

    /// The rule sets that it has games of, the commonest first.
    pub fn rule_sets(&self) -> Result<Vec<RuleSet>, Error> {
        let query = "SELECT name, size FROM rule_sets WHERE games > 0 ORDER BY games DESC, id";
        let mut statement = self.connection.prepare_cached(query)?;
        let rows = statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        rows.map(|row| {
            row.map_err(Error::from)
                .and_then(|(name, size): (String, String)| rule_set(&name, &size))
        })
        .collect()
    }
}

/// All of a rule set but what wins and what is banned.
pub(crate) fn kind(rules: &RuleSet) -> [usize; 8] {
    let [captures, gravity, handicap] =
        [rules.has_captures(), rules.has_gravity(), rules.has_handicap()].map(usize::from);
    let size = rules.size();
    [
        size.width(),
        size.height(),
        rules.row_length(),
        rules.first_turn_stones(),
        rules.turn_stones(),
        captures,
        gravity,
        handicap,
    ]
}

pub(crate) fn rule_set(name: &str, size: &str) -> Result<RuleSet, Error> {
    let rules: RuleSet = name.parse().map_err(Error::damaged)?;
    rules.with_size(size.parse().map_err(Error::damaged)?).map_err(Error::damaged)
}

/// The id of a rule set's row, which is made if need be.
pub(crate) fn rule_set_id(connection: &Connection, rules: &RuleSet) -> Result<i64, Error> {
    let names = [rules.to_string(), rules.size().to_string()];
    connection
        .prepare_cached("INSERT OR IGNORE INTO rule_sets (name, size) VALUES (?, ?)")?
        .execute(names.each_ref())?;
    let mut query =
        connection.prepare_cached("SELECT id FROM rule_sets WHERE name = ? AND size = ?")?;
    Ok(query.query_row(names, |row| row.get(0))?)
}

/// The schema of one of our files, 0 for a new file, and an error for any other.
pub(crate) fn version(connection: &Connection) -> Result<u32, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let header: (i64, i64, i64) = connection.query_row(query, [], |row| row.try_into())?;
    match (u32::try_from(header.0), u32::try_from(header.1), header.2) {
        (Ok(0), Ok(0), 0) => Ok(0),
        (Ok(APPLICATION_ID), Ok(version @ 1..=VERSION), _) => Ok(version),
        (Ok(APPLICATION_ID), Ok(version), _) if version > VERSION => Err(Error::Newer(version)),
        _ => Err(Error::Foreign),
    }
}
