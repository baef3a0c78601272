//! Writing marks back into the roster.

use std::io;

use super::{Roster, heading};
use crate::sheet::Row;
use crate::{Entry, Layout};

const NEW_COLUMN: &str = "Farnarkle";

/// A roster, and the column of it that takes the marks.
#[derive(Debug)]
pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
    /// The heading, if the column has to be added.
    new: Option<String>,
    /// The roster's own full marks, as it writes them.
    maximum: Option<&'a str>,
    /// Canvas's row of full marks.
    points_row: Option<usize>,
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0)
}

/// Moodle's "Maximum grade", which is the last column with the same number in every row.
pub(super) fn maximum_column(rows: &[Row]) -> Option<usize> {
    let first = rows.first()?;
    let is_constant = |&column: &usize| {
        let mut full = rows.iter().filter(|row| row.len() == first.len());
        number(first.cell(column)).is_some()
            && full.all(|row| row.cell(column) == first.cell(column))
    };
    (3..first.len()).rev().find(is_constant)
}

impl Roster {
    /// Chooses the column for the marks: the `wanted` one, or else the one that is plainly for this
    /// lab. If there is none, one is added, so that no other marks are ever written over.
    pub fn gradebook(&self, wanted: Option<&str>) -> io::Result<Gradebook<'_>> {
        let rows = &self.sheet.rows;
        let headings: Vec<&str> = self.header.iter().flat_map(|&it| rows[it].cells()).collect();
        let find = |test: &dyn Fn(&str) -> bool| {
            (0..headings.len()).filter(|&it| test(headings[it])).collect::<Vec<_>>()
        };
        let named = |names: &[&str]| find(&|it| names.contains(&&*heading(it)));
        // Canvas adds the assignment's number to its name.
        let title = |cell: &str| heading(cell.rsplit_once(" (").map_or(cell, |it| it.0));
        let is_assignment = |cell: &str| {
            cell.strip_suffix(')')
                .and_then(|it| it.rsplit_once('('))
                .is_some_and(|it| it.1.parse::<u64>().is_ok())
        };
        let is_canvas = self.platform == Some(Layout::Canvas);
        let is_total = |cell: &str| {
            is_canvas
                && !is_assignment(cell)
                && ["score", "points", "grade"].iter().any(|it| heading(cell).ends_with(it))
        };
        let is_this_lab = |cell: &str| {
            !is_total(cell)
                && (title(cell).contains("farnarkle") || ["lab5", "lab05"].contains(&&*title(cell)))
        };
        let points_row = rows
            .iter()
            .position(|row| is_canvas && row.cells().any(|it| heading(it) == "pointspossible"));
        let first = self.people[0].row;
        let maximum_column =
            named(&["maximumgrade"]).pop().or_else(|| maximum_column(&rows[first..]));

        let found = match (wanted, self.platform) {
            (Some(wanted), _) => {
                find(&|it| heading(it) == heading(wanted) || title(it) == heading(wanted))
            }
            (None, Some(Layout::Moodle)) => named(&["grade"])
                .pop()
                .or(maximum_column.and_then(|it| it.checked_sub(1)))
                .into_iter()
                .collect(),
            (None, _) if !find(&is_this_lab).is_empty() => find(&is_this_lab),
            (None, Some(_)) => {
                let is_empty = |column: usize| {
                    self.people.iter().all(|it| rows[it.row].cell(column).is_empty())
                };
                Some(find(&is_assignment))
                    .filter(|all| matches!(all[..], [only] if is_empty(only)))
                    .unwrap_or_default()
            }
            (None, None) => named(&["mark", "marks", "grade", "score"]),
        };
        let (column, new) = match found[..] {
            [column] => (column, None),
            [] if self.platform == Some(Layout::Moodle) => {
                return Err(io::Error::other(
                    "the worksheet has no column of grades; name one of its columns with --column",
                ));
            }
            [] => {
                let usual = if is_canvas { NEW_COLUMN } else { "mark" };
                (
                    rows[self.header.unwrap_or(first)..].iter().map(Row::len).max().unwrap_or(0),
                    Some(wanted.unwrap_or(usual).to_owned()),
                )
            }
            _ => {
                let names: Vec<&str> = found.iter().map(|&it| headings[it]).collect();
                return Err(io::Error::other(format!(
                    "the marks could go in any of {names:?}; choose one with --column"
                )));
            }
        };
        let maximum = match self.platform {
            Some(Layout::Moodle) if !named(&["scale"]).is_empty() => {
                return Err(io::Error::other(
                    "the worksheet is graded on a scale; set the assignment to points",
                ));
            }
            Some(Layout::Moodle) => maximum_column.map(|it| rows[first].cell(it)),
            _ => points_row.map(|it| rows[it].cell(column)),
        };
        let maximum = maximum.filter(|it| !it.is_empty() || self.platform == Some(Layout::Moodle));
        if let Some(text) = maximum
            .filter(|it| it.replace(',', ".").parse::<f64>().map_or(true, |it| !it.is_finite()))
        {
            return Err(io::Error::other(format!(
                "the roster's full marks should be a number, and are {text:?}"
            )));
        }
        Ok(Gradebook {
            roster: self,
            column,
            new,
            maximum: maximum.filter(|it| number(it).is_some()),
            points_row,
        })
    }
}

impl Gradebook<'_> {
    /// Where the marks go, in words.
    pub fn describe(&self) -> String {
        let column = match (&self.new, self.roster.header) {
            (None, Some(header)) => {
                format!("the column {:?}", self.roster.sheet.rows[header].cell(self.column))
            }
            _ => format!("a new column {:?}", self.new.as_deref().unwrap_or_default()),
        };
        column + &self.maximum.map(|it| format!(", scaled to {it}")).unwrap_or_default()
    }

    /// The roster's file, with each entry's mark in it. An entry with no work gets 0, unless it has a
    /// mark already or its upload is damaged.
    pub fn fill<'e>(
        &self,
        marks: impl IntoIterator<Item = (&'e Entry, f64)>,
        out_of: f64,
    ) -> Vec<u8> {
        let Roster { sheet, people, header, .. } = self.roster;
        let has_decimal_comma = match self.maximum {
            Some(maximum) if maximum.contains([',', '.']) => maximum.contains(','),
            _ => sheet.separator == b';' && self.roster.platform == Some(Layout::Moodle),
        };
        let write = |mark: f64| {
            // Moodle refuses a mark above its maximum, as a bonus can give.
            let scale =
                |maximum: f64| (mark * maximum / out_of.max(f64::MIN_POSITIVE)).min(maximum);
            let text = ((self.maximum.and_then(number).map_or(mark, scale) * 100.0).round()
                / 100.0)
                .to_string();
            if has_decimal_comma { text.replace('.', ",") } else { text }
        };
        let mut cells: Vec<(usize, String)> = header.zip(self.new.clone()).into_iter().collect();
        cells
            .extend(self.points_row.filter(|_| self.new.is_some()).map(|row| (row, write(out_of))));
        for (entry, mark) in marks {
            for row in entry.people.iter().map(|&it| people[it].row) {
                let is_left = !entry.has_work
                    && (entry.is_damaged || !sheet.rows[row].cell(self.column).is_empty());
                cells.push((
                    row,
                    if is_left {
                        sheet.rows[row].cell(self.column).to_owned()
                    } else {
                        write(mark)
                    },
                ));
            }
        }
        // Of two pieces of work for one person, the better one counts.
        cells.sort_by(|a, b| {
            a.0.cmp(&b.0).then(number(&b.1).unwrap_or(0.0).total_cmp(&number(&a.1).unwrap_or(0.0)))
        });
        cells.dedup_by_key(|cell| cell.0);
        if self.new.is_some() {
            let filled: std::collections::HashSet<usize> =
                cells.iter().map(|cell| cell.0).collect();
            cells.extend(
                (header.unwrap_or(people[0].row)..sheet.rows.len())
                    .filter(|it| !filled.contains(it))
                    .map(|it| (it, String::new())),
            );
            cells.sort();
        }
        sheet.with_cells(self.column, &cells)
    }
}
