//! The `[[program]]` tables, which are the lab's compile lines.

use super::loader::{Checked, Loader};
use crate::CompileLine;

impl Loader<'_> {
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
