//! Names that older programs find here. They now live in the crates that they are taken from.

use std::path::Path;
use std::{fs, io};

pub use farnarkle_cc::{
    Definition, Finding, Kind, LinkedFile, Links, Settings, Severity, cause_of, digest, is_draft,
    without_filler,
};
pub use farnarkle_class::{LabPair, Student, holds_only_reports, lab_pair};
use farnarkle_core::Rules;
use farnarkle_lab::Lab;
pub use farnarkle_lab::farnarkle::{Exercise, rust_starter};
pub use farnarkle_lab::{Language, Submission};
use farnarkle_transcript::decode;
pub use farnarkle_transcript::{excerpt, printable};

use crate::farnarkle::variant_for;
use crate::{BuildFailure, Builder, Experiment, Program, Survey};

/// The students of a class, in order of name. A class with none is an error.
pub fn students(class: &Path) -> io::Result<Vec<Student>> {
    let mut students = Vec::new();
    for entry in fs::read_dir(class)? {
        let (folder, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let name = decode(name.as_encoded_bytes());
        if folder.is_dir() && !farnarkle_cc::is_litter(&name) && !holds_only_reports(&folder) {
            students.push(Student { name, folder });
        }
    }
    if students.is_empty() {
        return Err(io::Error::other(
            "a class needs one sub-folder for each student, and this has none",
        ));
    }
    students.sort_by(|a, b| (&a.name, &a.folder).cmp(&(&b.name, &b.folder)));
    Ok(students)
}

/// The path and text of each file of Farnarkle's starter in C.
pub fn c_starter() -> Vec<(String, String)> {
    Lab::farnarkle().starter().into_iter().map(|(path, bytes)| (path, decode(&bytes))).collect()
}

#[doc(hidden)]
impl Builder {
    pub fn build(
        &self,
        submission: &Submission,
        exercise: Exercise,
        rules: Rules,
    ) -> io::Result<Result<Program, BuildFailure>> {
        let line = Lab::farnarkle().first_line_with(exercise.part());
        self.start(submission, exercise.part(), &variant_for(rules)).link(line, None)
    }

    pub fn rebuild(
        &self,
        submission: &Submission,
        exercise: Exercise,
        rules: Rules,
        experiment: Experiment,
    ) -> io::Result<Option<Program>> {
        let line = Lab::farnarkle().first_line_with(exercise.part());
        self.start(submission, exercise.part(), &variant_for(rules)).experiment(line, experiment)
    }

    pub fn survey(
        &self,
        submission: &Submission,
        worth_running: &dyn Fn(Exercise) -> bool,
    ) -> io::Result<Result<Survey, &'static str>> {
        let mut survey =
            self.survey_parts(submission, &|part| Exercise::of(part).is_some_and(worth_running))?;
        for joint in survey.iter_mut().flat_map(|survey| &mut survey.programs) {
            joint.exercises = joint.parts.iter().filter_map(|part| Exercise::of(part)).collect();
        }
        Ok(survey)
    }

    pub fn links(&self, folder: &Path) -> io::Result<Links> {
        Links::of(&self.c, folder, |one, other| Lab::farnarkle().keeps_apart(one, other))
    }
}
