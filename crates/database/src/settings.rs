//! Single values that the app keeps.

use rusqlite::OptionalExtension;

use crate::{Database, Error};

impl Database {
    /// The value of a name.
    pub fn setting(&self, name: &str) -> Result<Option<String>, Error> {
        let mut query =
            self.connection.prepare_cached("SELECT value FROM settings WHERE name = ?")?;
        Ok(query.query_row([name], |row| row.get(0)).optional()?)
    }

    /// Sets it, or removes it.
    pub fn set_setting(&self, name: &str, value: Option<&str>) -> Result<(), Error> {
        match value {
            Some(value) => {
                self.connection.execute("REPLACE INTO settings VALUES (?, ?)", [name, value])
            }
            None => self.connection.execute("DELETE FROM settings WHERE name = ?", [name]),
        }?;
        Ok(())
    }
}
