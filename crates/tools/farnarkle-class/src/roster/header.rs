//! Telling what kind of roster a sheet is, and where its headings are.

use crate::Layout;
use crate::sheet::{Row, heading, number};

const MOST_TITLE_ROWS: usize = 20;
/// Headings, in lower case and with only their letters.
const ID_HEADINGS: [&str; 22] = [
    "id",
    "zid",
    "sid",
    "netid",
    "unikey",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "identifier",
    "rosteridentifier",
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

#[derive(Debug)]
pub(super) struct Header {
    pub(super) platform: Option<Layout>,
    /// The row of headings, if there is one.
    pub(super) row: Option<usize>,
    /// In lower case, and with only their letters and digits.
    pub(super) headings: Vec<String>,
    /// The first row that may be a person.
    first: usize,
    /// The row of full marks, which Canvas writes.
    pub(super) points_row: Option<usize>,
}

pub(super) fn is_id_heading(heading: &str) -> bool {
    ID_HEADINGS.contains(&heading)
}

pub(super) fn is_name_heading(heading: &str) -> bool {
    NAME_HEADINGS.contains(&heading)
}

/// The word and the number in `Participant 7001`, whatever the language.
pub(super) fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_word = word.chars().count() >= 3 && !word.contains(|c: char| c.is_ascii_digit());
    (is_word && !number.is_empty()).then_some((word, number))
}

pub(super) fn looks_like_an_id(cell: &str) -> bool {
    let digits = cell.matches(|c: char| c.is_ascii_digit()).count();
    let is_login = digits >= 3 && cell.starts_with(|c: char| c.is_ascii_lowercase());
    !cell.contains(' ') && (cell.contains('@') || digits >= 5 || is_login)
}

impl Header {
    pub(super) fn find(rows: &[Row]) -> Header {
        let (platform, row, first) = find_headings(rows);
        let headings = row.iter().flat_map(|&row| rows[row].cells()).map(heading).collect();
        let is_points = |&row: &usize| rows[row].cells().any(|it| heading(it) == "pointspossible");
        let points_row = (first..rows.len()).take(MOST_TITLE_ROWS).find(is_points);
        Header { platform, row, headings, first, points_row }
    }

    /// The rows that may be people.
    pub(super) fn body(&self, rows: &[Row]) -> impl Iterator<Item = usize> + Clone {
        (self.first..rows.len()).filter(|&row| Some(row) != self.points_row)
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| heading == name)
    }

    pub(super) fn identifier_column(&self) -> usize {
        self.column("identifier").unwrap_or(0)
    }

    /// A Moodle worksheet's full marks. Whatever the language, they come straight after the grade.
    pub(super) fn maximum_column(&self, rows: &[Row]) -> Option<usize> {
        self.column("maximumgrade").or_else(|| last_constant(&rows[self.first..], is_maximum))
    }

    /// A worksheet that is graded on a scale has this instead, with a line for each grade.
    pub(super) fn scale_column(&self, rows: &[Row]) -> Option<usize> {
        let listed = || last_constant(&rows[self.first..], |cell| cell.contains('\n'));
        self.column("scale").or_else(|| listed().filter(|_| self.maximum_column(rows).is_none()))
    }
}

fn is_maximum(cell: &str) -> bool {
    number(cell).is_some_and(|number| number > 0.0)
}

/// The last column that has the same cell in every row, if that cell is of the wanted kind.
fn last_constant(rows: &[Row], is_wanted: fn(&str) -> bool) -> Option<usize> {
    let first = rows.first()?;
    let is_constant = |&column: &usize| {
        let mut full = rows.iter().filter(|row| row.len() == first.len());
        is_wanted(first.cell(column)) && full.all(|row| row.cell(column) == first.cell(column))
    };
    (3..first.len()).rev().find(is_constant)
}

/// The platform, the row of headings, and the first row that may be a person.
fn find_headings(rows: &[Row]) -> (Option<Layout>, Option<usize>, usize) {
    let top = &rows[..rows.len().min(MOST_TITLE_ROWS)];
    let known = |row: &Row| {
        row.cells().map(heading).filter(|it| is_id_heading(it) || is_name_heading(it)).count()
    };
    let headed = |names: &[&str]| {
        top.iter()
            .position(|row| names.iter().all(|name| row.cells().any(|it| heading(it) == *name)))
    };
    let canvas = headed(&["student", "id", "section"]);
    let canvas = canvas.or_else(|| headed(&["lastname", "firstname", "id", "sisloginid"]));
    let canvas = canvas.or_else(|| {
        headed(&["lastname", "firstname", "id", "section"])
            .filter(|&i| top[i].cell(0) == "LastName")
    });
    let moodle = || (0..top.len()).rev().find(|&i| heads_a_worksheet(&rows[i], &rows[i + 1..]));
    if let Some(i) = canvas {
        (Some(Layout::Canvas), Some(i), i + 1)
    } else if let Some(i) = headed(&["identifier", "maximumgrade"]).or_else(moodle) {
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

/// A worksheet's headings are in the site's language, so it is known by its rows, which all start
/// with one word and a number. A list of logins such as `student01` has that shape too, but Moodle's
/// word is never in lower case.
fn heads_a_worksheet(header: &Row, rows: &[Row]) -> bool {
    let word = |row: &Row| participant(row.cell(0)).map(|(word, _)| word.trim().to_owned());
    let Some(first) = rows.first().and_then(word) else { return false };
    if word(header).is_some() || rows.iter().any(|row| word(row).is_some_and(|it| it != first)) {
        return false;
    }
    let is_in_english = header.cells().any(|cell| is_name_heading(&heading(cell)));
    let is_login = first.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_punctuation());
    heading(&first) == "participant" || header.len() >= 4 && !is_in_english && !is_login
}
