//! The drawing for a terminal: a branch for each thing that a file defines.

use farnarkle_autotest::describe;
use farnarkle_cc::{Check, Links};
use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::rows::rows;

/// What stops a compile line, what is behind a compiler's error, and what neither it nor the linker stops at.
const EXPLAINED: [&[Check]; 3] = [
    &[Check::DefinedTwice, Check::DefinedNowhere, Check::AngleBrackets],
    &[
        Check::IncludeEachOther,
        Check::SharedGuard,
        Check::MissingGuard,
        Check::MissingSemicolon,
        Check::WrongCase,
        Check::OutOfSight,
    ],
    &[Check::TypesDisagree, Check::StaticInHeader, Check::CopiesDiffer, Check::Undeclared],
];
/// Of each of those kinds.
const MOST_EXPLAINED: usize = 3;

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
        if !file.from_other_libraries.is_empty() {
            lines.push(format!(
                "from a library that needs a -l flag: {}",
                list(&file.from_other_libraries)
            ));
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
    if links.programs.len() > 1 || links.files.iter().any(|file| file.is_unused) {
        text += "Each main was taken to be a program, with the files that it needs:\n";
        text.extend(links.programs.iter().map(|files| format!("    {}\n", list(files))));
        text += "\n";
    }
    for checks in EXPLAINED {
        let found = links.findings.iter().filter(|it| checks.iter().any(|&check| it.is(check)));
        text.extend(found.take(MOST_EXPLAINED).map(describe));
    }
    text + "◀── points from a file to something that it uses.\n"
}
