//! Which tests to run, and in what order.

use std::io;

use farnarkle_lab::{Lab, Part, STRUCTURE, Test};

use crate::run::check_can_run;

/// Which tests to run, and how strictly. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these parts, if there are any.
    pub only: Vec<&'static Part>,
    /// Only the test with this label. The structure is the test labelled `structure`.
    pub test: Option<String>,
    /// Whether the structure is checked even if those would leave it out.
    pub with_structure: bool,
    /// Whether white space at the end of a line counts.
    pub exact: bool,
    /// The flags that another run needs to repeat this one.
    pub flags: Vec<String>,
}

/// The tests of one part.
pub(crate) struct Plan {
    pub(crate) part: &'static Part,
    /// The tests of a stage share one program. Those of the usual variant come first.
    pub(crate) stages: Vec<Vec<&'static Test>>,
}

impl Selection {
    /// A plan for each part that can earn something. It is an error if nothing at all is selected.
    pub(super) fn plans(&self, lab: &'static Lab) -> io::Result<Vec<Plan>> {
        let mut plans = Vec::new();
        for part in &lab.parts {
            let is_worth_marks =
                part.marks > 0.0 && part.tests.iter().any(|test| test.weight > 0.0);
            if !is_worth_marks || !(self.only.is_empty() || self.only.contains(&part)) {
                continue;
            }
            let mut plan = Plan::checked(lab, part)?;
            if let Some(label) = &self.test {
                plan.keep_only(label);
            }
            if plan.tests().any(|test| test.weight > 0.0 || test.is_a_condition()) {
                plans.push(plan);
            }
        }
        if plans.is_empty() && !self.has_structure(lab) {
            return Err(io::Error::other(match &self.test {
                Some(label) => format!("no test is labelled {label:?}"),
                None if lab.is_handout => "the handout has no test of that".to_owned(),
                None => "the scheme gives no marks for what was selected".to_owned(),
            }));
        }
        Ok(plans)
    }

    pub(super) fn has_structure(&self, lab: &Lab) -> bool {
        let is_left_in = self.only.is_empty() && self.includes(STRUCTURE);
        lab.structure.marks > 0.0 && (self.with_structure || is_left_in)
    }

    pub(super) fn includes(&self, label: &str) -> bool {
        self.test.as_ref().is_none_or(|only| only == label)
    }
}

impl Plan {
    pub(crate) fn of(lab: &Lab, part: &'static Part) -> Plan {
        let mut stages: Vec<Vec<&Test>> = Vec::new();
        for test in &part.tests {
            let shares_a_program = |other: &Test| {
                (&other.variant, other.line) == (&test.variant, test.line)
                    && lab.fault_of(test).or(lab.fault_of(other)).is_none()
            };
            match stages.iter_mut().find(|stage| shares_a_program(stage[0])) {
                Some(stage) => stage.push(test),
                None => stages.push(vec![test]),
            }
        }
        stages.sort_by_key(|stage| lab.variants.iter().position(|it| *it == stage[0].variant));
        Plan { part, stages }
    }

    /// Fails if one of the part's tests could never be run.
    pub(crate) fn checked(lab: &'static Lab, part: &'static Part) -> io::Result<Plan> {
        part.tests.iter().try_for_each(|test| check_can_run(lab, test))?;
        Ok(Plan::of(lab, part))
    }

    pub(crate) fn tests(&self) -> impl Iterator<Item = &'static Test> {
        self.stages.iter().flatten().copied()
    }

    /// The stages that are built with the same constants.
    pub(super) fn by_variant(&self) -> impl Iterator<Item = &[Vec<&'static Test>]> {
        self.stages.chunk_by(|one, next| one[0].variant == next[0].variant)
    }

    /// Drops every other test, but for one that must pass before this means anything.
    fn keep_only(&mut self, label: &str) {
        let is_here = self.tests().any(|test| test.label == label);
        for stage in &mut self.stages {
            stage.retain(|test| test.label == label || (is_here && test.is_a_condition()));
        }
        self.stages.retain(|stage| !stage.is_empty());
    }
}
