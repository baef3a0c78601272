//! The list of people: a Moodle worksheet, a Canvas gradebook, or any table of ids and names.

mod gradebook;
mod sheet;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use self::gradebook::Gradebook;
use self::sheet::{Row, Sheet};
use crate::{Layout, names};

const LARGEST_MB: u64 = 16;
const MOST_TITLE_ROWS: usize = 20;
/// Headings, in lower case and with only their letters.
const ID_HEADINGS: [&str; 19] = [
    "id",
    "zid",
    "sid",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "identifier",
    "userid",
    "username",
    "user",
    "login",
    "sisuserid",
    "sisloginid",
    "email",
    "emailaddress",
    "github",
    "githubusername",
    "folder",
];
const NAME_HEADINGS: [&str; 11] = [
    "name",
    "fullname",
    "student",
    "studentname",
    "firstname",
    "givenname",
    "givennames",
    "lastname",
    "surname",
    "familyname",
    "names",
];

/// A list of the people in a class.
#[derive(Debug)]
pub struct Roster {
    sheet: Sheet,
    /// Moodle or Canvas, unless it is a plain list.
    pub(crate) platform: Option<Layout>,
    header: Option<usize>,
    pub(crate) people: Vec<Person>,
}

#[derive(Debug)]
pub(crate) struct Person {
    row: usize,
    pub(crate) name: String,
    /// Their number on the platform.
    pub(crate) number: Option<String>,
    /// Student numbers, logins and addresses.
    pub(crate) ids: Vec<String>,
}

impl Person {
    /// What they are called in the results, if they have no folder.
    pub(crate) fn label(&self) -> String {
        match self.ids.iter().find(|id| names::zid(id).is_some()).or(self.ids.first()) {
            Some(id) if self.name.is_empty() || self.number.is_none() => id.clone(),
            _ => self.name.clone(),
        }
    }
}

fn heading(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The number in `Participant 7001`, whatever the language.
fn participant(row: &Row) -> Option<&str> {
    let (word, number) =
        row.cell(0).split_at(row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (word.chars().count() >= 3
        && !number.is_empty()
        && !word.contains(|c: char| c.is_ascii_digit()))
    .then_some(number)
}

fn looks_like_an_id(cell: &str) -> bool {
    !cell.contains(' ')
        && (cell.contains('@') || cell.matches(|c: char| c.is_ascii_digit()).count() >= 5)
}

impl Roster {
    /// Reads a file of comma-, semicolon-, bar- or tab-separated text.
    pub fn load(path: &Path) -> io::Result<Roster> {
        let mut bytes = Vec::new();
        if File::open(path)?.take((LARGEST_MB << 20) + 1).read_to_end(&mut bytes)? as u64
            > LARGEST_MB << 20
        {
            return Err(io::Error::other(format!("a roster can be at most {LARGEST_MB} MB")));
        }
        Roster::read(&bytes).map_err(io::Error::other)
    }

    fn read(bytes: &[u8]) -> Result<Roster, String> {
        let sheet = Sheet::read(bytes)?;
        let (platform, header, first) = find_header(&sheet.rows);
        let headings: Vec<String> =
            header.iter().flat_map(|&it| sheet.rows[it].cells()).map(heading).collect();
        let person = |(i, row): (usize, &Row)| {
            let under = |known: &[&str], column: usize| {
                headings.get(column).is_some_and(|it| known.contains(&it.as_str()))
            };
            let is_labelled =
                (0..headings.len()).any(|it| under(&ID_HEADINGS, it) || under(&NAME_HEADINGS, it));
            let (number, name_column) = match platform {
                Some(Layout::Moodle) => (Some(participant(row)?.to_owned()), Some(1)),
                Some(_) if row.cell(1).is_empty() || row.cell(0) == "Student, Test" => return None,
                Some(_) => (Some(row.cell(1).to_owned()), Some(0)),
                None => (None, None),
            };
            let (mut ids, mut name) = (Vec::new(), Vec::new());
            for (column, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                if name_column.is_some() && column < 2 {
                    name.extend((name_column == Some(column)).then_some(cell));
                } else if under(&ID_HEADINGS, column)
                    || looks_like_an_id(cell)
                        && !headings.get(column).is_some_and(|it| {
                            it.contains("tutor") || it.contains("partner") || it.contains("marker")
                        })
                {
                    ids.push(cell.to_owned());
                } else if platform.is_none()
                    && (under(&NAME_HEADINGS, column)
                        || !is_labelled
                            && name.len() < 2
                            && cell.contains(char::is_alphabetic)
                            && !name.concat().contains(' '))
                {
                    name.push(cell);
                }
            }
            let name = name.join(" ");
            (number.is_some() || !ids.is_empty() || !name.is_empty()).then_some(Person {
                row: i,
                name,
                number,
                ids,
            })
        };
        let people: Vec<Person> =
            sheet.rows.iter().enumerate().skip(first).filter_map(person).collect();
        if people.is_empty() {
            return Err(
                "it lists nobody; a roster needs a row for each student, with an id or a name"
                    .to_owned(),
            );
        }
        Ok(Roster { sheet, platform, header, people })
    }

    /// What kind of roster it was taken for, and its length.
    pub fn describe(&self) -> String {
        let kind = match self.platform {
            Some(Layout::Moodle) => "a Moodle worksheet",
            Some(_) => "a Canvas gradebook",
            None => "a plain list",
        };
        format!("{kind} of {}", self.people.len())
    }
}

/// The platform, the row of headings, and the first row that may be a person.
fn find_header(rows: &[Row]) -> (Option<Layout>, Option<usize>, usize) {
    let top = &rows[..rows.len().min(MOST_TITLE_ROWS)];
    let known = |row: &Row| {
        row.cells()
            .map(heading)
            .filter(|it| ID_HEADINGS.contains(&&**it) || NAME_HEADINGS.contains(&&**it))
            .count()
    };
    let is_canvas = |row: &Row| {
        [0, 1].map(|it| heading(row.cell(it))) == ["student", "id"]
            && row.cells().any(|it| heading(it) == "section")
    };
    // A worksheet's headings are in the site's language, so it is known by its rows. A login such as
    // `abc123` has the same shape, but everyone's letters would differ.
    let word = |row: &Row| {
        participant(row)
            .map(|number| row.cell(0).len() - number.len())
            .map(|it| row.cell(0)[..it].to_lowercase())
    };
    let is_moodle = |i: usize| {
        let (header, first) = (&rows[i], rows.get(i + 1).and_then(word));
        (heading(header.cell(0)) == "identifier"
            || header.len() >= 6 && gradebook::maximum_column(&rows[i + 1..]).is_some())
            && participant(header).is_none()
            && first.is_some()
            && rows[i + 1..].iter().all(|row| word(row).is_none_or(|it| Some(it) == first))
    };
    if let Some(i) = top.iter().position(is_canvas) {
        (Some(Layout::Canvas), Some(i), i + 1)
    } else if let Some(i) = (0..top.len()).rev().find(|&i| is_moodle(i)) {
        (Some(Layout::Moodle), Some(i), i + 1)
    } else if let Some(i) =
        (0..top.len()).rev().filter(|&i| known(&rows[i]) > 0).max_by_key(|&i| known(&rows[i]))
    {
        (None, Some(i), i + 1)
    } else {
        let has_id = |row: &Row| row.cells().any(looks_like_an_id);
        let most_have_ids = 2 * rows.iter().filter(|row| has_id(row)).count() >= rows.len();
        let first = top.iter().position(has_id).filter(|_| most_have_ids).unwrap_or(0);
        (None, first.checked_sub(1).filter(|&i| rows[i].len() == rows[first].len()), first)
    }
}

#[cfg(test)]
mod tests;
