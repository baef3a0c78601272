//! A line of a file.

use std::fmt;

use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

/// `Display` writes it as a compiler would: `area.c:12`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// The file's path in its folder.
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", printable(self.file.as_bytes()), self.line)
    }
}
