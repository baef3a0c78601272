//! What the name of a download's file says about its owner.

use std::sync::LazyLock;

use regex::Regex;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^((.*)_([0-9]+)_assignsubmission_)([a-z]+)_?(.*)$"));
static CANVAS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^((.+?)(_(?i:late))?_([0-9]+)_([0-9]+)_)(.+)$"));
static RESUBMITTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+)-([0-9]{1,3})(\.[^.]+)$"));
static ZID: LazyLock<Regex> = LazyLock::new(|| pattern("^[zZ]?([0-9]{7})$"));
static LAB_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "(?i)^((lab|week|wk)[ _-]*[0-9]*([ _-]*farnarkle)?|(v|version|attempt)[ _-]*[0-9]|final|src|crates|farnarkle|code)$",
    )
});

/// `Full Name_7001_assignsubmission_file`, perhaps with `_` and a file's own name after it.
pub(crate) struct Moodle<'a> {
    /// Up to the kind of submission.
    pub(crate) prefix: &'a str,
    pub(crate) person: &'a str,
    pub(crate) id: &'a str,
    pub(crate) kind: &'a str,
    pub(crate) file: &'a str,
}

pub(crate) fn moodle(name: &str) -> Option<Moodle<'_>> {
    let [prefix, person, id, kind, file] = MOODLE.captures(name)?.extract().1;
    Some(Moodle { prefix, person, id, kind, file })
}

/// `surnamegiven[_LATE]_USERID_FILEID_count_arkles.c`.
pub(crate) struct Canvas<'a> {
    /// Up to the file's own name.
    pub(crate) prefix: &'a str,
    pub(crate) person: &'a str,
    pub(crate) is_late: bool,
    pub(crate) id: &'a str,
    /// A later upload has a larger one.
    pub(crate) file_id: u128,
    pub(crate) file: &'a str,
}

pub(crate) fn canvas(name: &str) -> Option<Canvas<'_>> {
    let found = CANVAS.captures(name)?;
    let [prefix, person, late, id, file_id, file] =
        [1, 2, 3, 4, 5, 6].map(|i| found.get(i).map_or("", |it| it.as_str()));
    Some(Canvas {
        prefix,
        person,
        is_late: !late.is_empty(),
        id,
        file_id: file_id.parse().ok()?,
        file,
    })
}

/// `count_arkles.c` and 2, for the `count_arkles-2.c` that Canvas makes of its third upload.
pub(crate) fn resubmitted(name: &str) -> Option<(String, u16)> {
    let [stem, count, ending] = RESUBMITTED.captures(name)?.extract().1;
    Some((format!("{stem}{ending}"), count.parse().ok()?))
}

/// The word as `z1234567`, if it is a zID with or without its letter.
pub(crate) fn zid(word: &str) -> Option<String> {
    ZID.captures(word).map(|found| format!("z{}", &found[1]))
}

/// Whether a folder is named for the work, and so not for a person.
pub(crate) fn is_lab_folder(name: &str) -> bool {
    LAB_FOLDER.is_match(name)
}

/// What an operating system or git leaves behind.
pub(crate) fn is_litter(name: &str) -> bool {
    [".git", ".github", "__MACOSX", ".DS_Store", "Thumbs.db"].contains(&name)
        || name.starts_with("._")
}
