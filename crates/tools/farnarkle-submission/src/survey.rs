//! Checking how a student's own files fit together when they are linked as the lab's compile lines
//! say.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use farnarkle_cc::{Finding, Severity, is_a_clash_of_names};
use farnarkle_lab::{Part, Sources, Submission};
use tempfile::TempDir;

use crate::farnarkle::rust;
use crate::program::Product;
use crate::{Builder, Program, c};

pub(crate) const NOTHING_COMPILES: &str = "no file compiles";

/// A survey, or why there is nothing to judge.
pub(crate) type Surveyed = io::Result<Result<Survey, &'static str>>;

/// What a submission's own files make together.
#[derive(Debug, Default)]
pub struct Survey {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// The lab's programs, where there was no error and more than one part went into them.
    pub programs: Vec<JointProgram>,
}

/// One of the lab's programs, built from the student's own files.
#[derive(Debug)]
pub struct JointProgram {
    /// Its place among the lab's compile lines.
    pub line: usize,
    /// The parts in it that are the student's.
    pub parts: Vec<&'static Part>,
    /// The program.
    pub program: Program,
    /// What to report if it fails one of the lab's examples.
    pub if_it_fails: Finding,
}

impl Builder {
    /// Checks how a submission is split into files, or says why there is nothing to judge. Programs
    /// are linked only from the parts that are `worth_running`.
    pub fn survey_parts(
        &self,
        submission: &Submission,
        worth_running: &dyn Fn(&Part) -> bool,
    ) -> Surveyed {
        if submission.attempts() == 0 {
            return Ok(Err("no exercise was attempted"));
        }
        let lab = submission.lab();
        let survey = match submission.sources() {
            Sources::C(sources) => c::survey(self, lab, sources, worth_running),
            Sources::Rust(sources) => rust::survey(self, lab, sources, worth_running),
        };
        match survey {
            Err(error) if is_a_clash_of_names(&error) => Ok(Err("its files cannot be copied")),
            survey => survey,
        }
    }

    /// A program that was linked from the student's own files.
    pub(crate) fn joint_program(
        &self,
        directory: Arc<TempDir>,
        path: PathBuf,
        name: &str,
    ) -> Program {
        let product = Product { path, name: Some(format!("./{name}")), ..Product::default() };
        Program { directory, product, has_own_neighbours: true, settings: self.settings().clone() }
    }
}

pub(crate) fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}
