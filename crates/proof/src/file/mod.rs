//! Proofs as bytes and as text. Nothing here bears on soundness: whatever is read is then checked.

mod archive;
mod nodes;
mod text;

use narabe_rules::{Game, Opening, RuleSet, Size};

use crate::{Certificate, Claim, NodeId, Proof};
pub use archive::{Archive, MAX_FILE_BYTES};

const MAGIC: &[u8; 8] = b"NARABEPF";

/// A file that cannot be read: it names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BadFile {
    place: String,
    cause: String,
}

impl BadFile {
    /// The error for a fault at a place.
    pub fn new(place: impl ToString, cause: impl ToString) -> BadFile {
        BadFile { place: place.to_string(), cause: cause.to_string() }
    }
}

impl Proof {
    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.archive().to_bytes(MAGIC)
    }

    pub(crate) fn archive(&self) -> Archive {
        let rules = self.game.rules();
        let Certificate { claim, strategies } = &self.certificate;
        let heading = format!(
            "{rules}\n{}\n{}\n{claim}\n{}",
            rules.size(),
            self.game.opening(),
            self.position
        );
        Archive { heading: heading.into(), strategies: strategies.clone(), roots: self.roots() }
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Proof, BadFile> {
        let Archive { heading, strategies, roots } = Archive::from_bytes(MAGIC, bytes)?;
        let bad = |cause: &dyn ToString| BadFile::new("heading", cause.to_string());
        let heading = String::from_utf8(heading).map_err(|cause| bad(&cause))?;
        let [rules, size, opening, claim, position] =
            heading.splitn(5, '\n').collect::<Vec<_>>()[..]
        else {
            return Err(bad(&"it must have five lines"));
        };
        let size: Size = size.parse().map_err(|cause| bad(&cause))?;
        let named: RuleSet = rules.parse().map_err(|cause| bad(&cause))?;
        let rules = named.with_size(size).map_err(|cause| bad(&cause))?;
        // Only a formula has the size in its name.
        if rules.to_string() != named.to_string() {
            return Err(bad(&format!("the size {size} contradicts the rules {named}")));
        }
        let opening: Opening = opening.parse().map_err(|cause| bad(&cause))?;
        let game =
            Game::parse_with_opening(rules, opening, position).map_err(|cause| bad(&cause))?;
        let claim = match (claim, &roots[..]) {
            ("win", &[root]) => Claim::Win(root),
            ("loss", &[root]) => Claim::Loss(root),
            ("draw", &[own, other]) => Claim::Draw([own, other]),
            _ => {
                return Err(bad(
                    &"the claim must be a win or a loss with one root, or a draw with two",
                ));
            }
        };
        let certificate = Certificate { claim, strategies };
        Ok(Proof { position: position.into(), game, certificate })
    }

    fn roots(&self) -> Vec<NodeId> {
        self.certificate.claim.parts(self.game.to_move()).iter().map(|part| part.1).collect()
    }
}
