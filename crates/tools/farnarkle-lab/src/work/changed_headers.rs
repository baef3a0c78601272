//! A student's header that changes a type, a constant or a prototype of the solution's. Their files then cannot be
//! linked with the solution's, which were compiled with the other version.

use farnarkle_cc::{File, is_c, listed};

use crate::Lab;

/// One such header.
#[derive(Debug)]
pub struct ChangedHeader {
    /// The solution's version, if students were given just that. Otherwise it may be part of the answer.
    pub given: Option<&'static File>,
    changes: Vec<String>,
}

impl ChangedHeader {
    /// Those among a student's `files`. The constants that the lab lists are set for each test anyway.
    pub(crate) fn among(lab: &'static Lab, files: &[File]) -> Vec<ChangedHeader> {
        let mut headers = Vec::new();
        for ours in lab.solution.iter().filter(|file| !is_c(&file.name)) {
            let Some(theirs) = files.iter().find(|file| file.name == ours.name) else { continue };
            let mut changes = ours.shapes_changed_in(theirs);
            changes.retain(|name| lab.usual_variant().value(name).is_none());
            // Where students write the prototypes, they may choose other types than the solution's.
            let given = lab.given_file(&ours.name);
            let is_theirs_to_write =
                |name: &String| given.is_none_or(|it| it.prototype(name).is_none());
            changes
                .extend(ours.prototypes_changed_in(theirs).into_iter().filter(is_theirs_to_write));
            if !changes.is_empty() {
                let given = given.filter(|file| file.has_the_code_of(ours));
                headers.push(ChangedHeader { given, changes });
            }
        }
        headers
    }

    /// What a student and their tutor should know of it.
    pub(crate) fn remark(&self, lab: &Lab) -> Option<String> {
        let (name, changes) = (&self.given?.name, listed(self.changes.iter().map(String::as_str)));
        Some(if lab.is_handout {
            format!("{name} changes {changes}, which the lab gave you and its own files rely on")
        } else {
            format!(
                "{name} changes {changes}, so each file was tested with the lab's {name}, and if it \
                 failed, again with your own header and files"
            )
        })
    }
}
