//! SGF (FF\[4\]), with the liberties that real files take.

mod meaning;
mod notes;
mod properties;
mod read;
mod root;
mod syntax;
mod write;

pub(crate) use read::read;
pub(crate) use syntax::find_start;
