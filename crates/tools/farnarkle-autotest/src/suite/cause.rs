//! Finding out why a test failed, by building the part another way and running the test again.
//! This never changes a verdict, and costs nothing while tests pass.

use std::cell::OnceCell;
use std::io;

use farnarkle_cc::without_filler;
use farnarkle_lab::Submission;
use farnarkle_submission::{Build, Experiment, Program};
use farnarkle_transcript::printable;

use crate::diagnosis::Diagnosis;
use crate::report::{Failure, Fault};

const UNSET: &str = "A variable is used before it is given a value. C does not start a local variable, or an array, \
                     at 0: it holds whatever was in that memory.";
const OUT_OF_RANGE: &str = "An array of n elements has the indexes 0 to n - 1. Check where each loop stops, and each array's size.";

/// The experiments on one build. Each is built when it is first needed.
pub(super) struct Experiments<'a> {
    build: &'a Build<'a>,
    submission: &'a Submission,
    line: usize,
    programs: [OnceCell<Option<Program>>; 3],
}

impl<'a> Experiments<'a> {
    pub(super) fn new(
        build: &'a Build,
        submission: &'a Submission,
        line: usize,
    ) -> Experiments<'a> {
        Experiments { build, submission, line, programs: Default::default() }
    }

    /// `retry` runs the test that failed, or the part of it that did, on any build.
    pub(super) fn explain(
        &self,
        failure: Failure,
        plain: &Program,
        retry: impl Fn(&Program) -> io::Result<Option<Failure>>,
    ) -> io::Result<Failure> {
        if let Some(details) = without_filler(&failure.details) {
            return Ok(unset(Failure { details, ..failure }));
        } else if failure.fault == Fault::NoValue {
            return Ok(unset(failure));
        } else if failure.fault == Fault::Endless && plain.may_use_unset_variable() {
            // Running it again would cost another timeout, and the compiler has seen enough.
            return Ok(failure.hint(format!("Look for a loop that never ends. {UNSET}")));
        } else if !matches!(failure.fault, Fault::Answer | Fault::Crash) {
            return Ok(failure);
        }

        if let Some(program) = self.program(Experiment::OwnNeighbours)?
            && retry(program)?.is_none()
        {
            return Ok(needs_own_neighbours(failure));
        }
        if failure.diagnosis.is_some() {
            return Ok(self.with_line(failure));
        }
        let evidence = |failure: Option<Failure>| failure.map(|it| (it.reason, it.details));
        let usual = evidence(retry(plain)?);
        if let Some(program) = self.program(Experiment::Sanitizers)? {
            let result = retry(program)?;
            if let Some(diagnosis) = result.as_ref().and_then(|it| it.diagnosis.clone()) {
                let reason = diagnosis.reason();
                let reason = if failure.fault == Fault::Crash {
                    format!("crashed: {reason}")
                } else {
                    reason
                };
                return Ok(self.with_line(Failure {
                    reason,
                    diagnosis: Some(diagnosis),
                    ..failure
                }));
            } else if evidence(result) == usual {
                return Ok(failure);
            }
        }
        // A program that differs from run to run would differ with zeros too.
        if let Some(program) = self.program(Experiment::ZeroedVariables)?
            && evidence(retry(program)?) != usual
            && evidence(retry(plain)?) == usual
        {
            return Ok(unset(failure));
        }
        Ok(failure)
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
        let Some(Diagnosis { is_bad_index, place, explanation, .. }) = failure.diagnosis.clone()
        else {
            return failure;
        };
        let quote = |(name, number): (String, usize)| {
            let (_, text) = self.submission.files().into_iter().find(|&(file, _)| file == name)?;
            let line = text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?.trim_ascii();
            Some(format!(
                "It happened at {name}:{number}:\n    {}\n",
                printable(&line[..line.len().min(200)])
            ))
        };
        let quoted = place.filter(|_| explanation.is_empty()).and_then(quote).unwrap_or_default();
        failure.details += &quoted;
        failure.fault = Fault::Crash;
        if is_bad_index {
            failure.hint(OUT_OF_RANGE)
        } else if quoted.contains("scanf") && !quoted.replace("&&", "").contains('&') {
            failure.hint("scanf needs the address of a variable, which & gives.")
        } else {
            failure.hint("")
        }
    }
}

fn unset(failure: Failure) -> Failure {
    Failure { reason: "uses a variable that has no value".to_owned(), ..failure.hint(UNSET) }
}

fn needs_own_neighbours(failure: Failure) -> Failure {
    let details = format!(
        "This test passes when it is built with your other files. Here it was built with our versions of\n\
         them, so your own build may never do what is shown below.\n{}",
        failure.details
    );
    let hint = "Each file must work with any correct version of the others. Does this one rely on a shared variable, \
                or on something extra that another of your functions prints or returns?";
    Failure { reason: "works only with your other files".to_owned(), details, ..failure.hint(hint) }
}
