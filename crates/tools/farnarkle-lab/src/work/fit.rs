//! What one file of a student's is to one part of the lab.

use farnarkle_cc::{File, is_draft};

use crate::names::nearest_part;
use crate::{Lab, Part};

pub(crate) struct Fit {
    /// Whether it has any of the part's functions, even an empty one.
    pub(crate) has_its_function: bool,
    /// Whether it defines something of the part's, and does more than the starter.
    pub(crate) attempts: bool,
    /// Whether that attempt may be meant as the part, whatever the file is called.
    pub(crate) may_be_meant: bool,
    /// Whether real classes put the part in such a file, so that it can be tested with no doubt.
    pub(crate) stands_in: bool,
    /// Whether the lab itself has the part in a file of this name.
    pub(crate) has_a_usual_name: bool,
}

/// For a class that follows its lab.
pub(crate) fn plain_fit(lab: &Lab, part: &Part, file: &File) -> Fit {
    let has_its_function = part.names().any(|name| file.has_function(name));
    let attempts = (has_its_function || part.names().any(|name| file.seems_to_define(name)))
        && !lab.is_as_given(&file.name, file)
        && !lab.is_as_given(part.file(), file);
    // Any program has a `main`, so that alone is little sign.
    let may_be_meant = attempts
        && (nearest_part(lab, &file.name) == Some(part)
            || part.names().any(|name| name != "main" && file.seems_to_define(name))
            || (lab.solution_file(&file.name).is_none() && !is_draft(&file.name)));
    let has_a_usual_name = part.files.contains(&file.name);
    Fit { has_its_function, attempts, may_be_meant, stands_in: false, has_a_usual_name }
}
