//! Writing marks back into the roster, without losing anything that is there.

use std::collections::BTreeMap;
use std::io;

use farnarkle_lab::Lab;

use super::column::Column;
use super::table::Roster;
use crate::sheet::{DECIMAL_MARKS, Row, number};
use crate::{Entry, Layout};

/// The columns by which Canvas knows a student. It imports every other one too, and an old copy of
/// another assignment's marks would undo any that were given since.
const CANVAS_IDS: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
];

/// A roster, and the column of it that takes the marks.
#[derive(Debug)]
pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
    /// The heading, if the column has to be added.
    new: Option<String>,
    /// The roster's own full marks, as it writes them.
    maximum: Option<&'a str>,
}

/// What to do with a cell that has a number other than the student's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilledCells {
    /// Keep it and hold the student, unless one of the tutor's decisions calls for the change.
    Keep,
    /// Put the mark in its place.
    Replace,
}

/// A roster with the marks in it.
#[derive(Debug)]
pub struct Filled {
    /// The file.
    pub bytes: Vec<u8>,
    /// A sentence for each filled cell that differs from its student's mark, unless they are held for it.
    pub differences: Vec<String>,
}

impl Roster {
    /// Chooses the column for the marks: the `wanted` one, or else the one that is plainly for this
    /// lab. If there is none, one is added. It is an error if several could be, or if it is a scale.
    pub fn gradebook(&self, lab: &Lab, wanted: Option<&str>) -> io::Result<Gradebook<'_>> {
        let (column, new) = match self.choose_column(lab, wanted).map_err(io::Error::other)? {
            Column::Existing(column) => (column, None),
            Column::New(heading) => {
                let rows = &self.sheet.rows[self.first_row()..];
                (rows.iter().map(Row::len).max().unwrap_or(0), Some(heading))
            }
        };
        let maximum = if new.is_some() { Ok(None) } else { self.maximum(column) };
        Ok(Gradebook { roster: self, column, new, maximum: maximum.map_err(io::Error::other)? })
    }

    fn first_row(&self) -> usize {
        self.header.row.unwrap_or(self.people[0].rows[0])
    }
}

impl Gradebook<'_> {
    /// Where the marks go, in words.
    pub fn describe(&self) -> String {
        let column = match &self.new {
            Some(heading) => format!("a new column {heading:?}"),
            None => format!("the column {:?}", self.roster.title(self.column)),
        };
        match self.maximum {
            Some(maximum) => format!("{column}, scaled to {maximum}"),
            None if self.new.is_none() => {
                format!("{column}, unscaled, as the roster gives no full marks")
            }
            None => column,
        }
    }

    /// Writes the mark of each entry that has one, given what its work `earned`. An entry whose cell
    /// must be kept, and says something else, is held.
    pub fn fill(
        &self,
        entries: &mut [Entry],
        earned: impl Fn(&Entry) -> f64,
        out_of: f64,
        filled_cells: FilledCells,
    ) -> Filled {
        let (mut cells, mut differences) = (self.new_column(out_of), Vec::new());
        for entry in entries {
            let earned = earned(entry);
            let (Some(person), Some(mark)) = (entry.person, entry.mark(earned)) else { continue };
            let (person, new) = (&self.roster.people[person], self.written(mark, out_of));
            let mut rows = person.rows.clone();
            rows.retain(|&row| number(self.cell(row)) != number(&new));

            // A change such as -10% is to the mark that the work earned, and to no other number.
            let undecided = number(&self.written(earned, out_of));
            let is_in_the_way = |old: &&str| match number(old) {
                _ if old.is_empty() || entry.has_decided_mark() => false,
                Some(old) => filled_cells == FilledCells::Keep && Some(old) != undecided,
                None => true,
            };
            if let Some(old) = rows.iter().map(|&row| self.cell(row)).find(is_in_the_way) {
                entry.hold(format!("the gradebook has {old} already, and their mark is {new}"));
                entry.is_held_for_its_cell = number(old).is_some();
                continue;
            }
            for row in rows {
                let (who, old) = (person.describe(), self.cell(row));
                if number(old).is_some() {
                    differences.push(format!("{who} had {old}, which is changed to {new}"));
                } else if !old.is_empty() {
                    let why = "which is not a number";
                    differences.push(format!("{who} keeps {old:?}, {why}; their mark is {new}"));
                    continue;
                }
                cells.insert(row, new.clone());
            }
        }
        let (sheet, first) = (&self.roster.sheet, self.roster.first_row());
        let bytes = sheet.rewritten(self.column, &cells, first, |column| self.keeps(column));
        Filled { bytes, differences }
    }

    fn cell(&self, row: usize) -> &str {
        self.roster.sheet.rows[row].cell(self.column)
    }

    /// The cells of a column that is added, by their rows, before any mark is in it.
    fn new_column(&self, out_of: f64) -> BTreeMap<usize, String> {
        let (Roster { sheet, header, .. }, mut cells) = (self.roster, BTreeMap::new());
        if let Some(heading) = &self.new {
            cells.extend(
                (self.roster.first_row()..sheet.rows.len()).map(|row| (row, String::new())),
            );
            cells.extend(header.row.map(|row| (row, heading.clone())));
            cells.extend(header.points_row.map(|row| (row, self.written(out_of, out_of))));
        }
        cells
    }

    fn keeps(&self, column: usize) -> bool {
        let heading = self.roster.header.headings.get(column);
        self.roster.platform != Some(Layout::Canvas)
            || column == self.column
            || heading.is_some_and(|heading| CANVAS_IDS.contains(&heading.as_str()))
    }

    /// A mark on the roster's scale, with its kind of decimal point.
    fn written(&self, mark: f64, out_of: f64) -> String {
        // Moodle refuses a mark above its maximum, as a bonus can give.
        let scale = |maximum: f64| (mark * maximum / out_of.max(f64::MIN_POSITIVE)).min(maximum);
        let scaled = self.maximum.and_then(number).map_or(mark, scale);
        let text = ((scaled * 100.0).round() / 100.0).to_string();
        let own_mark = self.maximum.and_then(|maximum| maximum.matches(DECIMAL_MARKS).next());
        let has_semicolons =
            self.roster.sheet.separator == b';' && self.roster.platform == Some(Layout::Moodle);
        text.replace('.', own_mark.unwrap_or(if has_semicolons { "," } else { "." }))
    }
}
