//! A class's marks as a table, a spreadsheet and JSON.

use std::fmt;

use farnarkle_autotest::{Report, Verdict};
use farnarkle_class::{Class, Entry};
use farnarkle_lab::Lab;
use serde_json::{Value, json};

use crate::commands::autotest::report_json;
use crate::output::Table;

pub(super) struct Results<'a> {
    pub(super) lab: &'static Lab,
    pub(super) class: &'a Class,
    pub(super) entries: &'a [Entry],
    /// One for each member of the class.
    pub(super) reports: Vec<Report>,
    /// That of a student who handed in nothing.
    pub(super) empty_report: Report,
}

/// An entry, and what came of testing its work.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) entry: &'a Entry,
    pub(super) report: &'a Report,
}

impl<'a> Line<'a> {
    /// After the tutor's decisions. Someone who is held or absent has none.
    pub(super) fn mark(self) -> Option<f64> {
        self.entry.mark(self.report.mark)
    }

    /// The mark, or why there is none, for the tutor to read.
    pub(super) fn standing(self) -> String {
        let mark = self.entry.provisional_mark(self.report.mark);
        match self.entry.held() {
            Some(_) => format!("held ({mark})"),
            None if self.entry.is_absent() => "no work".to_owned(),
            None => mark.to_string(),
        }
    }

    pub(super) fn has_passed(self) -> bool {
        self.entry.held().is_none() && self.report.is_complete()
    }

    /// Everything that a tutor should know, beside the reason for a hold.
    pub(super) fn notes(self) -> Vec<&'a str> {
        let remarks =
            self.report.remarks.iter().map(String::as_str).filter(|it| !self.entry.is_held_for(it));
        let own = self.entry.decisions().iter().chain(&self.entry.notes);
        own.map(String::as_str).chain(remarks).collect()
    }

    /// The reason for a hold, and then the notes.
    pub(super) fn remarks(self) -> String {
        let held = self.entry.held().map(|why| format!("held: {why}"));
        held.as_deref().into_iter().chain(self.notes()).collect::<Vec<_>>().join("; ")
    }
}

impl Results<'_> {
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.entries.iter().map(|entry| Line {
            entry,
            report: entry.upload.map_or(&self.empty_report, |i| &self.reports[i]),
        })
    }

    pub(super) fn students(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines().filter(|line| line.entry.is_a_student())
    }

    pub(super) fn n_held(&self) -> usize {
        self.entries.iter().filter(|entry| entry.held().is_some()).count()
    }

    pub(super) fn spreadsheet(&self) -> Table {
        self.table(true)
    }

    fn table(&self, is_spreadsheet: bool) -> Table {
        let cells = |line: Line| {
            let Line { entry, report } = line;
            let cell =
                |heading: &str, value: &dyn ToString| (heading.to_owned(), value.to_string());
            let mut row = vec![cell("student", &entry.name)];
            row.extend(report.exercises().map(|it| cell(it.name, &it.verdict())));
            let passed = report.exercises().filter(|it| it.verdict() == Verdict::Passed);
            row.push(cell("passed", &passed.count()));
            row.extend(report.structure().map(|it| cell(it.name, &it.verdict())));
            if is_spreadsheet {
                row.push(cell("mark", &line.mark().map(|it| it.to_string()).unwrap_or_default()));
                row.push(cell("out_of", &report.out_of));
                row.extend(
                    report.parts.iter().map(|it| cell(&format!("{}_mark", it.name), &it.mark)),
                );
                row.push(cell("full_name", &entry.full_name.as_deref().unwrap_or_default()));
                row.push(cell("notes", &line.notes().join("; ")));
                row.push(cell("held", &entry.held().unwrap_or_default()));
            } else {
                row.push(cell("mark", &line.standing()));
                row.push(cell("notes", &line.remarks()));
            }
            row
        };
        let headings = cells(Line { entry: &Entry::default(), report: &self.empty_report });
        let mut table = Table::new(headings.into_iter().map(|(heading, _)| heading));
        self.lines().for_each(|line| table.add(cells(line).into_iter().map(|(_, value)| value)));
        table
    }

    pub(super) fn json(&self) -> Value {
        let student = |line: Line| {
            let Line { entry, report } = line;
            let mut student = json!({ "name": entry.name, "full_name": entry.full_name });
            for (key, value) in report_json(&report.for_student()).as_object().into_iter().flatten()
            {
                student[key] = value.clone();
            }
            student["notes"] = json!(line.notes());
            student["mark"] = json!(line.mark());
            student["held"] = json!(entry.held());
            student["flagged"] = json!(entry.is_flagged());
            student["shared_from"] =
                json!(entry.upload.filter(|_| entry.is_shared).map(|i| &self.entries[i].name));
            student
        };
        let passed_over =
            self.class.passed_over.iter().map(|it| json!({ "name": it.name, "reason": it.reason }));
        json!({
            "students": self.lines().map(student).collect::<Vec<_>>(),
            "layout": self.class.layout.to_string().to_lowercase(),
            "passed_over": passed_over.collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Results<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let complete = self.students().filter(|line| line.has_passed()).count();
        writeln!(f, "{}", self.table(false).without_empty_notes())?;
        writeln!(
            f,
            "The layout is {}, and marks are out of {}",
            self.class.layout, self.empty_report.out_of
        )?;
        writeln!(f, "{complete} of {} students passed everything", self.students().count())
    }
}
