//! Giving each upload to its owners where they are certain, and holding the students where they are
//! not.

use super::entries::Register;
use super::entry::{Entry, Role};
use super::lookup::Given;
use crate::Layout;
use crate::matching::{Claim, Index, People, unclear};
use crate::names::Owner;
use crate::roster::Person;

/// What the uploads say about one person.
#[derive(Clone, Default)]
struct Standing {
    /// Those that are surely theirs.
    uploads: Vec<usize>,
    /// Whether the tutor has given them one.
    is_decided: bool,
    holds: Vec<String>,
}

impl Register<'_> {
    /// `names` has what each person is called if they get an entry of their own.
    pub(super) fn enrol(&mut self, index: &Index, names: &[String], given: &Given) {
        let mut standings = vec![Standing::default(); names.len()];
        for (&upload, people) in given {
            if !people.is_empty() {
                let owners = people.iter().map(|&person| index.roster.people[person].describe());
                let note = format!("the tutor gave it to {}", Vec::from_iter(owners).join(" and "));
                self.entries[upload].notes.push(note);
            }
            for &person in people {
                standings[person] =
                    Standing { uploads: vec![upload], is_decided: true, holds: vec![] };
            }
        }
        for (upload, claim) in self.claims(index, given) {
            self.weigh(upload, claim, &mut standings);
        }
        let mut is_used = vec![false; self.class.members.len()];
        for (person, standing) in standings.into_iter().enumerate() {
            let upload = self.choose_among(&standing.uploads);
            let place = self.place(index, person, &names[person], upload);
            if let Some(upload) = upload {
                is_used[upload] = true;
            }
            for why in standing.holds.into_iter().chain(self.rivalry(&standing.uploads)) {
                self.entries[place].hold(why);
            }
            self.entry_of.push(place);
        }
        for upload in (0..is_used.len()).filter(|&upload| !is_used[upload]) {
            if self.entries[upload].role != Role::Unowned {
                self.set_aside(upload);
            }
        }
    }

    /// The claim of each upload whose owner the tutor has not named.
    fn claims(&self, index: &Index, given: &Given) -> Vec<(usize, Claim)> {
        let members = self.class.members.iter().enumerate();
        let undecided = members.filter(|(upload, _)| !given.contains_key(upload));
        let mut claims: Vec<_> = undecided.map(|(i, member)| (i, index.claim(member))).collect();

        // Zoë's folder may have lost its accent, so "Zoe" is sure only if Zoë has other work.
        let mut with_work: People = given.values().flatten().copied().collect();
        for (_, claim) in &claims {
            if let Claim::Person { person, .. } = claim {
                with_work.insert(*person);
            }
        }
        for (_, claim) in &mut claims {
            if let Claim::Person { person, lookalikes } = claim
                && !lookalikes.is_subset(&with_work)
            {
                let suspects = &*lookalikes | &People::from([*person]);
                *claim =
                    unclear(format!("it could be the work of {}", index.list(&suspects)), suspects);
            }
        }
        claims
    }

    fn weigh(&mut self, upload: usize, claim: Claim, standings: &mut [Standing]) {
        let entry = &mut self.entries[upload];
        let owners = match claim {
            Claim::Person { person, .. } => People::from([person]),
            Claim::Group(members) => members,
            Claim::Trial => {
                entry.notes.push("it is from Canvas's Test Student".to_owned());
                People::new()
            }
            Claim::OneOfGroup(person) => {
                let advice = "if it is a group's, name all of its members under belongs_to";
                entry.flag(format!("its name is nobody's on the roster; {advice}"));
                People::from([person])
            }
            Claim::Unclear { why, suspects } => {
                for person in suspects {
                    if !standings[person].is_decided {
                        standings[person].holds.push(format!("{} may be theirs", entry.name));
                    }
                }
                entry.role = Role::Unowned;
                entry.holds.insert(0, why);
                return;
            }
        };
        for person in owners {
            match standings[person].is_decided {
                true => entry.flag("the tutor chose other work for its owner".to_owned()),
                false => standings[person].uploads.push(upload),
            }
        }
    }

    /// The upload that one person is marked on. There is none if they have several that differ.
    fn choose_among(&mut self, uploads: &[usize]) -> Option<usize> {
        if let Some(why) = self.rivalry(uploads) {
            for &upload in uploads {
                self.entries[upload].role = Role::Unowned;
                self.entries[upload].hold(why.clone());
            }
            return None;
        }
        let (&first, copies) = uploads.split_first()?;
        for &copy in copies {
            let note = format!("it is the same work as {}", self.entries[first].name);
            self.entries[copy].notes.push(note);
        }
        Some(first)
    }

    /// Finds or makes a person's entry. The first owner of an upload takes its entry, unless it is a
    /// Moodle group's: Moodle sends the feedback under that name to the whole group.
    fn place(&mut self, index: &Index, person: usize, name: &str, upload: Option<usize>) -> usize {
        let on_roster = &index.roster.people[person];
        let owner = upload.map(|upload| &self.class.members[upload].owner);
        let is_in_group = index.has_groups && matches!(owner, Some(Owner::Moodle { .. }));
        let own_feedback = feedback_for(index, on_roster, name);

        let place = match upload {
            Some(upload) if !is_in_group && self.entries[upload].person.is_none() => upload,
            _ => {
                let mut entry = Entry { name: name.to_owned(), upload, ..Entry::default() };
                if let Some(source) = upload.map(|upload| &mut self.entries[upload]) {
                    entry.is_shared = true;
                    entry.notes.push(format!("mark shared from {}", source.name));
                    if is_in_group && source.role != Role::Unowned {
                        (entry.role, source.role) = (Role::InGroup, Role::Group);
                    }
                }
                self.entries.push(entry);
                self.entries.len() - 1
            }
        };
        let entry = &mut self.entries[place];
        if Some(place) != upload || owner.is_some_and(|it| is_anothers(index, it, on_roster)) {
            entry.feedback_path = own_feedback;
        }
        entry.person = Some(person);
        entry.full_name = Some(on_roster.name.clone()).filter(|name| !name.is_empty());
        place
    }
}

/// Whether the platform would send feedback under the upload's name to someone else.
fn is_anothers(index: &Index, owner: &Owner, person: &Person) -> bool {
    match (owner, index.roster.platform) {
        (Owner::Moodle { number, .. }, Some(Layout::Moodle)) => *number != person.number,
        (Owner::Canvas { number, .. }, Some(Layout::Canvas)) => {
            Some(number) != person.number.as_ref()
        }
        _ => false,
    }
}

/// Where a person's report goes, if not under an upload's name.
fn feedback_for(index: &Index, person: &Person, name: &str) -> String {
    // Moodle splits a name at each `_`.
    let folder = name.replace(['/', '\\', '_'], " ").trim_start_matches('.').to_owned();
    match (&person.number, index.roster.platform) {
        (Some(number), Some(Layout::Moodle)) if !index.has_groups => {
            format!("{folder}_{number}_assignsubmission_file/feedback.txt")
        }
        _ => format!("{folder}/feedback.txt"),
    }
}
