//! Writing a class's roster in each form, and reading its marks back.

use crate::people::{Download, Form, Person, Truth, Upload};

pub(crate) struct Saved {
    pub(crate) text: String,
    pub(crate) maximum: f64,
    n_heading_rows: usize,
    /// How many columns come after the marks, once they are filled in.
    n_later_columns: usize,
}

impl Saved {
    /// Each person's mark in a filled copy.
    pub(crate) fn cells_in<'a>(&self, filled: &'a str) -> Vec<&'a str> {
        assert_eq!(filled.lines().count(), self.text.lines().count());
        let rows = filled.lines().skip(self.n_heading_rows);
        rows.map(|row| row.rsplit(',').nth(self.n_later_columns).unwrap()).collect()
    }
}

pub(crate) fn write(truth: &Truth) -> Saved {
    let (headings, maximum, n_later_columns) = match truth.form {
        Form::Zids => ("zID,Name,Mark".to_owned(), 100.0, 0),
        Form::NamesOnly => ("Surname,Given name,Mark".to_owned(), 100.0, 0),
        Form::Numbered => ("ID,Name,Lab 4 mark,Lab 5 mark".to_owned(), 100.0, 0),
        Form::GitHub => ("identifier,github_username,github_id,name,mark".to_owned(), 100.0, 0),
        Form::Moodle => {
            let start = ["Identifier", "Full name,Email address", "Status", "Group"];
            (
                in_worksheet(truth, start) + ",Grade,Maximum grade,Last modified (submission)",
                10.0,
                2,
            )
        }
        Form::MoodleInGerman => {
            let start = ["ID", "Vollständiger Name,E-Mail-Adresse", "Status", "Gruppe"];
            (
                in_worksheet(truth, start) + ",Bewertung,Bestwertung,Zuletzt geändert (Abgabe)",
                10.0,
                2,
            )
        }
        Form::Canvas | Form::CanvasWithSplitNames => {
            let is_split = truth.form == Form::CanvasWithSplitNames;
            let (names, gap) = if is_split { ("LastName,FirstName", ",") } else { ("Student", "") };
            let rest = "ID,SIS Login ID,Section,Lab 4 (76),Lab 5 (77),Final Score";
            (format!("{names},{rest}\n    Points Possible{gap},,,,5.00,10.00,(read only)"), 10.0, 0)
        }
    };
    let rows: String = truth.people.iter().map(|person| row(truth, person) + "\n").collect();
    let n_heading_rows = headings.lines().count();
    Saved { text: format!("{headings}\n{rows}"), maximum, n_heading_rows, n_later_columns }
}

fn row(truth: &Truth, person: &Person) -> String {
    let Person { given, surname, zid, login, number, group, old_cell, .. } = person;
    let name = person.name();
    match truth.form {
        Form::Zids => format!("{zid},{name},{old_cell}"),
        Form::NamesOnly => format!("{surname},{given},{old_cell}"),
        Form::Numbered => format!("{},{name},7,{old_cell}", &zid[7..]),
        Form::GitHub => format!("{zid},{login},100000{},{name},{old_cell}", number % 10),
        Form::Canvas => format!("\"{surname}, {given}\",{number},{zid},T1,4,{old_cell},80"),
        Form::CanvasWithSplitNames => {
            format!("{surname},{given},{number},{zid},T1,4,{old_cell},80")
        }
        Form::Moodle | Form::MoodleInGerman => {
            let has_submitted = person.upload != Upload::Nothing && truth.is_from_moodle();
            let (word, status) = match (truth.form, has_submitted) {
                (Form::Moodle, true) => ("Participant ", "Submitted for grading"),
                (Form::Moodle, false) => ("Participant ", "No submission"),
                (_, true) => ("Teilnehmer/in", "Zur Bewertung abgegeben"),
                (_, false) => ("Teilnehmer/in", "Keine Abgabe"),
            };
            let (id, person) = (format!("{word}{number}"), format!("{name},{zid}@example.edu"));
            let start = in_worksheet(truth, [&id, &person, status, &format!("Pair_{group}")]);
            let time = if has_submitted { "1 March 9:30" } else { "-" };
            format!("{start},{old_cell},10.00,{time}")
        }
    }
}

/// Blind marking leaves out the names, and only work in groups has the group.
fn in_worksheet(truth: &Truth, [id, person, status, group]: [&str; 4]) -> String {
    match truth.download {
        Download::MoodleBlind => [id, status].join(","),
        Download::MoodleGroups => [id, person, status, group].join(","),
        _ => [id, person, status].join(","),
    }
}
