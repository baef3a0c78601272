//! The list of people: a Moodle worksheet, a Canvas gradebook, or any table of ids and names.

mod gradebook;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use self::gradebook::Gradebook;
use crate::sheet::{Row, Sheet};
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
    /// `None` for a row that is nobody's, such as Canvas's full marks.
    fn read(
        position: usize,
        row: &Row,
        headings: &[String],
        platform: Option<Layout>,
    ) -> Option<Person> {
        let is_under = |known: &[&str], column: usize| {
            headings.get(column).is_some_and(|it| known.contains(&it.as_str()))
        };
        let place =
            |name: &str, usual: usize| headings.iter().position(|it| it == name).unwrap_or(usual);
        // A spreadsheet may have made 41.0 of 41.
        let cell = |column: usize| row.cell(column).trim_end_matches(".0");
        let (number, mut name, skipped) = match platform {
            Some(Layout::Moodle) => {
                let (number, name) = (place("identifier", 0), place("fullname", 1));
                (Some(participant(cell(number))?.1), vec![cell(name)], Some(number))
            }
            Some(_) => {
                let (number, name) = (place("id", 1), cell(place("student", 0)));
                (
                    Some(
                        Some(cell(number))
                            .filter(|it| !it.is_empty() && name != "Student, Test")?,
                    ),
                    vec![name],
                    Some(number),
                )
            }
            None => (None, Vec::new(), None),
        };
        let is_labelled = (0..headings.len())
            .any(|it| is_under(&ID_HEADINGS, it) || is_under(&NAME_HEADINGS, it));
        let is_anothers = |column: usize| {
            headings.get(column).is_some_and(|it| {
                ["tutor", "partner", "marker"].iter().any(|word| it.contains(word))
            })
        };
        let mut ids = Vec::new();
        for column in (0..row.len()).filter(|&it| !cell(it).is_empty() && Some(it) != skipped) {
            let may_be_name = !is_labelled
                && name.len() < 2
                && !name.concat().contains(' ')
                && cell(column).contains(char::is_alphabetic);
            if is_under(&ID_HEADINGS, column)
                || looks_like_an_id(cell(column)) && !is_anothers(column)
            {
                ids.push(cell(column).to_owned());
            } else if platform.is_none() && (is_under(&NAME_HEADINGS, column) || may_be_name) {
                name.push(cell(column));
            }
        }
        let (name, number) = (name.join(" "), number.map(str::to_owned));
        (number.is_some() || !ids.is_empty() || !name.is_empty()).then_some(Person {
            row: position,
            name,
            number,
            ids,
        })
    }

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

/// The word and the number in `Participant 7001`, whatever the language.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_word = word.chars().count() >= 3 && !word.contains(|c: char| c.is_ascii_digit());
    (is_word && !number.is_empty()).then_some((word, number))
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
        let person = |(i, row)| Person::read(i, row, &headings, platform);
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
    let headed = |names: &[&str]| {
        top.iter()
            .position(|row| names.iter().all(|name| row.cells().any(|it| heading(it) == *name)))
    };
    // A worksheet's headings are in the site's language, so it is also known by its rows. A login such
    // as `abc123` has the same shape, but everyone's letters would differ.
    let word = |row: &Row| participant(row.cell(0)).map(|it| it.0.to_lowercase());
    let is_moodle = |&i: &usize| {
        let (header, first) = (&rows[i], rows.get(i + 1).and_then(word));
        (heading(header.cell(0)) == "identifier"
            || header.len() >= 5 && gradebook::maximum_column(&rows[i + 1..]).is_some())
            && word(header).is_none()
            && first.is_some()
            && rows[i + 1..].iter().all(|row| word(row).is_none_or(|it| Some(it) == first))
    };
    if let Some(i) = headed(&["student", "id", "section"]) {
        (Some(Layout::Canvas), Some(i), i + 1)
    } else if let Some(i) =
        headed(&["identifier", "maximumgrade"]).or_else(|| (0..top.len()).rev().find(is_moodle))
    {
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
