//! What older programs call on a [`Submission`], from when every one was of the Farnarkle lab.

use std::io;
use std::path::Path;

use crate::farnarkle::Exercise;
use crate::{Lab, Language, Submission};

#[doc(hidden)]
impl Submission {
    pub fn read(folder: &Path) -> io::Result<Submission> {
        Lab::farnarkle().submission(folder)
    }

    pub fn reference(language: Language) -> Submission {
        Lab::farnarkle().solved(language, None)
    }

    pub fn empty() -> Submission {
        Lab::farnarkle().empty_submission()
    }

    pub fn not_attempted(&self, exercise: Exercise) -> Option<String> {
        self.why_absent(exercise.part())
    }

    pub fn skips(&self, exercise: Exercise) -> bool {
        self.leaves_out(exercise.part())
    }

    pub fn remarks(&self, exercises: &[Exercise]) -> Vec<String> {
        self.remarks_on(&exercises.iter().map(|exercise| exercise.part()).collect::<Vec<_>>())
    }

    pub fn source(&self, exercise: Exercise) -> Option<&[u8]> {
        self.text_of(exercise.part())
    }
}
