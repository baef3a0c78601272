//! One file of C, or of something that C includes.

use crate::Outline;

/// A file's name and text, and what can be told from the text alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Its path in its folder.
    pub name: String,
    /// Empty if it was not read.
    pub text: Vec<u8>,
    /// Its functions and variables.
    pub outline: Outline,
    /// Why it was not read, if it was not.
    pub unread: Option<String>,
}

impl File {
    /// A file with this text, or with the reason why it has none.
    pub fn new(name: String, text: Result<Vec<u8>, String>) -> File {
        let unread = text.as_ref().err().cloned();
        let text = text.unwrap_or_default();
        File { name, outline: Outline::of(&text), text, unread }
    }

    /// What to give a compiler for it: never something that looks like a flag, or like C++.
    pub fn arguments(&self) -> Vec<String> {
        let plain = self.name.starts_with(|first: char| first.is_ascii_alphanumeric());
        let path = if plain { self.name.clone() } else { format!("./{}", self.name) };
        if path.ends_with(".c") {
            vec![path]
        } else {
            ["-x", "c", &path, "-x", "none"].map(str::to_owned).into()
        }
    }

    /// Whether it has a function of this name with a body.
    pub fn has_function(&self, name: &str) -> bool {
        self.outline.function(name).is_some()
    }

    /// The functions and variables that it seems to offer to other files.
    pub fn offered_names(&self) -> impl Iterator<Item = &str> {
        let functions = self.outline.functions.iter().filter(|function| !function.is_static);
        let functions = functions.map(|function| function.name.as_str());
        functions.chain(self.outline.globals.iter().map(|(name, _)| name.as_str()))
    }

    /// Whether this is one of those names.
    pub fn seems_to_define(&self, name: &str) -> bool {
        self.offered_names().any(|offered| offered == name)
    }
}
