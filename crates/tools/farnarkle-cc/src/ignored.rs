//! The files and folders that are never anyone's work.

/// What operating systems, git and Python leave behind.
const LITTER: [&str; 7] =
    [".git", ".github", ".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// Whether this name is litter wherever it stands, even among the folders of a class.
pub fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

/// Whether this name is passed over inside one person's folder: litter, a hidden file, a backup, or
/// what cargo built.
pub fn is_ignored(name: &str) -> bool {
    is_litter(name) || name.starts_with('.') || is_a_backup(name) || name == "target"
}

/// Whether this names an editor's backup, or the old version of a file that `farnarkle` wrote again.
pub fn is_a_backup(name: &str) -> bool {
    name.ends_with('~') || lazy_regex::regex_is_match!(r"\.previous(\.[0-9]+)?$", name)
}
