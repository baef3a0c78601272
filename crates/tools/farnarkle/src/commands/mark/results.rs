//! A class's marks as a table, a spreadsheet and JSON.

use std::fmt;

use farnarkle_autotest::Assessment;
use farnarkle_class::{Class, Entry};
use serde_json::{Value, json};

use crate::commands::autotest::assessment_json;
use crate::output::Table;

pub(super) struct Results<'a> {
    pub(super) class: &'a Class,
    pub(super) entries: &'a [Entry],
    /// One for each member of the class.
    pub(super) assessments: Vec<Assessment>,
    /// That of a student who handed in nothing.
    pub(super) nothing: Assessment,
}

/// Everything that a tutor should know about one line.
pub(super) fn notes<'a>(entry: &'a Entry, assessment: &'a Assessment) -> Vec<&'a str> {
    entry.notes.iter().map(String::as_str).chain(assessment.report.remarks()).collect()
}

impl Results<'_> {
    pub(super) fn lines(&self) -> impl Iterator<Item = (&Entry, &Assessment)> {
        self.entries.iter().map(|it| (it, it.work.map_or(&self.nothing, |i| &self.assessments[i])))
    }

    pub(super) fn spreadsheet(&self) -> Table {
        self.table(true)
    }

    fn table(&self, is_spreadsheet: bool) -> Table {
        let cells = |entry: &Entry, assessment: &Assessment| {
            let Assessment { report, structure, marks, .. } = assessment;
            let cell =
                |heading: &str, value: &dyn ToString| (heading.to_owned(), value.to_string());
            let mut row = vec![cell("student", &entry.name)];
            row.extend(report.exercises.iter().map(|it| cell(it.exercise.name(), &it.verdict())));
            row.push(cell("passed", &report.passed()));
            row.extend(structure.iter().map(|it| cell("structure", &it.verdict())));
            row.push(cell("mark", &marks.mark));
            if is_spreadsheet {
                row.push(cell("out_of", &marks.out_of));
                row.extend(
                    marks.parts.iter().map(|it| cell(&format!("{}_mark", it.name), &it.mark)),
                );
                row.push(cell("full_name", &entry.full_name.as_deref().unwrap_or_default()));
            }
            row.push(cell("notes", &notes(entry, assessment).join("; ")));
            row
        };
        let mut table =
            Table::new(cells(&Entry::default(), &self.nothing).into_iter().map(|it| it.0));
        self.lines().for_each(|(entry, it)| table.add(cells(entry, it).into_iter().map(|it| it.1)));
        table
    }

    pub(super) fn json(&self) -> Value {
        let student = |(entry, assessment): (&Entry, &Assessment)| {
            let mut student = json!({ "name": entry.name, "full_name": entry.full_name });
            for (key, value) in assessment_json(assessment).as_object().into_iter().flatten() {
                student[key] = value.clone();
            }
            student["notes"] = json!(notes(entry, assessment));
            student["flagged"] = json!(entry.is_flagged);
            student["shared_from"] =
                json!(entry.work.filter(|_| entry.is_shared).map(|i| &self.entries[i].name));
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
        let complete = self.lines().filter(|(_, it)| it.is_complete()).count();
        writeln!(f, "{}", self.table(false).without_empty_notes())?;
        writeln!(
            f,
            "The layout is {}, and marks are out of {}",
            self.class.layout, self.nothing.marks.out_of
        )?;
        writeln!(f, "{complete} of {} students passed everything", self.entries.len())
    }
}
