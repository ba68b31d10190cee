//! Writes every file that the command line, Python, the arena and the trainer write, apart from
//! libraries, which SQLite locks and syncs itself.
//!
//! A run names its inputs and outputs to a [`Plan`] before its work starts, and so learns at once
//! whether its results can be kept.
//!
//! ```
//! use narabe_files::{Plan, Replaces};
//!
//! # let folder = tempfile::tempdir()?;
//! # let [game, proof] = ["game.txt", "game.proof"].map(|name| folder.path().join(name));
//! # std::fs::write(&game, "h8")?;
//! let mut plan = Plan::default().reading([&game]);
//! assert!(plan.output(&game, Replaces::Proof).is_err());
//! let output = plan.output(&proof, Replaces::Proof)?;
//! // The work comes here.
//! output.write("the result")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod append;
mod checkpoint;
mod error;
mod folder;
mod identity;
mod lock;
mod output;
mod plan;
mod replaces;
mod temporary;

pub use append::AppendFile;
pub use checkpoint::Checkpoint;
pub use error::{Cause, Error};
pub use folder::WorkFolder;
pub use output::{NewFile, Output};
pub use plan::Plan;
pub use replaces::Replaces;
pub use temporary::exit;
