//! Turning test results into marks, by the weights of a scheme.

use std::fmt;

use farnarkle_lab::STRUCTURE;

use super::{Scheme, Share};
use crate::failure::Failure;
use crate::{PartReport, Structure, Verdict};

/// What came of one test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestOutcome {
    /// It earns its weight.
    Passed,
    /// It does not, though a near miss may earn some.
    Failed,
    /// There was nothing to run it on, so it earns nothing either.
    NotRun,
}

/// One submission's marks. Every number is rounded to hundredths.
#[derive(Clone, Debug)]
pub struct Marks {
    /// The total. With a bonus it can be more than `out_of`.
    pub mark: f64,
    /// The same for every student.
    pub out_of: f64,
    /// The parts, and then the structure.
    pub parts: Vec<PartMarks>,
}

/// The marks for a part, or for the structure.
#[derive(Clone, Debug)]
pub struct PartMarks {
    /// Its name.
    pub name: &'static str,
    /// What it earned.
    pub mark: f64,
    /// What it could have.
    pub out_of: f64,
    /// Each test that counts, by its label.
    pub tests: Vec<(String, TestOutcome)>,
}

impl Scheme {
    /// Only the parts that were tested count, and with a `label` only that test of them.
    pub(crate) fn marks(
        &self,
        reports: &[PartReport],
        structure: Option<&Structure>,
        label: Option<&str>,
    ) -> Marks {
        let (mut parts, mut out_of) = (Vec::new(), 0.0);
        for share in &self.shares {
            let report = reports.iter().find(|report| report.name == share.name);
            let outcomes: Vec<(&str, Result<(), f64>)> =
                match (report, structure.map(Structure::verdict)) {
                    (Some(report), _) => {
                        let tests = report.tests.iter().flatten();
                        let kept = |failure: &Failure| {
                            Err(if failure.is_near_miss { self.near_miss } else { 0.0 })
                        };
                        tests
                            .map(|test| (&*test.label, test.failure.as_ref().map_or(Ok(()), kept)))
                            .collect()
                    }
                    _ if share.name != STRUCTURE => continue,
                    (_, None) => continue,
                    (_, Some(Verdict::NotAttempted)) => Vec::new(),
                    (_, Some(Verdict::Passed)) => vec![(STRUCTURE, Ok(()))],
                    (_, Some(Verdict::Failed)) => vec![(STRUCTURE, Err(0.0))],
                };
            let marks = share.marks(&outcomes, label);
            out_of += if share.is_bonus { 0.0 } else { marks.out_of };
            parts.push(marks);
        }
        Marks {
            mark: rounded(parts.iter().map(|part| part.mark).sum()),
            out_of: rounded(out_of),
            parts,
        }
    }

    /// Shares the marks of the parts that an edition `lacks` among those that it has, in proportion,
    /// so that the total is out of the same. A bonus is worth the same in every edition. Returns what
    /// to tell the student, if anything was scaled.
    pub(crate) fn scale_without(&self, lacks: &[&str], marks: &mut Marks) -> Option<String> {
        let is_scaled = |part: &PartMarks| {
            let is_bonus = self.share(part.name).is_some_and(|share| share.is_bonus);
            !is_bonus && !lacks.contains(&part.name)
        };
        let (mut earned, mut possible) = (0.0, 0.0);
        for part in marks.parts.iter().filter(|part| is_scaled(part)) {
            earned += part.mark;
            possible += part.out_of;
        }
        if possible == 0.0 {
            return None;
        }
        for part in marks.parts.iter_mut().filter(|part| lacks.contains(&part.name)) {
            part.out_of = 0.0;
        }
        if rounded(possible) == marks.out_of {
            return None;
        }

        // It is the running total that is rounded, so that the parts still add up to the whole.
        let (mut before, mut after) = (0.0, 0.0);
        for part in marks.parts.iter_mut().filter(|part| is_scaled(part) && part.out_of > 0.0) {
            before += part.out_of;
            let share = rounded(marks.out_of * before / possible - after);
            after += share;
            (part.mark, part.out_of) = (rounded(share * part.mark / part.out_of), share);
        }
        marks.mark = rounded(marks.parts.iter().map(|part| part.mark).sum());
        Some(format!(
            "the parts that this edition has earned {} of {}, which was scaled to be out of {}",
            rounded(earned),
            rounded(possible),
            marks.out_of
        ))
    }
}

impl Share {
    /// A test that failed comes with the share of its weight that it keeps.
    fn marks(&self, outcomes: &[(&str, Result<(), f64>)], only: Option<&str>) -> PartMarks {
        let whole: f64 = self.weights.iter().map(|(_, weight)| weight).sum();
        let (mut earned, mut possible, mut tests) = (0.0, 0.0, Vec::new());
        for (label, weight) in
            self.weights.iter().filter(|(label, _)| only.is_none_or(|only| only == label))
        {
            let (outcome, share) = match outcomes.iter().find(|(other, _)| other == label) {
                Some((_, Ok(()))) => (TestOutcome::Passed, 1.0),
                Some((_, Err(kept))) => (TestOutcome::Failed, *kept),
                None => (TestOutcome::NotRun, 0.0),
            };
            possible += weight;
            earned += weight * share;
            tests.push((label.clone(), outcome));
        }
        let [mark, out_of] = [earned, possible].map(|weight| rounded(self.marks * weight / whole));
        PartMarks { name: self.name, mark, out_of, tests }
    }
}

/// Adding zero turns the -0 of an empty sum into 0.
fn rounded(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0 + 0.0
}

impl Marks {
    /// The marks for the part of this name, if it was tested.
    pub fn part(&self, name: &str) -> Option<&PartMarks> {
        self.parts.iter().find(|part| part.name == name)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<String> =
            self.parts.iter().map(|it| format!("{} {}/{}", it.name, it.mark, it.out_of)).collect();
        write!(f, "Mark: {} out of {} ({})", self.mark, self.out_of, parts.join(", "))
    }
}

impl fmt::Display for TestOutcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            TestOutcome::Passed => "passed",
            TestOutcome::Failed => "failed",
            TestOutcome::NotRun => "not-run",
        })
    }
}
