//! Reading a person from a row of the roster.

use std::collections::HashSet;

use super::header::{Header, is_id_heading, is_name_heading, looks_like_an_id, participant};
use crate::sheet::Row;
use crate::{Layout, names, spelling};

/// A column with one of these in its heading holds no id of the student's, however its cells look.
const NOT_IDS: [&str; 8] =
    ["tutor", "partner", "marker", "githubid", "phone", "group", "section", "date"];

#[derive(Debug)]
pub(crate) struct Person {
    /// There are several if the roster has them twice.
    pub(super) rows: Vec<usize>,
    pub(crate) name: String,
    /// Their number on the platform.
    pub(crate) number: Option<String>,
    /// Student numbers, logins and addresses.
    pub(crate) ids: Vec<String>,
    /// Their group. Where the headings are not in English, it is one of these.
    pub(crate) groups: Vec<String>,
    /// As in `Submitted for grading - 2 days late`. It is read only if it is in English.
    pub(crate) status: String,
    /// Whether the worksheet gives a time at which they handed in.
    pub(crate) has_submission_time: bool,
}

/// Where each fact about a person stands.
#[derive(Default)]
pub(super) struct Columns {
    platform: Option<Layout>,
    number: Option<usize>,
    names: Vec<usize>,
    ids: Vec<usize>,
    groups: Vec<usize>,
    status: Option<usize>,
    submission_time: Option<usize>,
}

impl Columns {
    pub(super) fn of(rows: &[Row], header: &Header) -> Columns {
        let body: Vec<&Row> = header.body(rows).map(|row| &rows[row]).collect();
        let width = body.iter().map(|row| row.len()).max().unwrap_or(0);
        let heading = |column: usize| header.headings.get(column).map_or("", String::as_str);
        let mut columns = Columns { platform: header.platform, ..Columns::default() };
        columns.names = (0..width).filter(|&column| is_name_heading(heading(column))).collect();
        columns.groups.extend(header.column("group"));
        columns.status = header.column("status");
        match header.platform {
            Some(Layout::Moodle) => columns.place_in_worksheet(rows, &body, header),
            Some(_) => columns.number = header.column("id"),
            None => {}
        }

        let is_id = |&column: &usize| {
            let is_free = Some(column) != columns.number
                && !NOT_IDS.iter().any(|word| heading(column).contains(word));
            is_free && (is_id_heading(heading(column)) || holds_ids(&cells(&body, column)))
        };
        columns.ids = (0..width).filter(is_id).collect();
        let is_labelled = header.headings.iter().any(|it| is_id_heading(it) || is_name_heading(it));
        if header.platform.is_none() && !is_labelled {
            columns.find_unlabelled_names(&body, width);
        }
        columns
    }

    /// Whatever the language, a worksheet's columns are in this order, less those in brackets:
    /// identifier, (name, ids), status, (group), (marker), grade, full marks, …, time handed in.
    fn place_in_worksheet(&mut self, rows: &[Row], body: &[&Row], header: &Header) {
        self.number = Some(header.identifier_column());
        let maximum = header.maximum_column(rows).or_else(|| header.scale_column(rows));
        let width = header.headings.len();
        let is_time = |&column: &usize| {
            let is_time = |cell: &str| cell.contains(':') && cell.contains(char::is_numeric);
            body.iter().map(|row| row.cell(column)).all(|it| it.ends_with('-') || is_time(it))
        };
        let is_in_english = header.column("identifier").is_some();
        self.submission_time = match is_in_english {
            true => header.column("lastmodifiedsubmission"),
            false => (maximum.unwrap_or(width) + 1..width).find(is_time),
        };
        if is_in_english {
            return;
        }
        let grade = maximum.unwrap_or(width).saturating_sub(1);
        if grade > 2 && self.status != Some(1) && mostly_differ(&cells(body, 1)) {
            self.names = vec![1];
        }
        self.groups = (grade.saturating_sub(2).max(2)..grade).collect();
    }

    /// With no headings, the name is the first column of words, or the first two if it is one word.
    fn find_unlabelled_names(&mut self, body: &[&Row], width: usize) {
        for column in (0..width).filter(|column| !self.ids.contains(column)) {
            let cells = cells(body, column);
            if !cells.iter().any(|cell| cell.contains(char::is_alphabetic)) {
                continue;
            }
            self.names.push(column);
            if self.names.len() == 2 || cells.iter().any(|cell| cell.contains(' ')) {
                break;
            }
        }
    }

    /// `None` for a row that is nobody's.
    pub(super) fn person(&self, position: usize, row: &Row) -> Option<Person> {
        let filled = |columns: &[usize]| -> Vec<String> {
            // A spreadsheet may have made 41.0 of 41.
            let cells = columns.iter().map(|&column| row.cell(column).trim_end_matches(".0"));
            cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
        };
        let mut number = filled(self.number.as_slice()).pop();
        let is_canvas = self.platform == Some(Layout::Canvas);
        if self.platform == Some(Layout::Moodle) {
            number = number.and_then(|cell| Some(participant(&cell)?.1.to_owned()));
        }
        let name = filled(&self.names).join(if is_canvas { ", " } else { " " });
        let ids = filled(&self.ids);
        if number.is_none() && ids.is_empty() && name.is_empty() {
            return None;
        }
        let groups = self.groups.iter().map(|&column| row.cell(column).to_owned());
        let time = self.submission_time.map_or("", |column| row.cell(column));
        Some(Person {
            rows: vec![position],
            name,
            number,
            ids,
            groups: groups.filter(|group| !group.is_empty()).collect(),
            status: filled(self.status.as_slice()).concat(),
            has_submission_time: time.contains(char::is_numeric),
        })
    }
}

/// The cells of a column that are filled.
fn cells<'a>(body: &[&'a Row], column: usize) -> Vec<&'a str> {
    body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect()
}

fn mostly_differ(cells: &[&str]) -> bool {
    2 * cells.iter().collect::<HashSet<_>>().len() > cells.len()
}

/// A course's code looks like a login, but it is the same for everyone.
fn holds_ids(cells: &[&str]) -> bool {
    let count = |test: fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count();
    let are_zids = count(|cell| cell.starts_with(['z', 'Z']) && names::zid(cell).is_some());
    2 * are_zids > cells.len() || 2 * count(looks_like_an_id) > cells.len() && mostly_differ(cells)
}

impl Person {
    /// What another row must have to be the same person. A name alone is not enough.
    pub(super) fn identity(&self) -> Option<(Option<String>, Vec<String>, Vec<String>)> {
        let ids: Vec<String> = self.ids.iter().map(|id| spelling::id(id)).collect();
        let has_id =
            self.number.is_some() || ids.iter().any(|id| id.contains(char::is_alphanumeric));
        has_id.then(|| (self.number.clone(), ids, spelling::words(&self.name)))
    }

    pub(crate) fn zids(&self) -> Vec<String> {
        self.ids.iter().flat_map(|id| names::zids(id)).collect()
    }

    /// The id that tells them from a namesake, and that the tutor can give in a decision.
    pub(crate) fn best_id(&self) -> Option<&String> {
        let zid = self.ids.iter().find(|id| names::zid(id).is_some());
        zid.or(self.number.as_ref()).or(self.ids.first())
    }

    /// What they are called in the results, if they have no folder.
    pub(crate) fn label(&self) -> String {
        match (self.best_id(), &self.number) {
            (_, Some(_)) if !self.name.is_empty() => self.name.clone(),
            (Some(id), Some(number)) if id == number => format!("Participant {number}"),
            (id, _) => id.unwrap_or(&self.name).clone(),
        }
    }

    /// Their name with their id, for a message.
    pub(crate) fn describe(&self) -> String {
        match self.best_id() {
            Some(id) if !self.name.is_empty() => format!("{} ({id})", self.name),
            _ => self.label(),
        }
    }
}
