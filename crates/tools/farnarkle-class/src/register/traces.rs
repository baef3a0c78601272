//! What the download's loose files and a Moodle worksheet add to what is known of each person.

use super::entries::Register;
use super::lookup::Given;
use crate::class::LATE;
use crate::matching::{Index, People};
use crate::roster::Person;
use crate::{Layout, names};

impl Register<'_> {
    pub(super) fn hold_on_traces(&mut self, index: &Index, given: &Given) {
        self.hold_on_strays(index, &given.values().flatten().copied().collect());
        if index.roster.platform == Some(Layout::Moodle) {
            for (person, place) in index.roster.people.iter().zip(self.entry_of.clone()) {
                self.read_worksheet(person, place);
            }
        }
    }

    /// A file that is in nobody's folder is a trace of whoever it names.
    fn hold_on_strays(&mut self, index: &Index, decided: &People) {
        for stray in &self.class.strays {
            for &person in index.mentioned_in(stray).difference(decided) {
                let entry = &mut self.entries[self.entry_of[person]];
                if entry.upload.is_none() || names::is_source(stray) {
                    entry.hold(format!("{stray} was passed over, and may be theirs"));
                }
            }
        }
    }

    fn read_worksheet(&mut self, person: &Person, place: usize) {
        let (entry, status) = (&mut self.entries[place], &person.status);
        let Some(upload) = entry.upload else { return };
        if !entry.has_own_upload() {
            // Otherwise they would be marked on a partner's work in place of their own.
            if person.has_submission_time {
                let why = "the worksheet gives a time at which they handed in, and the download \
                           has no work of theirs";
                entry.hold(why.to_owned());
            }
            return;
        }
        if status.starts_with("Draft") {
            entry.flag(format!("the worksheet says {status:?}"));
        }
        let is_late = status.split(" - ").any(|part| part.ends_with(" late"));
        if is_late && !std::mem::replace(&mut self.entries[upload].is_late, true) {
            self.entries[upload].notes.push(LATE.to_owned());
        }
    }
}
