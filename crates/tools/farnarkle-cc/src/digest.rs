//! A hash of some files or texts, by which a cache can tell whether they have changed.

use sha2::{Digest, Sha256};

/// SHA-256, in hex, of the pieces and their lengths. Saved tournaments hold these, so it must not change.
pub fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for piece in pieces {
        hasher.update((piece.len() as u64).to_le_bytes());
        hasher.update(piece);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
