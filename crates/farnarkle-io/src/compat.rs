//! Not part of the lab. These names keep older programs working.

use std::io::{self, Read};

#[cfg(feature = "flags")]
pub use farnarkle_flags::{BoardOptions, ExplainOption, run_program};

impl<R: Read> crate::Input<R> {
    /// Takes the next byte if `wanted` accepts it.
    #[doc(hidden)]
    pub fn next_if(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        if self.peek()?.is_some_and(wanted) { self.getchar() } else { Ok(None) }
    }
}
