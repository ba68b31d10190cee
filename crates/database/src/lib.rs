//! Games, studies and analysis in one SQLite file, searchable by position in any move order and any orientation.
//!
//! It is a part of narabe's programs, and its API may change in any version. It starts no thread.
//!
//! ```
//! use narabe_database::Database;
//! use narabe_formats::Record;
//! use narabe_rules::{Game, RuleSet};
//!
//! let database = Database::in_memory()?;
//! database.add_game(&Record::from_game(&Game::parse(RuleSet::RENJU, "h8 i9 j8")?))?;
//! let next = database.explore(&[Game::parse(RuleSet::RENJU, "h8 g9")?])?;
//! assert_eq!(next.moves[0].played.to_string(), "f8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod book;
mod copies;
mod copy;
mod csv;
mod error;
mod explore;
mod games;
mod identity;
mod import;
mod key;
mod lsm;
mod merge;
mod migration;
mod notes;
mod place;
mod positions;
mod proofs;
mod puzzles;
mod repertoire;
mod schema;
mod search;
mod settings;
mod studies;

pub use crate::csv::CsvWriter;
pub use analysis::{AnalysisEntry, Source};
pub use book::{Expansion, Stored};
pub use error::Error;
pub use explore::{Exploration, NextMove, Tally, Variation};
pub use import::{Import, Imported};
pub use key::PositionKey;
pub use place::Place;
pub use puzzles::{PuzzleProgress, StoredSet};
pub use repertoire::StoredLine;
pub use schema::Database;
pub use search::{Filter, Lines, Listing, Match, Summary, mentions};
pub use studies::{Branch, Study};
