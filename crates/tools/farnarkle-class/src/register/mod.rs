//! Everyone who gets a line in the results, and whose work each is marked on.
//!
//! Each upload has exactly one entry, and so does each person on the roster. They are the same entry
//! when the upload is surely that person's. An entry is held whenever its mark would be a guess.

mod enrol;
mod entry;
mod lookup;
mod pairs;
mod traces;
mod work;

use std::collections::BTreeMap;
use std::io;

pub use self::entry::Entry;
pub(crate) use self::entry::Role;
use self::lookup::{Lookup, Subject};
use self::work::Work;
use crate::matching::Index;
use crate::names::{self, Owner};
use crate::{Class, Decisions, Roster};

/// An entry for each member in order, and then for each person who has no upload of their own.
pub fn register(class: &Class, roster: Option<&Roster>) -> Vec<Entry> {
    register_with(class, roster, &Decisions::default()).expect("only a decision can be wrong")
}

pub(crate) fn register_with(
    class: &Class,
    roster: Option<&Roster>,
    decisions: &Decisions,
) -> io::Result<Vec<Entry>> {
    let index = roster.map(|roster| Index::of(roster, class));
    let lookup = Lookup::of(class, roster);
    let decided = lookup.subjects(decisions)?;
    let given = lookup.owners(&decided, index.as_ref())?;

    let mut register = Register::of(class);
    match &index {
        Some(index) => register.enrol(index, &lookup.people, &given),
        None => register.hold_repeated_uploads(given.keys().copied()),
    }
    register.share_with_partners(index.as_ref());
    if let Some(index) = &index {
        register.hold_on_traces(index, &given);
    }

    // A decision about some work reaches all who share it. One about a person is theirs alone.
    for &(subject, decision) in &decided {
        if let Subject::Upload(upload) = subject {
            register.entries[upload].decide(decision, false);
        }
    }
    register.pass_on_to_sharers();
    for &(subject, decision) in &decided {
        if let Subject::Person(person) = subject {
            register.entries[register.entry_of[person]].decide(decision, true);
        }
    }
    Ok(register.finish())
}

struct Register<'a> {
    class: &'a Class,
    /// One for each upload.
    works: Vec<Work>,
    /// The uploads' entries come first, in the same order.
    entries: Vec<Entry>,
    /// For each person on the roster.
    entry_of: Vec<usize>,
}

impl<'a> Register<'a> {
    fn of(class: &'a Class) -> Register<'a> {
        let works = Work::of_each(class);
        let mut entries = Vec::new();
        for (i, (member, work)) in class.members.iter().zip(&works).enumerate() {
            let mut entry = Entry {
                name: member.student.name.clone(),
                work: Some(i),
                feedback: member.feedback.clone(),
                notes: member.notes.clone(),
                is_late: member.is_late,
                ..Entry::default()
            };
            work.doubts.iter().for_each(|doubt| entry.hold(doubt.clone()));
            entries.push(entry);
        }
        Register { class, works, entries, entry_of: Vec::new() }
    }

    /// With no roster, two uploads are one person's if they have the same name or the same zID.
    fn hold_repeated_uploads(&mut self, set_aside: impl Iterator<Item = usize>) {
        set_aside.for_each(|upload| self.set_aside(upload));
        let mut uploads_by = BTreeMap::<Owner, Vec<usize>>::new();
        for (upload, member) in self.class.members.iter().enumerate() {
            let owner = match &names::zids(member.owner.name())[..] {
                [zid] => Owner::Named(zid.clone()),
                _ => member.owner.clone(),
            };
            if self.entries[upload].role != Role::SetAside {
                uploads_by.entry(owner).or_default().push(upload);
            }
        }
        for uploads in uploads_by.into_values() {
            if let Some(why) = self.rivalry(&uploads) {
                uploads.iter().for_each(|&upload| self.entries[upload].hold(why.clone()));
            }
        }
    }

    /// Why none of one person's uploads can be chosen, unless they are all the same.
    fn rivalry(&self, uploads: &[usize]) -> Option<String> {
        let (&first, others) = uploads.split_first()?;
        if others.iter().all(|&other| self.works[other].is_surely_same_as(&self.works[first])) {
            return None;
        }
        let names: Vec<&str> = uploads.iter().take(4).map(|&it| &*self.entries[it].name).collect();
        Some(format!("one person has different uploads: {}", names.join(" and ")))
    }

    fn has_attempts(&self, entry: usize) -> bool {
        self.entries[entry].work.is_some_and(|work| self.works[work].has_attempts)
    }

    fn set_aside(&mut self, upload: usize) {
        let entry = &mut self.entries[upload];
        (entry.role, entry.holds) = (Role::SetAside, Vec::new());
        entry.notes.push("it counts for nobody".to_owned());
    }

    fn pass_on_to_sharers(&mut self) {
        for sharer in 0..self.entries.len() {
            let Entry { work: Some(source), is_shared: true, .. } = self.entries[sharer] else {
                continue;
            };
            let Entry { name, holds, decided, .. } = &self.entries[source];
            let hold = holds.first().map(|_| format!("the work that they share, {name}, is held"));
            let decided = decided.clone();
            let entry = &mut self.entries[sharer];
            if !entry.has_decided_mark() {
                entry.holds.extend(hold);
                entry.decided.follow(decided);
            }
        }
    }

    fn finish(mut self) -> Vec<Entry> {
        for entry in &mut self.entries {
            entry.has_attempts = entry.work.is_some_and(|work| self.works[work].has_attempts);
            if entry.is_absent() {
                let what = if entry.work.is_some() { "only the starter" } else { "nothing" };
                entry.notes.insert(0, format!("handed in {what}"));
            } else if entry.has_attempts && entry.is_given_zero() {
                // The 0 may have been typed for an absence, before the work came.
                entry.flag("they are given 0, and the download has work of theirs".to_owned());
            }
        }
        self.entries
    }
}
