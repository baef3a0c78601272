//! Names that older programs find here, from when every test was of the Farnarkle lab.

#![allow(missing_docs)]

use std::path::Path;
use std::{fmt, io};

use farnarkle_cc::Settings;
use farnarkle_lab::farnarkle::Exercise;
use farnarkle_lab::{Lab, Submission};
pub use farnarkle_transcript::{Step, Transcript, TranscriptError, is_transcript};

use crate::report::{remarks, verdicts, write_tests};
use crate::{
    Cache, Judgement, Marks, PartReport, Request, Scheme, Structure, TestLog, Tester, Verdict,
};

#[doc(hidden)]
impl Scheme {
    /// A test writes this file afresh from the lab, if `UPDATE_SCHEME` is set.
    pub const DEFAULT: &str = include_str!("../default-scheme.toml");

    pub fn load(path: &Path) -> io::Result<Scheme> {
        Scheme::read(Lab::farnarkle(), path)
    }
}

impl Default for Scheme {
    fn default() -> Scheme {
        Scheme::of(Lab::farnarkle())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub only: Vec<Exercise>,
    pub test: Option<String>,
    pub exact: bool,
    pub flags: Vec<String>,
}

pub struct Suite(Tester);

impl Suite {
    pub fn new(settings: Settings, selection: Selection) -> io::Result<Suite> {
        Suite::with_scheme(settings, selection, Scheme::default())
    }

    pub fn with_scheme(
        settings: Settings,
        selection: Selection,
        scheme: Scheme,
    ) -> io::Result<Suite> {
        let Selection { only, test, exact, flags } = selection;
        let only = only.into_iter().map(Exercise::part).collect();
        Tester::new(settings, Request { only, test, exact, flags }, scheme).map(Suite)
    }

    #[must_use]
    pub fn with_structure(self) -> Suite {
        Suite(self.0.with_structure())
    }

    #[must_use]
    pub fn for_a_class(self, cache: Option<Cache>) -> Suite {
        Suite(self.0.for_a_class(cache))
    }

    pub fn assess(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Assessment> {
        self.0.judge(folder, submission).map(Assessment::of)
    }

    pub fn run(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Report> {
        self.0.test_parts(folder, submission).map(Report::of)
    }
}

#[derive(Clone, Debug)]
pub struct ExerciseReport {
    pub exercise: Exercise,
    part: PartReport,
}

impl ExerciseReport {
    pub fn verdict(&self) -> Verdict {
        self.part.verdict()
    }

    pub fn failures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.part.failures()
    }

    pub fn reason(&self) -> Option<&str> {
        self.part.reason()
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub exercises: Vec<ExerciseReport>,
}

impl Report {
    fn of(parts: Vec<PartReport>) -> Report {
        let report =
            |part: PartReport| Some(ExerciseReport { exercise: part.name.parse().ok()?, part });
        Report { exercises: parts.into_iter().filter_map(report).collect() }
    }

    fn parts(&self) -> Vec<PartReport> {
        self.exercises.iter().map(|report| report.part.clone()).collect()
    }

    pub fn passed(&self) -> usize {
        self.exercises.iter().filter(|report| report.verdict() == Verdict::Passed).count()
    }

    pub fn remarks(&self) -> Vec<&str> {
        remarks(self.exercises.iter().map(|report| &report.part))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (parts, mut log) = (self.parts(), TestLog::default());
        write_tests(&parts, f, &mut log)?;
        write!(f, "{}{log}", verdicts(&parts))
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    pub report: Report,
    pub structure: Option<Structure>,
    pub marks: Marks,
    lacks: Vec<&'static str>,
    bonuses: Vec<&'static str>,
}

impl Assessment {
    fn of(Judgement { parts, structure, marks, lacks, bonuses, .. }: Judgement) -> Assessment {
        Assessment { report: Report::of(parts), structure, marks, lacks, bonuses }
    }

    fn judgement(&self) -> Judgement {
        let Assessment { report, structure, marks, lacks, bonuses } = self.clone();
        Judgement {
            parts: report.parts(),
            structure,
            marks,
            lacks,
            bonuses,
            has_steps: true,
            ending: None,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.judgement().is_complete()
    }

    #[must_use]
    pub fn for_student(self) -> Assessment {
        Assessment::of(self.judgement().for_student())
    }

    pub fn log_of(&self, name: &str) -> String {
        self.judgement().log_of(name)
    }

    pub fn next_step(&self) -> String {
        self.judgement().next_step()
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.judgement().fmt(f)
    }
}

/// Runs the transcript that was read from `path`.
pub fn replay(
    path: &Path,
    transcript: &Transcript,
    bin_dir: Option<&Path>,
    limits: farnarkle_runner::Limits,
) -> io::Result<crate::TestResult> {
    // Only the file can say whether the run needs a terminal.
    let saved = farnarkle_transcript::Recording::load(path)
        .ok()
        .filter(|saved| saved.transcript() == *transcript);
    crate::replay_recording(path, &saved.unwrap_or_else(|| transcript.into()), bin_dir, limits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constant_is_the_labs_own_scheme() {
        let scheme = Scheme::default();
        if std::env::var_os("UPDATE_SCHEME").is_some() {
            std::fs::write(
                concat!(env!("CARGO_MANIFEST_DIR"), "/default-scheme.toml"),
                scheme.text(),
            )
            .unwrap();
        }
        assert_eq!(Scheme::DEFAULT, scheme.text());
    }
}
