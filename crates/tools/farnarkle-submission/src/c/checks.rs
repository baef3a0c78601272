//! Which checks of memory a program in C gets, and which it should get and cannot.

use farnarkle_cc::{Sanitizers, Toolchain};
use farnarkle_lab::{CSources, Lab};
use lazy_regex::bytes_regex_is_match;

use crate::program::Leaks;
use crate::recipe::Recipe;

/// A check that could change a verdict, and that this machine cannot make.
#[derive(Clone, Debug)]
pub enum MissingCheck {
    /// Any check of memory. This is what was said when we tried.
    Memory(String),
    /// That of leaks, where a leak fails a test.
    Leaks,
}

pub(crate) fn missing_check(toolchain: &Toolchain, lab: &Lab) -> Option<MissingCheck> {
    match toolchain.sanitizers() {
        Sanitizers::Missing(said) => Some(MissingCheck::Memory(said.clone())),
        Sanitizers::Ours { finds_leaks: false } if fails_leaks(toolchain, lab) => {
            Some(MissingCheck::Leaks)
        }
        Sanitizers::Ours { .. } | Sanitizers::AsChosen => None,
    }
}

/// The search doubles the time of a short run, so it is left out where it could neither fail nor find anything.
pub(super) fn leaks(toolchain: &Toolchain, recipe: &Recipe, sources: &CSources) -> Leaks {
    let can_search = match toolchain.sanitizers() {
        Sanitizers::Ours { finds_leaks } => *finds_leaks && recipe.safeguards.is_sanitized,
        Sanitizers::AsChosen => toolchain.is_dcc() || toolchain.is_asked_for_leaks(),
        Sanitizers::Missing(_) => false,
    };
    let mut files = sources.files().iter().chain(&recipe.lab().solution);
    if !can_search {
        Leaks::Unseen
    } else if fails_leaks(toolchain, recipe.lab()) {
        Leaks::Fail
    } else if !toolchain.is_dcc() && files.any(|file| may_allocate(&file.text)) {
        Leaks::Reported
    } else {
        Leaks::Unseen
    }
}

fn fails_leaks(toolchain: &Toolchain, lab: &Lab) -> bool {
    lab.fails_leaks || toolchain.is_asked_for_leaks()
}

fn may_allocate(source: &[u8]) -> bool {
    bytes_regex_is_match!("alloc|memalign|strn?dup|getline|getdelim|asprintf|realpath", source)
}
