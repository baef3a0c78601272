//! The entries while they are being worked out.

use std::collections::BTreeMap;

use super::entry::{Entry, Role};
use crate::Class;
use crate::names::{self, Owner};

pub(super) struct Register<'a> {
    pub(super) class: &'a Class,
    /// The uploads' entries come first, in the same order.
    pub(super) entries: Vec<Entry>,
    /// For each person on the roster.
    pub(super) entry_of: Vec<usize>,
}

impl<'a> Register<'a> {
    pub(super) fn of(class: &'a Class) -> Register<'a> {
        let mut entries = Vec::new();
        for (i, member) in class.members.iter().enumerate() {
            let mut entry = Entry {
                name: member.name.clone(),
                upload: Some(i),
                feedback_path: member.feedback_path.clone(),
                notes: member.notes.clone(),
                is_late: member.is_late,
                ..Entry::default()
            };
            member.doubts.iter().for_each(|doubt| entry.hold(doubt.clone()));
            entries.push(entry);
        }
        Register { class, entries, entry_of: Vec::new() }
    }

    /// With no roster, two uploads are one person's if they have the same name or the same zID.
    pub(super) fn hold_repeated_uploads(&mut self, set_aside: impl Iterator<Item = usize>) {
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
    pub(super) fn rivalry(&self, uploads: &[usize]) -> Option<String> {
        let (&first, others) = uploads.split_first()?;
        if others
            .iter()
            .all(|&other| self.class.members[other].is_surely_same_as(&self.class.members[first]))
        {
            return None;
        }
        let names: Vec<&str> = uploads.iter().take(4).map(|&it| &*self.entries[it].name).collect();
        Some(format!("one person has different uploads: {}", names.join(" and ")))
    }

    pub(super) fn has_attempts(&self, entry: usize) -> bool {
        self.entries[entry].upload.is_some_and(|work| self.class.members[work].has_attempts())
    }

    pub(super) fn set_aside(&mut self, upload: usize) {
        let entry = &mut self.entries[upload];
        (entry.role, entry.holds) = (Role::SetAside, Vec::new());
        entry.notes.push("it counts for nobody".to_owned());
    }

    pub(super) fn pass_on_to_sharers(&mut self) {
        for sharer in 0..self.entries.len() {
            let Entry { upload: Some(source), is_shared: true, .. } = self.entries[sharer] else {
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

    pub(super) fn finish(mut self) -> Vec<Entry> {
        for entry in &mut self.entries {
            entry.has_attempts =
                entry.upload.is_some_and(|work| self.class.members[work].has_attempts());
            if entry.is_absent() {
                let what = if entry.upload.is_some() { "only the starter" } else { "nothing" };
                entry.notes.insert(0, format!("handed in {what}"));
            } else if entry.has_attempts && entry.is_given_zero() {
                // The 0 may have been typed for an absence, before the work came.
                entry.flag("they are given 0, and the download has work of theirs".to_owned());
            }
        }
        self.entries
    }
}
