//! `--decisions`: following the tutor's file, or writing one for them to fill in.

use anyhow::Context;
use farnarkle_autotest::Report;
use farnarkle_class::{Class, Decisions, Entry, Roster, register};

use super::options::Options;
use super::results::Results;
use crate::output::{Output, Table, counted, note};

impl Options {
    pub(super) fn register(
        &self,
        class: &Class,
        roster: Option<&Roster>,
        empty_report: &Report,
    ) -> anyhow::Result<Vec<Entry>> {
        let Some(path) = self.saved_decisions() else {
            return Ok(register(class, roster, &Decisions::default())?);
        };
        let with_bonus: f64 = empty_report.parts.iter().map(|part| part.out_of).sum();
        let highest = ((with_bonus * 100.0).round() / 100.0).max(empty_report.out_of);
        Decisions::load(path, highest)
            .and_then(|decisions| register(class, roster, &decisions))
            .with_context(|| format!("cannot follow the decisions in {path:?}"))
    }

    /// Writes the file of decisions if there is none yet, and says what is left to decide.
    pub(super) fn ask_for_decisions(
        &self,
        results: &Results,
        new: Option<&Output>,
    ) -> anyhow::Result<()> {
        let advice = match (new, &self.decisions) {
            (Some(output), _) => {
                self.spreadsheet.save(&rows_to_fill_in(results.entries), output)?;
                let path = output.path().display();
                note(format_args!(
                    "Wrote {path}, with a row for anyone who is held, absent or late"
                ));
                format!("Fill in {path}")
            }
            (_, Some(path)) => format!("Fill in or add a row for each in {}", path.display()),
            _ => "Add --decisions FILE, fill in that file".to_owned(),
        };
        let n_absent = results.students().filter(|line| line.entry.is_absent()).count();
        if n_absent > 0 {
            let students = counted(n_absent, "student");
            note(format_args!(
                "No work was found for {students}, so no mark is given. {advice} with 0 for anyone \
                 who should have that, and run this again."
            ));
        }
        if results.n_held() > 0 {
            let holds = counted(results.n_held(), "hold");
            note(format_args!("You have {holds} to settle. {advice}, and run this again."));
        }
        if results.entries.iter().any(Entry::is_held_for_its_cell) {
            note(
                "To let the numbers that are in the gradebook already change, add --replace-marks.",
            );
        }
        Ok(())
    }
}

fn rows_to_fill_in(entries: &[Entry]) -> Table {
    let mut table = Table::new(Decisions::COLUMNS);
    let is_open = |entry: &&Entry| {
        entry.held().is_some() || entry.is_late() || (entry.is_absent() && entry.is_a_student())
    };
    for entry in entries.iter().filter(is_open) {
        table.add([&entry.name, "", "", "", ""]);
    }
    table
}
