//! Game records: the files that players have, to and from one [`Record`]. It opens no file itself.
//!
//! Each reader fills a draft, and one piece of code settles its rules, colours its moves and checks
//! them. A rule set, a game type, a result or a move that a file states, and that is not understood,
//! gets a [remark](Found::remarks) or a refusal: never a silent default.
//!
//! ```
//! use narabe_formats::{Format, Options, read_all, write_one};
//!
//! let found = read_all(b"1. H8 2. I9", "game.txt", &Options::default()).remove(0)?;
//! let (bytes, losses) = write_one(&found.record, Format::Pos, "game.pos")?;
//! assert_eq!(bytes, [2, 0x70, 0x62]);
//! assert_eq!(losses[0].to_string(), "the rule set");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod check;
mod contest;
mod coordinates;
mod date;
mod detect;
mod draft;
mod encoding;
mod error;
mod flatten;
mod format;
mod found;
mod gomocup;
mod list;
mod loss;
pub mod opening;
mod options;
mod pente;
mod playok;
mod pos;
mod read;
mod record;
mod renlib;
mod replay;
mod result;
mod rif;
mod rule_names;
mod sgf;
mod source;
mod tagged;
mod text;
mod tokens;
mod tree;
mod turns;
mod write;
mod yixin;
pub mod yixin_db;

pub use date::normal_date;
pub use encoding::{Encoding, UnknownEncoding};
pub use error::CannotWrite;
pub use format::{Format, UnknownFormat};
pub use found::{BadRecord, Found, RulesSource};
pub use loss::Loss;
pub use options::Options;
pub use read::{read, read_all};
pub use record::{Record, Tags, tag};
pub use replay::{Refusal, advance};
pub use text::decode;
pub use tree::{Mark, Node, NodeId, Notes, SetUp, Step, Tree, Visit};
pub use write::{Writer, write_one};
