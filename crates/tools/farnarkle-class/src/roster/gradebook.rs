//! Writing marks back into the roster, without losing anything that is there.

use std::collections::BTreeMap;
use std::io;

use farnarkle_lab::Lab;

use super::column::Column;
use super::{Person, Roster};
use crate::sheet::{Row, number};
use crate::{Entry, Layout};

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

/// A person's cell, and the mark that they have now.
struct Cell<'a> {
    person: &'a Person,
    row: usize,
    old: &'a str,
    new: String,
    /// Whether the new mark is only a 0 for handing in nothing.
    is_for_nothing: bool,
}

impl Cell<'_> {
    fn is_different(&self) -> bool {
        number(self.old) != number(&self.new)
    }

    fn is_replaced(&self) -> bool {
        self.old.is_empty()
            || number(self.old).is_some() && self.is_different() && !self.is_for_nothing
    }
}

impl Roster {
    /// Chooses the column for the marks: the `wanted` one, or else the one that is plainly for this
    /// lab. If there is none, one is added. It is an error if several could be, or if it is a scale.
    pub fn gradebook_for(&self, lab: &Lab, wanted: Option<&str>) -> io::Result<Gradebook<'_>> {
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

    /// The roster's file, with each entry's mark in it. A cell stays as it was if its entry is held,
    /// if it is not a number, or if it is filled and nothing was handed in.
    pub fn fill<'e>(
        &self,
        marks: impl IntoIterator<Item = (&'e Entry, f64)>,
        out_of: f64,
    ) -> Vec<u8> {
        let Roster { sheet, header, .. } = self.roster;
        let mut texts = BTreeMap::new();
        if let Some(heading) = &self.new {
            texts.extend(
                (self.roster.first_row()..sheet.rows.len()).map(|row| (row, String::new())),
            );
            texts.extend(header.row.map(|row| (row, heading.clone())));
            texts.extend(header.points_row.map(|row| (row, self.written(out_of, out_of))));
        }
        let cells = self.cells(marks, out_of).into_iter();
        texts.extend(cells.filter(Cell::is_replaced).map(|cell| (cell.row, cell.new)));
        sheet.with_cells(self.column, &Vec::from_iter(texts))
    }

    /// A sentence for each filled cell that differs from its entry's mark, which says what
    /// [`fill`](Self::fill) does with it.
    pub fn differences<'e>(
        &self,
        marks: impl IntoIterator<Item = (&'e Entry, f64)>,
        out_of: f64,
    ) -> Vec<String> {
        let describe = |cell: Cell| {
            let (who, old, new) = (cell.person.describe(), cell.old, &cell.new);
            if cell.is_replaced() {
                format!("{who} had {old}, which is changed to {new}")
            } else if cell.is_for_nothing {
                format!("{who} keeps {old}, and handed in nothing")
            } else {
                format!("{who} keeps {old:?}, which is not a number; their work earns {new}")
            }
        };
        let cells = self.cells(marks, out_of).into_iter();
        cells.filter(|cell| !cell.old.is_empty() && cell.is_different()).map(describe).collect()
    }

    fn cells<'e>(
        &self,
        marks: impl IntoIterator<Item = (&'e Entry, f64)>,
        out_of: f64,
    ) -> Vec<Cell<'_>> {
        let mut cells = Vec::new();
        for (entry, mark) in marks.into_iter().filter(|(entry, _)| entry.held().is_none()) {
            let Some(person) = entry.person.and_then(|it| self.roster.people.get(it)) else {
                continue;
            };
            cells.extend(person.rows.iter().map(|&row| Cell {
                person,
                row,
                old: self.roster.sheet.rows[row].cell(self.column),
                new: self.written(mark, out_of),
                is_for_nothing: entry.work.is_none() && !entry.has_decided_mark(),
            }));
        }
        cells
    }

    /// A mark on the roster's scale, with its kind of decimal point.
    fn written(&self, mark: f64, out_of: f64) -> String {
        // Moodle refuses a mark above its maximum, as a bonus can give.
        let scale = |maximum: f64| (mark * maximum / out_of.max(f64::MIN_POSITIVE)).min(maximum);
        let scaled = self.maximum.and_then(number).map_or(mark, scale);
        let text = ((scaled * 100.0).round() / 100.0).to_string();
        let has_decimal_comma = match self.maximum {
            Some(maximum) if maximum.contains([',', '.']) => maximum.contains(','),
            _ => {
                self.roster.sheet.separator == b';' && self.roster.platform == Some(Layout::Moodle)
            }
        };
        if has_decimal_comma { text.replace('.', ",") } else { text }
    }
}
