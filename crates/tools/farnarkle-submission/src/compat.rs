//! These names live in `farnarkle-transcript`, and older programs find them here.

pub use farnarkle_transcript::{excerpt, printable};
