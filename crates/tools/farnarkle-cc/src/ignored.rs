//! The files and folders that are never anyone's work.

/// What operating systems, git and Python leave behind.
const LITTER: [&str; 7] =
    [".git", ".github", ".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// Whether this name is litter wherever it stands, even among the folders of a class.
pub fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

/// Whether this name is passed over inside one person's folder: litter, a hidden file, an editor's
/// backup, or what cargo built.
pub fn is_ignored(name: &str) -> bool {
    is_litter(name) || name.starts_with('.') || name.ends_with('~') || name == "target"
}
