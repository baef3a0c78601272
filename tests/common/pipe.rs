//! Output that nobody is reading.

use std::io::{PipeWriter, Write};

/// The writing end of a pipe whose reading end is closed.
#[clippy::msrv = "1.95"]
pub(crate) fn closed() -> PipeWriter {
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    // Another test's child holds the reading end between its fork and its exec.
    while writer.write(b"?").is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    writer
}
