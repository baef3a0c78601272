//! Choosing the roster's column for the marks, and what they are out of there.
//!
//! Writing in the wrong column would lose other marks. So a column is chosen only if it is the one
//! candidate, and otherwise the tutor is asked.

use farnarkle_lab::Lab;
use lazy_regex::{regex, regex_captures, regex_is_match, regex_replace_all};

use super::table::Roster;
use crate::Layout;
use crate::sheet::{heading, number};

pub(super) enum Column {
    Existing(usize),
    /// One to add, with this heading.
    New(String),
}

/// How much a heading says that its column is this lab's.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// `Lab 5 mark`, or `Farnarkle (77)`.
    ThisLab,
    /// `Farnarkle exercise`, which is ours unless it has been used for something else.
    NamesTheLab,
    /// `Lab 5 attendance`, which may or may not be.
    NamesTheWeek,
    /// `Mark`, or on Canvas an empty assignment that is not named as something else.
    Unnamed,
}

impl Roster {
    pub(super) fn choose_column(&self, lab: &Lab, wanted: Option<&str>) -> Result<Column, String> {
        let candidates = match (wanted, self.platform) {
            (Some(wanted), _) => self.headed(wanted),
            (None, Some(Layout::Moodle)) => self.worksheet_grades(),
            (None, _) => self.likely_columns(lab)?,
        };
        if self.platform == Some(Layout::Moodle) {
            let (rows, has_choice) = (&self.sheet.rows, wanted.is_some());
            let has_maximum = self.header.maximum_column(rows).is_some();
            if self.header.scale_column(rows).is_some() || !has_maximum && !has_choice {
                return Err("the worksheet has no maximum grade, so it is graded on a scale; \
                            set the assignment to points, and download the worksheet again"
                    .to_owned());
            } else if candidates.is_empty() {
                return Err("the worksheet has no such column; name one with --column".to_owned());
            }
        }
        match candidates[..] {
            [] => {
                let usual = if self.platform.is_some() { &lab.title } else { "mark" };
                Ok(Column::New(wanted.unwrap_or(usual).to_owned()))
            }
            [column] => self.check_takes_marks(column).map(|()| Column::Existing(column)),
            _ => Err(self.ask_among(&candidates)),
        }
    }

    /// The roster's own full marks for a column, as it writes them.
    pub(super) fn maximum(&self, column: usize) -> Result<Option<&str>, String> {
        let rows = &self.sheet.rows;
        let own_column = match self.platform {
            Some(Layout::Moodle) => self.header.maximum_column(rows),
            _ => ["maximumgrade", "outof"].iter().find_map(|name| self.header.column(name)),
        };
        let in_heading = regex_captures!(r"(?i)(?:/|out of) *([0-9.,]+)\W*$", self.title(column));
        let text = match (own_column, self.header.points_row, in_heading) {
            (Some(own), ..) => rows[self.people[0].rows[0]].cell(own),
            (_, Some(row), _) if !rows[row].cell(column).is_empty() => rows[row].cell(column),
            (.., Some((_, maximum))) => maximum,
            _ => return Ok(None),
        };
        if !number(text).is_some_and(|maximum| maximum > 0.0) {
            return Err(format!("the full marks should be a number above 0, and are {text:?}"));
        }
        Ok(Some(text))
    }

    /// A column's heading, as it is written.
    pub(super) fn title(&self, column: usize) -> &str {
        self.header.row.map_or("", |row| self.sheet.rows[row].cell(column))
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.header.headings.len()
    }

    fn filled_cells(&self, column: usize) -> impl Iterator<Item = &str> {
        let rows = self.people.iter().flat_map(|person| &person.rows);
        rows.map(move |&row| self.sheet.rows[row].cell(column)).filter(|cell| !cell.is_empty())
    }

    fn headed(&self, wanted: &str) -> Vec<usize> {
        let exact: Vec<usize> = self.columns().filter(|&it| self.title(it) == wanted).collect();
        let is_near = |&column: &usize| {
            let title = self.title(column);
            [title, assignment(title).unwrap_or(title)].map(heading).contains(&heading(wanted))
        };
        if exact.is_empty() { self.columns().filter(is_near).collect() } else { exact }
    }

    fn worksheet_grades(&self) -> Vec<usize> {
        let mut grades = self.headed("grade");
        if grades.is_empty() {
            let maximum = self.header.maximum_column(&self.sheet.rows);
            grades.extend(maximum.and_then(|column| column.checked_sub(1)));
        }
        grades
    }

    fn likely_columns(&self, lab: &Lab) -> Result<Vec<usize>, String> {
        let mut fits: Vec<(usize, Fit)> =
            self.columns().filter_map(|column| Some((column, self.fit(lab, column)?))).collect();
        let is_canvas = self.platform.is_some();
        let is_named =
            |&(_, fit): &(usize, Fit)| fit == Fit::ThisLab || is_canvas && fit == Fit::NamesTheLab;
        if fits.iter().any(is_named) {
            fits.retain(|&(_, fit)| fit != Fit::Unnamed);
        }
        let assignments = self.columns().filter(|&it| assignment(self.title(it)).is_some()).count();
        let is_unsure = match fits[..] {
            [(column, Fit::NamesTheLab)] => self.filled_cells(column).next().is_some(),
            [(_, Fit::NamesTheWeek)] => true,
            [(_, Fit::Unnamed)] => is_canvas && assignments > 1,
            _ => false,
        };
        let columns: Vec<usize> = fits.into_iter().map(|(column, _)| column).collect();
        if is_unsure { Err(self.ask_among(&columns)) } else { Ok(columns) }
    }

    fn fit(&self, lab: &Lab, column: usize) -> Option<Fit> {
        let is_canvas = self.platform.is_some();
        let title = match assignment(self.title(column)) {
            Some(title) if is_canvas => title,
            _ if is_canvas && self.header.headings[column] != heading(&lab.title) => return None,
            _ => self.title(column),
        };
        let title = title.to_lowercase().replace('_', " ");
        let without_week = without_week(lab, &title);
        let without_name = without_name(lab, &without_week);
        let (names_the_week, names_the_lab) = (without_week != title, without_name != without_week);
        let other_words = regex_replace_all!(
            r"lab|marks?|grade|score|(/|out of) *[0-9.,]+|\W",
            &without_name,
            ""
        );
        let is_unnamed = match is_canvas {
            true => {
                self.filled_cells(column).next().is_none()
                    && !regex_is_match!(r"quiz|exam|test|essay|(lab|week|wk)\W*[0-9]", &title)
            }
            false => other_words.is_empty() && regex_is_match!("mark|grade|score", &title),
        };
        if (names_the_lab || names_the_week) && other_words.is_empty() {
            Some(Fit::ThisLab)
        } else if names_the_lab {
            Some(Fit::NamesTheLab)
        } else if names_the_week {
            Some(Fit::NamesTheWeek)
        } else {
            is_unnamed.then_some(Fit::Unnamed)
        }
    }

    /// `EX` is a note about one student, but a column with only grades such as `HD` is a scale.
    fn check_takes_marks(&self, column: usize) -> Result<(), String> {
        let is_grade = |cell: &&str| {
            regex_is_match!(
                "(?i)^([a-f][+-]?|hd|dn|di|cr|ps?|fl|pass|fail|(in)?complete|(un)?satisfactory)$",
                cell
            )
        };
        let has_number = self.filled_cells(column).any(|cell| number(cell).is_some());
        match self.filled_cells(column).find(is_grade) {
            Some(grade) if !has_number => Err(format!(
                "the column {:?} has grades on a scale, such as {grade:?}, and not marks; \
                 name another or a new one with --column",
                self.title(column)
            )),
            _ => Ok(()),
        }
    }

    fn ask_among(&self, columns: &[usize]) -> String {
        let titles: Vec<String> =
            columns.iter().map(|&it| format!("{:?}", self.title(it))).collect();
        format!(
            "the marks could belong in {}; name that column, or a new one, with --column",
            titles.join(" or in ")
        )
    }
}

/// A lower-case heading without any `lab 5`, if the lab is that week's.
fn without_week(lab: &Lab, title: &str) -> String {
    let blank_if_ours = |found: &regex::Captures| {
        let is_ours = lab.week().is_some_and(|week| found[1].parse() == Ok(week));
        if is_ours { " ".to_owned() } else { found[0].to_owned() }
    };
    regex!(r"\b(?:lab|week|wk)\W*([0-9]+)").replace_all(title, blank_if_ours).into_owned()
}

/// A lower-case heading without the lab's names. `moo` is not in `moodle`.
fn without_name(lab: &Lab, title: &str) -> String {
    let mut title = title.to_owned();
    for name in lab.names().map(|name| name.to_lowercase().replace('_', " ")) {
        let is_whole = |&(start, _): &(usize, &str)| {
            let (before, after) = (&title[..start], &title[start + name.len()..]);
            regex_is_match!(r"(^|\P{L}|lab)$", before)
                && regex_is_match!(r"^(lab|marks?|grade|score)?(\P{L}|$)", after)
                && !(name.ends_with(char::is_numeric) && after.starts_with(char::is_numeric))
        };
        if let Some((start, _)) = title.match_indices(&name).find(is_whole) {
            title.replace_range(start..start + name.len(), " ");
        }
    }
    title
}

/// `Lab 5` for `Lab 5 (77)`: Canvas adds each assignment's number to its name.
fn assignment(title: &str) -> Option<&str> {
    regex_captures!(r"(?s)^(.*) \([0-9]+\)$", title).map(|(_, name)| name)
}
