//! A file that a run should have written.

use farnarkle_transcript::printable;

use crate::failure::symptom::FileFault;

/// A few words, for the test's own line.
pub(super) fn name(file: &str, fault: &FileFault) -> String {
    let file = printable(file.as_bytes());
    match fault {
        FileFault::Missing => format!("did not write {file}"),
        FileFault::Uncompared { .. } => format!("the test does not compare {file}"),
        _ => format!("incorrect file {file}"),
    }
}

/// Whole lines.
pub(super) fn details(file: &str, fault: &FileFault) -> String {
    let file = printable(file.as_bytes());
    let byte = |byte: Option<u8>| {
        byte.map_or("the end of the file".to_owned(), |it| format!("0x{it:02x}"))
    };
    match *fault {
        FileFault::Missing => format!("When it ended, its folder had no file {file} to read.\n"),
        FileFault::Text(ref difference) => format!("The file {file} is wrong. {difference}"),
        FileFault::Bytes { sizes: [right, size], offset, bytes: [expected, found] } => format!(
            "The file {file} has {size} bytes, and the right one has {right}.\n\
             The first difference is at byte {offset}, counting from 0:\n    expected: {}\n    found:    {}\n",
            byte(expected),
            byte(found)
        ),
        FileFault::TooBig([right, size]) => {
            format!("The file {file} has {size} bytes, and the right one has {right}.\n")
        }
        FileFault::Uncompared { is_a_file: true } => format!(
            "The solution writes {file}, and a student could leave that out. Run `farnarkle lab update` on \
             the lab to save it.\n"
        ),
        FileFault::Uncompared { is_a_file: false } => format!(
            "The solution removes {file}, or makes it as a link or an empty folder. No test can compare that, \
             so a student could leave it out.\n"
        ),
    }
}
