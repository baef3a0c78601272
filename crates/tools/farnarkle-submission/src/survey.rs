//! Checking how a student's own files fit together when they are linked as the lab's compile lines
//! say.

use std::io;

use farnarkle_cc::{Finding, Severity};
use farnarkle_lab::Part;

use crate::Program;

pub(crate) const NOTHING_COMPILES: &str = "no file compiles";

/// A survey, or why there is nothing to judge.
pub(crate) type Surveyed = io::Result<Result<Survey, &'static str>>;

/// What a submission's own files make together.
#[derive(Debug)]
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

pub(crate) fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}
