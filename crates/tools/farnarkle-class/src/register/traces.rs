//! Holding a person who seems to have no work, when there is some sign that they handed in.

use std::collections::HashSet;

use super::Register;
use super::lookup::Given;
use crate::class::LATE;
use crate::matching::{Index, People};
use crate::roster::Person;
use crate::{Layout, names};

impl Register<'_> {
    pub(super) fn hold_on_traces(&mut self, index: &Index, given: &Given) {
        let decided: People = given.values().flatten().copied().collect();
        self.hold_on_strays(index, &decided);
        if index.roster.platform == Some(Layout::Moodle) {
            self.read_statuses(&index.roster.people);
        }
        self.hold_possible_authors(&decided);
    }

    /// Work with an unknown author may be that of anyone who has none, or who has only the starter.
    fn hold_possible_authors(&mut self, decided: &People) {
        let doubt = match (some_of(&self.unclaimed), some_of(&self.unlisted_groups)) {
            (Some(names), _) => format!("{names} may be theirs"),
            (None, Some(names)) => format!("they may be in a group that handed in {names}"),
            (None, None) => return,
        };
        for person in (0..self.entry_of.len()).filter(|person| !decided.contains(person)) {
            let place = self.entry_of[person];
            if !self.has_attempts(place) && self.entries[place].holds.is_empty() {
                self.entries[place]
                    .hold(format!("no work was found under their name, and {doubt}"));
            }
        }
    }

    /// A file that is in nobody's folder is a trace of whoever it names. Source code that names nobody
    /// could be anyone's.
    fn hold_on_strays(&mut self, index: &Index, decided: &People) {
        for stray in &self.class.strays {
            let people = index.mentioned_in(stray);
            if people.is_empty() && names::is_source(stray) && !stray.ends_with(".h") {
                self.unclaimed.push(stray.clone());
            }
            for &person in people.difference(decided) {
                let entry = &mut self.entries[self.entry_of[person]];
                if entry.work.is_none() || names::is_source(stray) {
                    entry.hold(format!("{stray} was passed over, and may be theirs"));
                }
            }
        }
    }

    /// A worksheet says who handed in, and who was late.
    fn read_statuses(&mut self, people: &[Person]) {
        let (with_upload, without): (Vec<_>, Vec<_>) =
            std::iter::zip(people, self.entry_of.clone())
                .partition(|&(_, place)| self.entries[place].has_own_upload());
        let mut usual = HashSet::new();
        // In another language, the column that we take for the status may be the marker's name.
        let has_times = with_upload.iter().all(|(person, _)| person.has_submission_time);
        if self.class.layout == Layout::Moodle && !has_times {
            usual.extend(with_upload.iter().map(|(person, _)| main_status(person)));
        }
        for (person, place) in without {
            let (entry, status) = (&mut self.entries[place], &person.status);
            if !entry.holds.is_empty() {
                continue;
            } else if says_work_came(person, &usual) {
                entry.hold(format!(
                    "the worksheet says {status:?}, and the download has no work of theirs"
                ));
            } else if person.has_submission_time {
                let why = "the worksheet gives a time at which they handed in, and the download has no work of theirs";
                entry.hold(why.to_owned());
            } else if entry.work.is_none() && status.contains("Extension") {
                entry.hold(format!("the worksheet says {status:?}"));
            }
        }
        for (person, place) in with_upload {
            if main_status(person).starts_with("draft") {
                self.entries[place].flag(format!("the worksheet says {:?}", person.status));
            }
            let is_late = person.status.split(" - ").any(|part| part.ends_with(" late"));
            let Some(upload) = self.entries[place].work.filter(|_| is_late) else { continue };
            if !std::mem::replace(&mut self.entries[upload].is_late, true) {
                self.entries[upload].notes.push(LATE.to_owned());
            }
        }
    }
}

/// `submitted for grading`, for `Submitted for grading - 2 days late`.
fn main_status(person: &Person) -> String {
    person.status.split(" - ").next().unwrap_or_default().to_lowercase()
}

/// The status is in the site's language, so it also counts if it is `usual` for those whose work we have.
fn says_work_came(person: &Person, usual: &HashSet<String>) -> bool {
    let status = main_status(person);
    let says_so = ["submitted", "draft", "reopened"].iter().any(|word| status.starts_with(word));
    let says_not = status.is_empty() || status.starts_with("no ");
    says_so || usual.contains(&status) && !says_not
}

/// The first of some names, for a message.
fn some_of(names: &[String]) -> Option<String> {
    match names {
        [] => None,
        [only] => Some(only.clone()),
        [first, second] => Some(format!("{first} or {second}")),
        [first, others @ ..] => Some(format!("{first} or one of {} others", others.len())),
    }
}
