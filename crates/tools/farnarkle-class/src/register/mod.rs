//! Everyone who gets a line in the results, and whose work each is marked on.
//!
//! Each upload has exactly one entry, and so does each person on the roster. They are the same entry
//! when the upload is surely that person's. An entry is held whenever its mark would be a guess.

mod enrol;
mod entries;
pub(crate) mod entry;
mod lookup;
mod pairs;
mod traces;

use std::io;

use self::entries::Register;
use self::entry::Entry;
use self::lookup::{Lookup, Subject};
use crate::matching::Index;
use crate::{Class, Decisions, Roster};

/// An entry for each member in order, and then for each person who has no upload of their own. A decision
/// that names nobody, or that goes against another, is an error.
pub fn register(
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
