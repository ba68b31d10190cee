//! RenjuNet's XML database: tables of players, tournaments and rules, to which its games refer.

mod read;
mod schema;
mod write;

pub(crate) use read::LookupTables;
pub(crate) use write::RifWriter;
