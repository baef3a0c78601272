//! What the name of a download's file says about its owner.

use farnarkle_lab::Lab;
use lazy_regex::{regex_captures, regex_is_match};

/// Whose work an upload is, as far as its name says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    /// A folder or an archive, which may be named with an id, a login or a name.
    Named(String),
    /// A participant or a group. Only the group of those who are in no group has no number.
    Moodle { name: String, number: Option<String> },
    /// A student, or a group with the number of one of its members.
    Canvas { name: String, number: String },
    /// Canvas's id for anonymous grading, which its gradebook does not give.
    Anonymous(String),
}

impl Owner {
    pub(crate) fn name(&self) -> &str {
        match self {
            Owner::Named(name) | Owner::Moodle { name, .. } | Owner::Canvas { name, .. } => name,
            Owner::Anonymous(_) => "",
        }
    }
}

/// `Full Name_7001_assignsubmission_file`, perhaps with `_` and a file's own name after it.
pub(crate) struct Moodle<'a> {
    /// Up to the kind of submission.
    pub(crate) prefix: &'a str,
    pub(crate) owner: Owner,
    pub(crate) kind: &'a str,
    pub(crate) file: &'a str,
}

impl Moodle<'_> {
    pub(crate) fn has_number(&self) -> bool {
        matches!(self.owner, Owner::Moodle { number: Some(_), .. })
    }
}

pub(crate) fn moodle(name: &str) -> Option<Moodle<'_>> {
    let (_, prefix, name, number, kind, file) =
        regex_captures!(r"(?s)^((.*?)(?:_([0-9]+))?_assignsubmission_)([a-z]+)_?(.*)$", name)?;
    let number = (!number.is_empty()).then(|| number.to_owned());
    Some(Moodle { prefix, owner: Owner::Moodle { name: name.to_owned(), number }, kind, file })
}

/// The word as `z1234567`, if it is a zID with or without its letter.
pub(crate) fn zid(word: &str) -> Option<String> {
    regex_captures!("^[zZ]?([0-9]{7})$", word).map(|(_, digits)| format!("z{digits}"))
}

/// The zIDs in a name, an address or a comment.
pub(crate) fn zids(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter_map(zid).collect()
}

/// Whether a folder is named for the work, and so not for a person.
pub(crate) fn is_lab_folder(lab: &Lab, name: &str) -> bool {
    let (name, own) = (name.to_lowercase(), lab.name.to_lowercase());
    let rest = name.strip_suffix(&own).filter(|rest| !rest.is_empty()).unwrap_or(&name);
    name == own
        || regex_is_match!("^(lab|week|wk)[ _-]*[0-9]*[ _-]*$", rest)
        || regex_is_match!("^((v|version|attempt)[ _-]*[0-9]|final|src|crates|code)$", &name)
}

/// How many of a lab's parts a file of this name is.
pub(crate) fn parts_in(lab: &Lab, name: &str) -> usize {
    let name = name.to_lowercase();
    if lab.whole_file == Some(&name) {
        lab.parts.len()
    } else if name == "cargo.toml" {
        // A workspace has sub-folders of its own, which must not pass for students.
        2 * lab.parts.len()
    } else {
        lab.parts.iter().filter(|part| part.file().to_lowercase() == name).count()
    }
}

/// Whether a file of this name may be source code.
pub(crate) fn is_source(name: &str) -> bool {
    regex_is_match!(r"(?i)\.(c|h|cc|cpp|rs)(\.txt)?$", name)
}
