//! What goes into one build.

use farnarkle_cc::{Safeguards, Unset};
use farnarkle_lab::{Lab, Part, Submission, Variant};

#[derive(Clone)]
pub(crate) struct Recipe<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) part: &'static Part,
    pub(crate) variant: Variant,
    /// The other parts for which the student's own files are used, and not the solution's.
    pub(crate) theirs: Vec<&'static Part>,
    /// Whether the student's headers are used as they are, even where the solution's files would not fit them.
    pub(crate) keeps_headers: bool,
    /// Whether a `main` that should not be in the part's file is set aside, and not a fault.
    pub(crate) forgives_main: bool,
    /// Whether `static` is taken off the variables inside the functions of the part's file.
    pub(crate) has_fresh_locals: bool,
    /// Whether the solution's files are compiled to other machine code than usual.
    pub(crate) has_other_code: bool,
    pub(crate) safeguards: Safeguards,
}

impl<'a> Recipe<'a> {
    /// The other files are the solution's, or in a handout the student's own.
    pub(crate) fn new(submission: &'a Submission, part: &'static Part, variant: Variant) -> Self {
        let recipe = Recipe {
            submission,
            part,
            variant,
            theirs: Vec::new(),
            keeps_headers: false,
            forgives_main: false,
            has_fresh_locals: false,
            has_other_code: false,
            safeguards: Safeguards {
                unset: if part.fills_unset_variables { Unset::Filled } else { Unset::Untouched },
                is_sanitized: false,
            },
        };
        if recipe.lab().is_handout { recipe.with_own_files() } else { recipe }
    }

    pub(crate) fn with_own_files(self) -> Self {
        let is_theirs = |other: &&Part| *other != self.part && self.submission.has(other);
        let theirs = self.lab().parts.iter().filter(is_theirs).collect();
        Recipe { theirs, keeps_headers: true, ..self }
    }

    pub(crate) fn lab(&self) -> &'static Lab {
        self.submission.lab()
    }

    pub(crate) fn has_static_locals(&self) -> bool {
        self.submission.c_file_of(self.part).is_some_and(|file| !file.static_locals().is_empty())
    }

    /// The other parts on a line that the student has written, if this one seems to call any of them.
    pub(crate) fn own_neighbours(&self, line: usize) -> Option<Vec<&'static Part>> {
        let mut parts = self.lab().parts_on(&self.lab().lines[line]);
        parts
            .retain(|&other| other != self.part && !other.has_main() && self.submission.has(other));
        let text = String::from_utf8_lossy(self.submission.text_of(self.part).unwrap_or_default());
        let mut names = parts.iter().flat_map(|other| &other.defines);
        names.any(|name| text.contains(name)).then_some(parts)
    }
}
