//! The lab's test suite. Each exercise is built alone, and tested on the lab's board and on two
//! others. Then the student's own files are checked together.

mod advice;
pub(crate) mod cases;
mod cause;
mod exercise;
#[path = "../farnarkle/pairs.rs"]
mod pairs;
#[path = "../farnarkle/player.rs"]
pub(crate) mod player;
mod structure;
pub(crate) mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError, RwLock};

use farnarkle_runner::Limits;
use farnarkle_submission::{Builder, Exercise, Language, Settings, Submission, digest};
use farnarkle_transcript::quote;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::exercise::{Finished, Plan};
use self::tests::{Check, Test};
use crate::assessment::STRUCTURE;
use crate::report::{Failure, Fault};
use crate::{Assessment, Cache, ExerciseReport, Report, Scheme, Structure, TestResult, Verdict};

/// Which tests to run, and how strictly.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these exercises, if there are any.
    pub only: Vec<Exercise>,
    /// Only the test with this label.
    pub test: Option<String>,
    /// Whether white space at the end of a line counts.
    pub exact: bool,
    /// The flags that another run needs to repeat this one.
    pub flags: Vec<String>,
}

/// The tests, ready to be run on any number of submissions at once.
pub struct Suite {
    builder: Builder,
    selection: Selection,
    scheme: Scheme,
    limits: Limits,
    exercises: Vec<Plan>,
    checks_structure: bool,
    checks_setup_first: bool,
    cache: Option<Cache>,
    /// The [identity](Builder::identity) of the tools for each language so far.
    tools: Mutex<HashMap<Language, String>>,
    /// Shared by the students who are being assessed, unless one needs the machine to themselves.
    machine: RwLock<()>,
}

impl Suite {
    /// The suite under the default scheme.
    pub fn new(settings: Settings, selection: Selection) -> io::Result<Suite> {
        Suite::with_scheme(settings, selection, Scheme::default())
    }

    /// Fails if the selection leaves no test. The structure is the test labelled `structure`, and is
    /// left out if only some exercises are selected.
    pub fn with_scheme(
        settings: Settings,
        selection: Selection,
        scheme: Scheme,
    ) -> io::Result<Suite> {
        let is_selected = |label: &str| selection.test.as_ref().is_none_or(|test| test == label);
        let mut exercises = Vec::new();
        let parts = scheme.parts.iter().filter_map(|part| Some((part.exercise?, part)));
        for (exercise, part) in
            parts.filter(|(it, _)| selection.only.is_empty() || selection.only.contains(it))
        {
            let mut plan = Plan::new(exercise);
            let own = scheme.own_tests.iter().filter(|test| test.exercise == exercise);
            plan.stages[0].tests.extend(own.map(|test| Test {
                label: test.label.clone(),
                command: format!("./{}", exercise.program()),
                check: Check::Own(test.clone()),
            }));
            plan.stages
                .iter_mut()
                .for_each(|stage| stage.tests.retain(|test| is_selected(&test.label)));
            plan.stages.retain(|stage| !stage.tests.is_empty());
            let counts = plan
                .stages
                .iter()
                .flat_map(|stage| &stage.tests)
                .any(|test| part.counts(&test.label));
            exercises.extend(counts.then_some(plan));
        }
        let checks_structure =
            selection.only.is_empty() && is_selected(STRUCTURE) && scheme.part(None).is_some();
        if exercises.is_empty() && !checks_structure {
            return Err(io::Error::other(match selection.test {
                Some(label) => format!("no test is labelled {label:?}"),
                None => "the scheme gives no marks for what was selected".to_owned(),
            }));
        }
        let (limits, builder) = (settings.limits, Builder::new(settings));
        Ok(Suite {
            builder,
            selection,
            scheme,
            limits,
            exercises,
            checks_structure,
            checks_setup_first: false,
            cache: None,
            tools: Mutex::default(),
            machine: RwLock::default(),
        })
    }

    /// The same suite, which checks the structure whatever else was selected.
    #[must_use]
    pub fn with_structure(self) -> Suite {
        Suite { checks_structure: true, ..self }
    }

    /// The same suite, for a whole class. Before it runs a test on anyone, it makes sure that our own
    /// solution passes. For one student, that is done only before a failure is reported.
    #[must_use]
    pub fn for_a_class(self, cache: Option<Cache>) -> Suite {
        Suite { checks_setup_first: true, cache, ..self }
    }

    /// [Runs](Suite::run) the exercises' tests, checks the structure, and works out the marks. An
    /// error is never the student's fault, and nothing that it touched is cached.
    pub fn assess(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Assessment> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let result = self.assess_once(folder, submission);
        if result.is_ok() || !self.checks_setup_first {
            return result;
        }
        // Another student's program may have had the disk or the memory, and must not stop the class.
        drop(shared);
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.assess_once(folder, submission)
    }

    fn assess_once(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Assessment> {
        let mut report = self.run(folder, submission)?;
        let findings = match submission {
            _ if !self.checks_structure => None,
            Ok(submission) => {
                let failed: Vec<_> =
                    report.exercises.iter().map(|it| (it.exercise, it.verdict())).collect();
                Some(self.remember(submission, &format!("{STRUCTURE} {failed:?}"), || {
                    self.structure(submission, &report)
                })?)
            }
            Err(_) => Some(Err("the folder cannot be read".to_owned())),
        };
        let structure = findings.map(|findings| Structure { findings });
        let mut marks =
            self.scheme.marks(&report, structure.as_ref(), self.selection.test.as_deref());
        let lacks = submission.map(|it| not_in_edition(it, structure.as_ref())).unwrap_or_default();
        if let Some(remark) = self.scheme.scale_without(&lacks, &mut marks)
            && let Some(first) = report.exercises.first_mut()
        {
            first.remarks.push(remark);
        }
        Ok(Assessment { report, structure, marks, lacks })
    }

    /// Tests the submission that was read from `folder`. One that could not be read fails.
    pub fn run(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Report> {
        let run = |plan: &Plan| {
            let exercise = plan.exercise;
            let (tests, remarks) = match submission {
                Ok(submission) => match submission.not_attempted(exercise) {
                    Some(why) => (Err(why), submission.remarks(&[exercise])),
                    None => (Ok(self.test(submission, plan)?), submission.remarks(&[exercise])),
                },
                Err(error) if is_the_machines_fault(error) => {
                    return Err(io::Error::new(
                        error.kind(),
                        format!("cannot read {folder:?}: {error}"),
                    ));
                }
                Err(error) => {
                    let (why, Test { label, command, .. }) =
                        (farnarkle_submission::cause_of(error), &plan.stages[0].tests[0]);
                    let failure = Failure {
                        fault: Fault::Build,
                        ..Failure::new("the folder cannot be read", format!("{why}\n"))
                    };
                    let test = Finished {
                        label: label.clone(),
                        command: command.clone(),
                        failure: Some(failure),
                    };
                    (Ok(vec![test]), vec![format!("the folder cannot be read: {why}")])
                }
            };
            let tests = tests.map(|tests| {
                tests.into_iter().filter_map(|it| self.counted(folder, plan, it)).collect()
            });
            Ok(ExerciseReport { exercise, tests, remarks })
        };
        // In a class the threads are busy with other students, and taking on their work while waiting
        // would pile up without bound.
        let exercises: io::Result<_> = match rayon::current_thread_index() {
            None => self.exercises.par_iter().with_max_len(1).map(run).collect(),
            Some(_) => self.exercises.iter().map(run).collect(),
        };
        Ok(Report { exercises: exercises? })
    }

    /// Tests that the scheme drops are run too, so that a change of weights needs no new run.
    fn test(&self, submission: &Submission, plan: &Plan) -> io::Result<Vec<Finished>> {
        let describe = |test: &Test| match &test.check {
            Check::Own(own) => format!("{} {}", test.label, own.recording),
            _ => test.label.clone(),
        };
        let tests: Vec<String> =
            plan.stages.iter().flat_map(|stage| &stage.tests).map(describe).collect();
        self.remember(submission, &format!("{} {tests:?}", plan.exercise), || {
            if self.checks_setup_first {
                self.check_reference(plan, submission.language())?;
            }
            let results = self.run_plan(submission, plan)?;
            if results.iter().any(|test| test.failure.is_some()) {
                self.check_reference(plan, submission.language())?;
            }
            Ok(results)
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
        let tools = match self
            .tools
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(submission.language())
        {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert(self.builder.identity(submission.language())?).clone()
            }
        };
        let settings = format!("{tools} {} {what}", self.selection.exact);
        let files = submission.files().into_iter().flat_map(|(name, text)| [name.as_bytes(), text]);
        cache.get_or_make(&digest(files.chain([settings.as_bytes()])), work)
    }

    /// The result as it is reported, unless the scheme drops its test. A failure to build then stands
    /// under the first test of that build that does count.
    fn counted(
        &self,
        folder: &Path,
        plan: &Plan,
        Finished { mut label, command, failure }: Finished,
    ) -> Option<TestResult> {
        let part = self.scheme.part(Some(plan.exercise))?;
        if !part.counts(&label) {
            failure.as_ref().filter(|failure| failure.fault == Fault::Build)?;
            let stage = plan.stages.iter().position(|stage| stage.tests[0].label == label)?;
            let stopped = if stage == 0 { &plan.stages[..] } else { &plan.stages[stage..=stage] };
            label = stopped
                .iter()
                .flat_map(|stage| &stage.tests)
                .find(|it| part.counts(&it.label))?
                .label
                .clone();
        }
        let folder = folder.to_string_lossy();
        let folder =
            if folder.starts_with('-') { format!("./{folder}") } else { folder.into_owned() };
        let words = ["farnarkle", "autotest", &folder, "--test", &label];
        let reproduce =
            quote(words.into_iter().chain(self.selection.flags.iter().map(String::as_str)));
        Some(TestResult { label, command, reproduce, failure })
    }
}

/// The parts of the lab that this submission's edition does not have.
fn not_in_edition(submission: &Submission, structure: Option<&Structure>) -> Vec<&'static str> {
    if !submission.is_one_file_edition() {
        return Vec::new();
    }
    let mut lacks = vec![Exercise::Io.name()];
    // With some of its work in files of their own, it does have a structure.
    if structure.is_none_or(|structure| structure.verdict() == Verdict::NotAttempted) {
        lacks.push(STRUCTURE);
    }
    lacks
}

/// Whether a folder went unread for a reason that has nothing to do with what is in it.
fn is_the_machines_fault(error: &io::Error) -> bool {
    let shortages = [libc::EMFILE, libc::ENFILE, libc::ENOMEM, libc::EIO, libc::ESTALE];
    error.raw_os_error().is_some_and(|number| shortages.contains(&number))
}
