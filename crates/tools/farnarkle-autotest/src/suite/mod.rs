//! Testing a submission. Each part is built with the solution's other files, and tested alone. Then the
//! student's own files are checked together.

#[path = "../words/advice.rs"]
mod advice;
#[path = "../explain/experiments.rs"]
mod cause;
mod check;
#[path = "../explain/clues.rs"]
mod clues;
#[path = "../lab_check.rs"]
mod lab_check;
#[path = "../run/own_tests.rs"]
mod own_tests;
mod plan;
mod recall;
mod runs;
mod solution;
mod structure;
#[path = "../run/transcript.rs"]
mod transcript;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use farnarkle_cc::{Settings, cause_of, digest};
use farnarkle_flags::in_words;
use farnarkle_lab::{Lab, Language, Part, STRUCTURE, Submission, TestKind};
use farnarkle_runner::is_the_machines_fault;
use farnarkle_submission::Builder;
use farnarkle_transcript::quote;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::check::{Call, Check, Setup, Trial};
pub use self::lab_check::LabCheck;
use self::plan::Planned;
pub(crate) use self::plan::{Plan, Stage};
use self::recall::Recall;
use self::runs::Finished;
use crate::failure::{Failure, Fault};
use crate::report::Secrecy;
use crate::{Cache, Judgement, PartReport, Scheme, Structure, TestResult, Verdict};

const HANDOUT_REMARK: &str = "these are the handout's tests, run on your own files together; marking may have \
                              more, and tests each file with correct versions of the others";

/// A submission, or why its folder could not be read.
type Read<'a> = Result<&'a Submission, &'a io::Error>;

/// Which tests to run, and how strictly. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Only these parts, if there are any.
    pub only: Vec<&'static Part>,
    /// Only the test with this label.
    pub test: Option<String>,
    /// Whether white space at the end of a line counts.
    pub exact: bool,
    /// The flags that another run needs to repeat this one.
    pub flags: Vec<String>,
}

/// A lab's tests, ready to be run on any number of submissions at once.
pub struct Tester {
    lab: &'static Lab,
    builder: Builder,
    request: Request,
    scheme: Scheme,
    plans: Vec<Plan>,
    checks_structure: bool,
    checks_solution_first: bool,
    /// The first error in the solution's own structure, once that has been looked for.
    solution_structure: OnceLock<Result<Option<String>, String>>,
    cache: Option<Cache>,
    recall: Option<Recall>,
    /// For each language so far, a text that changes when the lab or the tools do.
    identities: Mutex<HashMap<Language, String>>,
    /// Shared by the students who are being judged, unless one needs the machine to themselves.
    machine: RwLock<()>,
}

impl Tester {
    /// Tests the scheme's lab. It is an error if the request leaves no test. The structure is the test
    /// labelled `structure`, and is left out if only some parts are asked for.
    pub fn new(settings: Settings, request: Request, scheme: Scheme) -> io::Result<Tester> {
        let lab = scheme.lab();
        lab.check_has_tests()?;
        let mut plans = Vec::new();
        for part in
            lab.parts.iter().filter(|part| request.only.is_empty() || request.only.contains(part))
        {
            let Some(share) = scheme.share(&part.name) else { continue };
            let mut plan = Plan::new(lab, part, &scheme.tests_added_to(part))?;
            if let Some(label) = &request.test {
                plan.keep_only(label);
            }
            if plan
                .tests()
                .any(|planned| share.counts(&planned.test.label) || planned.is_a_condition())
            {
                plans.push(plan);
            }
        }
        let checks_structure = request.only.is_empty()
            && request.test.as_ref().is_none_or(|label| label == STRUCTURE)
            && scheme.share(STRUCTURE).is_some();
        if plans.is_empty() && !checks_structure {
            return Err(io::Error::other(match request.test {
                Some(label) => format!("no test is labelled {label:?}"),
                None if lab.is_handout => "the handout has no test of that".to_owned(),
                None => "the scheme gives no marks for what was selected".to_owned(),
            }));
        }
        Ok(Tester {
            lab,
            builder: Builder::new(settings),
            request,
            scheme,
            plans,
            checks_structure,
            checks_solution_first: false,
            solution_structure: OnceLock::new(),
            cache: None,
            recall: None,
            identities: Mutex::default(),
            machine: RwLock::default(),
        })
    }

    /// The same tester, which checks the structure whatever else was asked for.
    #[must_use]
    pub fn with_structure(self) -> Tester {
        Tester { checks_structure: true, ..self }
    }

    /// The same tester, for a whole class. Before it runs a test on anyone, it makes sure that the
    /// solution passes. For one student, that is done only before a failure is reported.
    #[must_use]
    pub fn for_a_class(self, cache: Option<Cache>) -> Tester {
        Tester { checks_solution_first: true, cache, ..self }
    }

    /// The same tester, for one folder that is judged after each save. It repeats only the work that
    /// the save could change.
    #[must_use]
    pub fn for_watching(mut self) -> Tester {
        self.builder.remember_files();
        Tester { recall: Some(Recall::default()), ..self }
    }

    /// Runs the tests on the submission that was read from `folder`, checks its structure, and works out
    /// the marks. One that could not be read fails. An error is never the student's fault, and nothing
    /// that it touched is cached.
    pub fn judge(&self, folder: &Path, submission: Read) -> io::Result<Judgement> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let result = self.judge_once(folder, submission);
        if result.is_ok() || !self.checks_solution_first {
            return result;
        }
        // Another student's program may have had the disk or the memory, and must not stop the class.
        drop(shared);
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.judge_once(folder, submission)
    }

    fn judge_once(&self, folder: &Path, submission: Read) -> io::Result<Judgement> {
        let mut parts = self.test_parts(folder, submission)?;
        let findings = match submission {
            _ if !self.checks_structure => None,
            Ok(submission) => {
                let verdicts: Vec<_> =
                    parts.iter().map(|part| (part.name, part.verdict())).collect();
                let work = || self.judge_structure(submission, &parts);
                Some(self.remember(submission, &format!("{STRUCTURE} {verdicts:?}"), work)?)
            }
            Err(_) => Some(Err("the folder cannot be read".to_owned())),
        };
        let structure = findings.map(|findings| Structure { findings });
        let mut marks = self.scheme.marks(&parts, structure.as_ref(), self.request.test.as_deref());
        let lacks = submission.map(|it| not_in_edition(it, structure.as_ref())).unwrap_or_default();
        let scaling = self.scheme.scale_without(&lacks, &mut marks);
        if let Some(first) = parts.first_mut() {
            first.remarks.extend(scaling);
            if self.lab.is_handout {
                first.remarks.push(HANDOUT_REMARK.to_owned());
            }
        }
        let has_steps = self.lab.file("starter/STEPS.md").is_some();
        let bonuses = self.scheme.bonuses();
        let ending = self.lab.habits().last_challenge();
        Ok(Judgement { parts, structure, marks, lacks, bonuses, has_steps, ending })
    }

    pub(crate) fn test_parts(
        &self,
        folder: &Path,
        submission: Read,
    ) -> io::Result<Vec<PartReport>> {
        let test = |plan| self.test_part(folder, submission, plan);
        // In a class the threads are busy with other students, and taking on their work while waiting
        // would pile up without bound.
        match rayon::current_thread_index() {
            None => self.plans.par_iter().with_max_len(1).map(test).collect(),
            Some(_) => self.plans.iter().map(test).collect(),
        }
    }

    fn test_part(&self, folder: &Path, submission: Read, plan: &Plan) -> io::Result<PartReport> {
        let (tests, remarks) = match submission {
            Ok(submission) => match submission.why_absent(plan.part) {
                Some(why) => (Err(why), submission.remarks_on(&[plan.part])),
                None => (Ok(self.results(submission, plan)?), submission.remarks_on(&[plan.part])),
            },
            Err(error) if is_the_machines_fault(error) => {
                return Err(io::Error::new(
                    error.kind(),
                    format!("cannot read {folder:?}: {}", in_words(error)),
                ));
            }
            Err(error) => {
                let (reason, why) = ("the folder cannot be read", cause_of(error));
                let failure = Failure {
                    fault: Fault::Build,
                    identity: why.to_string(),
                    ..Failure::new(reason, format!("{why}\n"))
                };
                let first = &plan.stages[0].tests[0];
                let (label, command) = (first.test.label.clone(), first.check.command());
                let (failure, files) = (Some(failure), Vec::new());
                let test = Finished { label, command, failure, warning: None, files };
                (Ok(vec![test]), vec![format!("{reason}: {why}")])
            }
        };
        let reported = |tests: Vec<Finished>| {
            tests.into_iter().filter_map(|test| self.reported(folder, plan, test)).collect()
        };
        Ok(PartReport { name: &plan.part.name, tests: tests.map(reported), remarks })
    }

    /// Tests that the scheme drops are run too, so that a change of weights needs no new run.
    fn results(&self, submission: &Submission, plan: &Plan) -> io::Result<Vec<Finished>> {
        let describe = |planned: &Planned| match &planned.test.kind {
            TestKind::Transcript(transcript) if planned.is_added => {
                format!("{} {transcript}", planned.test.label)
            }
            _ => planned.test.label.clone(),
        };
        let tests: Vec<String> = plan.tests().map(describe).collect();
        let run = || {
            if self.checks_solution_first {
                self.check_solution(plan, submission.language())?;
            }
            let results = self.run_plan(submission, plan)?;
            if results.iter().any(|test| test.failure.is_some()) {
                self.check_solution(plan, submission.language())?;
            }
            Ok(results)
        };
        match &self.recall {
            Some(recall) => recall.get_or_run(submission, plan.part, run),
            None => self.remember(submission, &format!("{} {tests:?}", plan.part.name), run),
        }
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
        let key = format!("{identity} {} {what} {}", self.request.exact, submission.digest());
        cache.get_or_make(&digest([key.as_bytes()]), work)
    }

    fn identity(&self, language: Language) -> io::Result<String> {
        let mut identities = self.identities.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match identities.entry(language) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert(self.builder.identity(language)? + &self.lab.digest()).clone()
            }
        })
    }

    /// The result as it is reported, unless the scheme drops its test. A failure to build then stands
    /// under the first test that it stopped and that does count.
    fn reported(&self, folder: &Path, plan: &Plan, finished: Finished) -> Option<TestResult> {
        let Finished { label, command, failure, warning, .. } = finished;
        let share = self.scheme.share(&plan.part.name)?;
        let counts =
            |planned: &&Planned| share.counts(&planned.test.label) || planned.is_a_condition();
        let mut planned = plan.tests().find(|planned| planned.test.label == label)?;
        if !counts(&planned) {
            failure.as_ref().filter(|failure| failure.fault == Fault::Build)?;
            let (failed, usual) = (&planned.test, self.lab.usual_variant());
            let is_stopped = |other: &&Planned| {
                other.test.line == failed.line
                    && (failed.variant == *usual || other.test.variant == failed.variant)
            };
            planned = plan.tests().filter(is_stopped).find(counts)?;
        }

        let label = planned.test.label.clone();
        let folder = folder.to_string_lossy();
        let folder =
            if folder.starts_with('-') { format!("./{folder}") } else { folder.into_owned() };
        let words = ["farnarkle", "autotest", &folder, "--test", &label];
        let reproduce =
            quote(words.into_iter().chain(self.request.flags.iter().map(String::as_str)));
        let is_usual = planned.test.variant == *self.lab.usual_variant();
        let secrecy = match planned.test.kind {
            _ if planned.test.is_hidden && is_usual => Secrecy::HiddenRun,
            _ if planned.test.is_hidden => Secrecy::HiddenBuild,
            TestKind::OwnTestsCatch(_) if self.lab.folder().is_some() => Secrecy::NotHandedOut,
            _ => Secrecy::Open,
        };
        let (part, reproduce) = (plan.part.name.as_str(), Some(reproduce));
        Some(TestResult { part, label, command, reproduce, secrecy, failure, warning })
    }
}

/// The parts of the lab that this submission's edition does not have.
fn not_in_edition(submission: &Submission, structure: Option<&Structure>) -> Vec<&'static str> {
    let Some(supplied) = submission.supplied_part() else { return Vec::new() };
    let mut lacks = vec![supplied.name.as_str()];
    // With some of its work in files of their own, it does have a structure.
    if structure.is_none_or(|structure| structure.verdict() == Verdict::NotAttempted) {
        lacks.push(STRUCTURE);
    }
    lacks
}
