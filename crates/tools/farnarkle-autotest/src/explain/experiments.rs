//! Finding a cause by building the part another way, and running the test again.

use std::cell::OnceCell;
use std::io;

use farnarkle_cc::{Place, without_filler};
use farnarkle_lab::{Part, Submission};
use farnarkle_submission::{Build, Experiment, Program};
use farnarkle_transcript::printable;

use crate::failure::Failure;
use crate::failure::cause::{Cause, Quote};
use crate::failure::diagnosis::Diagnosis;
use crate::failure::evidence::Run;
use crate::failure::symptom::{Kind, Symptom};

const MOST_STATICS: usize = 3;
const LONGEST_QUOTE: usize = 200;

/// Runs the test that failed, or the case of it that did, on any build.
type Retry<'a> = &'a dyn Fn(&Program) -> io::Result<Option<Failure>>;

/// The experiments on one build. Each is built when it is first needed.
pub(crate) struct Experiments<'a> {
    build: &'a Build<'a>,
    submission: &'a Submission,
    part: &'a Part,
    line: usize,
    programs: [OnceCell<Option<Program>>; 5],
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
        let is_unset = match &failure.symptom {
            Symptom::Output(output) => has_filler(&output.difference.found()),
            Symptom::Stderr { difference, .. } => has_filler(&difference.found()),
            symptom => symptom.kind() == Kind::NoValue,
        };
        if is_unset || failure.evidence.run.iter().flat_map(Run::lines).any(has_filler) {
            return Some(Cause::NoValue);
        }
        diagnosis_in(Some(failure)).map(|diagnosis| self.diagnosed(diagnosis))
    }

    /// Tries each experiment that could explain a failure of the `plain` program.
    pub(crate) fn find_cause(
        &self,
        failure: &Failure,
        plain: &Program,
        retry: Retry,
    ) -> io::Result<Option<Cause>> {
        if failure.kind() == Kind::Endless && failure.cause.is_none() {
            return self.find_the_loop(retry);
        } else if !matches!(failure.kind(), Kind::Answer | Kind::Crash)
            || failure.symptom.is_near_miss()
        {
            return Ok(None);
        } else if self.passes_with(Experiment::OwnNeighbours, retry)? {
            return Ok(Some(Cause::NeedsOwnFiles));
        } else if diagnosis_in(Some(failure)).is_some() {
            return Ok(None);
        }

        let seen = |failure: Option<Failure>| failure.map(|it| (it.symptom, it.evidence.run));
        let usual = seen(retry(plain)?);
        let mut may_be_unset = true;
        if let Some(program) = self.program(Experiment::Sanitizers)? {
            let result = retry(program)?;
            if let Some(diagnosis) = diagnosis_in(result.as_ref()) {
                return Ok(Some(self.diagnosed(diagnosis)));
            }
            may_be_unset = seen(result) != usual;
        }
        // A program that differs from run to run would differ with zeros too.
        if may_be_unset
            && let Some(program) = self.program(Experiment::ZeroedVariables)?
            && seen(retry(program)?) != usual
            && seen(retry(plain)?) == usual
        {
            return Ok(Some(Cause::NoValue));
        }
        if usual.is_some() && self.passes_with(Experiment::FreshLocals, retry)? {
            return Ok(self.static_locals());
        }
        Ok(None)
    }

    fn find_the_loop(&self, retry: Retry) -> io::Result<Option<Cause>> {
        let Some(program) = self.program(Experiment::Stopwatch)? else { return Ok(None) };
        Ok(match diagnosis_in(retry(program)?.as_ref()) {
            Some(diagnosis) if diagnosis.is_bad_index => Some(self.diagnosed(diagnosis)),
            Some(Diagnosis { place: Some(place), .. }) => {
                let bare = Quote { place: place.clone(), text: String::new() };
                Some(Cause::StoppedAt(self.quote(place).unwrap_or(bare)))
            }
            _ => None,
        })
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

    fn diagnosed(&self, diagnosis: &Diagnosis) -> Cause {
        Cause::Diagnosed(
            diagnosis.clone(),
            diagnosis.place.as_ref().and_then(|place| self.quote(place)),
        )
    }

    fn quote(&self, place: &Place) -> Option<Quote> {
        let (_, text) =
            self.submission.files().into_iter().find(|&(file, _)| file == place.file)?;
        let line = text.split(|&byte| byte == b'\n').nth(place.line.checked_sub(1)?)?.trim_ascii();
        Some(Quote {
            place: place.clone(),
            text: printable(&line[..line.len().min(LONGEST_QUOTE)]),
        })
    }

    fn static_locals(&self) -> Option<Cause> {
        let file = self.submission.c_file_of(self.part)?;
        let words = file.static_locals().into_iter().take(MOST_STATICS);
        Some(Cause::StaticLocals(
            words.map(|word| Quote::of(file, file.place_of(word.start))).collect(),
        ))
    }
}

fn diagnosis_in(failure: Option<&Failure>) -> Option<&Diagnosis> {
    match &failure?.symptom {
        Symptom::Stopped(diagnosis) => Some(diagnosis),
        _ => None,
    }
}
