//! RenLib's `.lib`: a tree of moves on 15×15, depth first, with comments, marks and labels.

mod code_page;
mod layout;
mod read;
mod write;

pub(crate) use read::{is_library, read};
pub(crate) use write::write;
