//! The tests of one part, grouped by the program that they need.

use std::collections::HashMap;
use std::io;
use std::sync::Mutex;

use farnarkle_lab::{KnownFault, Lab, Language, Part, Test, TestKind, Variant};

use super::Check;
use super::own_tests::OwnTests;
use super::transcript::TranscriptCheck;
use crate::farnarkle;

pub(crate) struct Plan {
    pub(super) part: &'static Part,
    /// Those of the usual variant come first.
    pub(crate) stages: Vec<Stage>,
    /// For each language so far, how the solution failed, if it did.
    pub(super) solution: Mutex<HashMap<Language, Option<String>>>,
}

/// The tests that share one program.
pub(crate) struct Stage {
    pub(crate) variant: Variant,
    pub(super) line: usize,
    pub(super) fault: Option<&'static KnownFault>,
    pub(crate) tests: Vec<Planned>,
}

pub(crate) struct Planned {
    pub(crate) test: Test,
    pub(crate) check: Box<dyn Check>,
    /// Whether a scheme added it, so that it may ask for more than the lab's solution does.
    pub(super) is_added: bool,
}

impl Plan {
    /// The part's own tests, and those that a scheme has `added`.
    pub(crate) fn new(lab: &'static Lab, part: &'static Part, added: &[Test]) -> io::Result<Plan> {
        let mut stages: Vec<Stage> = Vec::new();
        for (number, test) in part.tests.iter().chain(added).enumerate() {
            let check = check_for(lab, Some(part), test)?;
            let planned =
                Planned { test: test.clone(), check, is_added: number >= part.tests.len() };
            let fault = fault_of(lab, test);
            let is_same = |stage: &&mut Stage| {
                (&stage.variant, stage.line) == (&test.variant, test.line)
                    && fault.or(stage.fault).is_none()
            };
            match stages.iter_mut().find(is_same) {
                Some(stage) => stage.tests.push(planned),
                None => stages.push(Stage {
                    variant: test.variant.clone(),
                    line: test.line,
                    fault,
                    tests: vec![planned],
                }),
            }
        }
        stages
            .sort_by_key(|stage| lab.variants.iter().position(|variant| *variant == stage.variant));
        Ok(Plan { part, stages, solution: Mutex::default() })
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Planned> {
        self.stages.iter().flat_map(|stage| &stage.tests)
    }

    /// Drops every other test, but for one that must pass before this means anything.
    pub(super) fn keep_only(&mut self, label: &str) {
        let is_here = self.tests().any(|planned| planned.test.label == label);
        for stage in &mut self.stages {
            stage.tests.retain(|planned| {
                planned.test.label == label || (is_here && planned.is_a_condition())
            });
        }
        self.stages.retain(|stage| !stage.tests.is_empty());
    }
}

impl Planned {
    /// What it runs, and with which constants if they are not the usual ones.
    pub(super) fn command(&self, lab: &Lab, tried: Option<String>) -> String {
        let command = tried.unwrap_or_else(|| self.check.command());
        let changes = self.test.variant.changes_from(lab.usual_variant());
        let changes: Vec<String> =
            changes.map(|(name, _, value)| format!("{name} {value}")).collect();
        if changes.is_empty() {
            command
        } else {
            format!("{command}, with {}", changes.join(" and "))
        }
    }

    /// Whether the part earns nothing unless this passes.
    pub(super) fn is_a_condition(&self) -> bool {
        matches!(self.test.kind, TestKind::OwnTestsPass)
    }
}

fn fault_of(lab: &'static Lab, test: &Test) -> Option<&'static KnownFault> {
    match test.kind {
        TestKind::OwnTestsCatch(fault) => Some(&lab.faults[fault]),
        _ => None,
    }
}

/// A test of the structure has no `part`.
pub(super) fn check_for(
    lab: &'static Lab,
    part: Option<&Part>,
    test: &Test,
) -> io::Result<Box<dyn Check>> {
    let check = || -> io::Result<Box<dyn Check>> {
        Ok(match (&test.kind, part) {
            (TestKind::Transcript(transcript), _) => Box::new(TranscriptCheck::new(
                lab,
                part.is_some_and(|part| part.harness.is_some()),
                test,
                transcript,
            )?),
            (TestKind::BuiltIn(kind), Some(part)) => farnarkle::check(*kind, part, &test.variant)?,
            _ => Box::new(OwnTests::new(lab, test, fault_of(lab, test))?),
        })
    };
    check().map_err(|error| {
        io::Error::other(format!("{}: {}: {error}", lab.path_of(&test.path).display(), test.label))
    })
}
