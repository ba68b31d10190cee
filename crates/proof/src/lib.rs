//! Proofs, and their checker. It plays every move through `narabe-rules`, has no heuristic, and
//! shares nothing else with the solver. `docs/proofs.md` says why it is sound.
//!
//! ```
//! use narabe_proof::{Aim, Checker, Goal, Node, NodeId, Strategies};
//! use narabe_rules::{Color, Game, Point, RuleSet};
//!
//! let game = Game::parse(RuleSet::STANDARD, "h8 a1 i8 a3 j8 a5 k8 g8")?;
//! let strategies = Strategies::default();
//! let five = strategies.add(Node::Attack("l8".parse::<Point>()?.into(), NodeId::END));
//! let mut checker = Checker::new(game, Goal { prover: Color::Black, aim: Aim::Win }, 1 << 20);
//! checker.check(&strategies, five, &|_| true)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod checker;
mod file;
mod flaw;
mod maker_breaker;
mod memo;
mod player;
mod proof;
mod strategy;
mod walk;
mod windows;
mod zone;

pub use checked::{CheckOptions, CheckedHashes, CheckedProof, ProofHash};
pub use checker::{Aim, Checker, Goal, MayGoOn};
pub use file::{BadFile, MAX_FILE_BYTES};
pub use flaw::{Cause, Flaw};
pub use player::ProofPlayer;
pub use proof::{Certificate, Claim, Proof, STACK_BYTES};
pub use strategy::{Defence, Node, NodeId, Strategies};
// For the solver alone.
#[doc(hidden)]
pub use {file::Archive, maker_breaker::Gaps, maker_breaker::PointBits, strategy::Cursor};
