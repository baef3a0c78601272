//! One thing that is wrong with how a program is split into files.

use std::collections::HashSet;

use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

use crate::Place;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The structure fails.
    Error,
    /// It is only advice.
    Warning,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Two files of a program define one name.
    DefinedTwice,
    /// A name is used, and no file offers it.
    DefinedNowhere,
    /// A header of the folder is included as if it were the system's.
    AngleBrackets,
    /// A call between files has no prototype from a header.
    MissingPrototype,
    /// A function is called before it is declared.
    Undeclared,
    /// A file has its own copy of a shared constant.
    OwnConstant,
    /// Two files use one variable.
    SharedVariable,
    /// A variable is offered to other files, and none uses it.
    GlobalVariable,
    /// A function or a constant is offered to other files, and none uses it.
    CouldBeStatic,
    /// Two counting functions share a file.
    BothCounts,
    /// A program never calls a function that it is meant to.
    UnusedFunction,
    /// Files that pass alone fail when they are linked.
    FailsTogether,
    /// A crate uses another that its manifest does not list.
    MissingDependency,
    /// Two files give one name different types.
    TypesDisagree,
    /// Several files use a header's `static` variable, and so each has its own.
    StaticInHeader,
    /// Two headers include each other.
    IncludeEachOther,
    /// Two headers that one file includes have the same guard.
    SharedGuard,
    /// A header has no guard that works.
    MissingGuard,
    /// Two files define one type or constant differently.
    CopiesDiffer,
    /// A header's last declaration runs on into the next file.
    MissingSemicolon,
    /// An `#include` differs from a file's name only in letter case.
    WrongCase,
    /// A file uses a type or a constant from a file that it does not read.
    OutOfSight,
}

impl Check {
    fn name(self) -> &'static str {
        match self {
            Check::DefinedTwice => "defined-twice",
            Check::DefinedNowhere => "defined-nowhere",
            Check::AngleBrackets => "angle-brackets",
            Check::MissingPrototype => "missing-prototype",
            Check::Undeclared => "undeclared",
            Check::OwnConstant => "own-constant",
            Check::SharedVariable => "shared-variable",
            Check::GlobalVariable => "global-variable",
            Check::CouldBeStatic => "could-be-static",
            Check::BothCounts => "both-counts",
            Check::UnusedFunction => "unused-function",
            Check::FailsTogether => "fails-together",
            Check::MissingDependency => "missing-dependency",
            Check::TypesDisagree => "types-disagree",
            Check::StaticInHeader => "static-in-header",
            Check::IncludeEachOther => "include-each-other",
            Check::SharedGuard => "shared-guard",
            Check::MissingGuard => "missing-guard",
            Check::CopiesDiffer => "copies-differ",
            Check::MissingSemicolon => "missing-semicolon",
            Check::WrongCase => "wrong-case",
            Check::OutOfSight => "out-of-sight",
        }
    }
}

/// One thing about a program's structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The function, variable or constant that it is about, if it is about one.
    #[serde(skip)]
    name: String,
    /// Findings with the same key are one fault, seen from several files or programs.
    #[serde(skip)]
    key: String,
}

impl Finding {
    /// A finding whose words are made safe to print.
    pub fn new(
        check: Check,
        severity: Severity,
        place: &Place,
        message: String,
        command: String,
    ) -> Finding {
        let [message, command] = [message, command].map(|text| printable(text.as_bytes()));
        Finding {
            check: check.name().to_owned(),
            severity,
            file: place.file.clone(),
            line: place.line,
            name: String::new(),
            key: message.clone(),
            message,
            command,
        }
    }

    /// Whether it comes from this check.
    pub fn is(&self, check: Check) -> bool {
        self.check == check.name()
    }

    /// Whether it is about the function, variable or constant of this name.
    pub fn is_about(&self, name: &str) -> bool {
        self.name == name
    }

    pub(super) fn about(self, name: &str) -> Finding {
        Finding { name: name.to_owned(), ..self }
    }

    pub(super) fn known_as(self, key: String) -> Finding {
        Finding { key, ..self }
    }
}

/// Puts errors first, and keeps each fault once though several programs have it.
pub fn tidy(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.severity);
    // A misspelt function is used by nobody, and static is not its cure.
    if findings.iter().any(|finding| finding.is(Check::DefinedNowhere)) {
        findings.retain(|finding| !finding.is(Check::CouldBeStatic));
    }
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert(finding.key.clone()));
    findings
}
