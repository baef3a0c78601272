//! Everyone who gets a line in the results, and whose work each is marked on.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use farnarkle_submission::{LabPair, Submission, lab_pair};

use crate::matching::{Index, zids};
use crate::{Class, Layout, Member, Roster};

/// One line of the results: a person, or work that matches nobody.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Entry {
    /// Their folder's name, or else what the roster calls them.
    pub name: String,
    /// Their name on the roster, if it gives one.
    pub full_name: Option<String>,
    /// The member of the class whose work is marked.
    pub work: Option<usize>,
    /// Whether that is their lab partner's.
    pub is_shared: bool,
    /// Whether a tutor should look at the notes before the marks go out.
    pub is_flagged: bool,
    /// Where their report goes in a zip of feedback.
    pub feedback: String,
    /// What a tutor should know.
    pub notes: Vec<String>,
    /// Their rows of the roster.
    pub(crate) people: Vec<usize>,
    pub(crate) has_work: bool,
    pub(crate) is_damaged: bool,
    zids: Vec<String>,
    claim: Option<[String; 2]>,
    /// The same for the same files.
    fingerprint: u64,
}

/// An entry for each member in order, and then for each person who handed in nothing.
pub fn register(class: &Class, roster: Option<&Roster>) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        class.members.iter().enumerate().map(|(i, it)| Entry::of(i, it)).collect();
    if let Some(roster) = roster {
        enrol(class, roster, &mut entries);
    }
    share(&mut entries, roster.is_some());
    for entry in entries.iter_mut().filter(|it| it.work.is_none()) {
        entry.notes.insert(0, "handed in nothing".to_owned());
    }
    entries
}

impl Entry {
    fn of(position: usize, member: &Member) -> Entry {
        let mut entry = Entry {
            name: member.student.name.clone(),
            work: Some(position),
            is_flagged: member.is_damaged,
            is_damaged: member.is_damaged,
            feedback: member.feedback.clone(),
            notes: member.notes.clone(),
            zids: zids(&member.person),
            ..Entry::default()
        };
        let Ok(submission) = Submission::read(&member.student.folder) else {
            return Entry { is_flagged: true, is_damaged: true, ..entry };
        };
        let mut hasher = DefaultHasher::new();
        submission.texts().hash(&mut hasher);
        (entry.has_work, entry.fingerprint) = (submission.attempts() > 0, hasher.finish());

        let (mut claims, mut near_miss) = (Vec::new(), None);
        for text in submission.texts() {
            match lab_pair(text) {
                LabPair::Found(mut pair) => {
                    pair.sort();
                    claims.push(pair);
                }
                LabPair::NearMiss(why) => near_miss = Some(why),
                LabPair::Absent => {}
            }
        }
        claims.dedup();
        match (&claims[..], near_miss) {
            ([pair], _) => {
                entry.claim = Some(pair.clone()).filter(|[a, b]| a != b && entry.has_work)
            }
            ([], None) => {}
            ([], Some(why)) => entry.flag(format!("no mark is shared, as {why}")),
            _ => entry.flag("no mark is shared, as its files name different lab pairs".to_owned()),
        }
        entry
    }

    fn flag(&mut self, note: String) {
        self.is_flagged = true;
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn enrol(class: &Class, roster: &Roster, entries: &mut Vec<Entry>) {
    let (index, mut owners) = (Index::of(roster), vec![Vec::new(); roster.people.len()]);
    for (i, member) in class.members.iter().enumerate() {
        match index.find(member) {
            Ok(rows) => entries[i].people = rows,
            Err(why) => entries[i].flag(why.to_owned()),
        }
        entries[i].people.iter().for_each(|&row| owners[row].push(i));
    }
    for (row, (person, mut owners)) in roster.people.iter().zip(owners).enumerate() {
        if owners.is_empty() {
            let safe =
                |name: &str| name.replace(['/', '\\'], "_").trim_start_matches('.').to_owned();
            let feedback = match (&person.number, roster.platform) {
                (Some(number), Some(Layout::Moodle)) => {
                    format!("{}_{number}_assignsubmission_file", safe(&person.name))
                }
                _ => safe(&person.label()),
            };
            owners.push(entries.len());
            entries.push(Entry {
                name: person.label(),
                feedback: feedback + "/feedback.txt",
                people: vec![row],
                ..Entry::default()
            });
        }
        for &i in &owners {
            entries[i].full_name = Some(person.name.clone()).filter(|it| !it.is_empty());
            entries[i].zids.extend(person.ids.iter().flat_map(|id| zids(id)));
            if owners.len() > 1 {
                entries[i].flag(format!(
                    "{} handed in {} times, and the best mark counts",
                    person.label(),
                    owners.len()
                ));
            }
        }
    }
}

/// Gives a lab partner with no work of their own the mark of the one who handed in.
fn share(entries: &mut [Entry], has_roster: bool) {
    let mut by_zid = HashMap::new();
    for (i, entry) in entries.iter().enumerate() {
        for zid in &entry.zids {
            let known: &mut usize = by_zid.entry(zid.clone()).or_insert(i);
            if entry.has_work && !entries[*known].has_work {
                *known = i;
            }
        }
    }
    let mut claimants: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for i in 0..entries.len() {
        let Some(pair) = entries[i].claim.clone() else { continue };
        let others: Vec<&String> = pair.iter().filter(|it| !entries[i].zids.contains(it)).collect();
        let found: Vec<usize> = others.iter().filter_map(|it| by_zid.get(*it).copied()).collect();
        match (&others[..], &found[..]) {
            ([], _) => {}
            ([_], &[partner]) => claimants.entry(partner).or_default().push(i),
            // Whoever has no zID on the roster may still be the other of the two.
            (_, &[partner]) if entries[i].zids.is_empty() => {
                claimants.entry(partner).or_default().push(i)
            }
            ([partner], _) if !has_roster => entries[i]
                .notes
                .push(format!("add --roster to share the mark with lab partner {partner}")),
            _ if !has_roster => {}
            ([partner], _) => {
                entries[i].flag(format!("its lab partner {partner} is not on the roster"))
            }
            _ => entries[i].flag(format!(
                "no mark is shared, as its author is not known to be one of the lab pair {}",
                pair.join(" ")
            )),
        }
    }
    for (partner, authors) in claimants {
        let name = entries[partner].name.clone();
        for &author in &authors {
            let by = entries[author].name.clone();
            let (own, theirs) = (&entries[author], &entries[partner]);
            if theirs.has_work && theirs.fingerprint == own.fingerprint {
                entries[author].notes.push(format!("lab partner {name} handed in the same work"));
            } else if theirs.has_work {
                entries[author].flag(format!("lab pair conflict with {name}: each handed in different work, and keeps their own mark"));
                entries[partner].flag(format!("lab pair conflict with {by}: each handed in different work, and keeps their own mark"));
            } else if authors.len() > 1 {
                entries[author].flag(format!(
                    "lab pair conflict: someone else also names {name}, so no mark is shared"
                ));
                entries[partner].flag(format!(
                    "lab pair conflict: named by {by} and by someone else, so no mark is shared"
                ));
            } else {
                (entries[partner].work, entries[partner].has_work, entries[partner].is_shared) =
                    (own.work, true, true);
                entries[partner].notes.push(format!("mark shared from lab partner {by}"));
                entries[author].notes.push(format!("mark shared with lab partner {name}"));
            }
        }
    }
}
