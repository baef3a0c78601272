//! Finding the people on the roster whose work an upload is.
//!
//! An upload's name gives signs: a platform's number, an id or a login, a name, a group. Each sign
//! points at some people, or at nobody. The owner is sure only if all the signs leave one person,
//! or one group.

use std::collections::{BTreeSet, HashMap};

use crate::names::{self, Owner};
use crate::spelling::{self, MOST_WORDS, without_accents};
use crate::{Class, Layout, Member, Roster};

/// Places in the roster's list of people.
pub(crate) type People = BTreeSet<usize>;

/// What the signs come to.
pub(crate) enum Claim {
    /// The `lookalikes` have the same name but for its accents.
    Person { person: usize, lookalikes: People },
    /// All of a group's members.
    Group(People),
    /// Canvas's Test Student, whom staff use to try an assignment.
    Trial,
    /// One member of a group whose other members are unknown.
    OneOfGroup(usize),
    /// It may be the work of one of the `suspects`.
    Unclear { why: String, suspects: People },
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(String),
    Id(String),
    Name(String),
    PlainName(String),
    Group(String),
}

pub(crate) struct Index<'a> {
    pub(crate) roster: &'a Roster,
    people: HashMap<Key, People>,
    /// What the class's folders have before and after each login, as in `lab05-LOGIN`.
    frame: Option<(String, String)>,
    /// The one name that Moodle gave to every upload, as it does in blind marking.
    blind_name: Option<&'a str>,
    /// Whether the uploads are those of Moodle's groups.
    pub(crate) has_groups: bool,
}

impl<'a> Index<'a> {
    pub(crate) fn of(roster: &'a Roster, class: &'a Class) -> Index<'a> {
        let mut people: HashMap<Key, People> = HashMap::new();
        for (i, person) in roster.people.iter().enumerate() {
            let mut keys: Vec<Key> = person.number.iter().cloned().map(Key::Number).collect();
            for id in &person.ids {
                let login = id.split('@').next().unwrap_or(id);
                keys.extend([id, login].map(|id| Key::Id(spelling::id(id))));
            }
            for name in spelling::orders(&spelling::words(&person.name)) {
                keys.extend([Key::PlainName(without_accents(&name)), Key::Name(name)]);
            }
            keys.extend(person.groups.iter().map(|group| Key::Group(spelling::group(group))));
            for key in keys {
                people.entry(key).or_default().insert(i);
            }
        }
        let mut index = Index { roster, people, frame: None, blind_name: None, has_groups: false };
        index.frame = index.find_frame(class);

        let owners = class.members.iter().map(|member| &member.owner);
        let from_moodle: Vec<&Owner> =
            owners.filter(|owner| matches!(owner, Owner::Moodle { .. })).collect();
        index.has_groups = from_moodle.iter().any(|owner| index.is_a_group(owner));
        if let [first, _, ..] = from_moodle[..]
            && from_moodle.iter().all(|owner| owner.name() == first.name())
        {
            index.blind_name = Some(first.name());
        }
        index
    }

    pub(crate) fn claim(&self, member: &Member) -> Claim {
        let platform = self.roster.platform;
        match &member.owner {
            Owner::Moodle { name, number } if self.has_groups => {
                self.by_group(name, number.is_some())
            }
            Owner::Moodle { name, number: Some(number) } if platform == Some(Layout::Moodle) => {
                self.by_moodle_number(name, number)
            }
            Owner::Canvas { name, number } if platform == Some(Layout::Canvas) => {
                self.by_canvas_number(name, number, member.has_two_readings)
            }
            Owner::Anonymous(_) => {
                unclear("it is anonymous, and a gradebook does not say whose it is", People::new())
            }
            Owner::Named(name) => {
                let login = self.frame.as_ref().and_then(|frame| inside(name, frame));
                self.by_name(name, &self.id(name) | &self.login(login.unwrap_or_default()))
            }
            // A platform's number means nothing on another roster, so only the name is left.
            owner => self.by_name(owner.name(), self.login(owner.name())),
        }
    }

    /// Those whom a tutor means by this id, number or name.
    pub(crate) fn called(&self, text: &str) -> People {
        let number = self.roster.number_in(text).to_owned();
        let people = &self.get(Key::Number(number)) | &self.id(text);
        if people.is_empty() { self.name(text) } else { people }
    }

    /// Everyone whose id or whole name stands somewhere in the text.
    pub(crate) fn mentioned_in(&self, text: &str) -> People {
        let (words, mut people) = (spelling::words(text), People::new());
        for start in 0..words.len() {
            for end in start + 1..=words.len().min(start + MOST_WORDS) {
                let run = &words[start..end];
                people.extend(self.plain_name(&run.concat()));
                people.extend(["-", "_", "."].iter().flat_map(|it| self.login(&run.join(it))));
            }
        }
        people
    }

    fn get(&self, key: Key) -> People {
        self.people.get(&key).cloned().unwrap_or_default()
    }

    fn id(&self, id: &str) -> People {
        self.get(Key::Id(spelling::id(id)))
    }

    /// An id among other words. A short number there is more likely a lab's or a group's.
    fn login(&self, text: &str) -> People {
        if text.is_empty() || text.parse::<u16>().is_ok() { People::new() } else { self.id(text) }
    }

    fn group(&self, name: &str) -> People {
        self.get(Key::Group(spelling::group(name)))
    }

    fn plain_name(&self, name: &str) -> People {
        self.get(Key::PlainName(without_accents(&spelling::words(name).concat())))
    }

    /// Those who spell their name so, or else those who do but for the accents.
    fn name(&self, name: &str) -> People {
        let exact = self.get(Key::Name(spelling::words(name).concat()));
        if exact.is_empty() { self.plain_name(name) } else { exact }
    }

    fn is_a_group(&self, owner: &Owner) -> bool {
        let Owner::Moodle { name, number } = owner else { return false };
        let numbered = self.get(Key::Number(number.clone().unwrap_or_default()));
        !self.group(name).is_empty() && numbered.is_disjoint(&self.plain_name(name))
    }

    fn by_group(&self, name: &str, has_number: bool) -> Claim {
        let members = self.group(name);
        let spellings: BTreeSet<&String> = (members.iter())
            .flat_map(|&member| &self.roster.people[member].groups)
            .filter(|group| spelling::group(group) == spelling::group(name))
            .collect();
        match spellings.len() {
            0 => unclear("it matches no group on the roster", self.mentioned_in(name)),
            1 if has_number || members.len() == 1 => Claim::Group(members),
            1 => unclear("Moodle shares it among everyone who is in no group", members),
            _ => unclear("it matches more than one group on the roster", members),
        }
    }

    fn by_moodle_number(&self, name: &str, number: &str) -> Claim {
        let (numbered, named) = (self.get(Key::Number(number.to_owned())), self.plain_name(name));
        let is_blind = self.blind_name == Some(name) && named.is_empty()
            || self.roster.is_participant_word(name);
        // Moodle may show a middle name or a login in one place and not in the other.
        let shares_a_word = |person: usize| {
            let own = spelling::words(&self.roster.people[person].name);
            spelling::words(name).iter().any(|word| word.len() > 1 && own.contains(word))
        };
        match only(&numbered) {
            Some(person) if is_blind || named.contains(&person) => sure(person),
            Some(person) if named.is_empty() && shares_a_word(person) => sure(person),
            None if numbered.is_empty() && named.is_empty() => unclear(NOBODY, named),
            _ => self.conflict(&[("its number", numbered), ("its name", named)]),
        }
    }

    fn by_canvas_number(&self, name: &str, number: &str, has_two_readings: bool) -> Claim {
        let (numbered, named) = (self.get(Key::Number(number.to_owned())), self.plain_name(name));
        match only(&numbered) {
            Some(person) if named.contains(&person) => sure(person),
            _ if has_two_readings => {
                unclear("more than one number in it may be its owner's", named)
            }
            None if named.is_empty() && self.roster.is_test_student(number) => Claim::Trial,
            Some(person) if named.is_empty() => Claim::OneOfGroup(person),
            None if numbered.is_empty() && named.is_empty() => unclear(NOBODY, named),
            _ => self.conflict(&[("its number", numbered), ("its name", named)]),
        }
    }

    /// `by_id` are those whose id or login the name is.
    fn by_name(&self, name: &str, by_id: People) -> Claim {
        let words = name.split(|c: char| !c.is_alphanumeric());
        let rest: Vec<&str> = words.filter(|word| names::zid(word).is_none()).collect();
        let rest = rest.join(" ");
        let mut signs = vec![("its id", by_id), ("its name", self.name(&rest))];
        signs.retain(|(_, people)| !people.is_empty());
        for zid in names::zids(name) {
            let has_another = |&person: &usize| !self.roster.people[person].zids().is_empty();
            let people = self.id(&zid);
            if !people.is_empty() || signs.iter().any(|(_, it)| it.iter().any(has_another)) {
                signs.push(("its zID", people));
            }
        }

        let all_signs = signs.iter().map(|(_, people)| people.clone());
        let Some(agreed) = all_signs.reduce(|a, b| &a & &b) else {
            return unclear(NOBODY, self.mentioned_in(name));
        };
        match only(&agreed) {
            Some(person) if matches!(signs[..], [("its name", _)]) => {
                Claim::Person { person, lookalikes: &self.plain_name(&rest) - &agreed }
            }
            Some(person) => sure(person),
            None if agreed.is_empty() => self.conflict(&signs),
            None => unclear(format!("it could be the work of {}", self.list(&agreed)), agreed),
        }
    }

    fn conflict(&self, signs: &[(&str, People)]) -> Claim {
        let said = signs.iter().map(|(sign, people)| format!("{sign} fits {}", self.list(people)));
        let suspects = signs.iter().flat_map(|(_, people)| people).copied().collect();
        unclear(said.collect::<Vec<_>>().join(", and "), suspects)
    }

    /// A few people, for a message.
    pub(crate) fn list(&self, people: &People) -> String {
        const MOST_LISTED: usize = 4;
        let describe = |&person: &usize| self.roster.people[person].describe();
        let names: Vec<String> = people.iter().take(MOST_LISTED).map(describe).collect();
        match people.len() {
            0 => "nobody on the roster".to_owned(),
            1..=MOST_LISTED => names.join(" or "),
            count => format!("{} or {} others", names.join(", "), count - MOST_LISTED),
        }
    }

    /// Of the beginnings and endings that most folders have, the one that leaves the most logins.
    fn find_frame(&self, class: &Class) -> Option<(String, String)> {
        let folders: Vec<&str> = class.members.iter().map(|member| member.owner.name()).collect();
        let mut counts: HashMap<(&str, &str), (usize, usize)> = HashMap::new();
        for folder in &folders {
            for (i, _) in folder.match_indices(['-', '_']) {
                let before = ((&folder[..=i], ""), &folder[i + 1..]);
                let after = (("", &folder[i..]), &folder[..i]);
                for (frame, login) in [before, after] {
                    let (uses, logins) = counts.entry(frame).or_default();
                    *uses += 1;
                    *logins += usize::from(!self.login(login).is_empty());
                }
            }
        }
        counts.retain(|_, &mut (uses, logins)| 2 * uses > folders.len() && logins > 0);
        let most = counts.values().map(|&(_, logins)| logins).max()?;
        counts.retain(|_, &mut (_, logins)| logins == most);
        let (before, after) = counts.keys().next().filter(|_| counts.len() == 1)?;
        Some((before.to_string(), after.to_string()))
    }
}

const NOBODY: &str = "it matches nobody on the roster";

fn inside<'a>(name: &'a str, (before, after): &(String, String)) -> Option<&'a str> {
    name.strip_prefix(before)?.strip_suffix(after)
}

pub(crate) fn only(people: &People) -> Option<usize> {
    people.first().copied().filter(|_| people.len() == 1)
}

fn sure(person: usize) -> Claim {
    Claim::Person { person, lookalikes: People::new() }
}

pub(crate) fn unclear(why: impl Into<String>, suspects: People) -> Claim {
    Claim::Unclear { why: why.into(), suspects }
}
