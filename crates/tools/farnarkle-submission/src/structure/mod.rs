//! How a program is split into files, and what is wrong with the split.
//!
//! The facts come from the compiler: each file is compiled as it stands, and its object file says
//! what it defines and uses. `rules` holds the checks that suit any C program, `lab` and `rust` apply
//! checks to a submission, and `findings` has the words.

#[path = "../../../farnarkle-cc/src/structure/findings.rs"]
mod findings;
mod lab;
#[path = "../../../farnarkle-cc/src/structure/links.rs"]
mod links;
#[path = "../../../farnarkle-cc/src/structure/rules.rs"]
mod rules;
mod rust;

use std::fmt;
use std::io;

use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

pub use self::links::{Definition, LinkedFile, Links};
use crate::submission::Sources;
use crate::{Builder, Exercise, Program, Submission};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The structure fails.
    Error,
    /// It is only advice.
    Warning,
}

/// One thing about a program's structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The check that found it, such as `defined-twice`.
    pub check: String,
    /// Whether it fails the structure.
    pub severity: Severity,
    /// The file to look at first.
    pub file: String,
    /// The line there, from 1.
    pub line: usize,
    /// What the compiler or the linker saw, and why the language works that way.
    pub message: String,
    /// A shell command that shows it, from the submission's folder.
    pub command: String,
    /// Findings with the same key are one fault, seen from several files or programs.
    #[serde(skip)]
    key: String,
}

/// What a submission's own files make together.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// The lab's programs, where there was no error and more than one exercise went into them.
    pub programs: Vec<JointProgram>,
}

/// One of the lab's programs, built from the student's own files.
#[derive(Debug)]
#[non_exhaustive]
pub struct JointProgram {
    /// The exercises in it. The last is the one that it tries.
    pub exercises: Vec<Exercise>,
    /// The program.
    pub program: Program,
    /// What to report if it fails one of the lab's examples.
    pub if_it_fails: Finding,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", printable(self.file.as_bytes()), self.line)
    }
}

impl Builder {
    /// Checks how a submission is split into files, or says why there is nothing to judge. Programs
    /// are linked only from the exercises that are `worth_running`.
    pub fn survey(
        &self,
        submission: &Submission,
        worth_running: &dyn Fn(Exercise) -> bool,
    ) -> io::Result<Result<Survey, &'static str>> {
        if submission.attempts() == 0 {
            return Ok(Err("no exercise was attempted"));
        }
        let survey = match &submission.sources {
            Sources::C(sources) => lab::survey(self, sources, worth_running),
            Sources::Rust(sources) => rust::survey(self, sources, worth_running),
        };
        match survey {
            Err(error) if crate::builder::is_a_clash_of_names(&error) => {
                Ok(Err("its files cannot be copied"))
            }
            survey => survey,
        }
    }
}

const NOTHING_COMPILES: &str = "no file compiles";

/// Errors first, and each fault once though several programs have it.
fn tidy(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.severity);
    // A misspelt function is used by nobody, and static is not its cure.
    if findings.iter().any(|finding| finding.check == "defined-nowhere") {
        findings.retain(|finding| finding.check != "could-be-static");
    }
    let mut seen = std::collections::HashSet::new();
    findings.retain(|finding| seen.insert(finding.key.clone()));
    findings
}

fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}
