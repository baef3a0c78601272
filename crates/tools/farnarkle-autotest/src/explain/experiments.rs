//! Finding out why a test failed, by building the part another way and running the test again.
//! This never changes a verdict, and costs nothing while tests pass.

use std::cell::OnceCell;
use std::io;

use farnarkle_cc::without_filler;
use farnarkle_lab::{Part, Submission};
use farnarkle_submission::{Build, Experiment, Program};
use farnarkle_transcript::printable;

use crate::diagnosis::Diagnosis;
use crate::failure::{Failure, Fault};

const UNSET: &str = "A variable is used before it is given a value. C does not start a local variable, or an array, \
                     at 0: it holds whatever was in that memory.";
const OUT_OF_RANGE: &str = "An array of n elements has the indexes 0 to n - 1.";

/// Runs the test that failed, or the case of it that did, on any build.
type Retry<'a> = &'a dyn Fn(&Program) -> io::Result<Option<Failure>>;

/// The experiments on one build. Each is built when it is first needed.
pub(super) struct Experiments<'a> {
    build: &'a Build<'a>,
    submission: &'a Submission,
    part: &'a Part,
    line: usize,
    programs: [OnceCell<Option<Program>>; 5],
}

impl<'a> Experiments<'a> {
    pub(super) fn new(
        build: &'a Build,
        submission: &'a Submission,
        part: &'a Part,
        line: usize,
    ) -> Experiments<'a> {
        Experiments { build, submission, part, line, programs: Default::default() }
    }

    /// Adds what the failure itself shows, which takes no further run.
    pub(super) fn read(&self, mut failure: Failure) -> Failure {
        let mut has_filler = false;
        for text in [&mut failure.run, &mut failure.details] {
            if let Some(plain) = without_filler(text) {
                (*text, has_filler) = (plain, true);
            }
        }
        match failure.fault {
            _ if has_filler => unset(failure),
            Fault::NoValue => unset(failure),
            _ => self.with_line(failure),
        }
    }

    /// Tries each experiment that could explain a failure of the `plain` program.
    pub(super) fn explain(
        &self,
        failure: Failure,
        plain: &Program,
        retry: Retry,
    ) -> io::Result<Failure> {
        if failure.fault == Fault::Endless && failure.lead.is_empty() {
            return self.find_the_loop(failure, retry);
        } else if !matches!(failure.fault, Fault::Answer | Fault::Crash) || failure.is_near_miss {
            return Ok(failure);
        } else if self.passes_with(Experiment::OwnNeighbours, retry)? {
            return Ok(needs_own_neighbours(failure));
        } else if failure.diagnosis.is_some() {
            return Ok(failure);
        }

        let seen = |failure: Option<Failure>| failure.map(|it| (it.reason, it.run, it.details));
        let usual = seen(retry(plain)?);
        let mut may_be_unset = true;
        if let Some(program) = self.program(Experiment::Sanitizers)? {
            let result = retry(program)?;
            if let Some(diagnosis) = result.as_ref().and_then(|it| it.diagnosis.clone()) {
                let crashed = if failure.fault == Fault::Crash { "crashed: " } else { "" };
                let reason = format!("{crashed}{}", diagnosis.reason());
                return Ok(self.with_line(Failure {
                    reason,
                    diagnosis: Some(diagnosis),
                    ..failure
                }));
            }
            may_be_unset = seen(result) != usual;
        }
        // A program that differs from run to run would differ with zeros too.
        if may_be_unset
            && let Some(program) = self.program(Experiment::ZeroedVariables)?
            && seen(retry(program)?) != usual
            && seen(retry(plain)?) == usual
        {
            return Ok(unset(failure));
        }
        if usual.is_some() && self.passes_with(Experiment::FreshLocals, retry)? {
            return Ok(self.keeps_a_local(failure));
        }
        Ok(failure)
    }

    fn find_the_loop(&self, mut failure: Failure, retry: Retry) -> io::Result<Failure> {
        let Some(program) = self.program(Experiment::Stopwatch)? else { return Ok(failure) };
        let Some(diagnosis) = retry(program)?.and_then(|it| it.diagnosis) else {
            return Ok(failure);
        };
        if diagnosis.is_bad_index {
            return Ok(self.with_line(Failure { diagnosis: Some(diagnosis), ..failure }));
        }
        if let Some((name, number)) = diagnosis.place {
            let line = self.quote(&name, number).unwrap_or_default();
            failure.lead =
                format!("When it was stopped, it was running {name}:{number}:\n    {line}\n");
        }
        Ok(failure)
    }

    fn quote(&self, name: &str, number: usize) -> Option<String> {
        let (_, text) = self.submission.files().into_iter().find(|&(file, _)| file == name)?;
        let line = text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?.trim_ascii();
        Some(printable(&line[..line.len().min(200)]))
    }

    fn passes_with(&self, experiment: Experiment, retry: Retry) -> io::Result<bool> {
        match self.program(experiment)? {
            Some(program) => Ok(retry(program)?.is_none()),
            None => Ok(false),
        }
    }

    fn program(&self, experiment: Experiment) -> io::Result<Option<&Program>> {
        let slot = &self.programs[experiment as usize];
        if slot.get().is_none() {
            let built = self.build.experiment(self.line, experiment)?;
            slot.get_or_init(|| built);
        }
        Ok(slot.get().and_then(Option::as_ref))
    }

    /// Quotes the line that a diagnosis names, unless the tool has done so itself.
    fn with_line(&self, mut failure: Failure) -> Failure {
        let Some(Diagnosis { what, is_bad_index, place, explanation, .. }) =
            failure.diagnosis.clone()
        else {
            return failure;
        };
        (failure.fault, failure.hint, failure.lead) = (Fault::Crash, String::new(), explanation);
        let Some((name, number)) = place else { return failure };
        failure.identity = format!("a memory error at {name}:{number}");
        let Some(line) = self.quote(&name, number).filter(|_| failure.lead.is_empty()) else {
            return failure;
        };
        failure.lead = format!("It went wrong at {name}:{number} ({what}):\n    {line}\n");
        if is_bad_index {
            failure.lead += &format!("{OUT_OF_RANGE}\n");
        } else if line.contains("scanf") && !line.replace("&&", "").contains('&') {
            failure.lead += "scanf needs the address of a variable, which & gives.\n";
        }
        failure
    }

    fn keeps_a_local(&self, failure: Failure) -> Failure {
        let Some(file) = self.submission.c_file_of(self.part) else { return failure };
        let mut cause =
            "A static variable keeps its value between calls. This test passes once static is \
                         taken off:"
                .to_owned();
        for word in file.static_locals().into_iter().take(3) {
            let place = file.place_of(word.start);
            cause += &format!("\n    {place}: {}", file.line(place.line));
        }
        failure.caused_by(cause)
    }
}

fn unset(failure: Failure) -> Failure {
    let reason = "uses a variable that has no value".to_owned();
    Failure { reason, fault: Fault::NoValue, ..failure.caused_by(UNSET) }
}

fn needs_own_neighbours(failure: Failure) -> Failure {
    let cause = "This test passes when it is built with your other files. Here it was built with our versions of\n\
                 them, so your own build may never do what is shown below.";
    let hint = "Each file must work with any correct version of the others. Does this one rely on a shared variable, \
                or on something extra that another of your functions prints or returns?";
    let reason = "works only with your other files".to_owned();
    Failure { reason, ..failure.caused_by(cause).hint(hint) }
}
