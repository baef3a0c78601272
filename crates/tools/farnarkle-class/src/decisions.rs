//! The tutor's decisions: a table with a row for each student whose mark the tutor settles.

use std::io;
use std::path::Path;

use lazy_regex::regex_captures;

use crate::sheet::{Row, Sheet, heading, number};

const MOST_TITLE_ROWS: usize = 20;

/// What the tutor has decided about a class.
#[derive(Debug, Default)]
pub struct Decisions {
    pub(crate) rows: Vec<Decision>,
}

#[derive(Debug)]
pub(crate) struct Decision {
    pub(crate) line: usize,
    pub(crate) student: String,
    pub(crate) belongs_to: String,
    pub(crate) mark: Option<f64>,
    pub(crate) change: Option<Change>,
    pub(crate) note: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Marks(f64),
    Percent(f64),
}

impl Decisions {
    /// The headings of a file of decisions.
    pub const COLUMNS: [&str; 5] = ["student", "belongs_to", "mark", "change", "note"];

    /// Reads a file as a roster is read. No mark in it may be above `highest_mark`.
    pub fn load(path: &Path, highest_mark: f64) -> io::Result<Decisions> {
        let sheet = Sheet::load(path)?;
        let is_header = |row: &Row| row.cells().any(|cell| heading(cell) == "student");
        let Some(header) = sheet.rows.iter().take(MOST_TITLE_ROWS).position(is_header) else {
            let headings = Decisions::COLUMNS.join(",");
            return Err(io::Error::other(format!("it must start with the headings {headings}")));
        };
        let lines: Vec<usize> = sheet.lines().collect();
        let columns = find_columns(&sheet.rows[header]).map_err(at_line(lines[header]))?;
        let mut rows = Vec::new();
        for (row, line) in sheet.rows.iter().zip(lines).skip(header + 1) {
            if row.cells().skip(sheet.rows[header].len()).any(|cell| !cell.is_empty()) {
                let why =
                    "it has more cells than there are headings; put a note in quotation marks";
                return Err(at_line(line)(why.to_owned()));
            }
            let cells = columns.map(|column| column.map_or("", |column| row.cell(column)));
            rows.push(Decision::read(line, cells, highest_mark).map_err(at_line(line))?);
        }
        Ok(Decisions { rows })
    }
}

fn at_line(line: usize) -> impl Fn(String) -> io::Error {
    move |why| io::Error::other(format!("line {line}: {why}"))
}

/// Where each of our columns is. A column of the tutor's own is fine, unless it may be one of ours
/// under another name.
fn find_columns(header: &Row) -> Result<[Option<usize>; 5], String> {
    let ours = Decisions::COLUMNS.map(heading);
    let headings: Vec<String> = header.cells().map(heading).collect();
    let columns = ours.each_ref().map(|name| headings.iter().position(|it| it == name));
    for (column, name) in headings.iter().enumerate() {
        let title = header.cell(column);
        if ours.contains(name) && !columns.contains(&Some(column)) {
            return Err(format!("there are two columns called {title:?}"));
        } else if !ours.contains(name) && !name.is_empty() && columns.contains(&None) {
            return Err(format!("{title:?} is not one of {}", Decisions::COLUMNS.join(", ")));
        }
    }
    Ok(columns)
}

impl Decision {
    fn read(line: usize, cells: [&str; 5], highest_mark: f64) -> Result<Decision, String> {
        let [student, belongs_to, mark, change, note] = cells;
        let read_mark = || {
            number(mark).filter(|mark| (0.0..=highest_mark).contains(mark)).ok_or(format!(
                "the mark should be a number from 0 to {highest_mark}, and is {mark:?}"
            ))
        };
        Ok(Decision {
            line,
            student: student.to_owned(),
            belongs_to: belongs_to.to_owned(),
            mark: if mark.is_empty() { None } else { Some(read_mark()?) },
            change: if change.is_empty() { None } else { Some(Change::read(change)?) },
            note: note.to_owned(),
        })
    }

    pub(crate) fn refuse(&self, why: String) -> io::Error {
        at_line(self.line)(why)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.belongs_to.is_empty()
            && self.mark.is_none()
            && self.change.is_none()
            && self.note.is_empty()
    }
}

impl Change {
    /// A bare `10%` could be meant either way, so the sign is needed.
    fn read(text: &str) -> Result<Change, String> {
        let found = regex_captures!(r"^'?([-+−–])\s*([0-9]{0,6}(?:[.,][0-9]+)?)\s*(%?)$", text);
        let change = found.and_then(|(_, sign, size, percent)| {
            let size = if sign == "+" { number(size)? } else { -number(size)? };
            Some(if percent.is_empty() { Change::Marks(size) } else { Change::Percent(size) })
        });
        change.ok_or(format!(
            "a change looks like +2, -5 or -10%, and this is {text:?}; \
             if a spreadsheet drops the plus sign, type '+2"
        ))
    }

    /// A mark never goes below 0.
    pub(crate) fn applied_to(self, mark: f64) -> f64 {
        let changed = match self {
            Change::Marks(marks) => mark + marks,
            Change::Percent(percent) => mark + mark * percent / 100.0,
        };
        (changed.max(0.0) * 100.0).round() / 100.0
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Change::Marks(marks) => write!(f, "{marks:+}"),
            Change::Percent(percent) => write!(f, "{percent:+}%"),
        }
    }
}
