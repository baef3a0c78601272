//! Finding whom each of the tutor's decisions is about.

use std::collections::{BTreeMap, HashMap};
use std::io;

use crate::class::as_typed;
use crate::decisions::Decision;
use crate::matching::{Index, People, only};
use crate::{Class, Decisions, Roster};

/// In the column `belongs_to`, this sets an upload aside.
const NOBODY: &str = "nobody";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Upload(usize),
    Person(usize),
}

/// The people whose work the tutor says that an upload is.
pub(super) type Given = BTreeMap<usize, People>;

/// The names that can stand in the first column of the results.
pub(super) struct Lookup {
    /// A name for each person, which does not depend on what has been decided. So a row that was
    /// written for someone with no work still names them once they are given some.
    pub(super) people: Vec<String>,
    subjects: HashMap<String, Subject>,
}

impl Lookup {
    pub(super) fn of(class: &Class, roster: Option<&Roster>) -> Lookup {
        let mut lookup = Lookup { people: Vec::new(), subjects: HashMap::new() };
        for (i, member) in class.members.iter().enumerate() {
            lookup.subjects.insert(as_typed(&member.name), Subject::Upload(i));
        }
        let people = roster.map_or(&[][..], |roster| &roster.people);
        let mut uses = HashMap::new();
        for person in people {
            *uses.entry(person.label()).or_insert(0) += 1;
        }
        for (i, person) in people.iter().enumerate() {
            let label = person.label();
            let mut name = if uses[&label] > 1 { person.describe() } else { label.clone() };
            if lookup.subjects.contains_key(&as_typed(&name)) {
                name = format!("{label} (roster)");
            }
            while lookup.subjects.contains_key(&as_typed(&name)) {
                name = format!("{name} {}", i + 1);
            }
            lookup.subjects.insert(as_typed(&name), Subject::Person(i));
            lookup.people.push(name);
        }
        lookup
    }

    pub(super) fn subjects<'a>(
        &self,
        decisions: &'a Decisions,
    ) -> io::Result<Vec<(Subject, &'a Decision)>> {
        let (mut found, mut earlier) = (Vec::new(), HashMap::new());
        // We write a blank row for anyone with no work, who may since have left the course.
        for decision in decisions.rows.iter().filter(|decision| !decision.is_blank()) {
            let name = as_typed(&decision.student);
            // We put a ' before a name that a spreadsheet would take for a formula.
            let unquoted = || self.subjects.get(name.strip_prefix('\'')?);
            let Some(&subject) = self.subjects.get(&name).or_else(unquoted) else {
                return Err(decision.refuse(format!(
                    "there is no student called {name:?}; use a name from the table's first column"
                )));
            };
            if let Some(line) = earlier.insert(subject, decision.line) {
                return Err(decision.refuse(format!("line {line} is about {name:?} too")));
            }
            found.push((subject, decision));
        }
        Ok(found)
    }

    pub(super) fn owners(
        &self,
        decided: &[(Subject, &Decision)],
        index: Option<&Index>,
    ) -> io::Result<Given> {
        let (mut given, mut lines) = (Given::new(), HashMap::new());
        for &(subject, decision) in decided.iter().filter(|(_, it)| !it.belongs_to.is_empty()) {
            let Subject::Upload(upload) = subject else {
                return Err(decision.refuse(format!(
                "{:?} is a person, and not some work; fill in belongs_to in the row of the upload",
                decision.student
            )));
            };
            let people =
                self.people_in(&decision.belongs_to, index).map_err(|why| decision.refuse(why))?;
            for &person in &people {
                if let Some(line) = lines.insert(person, decision.line) {
                    return Err(
                        decision.refuse(format!("line {line} gives the same person other work"))
                    );
                }
            }
            given.insert(upload, people);
        }
        Ok(given)
    }

    fn people_in(&self, cell: &str, index: Option<&Index>) -> Result<People, String> {
        let is_nobody = cell.eq_ignore_ascii_case(NOBODY);
        let Some(index) = index else {
            return if is_nobody {
                Ok(People::new())
            } else {
                Err("belongs_to needs --roster".into())
            };
        };
        // A roster with no ids has only names, and those have spaces in them.
        let whole = index.called(cell);
        if whole.len() == 1 || whole.is_empty() && is_nobody {
            return Ok(whole);
        }
        // Namesakes with no ids differ only in what the results call them.
        if let (true, Some(&Subject::Person(person))) = (whole.is_empty(), self.subjects.get(cell))
        {
            return Ok(People::from([person]));
        }
        let ids: Vec<&str> = match whole.len() {
            0 => cell.split([' ', ',', ';']).collect(),
            _ => vec![cell],
        };
        let ids =
            ids.into_iter().filter(|id| !id.is_empty() && !index.roster.is_participant_word(id));
        let person = |id: &str| {
            let people = index.called(id);
            only(&people).ok_or_else(|| {
                format!("{id:?} should be one person's id, and fits {}", index.list(&people))
            })
        };
        let people: People = ids.map(person).collect::<Result<_, _>>()?;
        if people.is_empty() { Err(format!("{cell:?} is nobody's id")) } else { Ok(people) }
    }
}
