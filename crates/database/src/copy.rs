//! A whole library as the bytes of its file, for a place that has no files of the user's own.

use rusqlite::backup::Backup;
use rusqlite::{Connection, MAIN_DB};

use crate::schema::version;
use crate::{Database, Error};

impl Database {
    /// What its file holds.
    pub fn to_bytes(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.connection.serialize(MAIN_DB)?.to_vec())
    }

    /// Becomes the library of this file, all at once. One that is foreign or damaged changes nothing.
    pub fn replace_with(&mut self, file: &[u8]) -> Result<(), Error> {
        if file.is_empty() {
            return Err(Error::Foreign);
        }
        let mut connection = Connection::open_in_memory()?;
        connection.deserialize_read_exact(MAIN_DB, file, file.len(), false)?;
        if version(&connection)? == 0 {
            return Err(Error::Foreign);
        }
        let check: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if check != "ok" {
            return Err(Error::Damaged(check));
        }
        let source = Database::connect(connection)?.upgraded()?;
        Backup::new(&source.connection, &mut self.connection)?.step(-1)?;
        Ok(())
    }
}
