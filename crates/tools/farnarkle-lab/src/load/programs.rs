//! How a lab is built: its compiler, its libraries, and the `[[program]]` tables, which are its compile lines.

use lazy_regex::regex_is_match;

use super::loader::{Checked, Loader};
use crate::CompileLine;

impl Loader<'_> {
    pub(super) fn add_build(&mut self) -> Checked<()> {
        if let Some(compiler) = &self.description.compiler {
            let words = shlex::split(compiler.get_ref()).unwrap_or_default();
            if words.first().is_none_or(|program| program.starts_with('-')) {
                return Err(self.at(compiler, "expected a command, such as \"cc -std=c11\""));
            }
            self.lab.compiler = Some(compiler.get_ref().clone());
        }
        for library in &self.description.libraries {
            let word = library.get_ref();
            // Only source is read from a student's folder.
            if !regex_is_match!(r"^(-L/|/|-[^L\s]\S*$)", word) {
                let why = format!(
                    "expected one flag or a whole path, such as \"-lcourse\" or \"-L/opt/course\", found {word:?}; \
                     a library inside the lab must be source, on a [[program]]'s line"
                );
                return Err(self.at(library, why));
            }
            self.lab.libraries.push(word.clone());
        }
        Ok(())
    }

    pub(super) fn add_lines(&mut self) -> Checked<()> {
        for entry in &self.description.program {
            let name = self.plain_name(&entry.name)?;
            if self.lab.line_named(&name).is_some() {
                return Err(self.at(&entry.name, format!("another program is called {name}")));
            } else if entry.files.is_empty() {
                return Err(self.at(&entry.name, format!("{name} has no files")));
            }
            let mut files = Vec::new();
            for file in &entry.files {
                let name = self.c_file(file)?;
                if files.contains(&name) {
                    return Err(self.at(file, format!("{name} is on this line twice")));
                }
                files.push(name);
            }
            self.lab.lines.push(CompileLine { name, files });
        }
        Ok(())
    }
}
