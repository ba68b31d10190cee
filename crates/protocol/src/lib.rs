//! The Gomocup protocol with its Yixin extensions and narabe's own, and the Connect6 line protocol:
//! as values and text, for both ends of the pipe. It does no I/O.
//!
//! It is a part of narabe's programs, and its API may change in any version.
//!
//! ```
//! use narabe_protocol::{Dialect, Request, RequestReader};
//!
//! let mut reader = RequestReader::default();
//! let Some(Ok(Request::Turn(pair))) = reader.read("turn 0,14\r") else { panic!() };
//! assert_eq!(Dialect::Gomocup.point(pair, "15".parse()?)?.to_string(), "a1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comment;
pub mod connect6;
mod coordinates;
mod database;
mod eval;
mod info;
mod reader;
mod reply;
mod request;
mod soosyrv;

pub use coordinates::{Dialect, OffBoard, Pair};
pub use database::{DatabaseCommand, Removal};
pub use eval::{Eval, Opinion};
pub use info::{Info, UnsupportedRule, rule_number, rule_set};
pub use reader::{BadRequest, MAX_LINE_BYTES, RequestReader};
pub use reply::Reply;
pub use request::{Owner, Request};
pub use soosyrv::SoosyrvStep;
