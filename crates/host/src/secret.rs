//! Random ids and secrets.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

/// 32 characters that are safe in a URL, for 192 random bits. It must never be in a shared link.
// It has neither `Debug` nor `Display`, so that it cannot slip into a message.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Secret(String);

const BYTES: usize = 24;

pub(crate) type Hash = [u8; 32];

impl Secret {
    pub(crate) fn new() -> Answer<Secret> {
        random::<BYTES>().map(|bytes| Secret(BASE64_URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// A page makes its own and keeps it before it asks, so that a lost reply loses no seat.
    pub(crate) fn given_or_new(given: Option<Secret>) -> Answer<Secret> {
        let is_whole =
            |it: &Secret| BASE64_URL_SAFE_NO_PAD.decode(&it.0).is_ok_and(|it| it.len() == BYTES);
        match given {
            None => Secret::new(),
            Some(secret) if is_whole(&secret) => Ok(secret),
            Some(_) => Err(Problem::bad_input("a secret is 24 random bytes, in Base64 for URLs")),
        }
    }

    /// With so many bits it needs no salt and no slow hash, and the time of a look-up by the hash
    /// tells nothing of the secret.
    pub(crate) fn hash(&self) -> Hash {
        Sha256::digest(&self.0).into()
    }
}

/// 96 bits, which is too many to guess and few enough for a coarse QR code.
pub(crate) fn new_id() -> Answer<String> {
    random::<12>().map(|bytes| BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

pub(crate) fn random<const N: usize>() -> Answer<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Problem::failed)?;
    Ok(bytes)
}
