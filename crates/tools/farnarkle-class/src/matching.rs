//! Finding the person on the roster whose work a folder is. The surest sign that fits is used: the
//! platform's number, then an id or a login, then the name.

use std::collections::{BTreeSet, HashMap};

use deunicode::deunicode;

use crate::roster::Person;
use crate::{Member, Roster, names};

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(String),
    Id(String),
    Name(String),
}

pub(crate) struct Index<'a> {
    roster: &'a Roster,
    people: HashMap<Key, BTreeSet<usize>>,
}

fn words(text: &str) -> Vec<String> {
    let text = deunicode(text).to_lowercase().replace('\'', "");
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Spreadsheets drop the zeros from the front of a number, and people the letter from a zID.
fn id_key(id: &str) -> Key {
    Key::Id(names::zid(id).unwrap_or_else(|| id.to_lowercase().trim_start_matches('0').to_owned()))
}

/// The zIDs in a name or an address.
pub(crate) fn zids(text: &str) -> Vec<String> {
    words(text).iter().filter_map(|it| names::zid(it)).collect()
}

impl<'a> Index<'a> {
    pub(crate) fn of(roster: &'a Roster) -> Index<'a> {
        let mut people: HashMap<Key, BTreeSet<usize>> = HashMap::new();
        for (i, person) in roster.people.iter().enumerate() {
            let ids = person
                .ids
                .iter()
                .flat_map(|id| [id, id.split('@').next().unwrap_or(id)])
                .map(id_key);
            // Canvas runs the surname and the given name together, and rosters put either first.
            let words = words(&person.name);
            let turns = (0..words.len().min(8))
                .map(|i| Key::Name([&words[i..], &words[..i]].concat().concat()));
            for key in person.number.clone().map(Key::Number).into_iter().chain(ids).chain(turns) {
                people.entry(key).or_default().insert(i);
            }
        }
        Index { roster, people }
    }

    /// The rows that are this member's. There are several if the roster has one person twice.
    pub(crate) fn find(&self, member: &Member) -> Result<Vec<usize>, &'static str> {
        let name = &member.person;
        let signs = match &member.id {
            Some(id) if self.roster.platform == Some(member.layout) => {
                vec![vec![Key::Number(id.clone())]]
            }
            id => vec![
                vec![id_key(name)],
                zids(name).into_iter().map(Key::Id).take(1).collect(),
                id.iter().map(|id| id_key(id)).collect(),
                vec![Key::Name(words(name).concat())],
                // As in `lab05-LOGIN`, which is how a clone is often named.
                name.match_indices(['-', '_'])
                    .filter(|_| id.is_none())
                    .flat_map(|(i, _)| {
                        let is_the_lab =
                            |part: &str| words(part).iter().any(|it| names::is_lab_folder(it));
                        let (before, after) = (&name[..i], &name[i + 1..]);
                        [(before, after), (after, before)]
                            .map(|(rest, login)| is_the_lab(rest).then(|| id_key(login)))
                    })
                    .flatten()
                    .collect(),
            ],
        };
        let rows = |keys: &Vec<Key>| {
            keys.iter()
                .filter_map(|key| self.people.get(key))
                .flatten()
                .copied()
                .collect::<BTreeSet<_>>()
        };
        let found: Vec<usize> = signs
            .iter()
            .map(rows)
            .find(|it| !it.is_empty())
            .ok_or("matches nobody on the roster")?
            .into_iter()
            .collect();
        let identity = |&i: &usize| {
            let Person { name, number, ids, .. } = &self.roster.people[i];
            (words(name), number, ids.first().map(|it| it.to_lowercase()))
        };
        if found.iter().all(|it| identity(it) == identity(&found[0])) {
            Ok(found)
        } else {
            Err("matches more than one person on the roster, so it counts for none")
        }
    }
}
