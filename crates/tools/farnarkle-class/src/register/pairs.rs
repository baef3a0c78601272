//! Giving a lab partner with no work of their own the mark of the one who handed in.
//!
//! If a comment names someone and cannot be followed, that is a trace of their work, so they are held.

use std::collections::{BTreeMap, HashMap};

use super::entries::Register;
use super::entry::Role;
use crate::matching::Index;
use crate::{LabPair, Member, lab_pair, names};

/// The entries that have each zID, and the zIDs of each entry.
struct Zids {
    entries: HashMap<String, Vec<usize>>,
    own: Vec<Vec<String>>,
}

impl Register<'_> {
    pub(super) fn share_with_partners(&mut self, index: Option<&Index>) {
        let zids = self.zids(index);
        let mut claimants: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for author in 0..self.class.members.len() {
            let is_counted = !matches!(self.entries[author].role, Role::SetAside | Role::Group);
            if !is_counted || !self.class.members[author].has_attempts() {
                continue;
            }
            match self.partner_of(author, &zids, index.is_some()) {
                Ok(Some(partner)) => claimants.entry(partner).or_default().push(author),
                Ok(None) => {}
                Err(why) => {
                    self.entries[author].flag(why);
                    self.hold_those_named_by(author, &zids, index);
                }
            }
        }
        for (partner, authors) in claimants {
            for &author in &authors {
                self.share(author, partner, authors.len() > 1);
            }
        }
    }

    fn zids(&self, index: Option<&Index>) -> Zids {
        let mut zids = Zids { entries: HashMap::new(), own: Vec::new() };
        for (i, entry) in self.entries.iter().enumerate() {
            let mut own = Vec::new();
            if let Some((index, person)) = index.zip(entry.person) {
                own = index.roster.people[person].zids();
            }
            let is_student = entry.role == Role::Student;
            if let Some(member) = self.class.members.get(i).filter(|_| own.is_empty() && is_student)
            {
                own = names::zids(member.owner.name());
            }
            own.sort();
            own.dedup();
            own.iter().for_each(|zid| zids.entries.entry(zid.clone()).or_default().push(i));
            zids.own.push(own);
        }
        zids
    }

    /// The entry that an upload's comment shares its mark with, or why the comment is not followed.
    fn partner_of(
        &mut self,
        author: usize,
        zids: &Zids,
        has_roster: bool,
    ) -> Result<Option<usize>, String> {
        let comments = comments_of(&self.class.members[author]);
        let exact: Vec<&LabPair> =
            comments.iter().filter(|it| matches!(it, LabPair::Found(_))).collect();
        let pair = match (&exact[..], comments.first()) {
            ([LabPair::Found(pair)], _) => pair,
            ([], Some(LabPair::NearMiss(line))) => {
                return Err(format!("no mark is shared, as {}", LabPair::why_not(line)));
            }
            ([], _) => return Ok(None),
            _ => return Err("no mark is shared, as its files name different lab pairs".to_owned()),
        };
        let others: Vec<&String> =
            pair.iter().filter(|it| !zids.own[author].contains(it)).collect();
        let is_anyone_known = others.iter().any(|zid| zids.entries.contains_key(*zid));
        match others[..] {
            _ if pair[0] == pair[1] => Ok(None),
            [] => Ok(None),
            [partner] => match zids.entries.get(partner).map(Vec::as_slice) {
                Some(&[entry]) => Ok(Some(entry)),
                Some(_) => Err(format!("no mark is shared, as more than one person is {partner}")),
                None if has_roster => {
                    Err(format!("its lab partner {partner} is not on the roster"))
                }
                None => {
                    let note = format!("add --roster to share the mark with lab partner {partner}");
                    self.entries[author].notes.push(note);
                    Ok(None)
                }
            },
            _ if !has_roster && !is_anyone_known => Ok(None),
            _ => Err(format!(
                "no mark is shared, as its author is not known to be one of the lab pair {}",
                pair.join(" ")
            )),
        }
    }

    fn hold_those_named_by(&mut self, author: usize, zids: &Zids, index: Option<&Index>) {
        let mut named = Vec::new();
        for comment in comments_of(&self.class.members[author]) {
            let text = match comment {
                LabPair::Found(pair) => pair.join(" "),
                LabPair::NearMiss(line) => line,
                LabPair::Absent => continue,
            };
            for zid in names::zids(&text) {
                named.extend(zids.entries.get(&zid).into_iter().flatten());
            }
            let people = index.map(|index| index.mentioned_in(&text)).unwrap_or_default();
            named.extend(people.into_iter().map(|person| self.entry_of[person]));
        }
        let by = self.entries[author].name.clone();
        for entry in named {
            if !self.has_attempts(entry) {
                self.entries[entry].hold(format!(
                    "{by} names them as a lab partner, in a way that cannot be followed"
                ));
            }
        }
    }

    fn share(&mut self, author: usize, partner: usize, has_rivals: bool) {
        let (by, name) = (self.entries[author].name.clone(), self.entries[partner].name.clone());
        let theirs = self.entries[partner].upload.filter(|_| self.has_attempts(partner));
        // The comment explains a folder with nothing in it.
        if let Some(work) =
            self.class.members.get(partner).filter(|work| work.is_empty && !has_rivals)
        {
            self.entries[partner].holds.retain(|hold| !work.doubts.contains(hold));
        }
        match theirs {
            Some(theirs) if theirs == author => {}
            Some(theirs)
                if self.class.members[theirs].is_surely_same_as(&self.class.members[author]) =>
            {
                self.entries[author]
                    .notes
                    .push(format!("lab partner {name} handed in the same work"));
            }
            Some(_) => {
                let why = "each handed in different work, and keeps their own mark";
                self.entries[author].flag(format!("lab pair conflict with {name}: {why}"));
                self.entries[partner].flag(format!("lab pair conflict with {by}: {why}"));
            }
            None if has_rivals => {
                let why = format!(
                    "lab pair conflict: someone else also names {name}, so no mark is shared"
                );
                self.entries[author].flag(why);
                self.entries[partner]
                    .hold("more than one student names them as a lab partner".to_owned());
            }
            None if !self.entries[partner].holds.is_empty() => {
                self.entries[partner].notes.push(format!("{by} names them as a lab partner"));
            }
            None => {
                let entry = &mut self.entries[partner];
                (entry.upload, entry.is_shared) = (Some(author), true);
                entry.notes.push(format!("mark shared from lab partner {by}"));
                self.entries[author].notes.push(format!("mark shared with lab partner {name}"));
            }
        }
    }
}

/// The different things that an upload's files say about who wrote them.
fn comments_of(member: &Member) -> Vec<LabPair> {
    let mut comments = Vec::new();
    for text in member.work.iter().flat_map(|work| work.texts()) {
        let mut comment = lab_pair(text);
        if let LabPair::Found(pair) = &mut comment {
            pair.sort();
        }
        if comment != LabPair::Absent && !comments.contains(&comment) {
            comments.push(comment);
        }
    }
    comments
}
