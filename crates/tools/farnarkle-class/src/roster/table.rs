//! Reading a roster, and what kind it is.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::header::{Header, participant};
use super::person::{Columns, Person};
use crate::sheet::{Sheet, heading};
use crate::{Layout, spelling};

/// A list of the people in a class.
#[derive(Debug)]
pub struct Roster {
    pub(super) sheet: Sheet,
    /// Moodle or Canvas, unless it is a plain list.
    pub(crate) platform: Option<Layout>,
    pub(super) header: Header,
    pub(crate) people: Vec<Person>,
    /// The numbers of Canvas's Test Student, who is not one of the people.
    test_students: Vec<String>,
}

impl Roster {
    /// Reads a file of comma-, semicolon-, bar- or tab-separated text.
    pub fn load(path: &Path) -> io::Result<Roster> {
        Roster::of(Sheet::load(path)?)
    }

    pub(super) fn of(sheet: Sheet) -> io::Result<Roster> {
        let header = Header::find(&sheet.rows);
        let columns = Columns::of(&sheet.rows, &header);
        let (mut people, mut known) = (Vec::<Person>::new(), HashMap::new());
        let mut test_students = Vec::new();
        for row in header.body(&sheet.rows) {
            let Some(person) = columns.person(row, &sheet.rows[row]) else { continue };
            if header.platform == Some(Layout::Canvas) && person.name == "Student, Test" {
                test_students.extend(person.number);
                continue;
            }
            // Two rows are two people, unless an id says that they are one.
            let place = match person.identity() {
                Some(identity) => *known.entry(identity).or_insert(people.len()),
                None => people.len(),
            };
            match people.get_mut(place) {
                Some(earlier) => earlier.rows.push(row),
                None => people.push(person),
            }
        }
        if people.is_empty() {
            return Err(io::Error::other(
                "it lists nobody; a roster needs a row for each student, with an id or a name",
            ));
        }
        Ok(Roster { sheet, platform: header.platform, header, people, test_students })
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

    /// The platform that it came from, or `None` for a plain list.
    pub fn platform(&self) -> Option<Layout> {
        self.platform
    }

    pub(crate) fn is_test_student(&self, number: &str) -> bool {
        self.test_students.iter().any(|own| own == number)
    }

    /// Whether this is the word that a worksheet has before each number, as in `Participant 7001`.
    pub(crate) fn is_participant_word(&self, word: &str) -> bool {
        let first = &self.sheet.rows[self.people[0].rows[0]];
        let own = participant(first.cell(self.header.identifier_column()));
        let is_it = |(own, _): (&str, &str)| {
            spelling::words(own).concat() == spelling::words(word).concat()
        };
        self.platform == Some(Layout::Moodle)
            && (heading(word) == "participant" || own.is_some_and(is_it))
    }

    /// 7001 for a worksheet's `Participant 7001`. Any other text is given back.
    pub(crate) fn number_in<'a>(&self, text: &'a str) -> &'a str {
        let found = participant(text).filter(|(word, _)| self.is_participant_word(word));
        found.map_or(text, |(_, number)| number)
    }
}
