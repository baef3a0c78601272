//! Testing a submission. Each part is built with the solution's other files, and tested alone. Then the
//! student's own files are checked together.

mod builds;
pub(crate) mod plan;
mod recall;
mod reporting;
pub(crate) mod runs;
pub(crate) mod solution;
pub(crate) mod structure;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError, RwLock};

use farnarkle_cc::{Settings, digest};
use farnarkle_lab::{Lab, Language, Part, STRUCTURE, Submission, Test, TestKind};
use farnarkle_submission::Builder;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::plan::{Plan, Selection};
use self::recall::{Recall, Results};
use self::reporting::test_reports;
use self::runs::TestRunner;
use self::solution::Solution;
use crate::cache::Cache;
use crate::failure::Failure;
use crate::failure::symptom::Symptom;
use crate::marks::add_marks;
use crate::report::{PartReport, Report};
use crate::run::trial::Trial;
use crate::words::caveat::not_checked;

const UNREADABLE: &str = "the folder cannot be read";
const HANDOUT_REMARK: &str = "these are the handout's tests, run on your own files together; marking may have \
                              more, and tests each file with correct versions of the others";

/// A submission, or why its folder could not be read.
type Work<'a> = Result<&'a Submission, &'a String>;

/// A lab's tests, ready to be run on any number of submissions at once.
pub struct Suite {
    lab: &'static Lab,
    selection: Selection,
    plans: Vec<Plan>,
    runner: TestRunner,
    solution: Solution,
    is_for_marks: bool,
    is_for_a_class: bool,
    cache: Option<Cache>,
    recall: Option<Recall>,
    /// For each language so far, a text that changes when the lab or the tools do.
    identities: Mutex<HashMap<Language, String>>,
    /// Shared by the students who are being judged, unless one needs the machine to themselves.
    machine: RwLock<()>,
}

impl Suite {
    /// It is an error if the selection leaves no test.
    pub fn new(lab: &'static Lab, settings: Settings, selection: Selection) -> io::Result<Suite> {
        lab.check_has_tests()?;
        Ok(Suite {
            lab,
            plans: selection.plans(lab)?,
            runner: TestRunner {
                builder: Builder::new(settings),
                exact: selection.exact,
                wants_every_file: false,
            },
            selection,
            solution: Solution::of(lab),
            is_for_marks: false,
            is_for_a_class: false,
            cache: None,
            recall: None,
            identities: Mutex::default(),
            machine: RwLock::default(),
        })
    }

    /// Refuses to judge on a machine that lacks a check, since the marks would differ. Otherwise that is only a remark.
    #[must_use]
    pub fn for_marks(self) -> Suite {
        Suite { is_for_marks: true, ..self }
    }

    /// Makes sure that the solution passes a test before it runs that on anyone. For one student, that is
    /// done only before a failure is reported.
    #[must_use]
    pub fn for_a_class(self, cache: Option<Cache>) -> Suite {
        Suite { is_for_a_class: true, cache, ..self.for_marks() }
    }

    /// For one folder that is judged after each save. Only the work that the save could change is repeated.
    #[must_use]
    pub fn for_watching(mut self) -> Suite {
        self.runner.builder.remember_files();
        Suite { recall: Some(Recall::default()), ..self }
    }

    /// Runs the tests on the work that was read from `folder`, checks its structure, and works out the
    /// marks. Work that could not be read fails. An error is never the student's fault, and nothing that it
    /// touched is cached.
    pub fn judge(&self, folder: &Path, work: Work) -> io::Result<Report> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let result = self.judge_once(folder, work);
        if result.is_ok() || !self.is_for_a_class {
            return result;
        }
        // Another student's program may have had the disk or the memory, and must not stop the class.
        drop(shared);
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.judge_once(folder, work)
    }

    fn judge_once(&self, folder: &Path, work: Work) -> io::Result<Report> {
        let judge = |plan| self.judge_part(folder, work, plan);
        // In a class the threads are busy with other students, and taking on their work while waiting
        // would pile up without bound.
        let mut parts: Vec<PartReport> = match rayon::current_thread_index() {
            None => self.plans.par_iter().with_max_len(1).map(judge).collect::<io::Result<_>>()?,
            Some(_) => self.plans.iter().map(judge).collect::<io::Result<_>>()?,
        };
        if self.selection.has_structure(self.lab) {
            parts.push(self.judge_structure(work, &parts)?);
        }
        let mut report = Report {
            parts,
            mark: 0.0,
            out_of: 0.0,
            remarks: self.remarks(work)?,
            last_challenge: self.lab.last_challenge,
            is_exact: self.selection.exact || self.lab.is_exact,
            has_steps: self.lab.file("starter/STEPS.md").is_some(),
        };
        add_marks(self.lab, &mut report);
        if self.lab.is_handout && !self.plans.is_empty() {
            report.remarks.push(HANDOUT_REMARK.to_owned());
        }
        Ok(report)
    }

    fn remarks(&self, work: Work) -> io::Result<Vec<String>> {
        let submission = match work {
            _ if self.plans.is_empty() => return Ok(Vec::new()),
            Ok(submission) => submission,
            Err(why) => return Ok(vec![format!("{UNREADABLE}: {why}")]),
        };
        let mut remarks = Vec::new();
        let doubts = self.plans.iter().filter_map(|plan| submission.doubt_about(plan.part));
        for remark in submission.remarks().into_iter().chain(doubts) {
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        if !self.is_for_marks {
            remarks
                .extend(self.runner.builder.missing_check(submission)?.as_ref().map(not_checked));
        }
        Ok(remarks)
    }

    fn judge_part(&self, folder: &Path, work: Work, plan: &Plan) -> io::Result<PartReport> {
        let absence = work.ok().and_then(|submission| submission.why_absent(plan.part));
        let results = match work {
            Ok(_) if absence.is_some() => Vec::new(),
            Ok(submission) => self.results(submission, plan)?,
            Err(why) => {
                let failure = Failure::new(Symptom::Unreadable(why.clone()));
                vec![(plan.stages[0][0].label.clone(), Trial::of(Some(failure)))]
            }
        };
        Ok(PartReport {
            name: &plan.part.name,
            tests: test_reports(self.lab, &self.selection, folder, plan, results)?,
            absence,
            is_not_in_edition: work.is_ok_and(|work| work.edition().supplies == Some(plan.part)),
            ..PartReport::default()
        })
    }

    /// Tests that a scheme drops are run too, so that a change of weights needs no new run.
    fn results(&self, submission: &Submission, plan: &Plan) -> io::Result<Results> {
        let check_solution = || self.solution.check_part(&self.runner, plan, submission.language());
        let run = || {
            if self.is_for_marks {
                self.runner.require_checks(submission)?;
            }
            if self.is_for_a_class {
                check_solution()?;
            }
            let trials = self.runner.run_plan(submission, plan)?;
            if trials.failures().next().is_some() {
                check_solution()?;
            }
            Ok(trials.0.into_iter().map(|(test, trial)| (test.label.clone(), trial)).collect())
        };
        if let Some(recall) = &self.recall {
            return recall.get_or_run(submission, plan.part, run);
        }
        let describe = |test: &Test| match &test.kind {
            TestKind::Transcript(transcript) if test.is_added => {
                format!("{} {transcript}", test.label)
            }
            _ => test.label.clone(),
        };
        let tests: Vec<String> = plan.tests().map(describe).collect();
        self.remember(submission, &format!("{} {tests:?}", plan.part.name), run)
    }

    /// It fails only if the solution's own structure does not.
    fn judge_structure(&self, work: Work, parts: &[PartReport]) -> io::Result<PartReport> {
        let verdicts: Vec<_> = parts.iter().map(|part| (part.name, part.verdict())).collect();
        let known =
            |part: &Part| verdicts.iter().find(|(name, _)| *name == part.name).map(|it| it.1);
        let findings = match work {
            Ok(submission) => {
                self.remember(submission, &format!("{STRUCTURE} {verdicts:?}"), || {
                    let findings = structure::judge(&self.runner, submission, &known)?;
                    if structure::first_error(&findings).is_some() {
                        self.solution.check_structure(&self.runner)?;
                    }
                    Ok(findings)
                })?
            }
            Err(_) => Err(UNREADABLE.to_owned()),
        };
        // With some of its work in files of their own, any edition does have a structure.
        let is_another_edition = work.is_ok_and(|work| work.edition().supplies.is_some());
        Ok(PartReport {
            name: STRUCTURE,
            is_not_in_edition: is_another_edition && findings.is_err(),
            absence: findings.as_ref().err().cloned(),
            findings: findings.unwrap_or_default(),
            ..PartReport::default()
        })
    }

    /// Does some `work` on a submission, unless the cache has its result. `what` tells it from other work.
    fn remember<T: Serialize + DeserializeOwned>(
        &self,
        submission: &Submission,
        what: &str,
        work: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        let Some(cache) = self.cache.as_ref().filter(|_| submission.attempts() > 0) else {
            return work();
        };
        let identity = self.identity(submission.language())?;
        let key = format!("{identity} {} {what} {}", self.selection.exact, submission.digest());
        cache.get_or_make(&digest([key.as_bytes()]), work)
    }

    fn identity(&self, language: Language) -> io::Result<String> {
        let mut identities = self.identities.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match identities.entry(language) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert(self.runner.builder.identity(language)? + &self.lab.digest()).clone()
            }
        })
    }
}
