//! Packing files into a zip.

use std::io::{self, Write};

/// A zip of files, each with its name, its bytes and whether it is a program.
pub(crate) fn zipped(files: impl Iterator<Item = (String, Vec<u8>, bool)>) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes, is_program) in files {
        let mode = if is_program { 0o755 } else { 0o644 };
        zip.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
