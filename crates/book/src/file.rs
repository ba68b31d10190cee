//! The file that `--book` names.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use narabe_database::Database;
use narabe_files::{Plan, Replaces};
use narabe_proof::{CheckOptions, CheckedHashes, MAX_FILE_BYTES, Proof, ProofHash};

use crate::MoveSource;

/// Opens a library, or checks a proof of a win, which `accept` may refuse first. The calling thread
/// needs a [deep stack](narabe_proof::STACK_BYTES). The error gives the cause, and not the file's name.
pub fn open(
    path: &Path,
    options: CheckOptions,
    accept: impl FnOnce(&Proof) -> Result<(), String>,
) -> Result<Box<dyn MoveSource>, Box<dyn std::error::Error>> {
    const SQLITE: &[u8] = b"SQLite format 3\0";
    let mut file = fs::File::open(path)?;
    let mut bytes = vec![];
    file.by_ref().take(SQLITE.len() as u64).read_to_end(&mut bytes)?;
    if bytes == SQLITE {
        return Ok(Box::new(Database::open(path)?));
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db")) {
        return Err(
            "not a narabe library; `narabe book import` makes one of a Yixin database".into()
        );
    }
    file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    let proof = Proof::from_bytes(&bytes)?;
    accept(&proof)?;
    let is_a_draw = "it proves a draw, and only a win can be followed";
    proof.certificate.claim.winner(proof.game.to_move()).ok_or(is_a_draw)?;
    let checked = (proof.check(&CheckedFolder::usual(), options))
        .map_err(|flaw| flaw.verdict("run `verify --nodes` first"))?;
    Ok(Box::new(checked.player().ok_or(is_a_draw)?))
}

/// An empty file for each proof that is known to be valid, named by its hash.
pub struct CheckedFolder(Option<PathBuf>);

impl CheckedFolder {
    /// In the user's cache.
    pub fn usual() -> CheckedFolder {
        CheckedFolder(dirs::cache_dir().map(|cache| cache.join("narabe").join("checked-proofs")))
    }
}

impl CheckedHashes for CheckedFolder {
    fn contains(&self, hash: ProofHash) -> bool {
        self.0.as_ref().is_some_and(|folder| folder.join(hash.to_string()).is_file())
    }

    fn insert(&self, hash: ProofHash) {
        let Some(folder) = &self.0 else { return };
        let _ = fs::create_dir_all(folder);
        let marker = Plan::default().output(&folder.join(hash.to_string()), Replaces::Nothing);
        let _ = marker.and_then(|marker| marker.write(""));
    }
}
