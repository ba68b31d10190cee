//! Proofs that the checker has accepted, now or on an earlier day.

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use narabe_rules::{Game, write_actions};
use sha2::{Digest, Sha256};

use crate::{Cause, Certificate, Flaw, Proof};

/// Part of every [`ProofHash`]. Raise it whenever the checker comes to refuse something that it
/// accepted, so that remembered proofs are checked again.
const CHECKER_VERSION: u32 = 2;

/// The SHA-256 of a proof's position, claim and nodes, and of the checker's version. It is shown
/// as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProofHash(pub [u8; 32]);

impl fmt::Display for ProofHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Remembers which proofs are valid. What it says is trusted, so it must be kept where only the
/// user can write, and never in a file that people exchange.
pub trait CheckedHashes {
    /// Whether this hash was inserted.
    fn contains(&self, hash: ProofHash) -> bool;

    /// A hash that cannot be stored is dropped: that only costs another check.
    fn insert(&self, hash: ProofHash);
}

/// Remembers for as long as the program runs.
impl CheckedHashes for Mutex<HashSet<ProofHash>> {
    fn contains(&self, hash: ProofHash) -> bool {
        self.lock().unwrap_or_else(PoisonError::into_inner).contains(&hash)
    }

    fn insert(&self, hash: ProofHash) {
        self.lock().unwrap_or_else(PoisonError::into_inner).insert(hash);
    }
}

/// What a check may use. The calling thread needs a [deep stack](crate::STACK_BYTES).
#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// With 1, the default, none is spawned.
    pub threads: usize,
    /// The bytes for positions that have been checked: 1 GiB by default.
    pub memory: usize,
    /// The moves after which it gives up: by default [`Certificate::reasonable_steps`].
    pub most_steps: Option<u64>,
    /// Is told now and then how many moves have been played, and cancels by answering false.
    pub may_go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl Default for CheckOptions<'_> {
    fn default() -> Self {
        CheckOptions { threads: 1, memory: 1 << 30, most_steps: None, may_go_on: &|_| true }
    }
}

/// A claim that the checker has accepted. Only this can be [played](Self::player).
#[derive(Clone)]
pub struct CheckedProof {
    game: Game,
    certificate: Certificate,
    steps: u64,
}

impl CheckedProof {
    /// Checks a claim about a position.
    pub fn new(
        game: Game,
        certificate: Certificate,
        options: CheckOptions,
    ) -> Result<CheckedProof, Flaw> {
        let most_steps = options.most_steps.unwrap_or(certificate.reasonable_steps());
        let is_too_long = AtomicBool::new(false);
        let may_go_on = |steps| {
            is_too_long.fetch_or(steps >= most_steps, Relaxed);
            (options.may_go_on)(steps) && steps < most_steps
        };
        match certificate.verify(&game, options.threads, options.memory, &may_go_on) {
            Ok(steps) => Ok(CheckedProof { game, certificate, steps }),
            Err(flaw) if flaw.cause == Cause::Stopped && is_too_long.into_inner() => {
                Err(Flaw { cause: Cause::TooLong(most_steps), ..flaw })
            }
            Err(flaw) => Err(flaw),
        }
    }

    /// The moves that the check played: none if the proof's hash was known.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is proved, and how.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }
}

impl Proof {
    /// Checks the proof, unless its hash is known, and then remembers the hash.
    ///
    /// ```
    /// use std::{collections::HashSet, sync::Mutex};
    /// use narabe_proof::{CheckOptions, Proof};
    ///
    /// let proof = Proof::from_bytes(include_bytes!("../tests/open-four-1.proof"))?;
    /// let checked = proof.check(&Mutex::new(HashSet::new()), CheckOptions::default())?;
    /// let mut player = checked.player().expect("it proves a win");
    /// assert_eq!(player.next_turn(&proof.game).unwrap()[0].to_string(), "g8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(
        &self,
        known: &dyn CheckedHashes,
        options: CheckOptions,
    ) -> Result<CheckedProof, Flaw> {
        if !known.contains(self.hash()) {
            return self.recheck(known, options);
        }
        let Proof { game, certificate, .. } = self.clone();
        Ok(CheckedProof { game, certificate, steps: 0 })
    }

    /// Checks the proof whether or not its hash is known, and then remembers the hash.
    pub fn recheck(
        &self,
        known: &dyn CheckedHashes,
        options: CheckOptions,
    ) -> Result<CheckedProof, Flaw> {
        CheckedProof::new(self.game.clone(), self.certificate.clone(), options)
            .inspect(|_| known.insert(self.hash()))
    }

    /// It covers the game itself, since that is what is checked, and not only the text for it.
    fn hash(&self) -> ProofHash {
        let game = &self.game;
        let actions = write_actions(game.actions());
        let state = format!("{actions}\n{}\n{}\n", game.to_set_up(), game.is_in_opening());
        let hasher = Sha256::new().chain_update(CHECKER_VERSION.to_le_bytes());
        ProofHash(hasher.chain_update(state).chain_update(self.archive().body()).finalize().into())
    }
}
