//! The drawing for a terminal: a branch for each thing that a file defines.

use farnarkle_autotest::describe;
use farnarkle_cc::{Links, Severity};
use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::rows;

const MOST_ERRORS: usize = 3;

pub(super) fn draw(links: &Links) -> String {
    let list = |names: &[String]| printable(names.join(", ").as_bytes());
    let width = links.files.iter().flat_map(rows).map(|row| row.name.width()).max().unwrap_or(0);
    let mut text = String::new();
    for file in &links.files {
        text += &printable(file.name.as_bytes());
        if !file.includes.is_empty() {
            text += &format!("  (includes {})", list(&file.includes));
        }
        let mut lines = Vec::new();
        for row in rows(file) {
            let users = if row.users.is_empty() {
                String::new()
            } else {
                format!("◀── {}  ", list(row.users))
            };
            let padding =
                " ".repeat(if row.name.is_empty() { 0 } else { width - row.name.width() + 1 });
            lines.push(format!(
                "{}{padding}{users}{}{}",
                row.name,
                if row.is_wrong { "✗ " } else { "" },
                row.note
            ));
        }
        if !file.from_library.is_empty() {
            lines.push(format!("from the C library: {}", list(&file.from_library)));
        }
        for (i, line) in lines.iter().enumerate() {
            text += &format!(
                "\n{} {}",
                if i + 1 == lines.len() { "└─" } else { "├─" },
                line.trim_end()
            );
        }
        text += "\n\n";
    }
    // These are the faults that the drawing marks, or that a compile line would stop at.
    let stops_the_build = ["defined-twice", "defined-nowhere", "angle-brackets"];
    let errors = links
        .findings
        .iter()
        .filter(|it| it.severity == Severity::Error && stops_the_build.contains(&&*it.check));
    text.extend(errors.take(MOST_ERRORS).map(describe));
    text + "◀── points from a file to something that it uses.\n"
}
