//! SGF (FF\[4\]), read leniently, since real files stray from it.

mod arrows;
mod builder;
mod notes;
mod parser;
mod properties;
mod read;
mod root;
mod write;

pub(crate) use parser::find_start;
pub(crate) use read::read;
