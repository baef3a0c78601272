//! Finding a cause by building the part another way, and running the test again.

use std::cell::OnceCell;
use std::io;

use farnarkle_cc::without_filler;
use farnarkle_lab::{Part, Submission};
use farnarkle_submission::{Build, Experiment, Program};

use crate::failure::Failure;
use crate::failure::cause::{Cause, Quote};
use crate::failure::diagnosis::Diagnosis;
use crate::failure::evidence::Run;
use crate::failure::sanitizer::Fault;
use crate::failure::symptom::{Kind, Symptom};
use crate::run;
use crate::run::setup::Setup;
use crate::run::trial::Cases;

const MOST_STATICS: usize = 3;

/// The test that failed, on the sanitized program.
#[derive(Clone, Copy)]
pub(crate) struct Retry<'a> {
    pub(crate) setup: Setup<'a>,
    pub(crate) cases: Cases,
}

impl Retry<'_> {
    fn on(self, program: &Program) -> io::Result<Option<Failure>> {
        Ok(run::once(Setup { program, ..self.setup }.for_a_slow_build(), self.cases)?.failure)
    }

    fn again(self) -> io::Result<Option<Failure>> {
        self.on(self.setup.program)
    }
}

/// The experiments on one build. Each is built when it is first needed.
pub(crate) struct Experiments<'a> {
    build: &'a Build<'a>,
    submission: &'a Submission,
    part: &'a Part,
    line: usize,
    programs: [OnceCell<Option<Program>>; 3],
}

impl<'a> Experiments<'a> {
    pub(crate) fn new(
        build: &'a Build,
        submission: &'a Submission,
        part: &'a Part,
        line: usize,
    ) -> Experiments<'a> {
        Experiments { build, submission, part, line, programs: Default::default() }
    }

    /// The cause that the failure itself shows, with no further run.
    pub(crate) fn plain_cause(&self, failure: &Failure) -> Option<Cause> {
        let has_filler = |text: &String| without_filler(text).is_some();
        if let Some(diagnosis) = failure.symptom.diagnosis() {
            let is_unset = matches!(&diagnosis.fault, Fault::Said(words) if has_filler(words));
            return Some(self.diagnosed(diagnosis, is_unset));
        }
        let is_unset = match &failure.symptom {
            Symptom::Output(output) => has_filler(&output.difference.found()),
            Symptom::Stderr { difference, .. } => has_filler(&difference.found()),
            symptom => symptom.kind() == Kind::NoValue,
        };
        let shows_filler = failure.evidence.run.iter().flat_map(Run::lines).any(has_filler);
        (is_unset || shows_filler).then_some(Cause::NoValue)
    }

    /// Tries each experiment that could explain a failure.
    pub(crate) fn find_cause(&self, failure: &Failure, retry: Retry) -> io::Result<Option<Cause>> {
        if failure.kind() == Kind::Endless && failure.cause.is_none() {
            return self.find_the_loop(retry);
        } else if !matches!(failure.kind(), Kind::Answer | Kind::Crash)
            || failure.symptom.is_near_miss()
        {
            return Ok(None);
        } else if self.passes_with(Experiment::OwnNeighbours, retry)? {
            return Ok(Some(Cause::NeedsOwnFiles));
        } else if let Some(diagnosis) = failure.symptom.diagnosis() {
            let is_unset = self.passes_with(Experiment::ZeroedVariables, retry)?;
            return Ok(is_unset.then(|| self.diagnosed(diagnosis, true)));
        }

        // The verdict may have come from a plain build, in a case that this one has not tried.
        let usual = retry.again()?;
        match usual.as_ref().map(|failure| &failure.symptom) {
            Some(symptom) if symptom.is_short_of_room() => return Ok(None),
            Some(Symptom::Stopped(diagnosis)) => return Ok(Some(self.diagnosed(diagnosis, false))),
            _ => {}
        }
        let seen = |failure: Option<Failure>| failure.map(|it| (it.symptom, it.evidence.run));
        let usual = seen(usual);
        // A program that differs from run to run would differ with zeros too.
        if let Some(program) = self.program(Experiment::ZeroedVariables)?
            && seen(retry.on(program)?) != usual
            && seen(retry.again()?) == usual
        {
            return Ok(Some(Cause::NoValue));
        }
        if usual.is_some() && self.passes_with(Experiment::FreshLocals, retry)? {
            return Ok(self.static_locals());
        }
        Ok(None)
    }

    fn find_the_loop(&self, mut retry: Retry) -> io::Result<Option<Cause>> {
        if !retry.setup.program.is_sanitized() {
            return Ok(None);
        }
        retry.setup.has_stopwatch = true;
        let Some(failure) = retry.again()? else { return Ok(None) };
        Ok(match failure.symptom.diagnosis() {
            // That is the crash which the stopwatch fakes.
            Some(diagnosis) if diagnosis.fault.is_called("SEGV") => {
                let place = diagnosis.place.as_ref();
                place.and_then(|place| Quote::find(self.submission, place)).map(Cause::StoppedAt)
            }
            other => other.map(|diagnosis| self.diagnosed(diagnosis, false)),
        })
    }

    fn passes_with(&self, experiment: Experiment, retry: Retry) -> io::Result<bool> {
        match self.program(experiment)? {
            Some(program) => Ok(retry.on(program)?.is_none()),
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

    fn diagnosed(&self, diagnosis: &Diagnosis, is_unset: bool) -> Cause {
        let quotes = Quote::all_in(diagnosis, self.submission);
        Cause::Diagnosed { diagnosis: Box::new(diagnosis.clone()), quotes, is_unset }
    }

    fn static_locals(&self) -> Option<Cause> {
        let file = self.submission.c_file_of(self.part)?;
        let words = file.static_locals().into_iter().take(MOST_STATICS);
        Some(Cause::StaticLocals(
            words.map(|word| Quote::of(file, file.place_of(word.start))).collect(),
        ))
    }
}
