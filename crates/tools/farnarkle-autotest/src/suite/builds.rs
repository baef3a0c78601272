//! Which build of a program gives a test its verdict.
//!
//! Every test runs under the sanitizers first, and a memory error fails it. But that build is several
//! times slower and bigger, so it decides nothing else that depends on speed or size:
//!
//! ```text
//! it runs short of time, memory or stack    a plain build decides, under the test's own limits
//! the test has a great many cases           it tries a sample, and a plain build tries them all
//! ```

use std::io;
use std::time::Duration;

use farnarkle_lab::{KnownFault, TestKind};
use farnarkle_submission::{Build, BuildFailure, Program};

use crate::failure::Failure;
use crate::failure::symptom::{Kind, Symptom};
use crate::farnarkle::is_heavy;
use crate::run;
use crate::run::setup::Setup;
use crate::run::trial::{Cases, Trial};

/// For each sanitized run in a test that has many.
const TIME_FOR_A_CASE: Duration = Duration::from_millis(500);

/// One part, with one variant's constants.
pub(super) struct Builds<'a> {
    pub(super) sanitized: Build<'a>,
    plain: Build<'a>,
    fault: Option<&'a KnownFault>,
    /// The plain twin of the last program, once that has been needed.
    twin: Option<Result<Program, BuildFailure>>,
}

impl<'a> Builds<'a> {
    pub(super) fn new(plain: Build<'a>) -> Builds<'a> {
        Builds { sanitized: plain.sanitized(), plain, fault: None, twin: None }
    }

    /// The sanitized program on this compile `line`.
    pub(super) fn link(
        &mut self,
        line: usize,
        fault: Option<&'a KnownFault>,
    ) -> io::Result<Result<Program, BuildFailure>> {
        (self.fault, self.twin) = (fault, None);
        self.sanitized.link(line, fault)
    }

    /// `setup` has the program that was linked last. Returns the program that decided, too.
    pub(super) fn verdict(&mut self, setup: Setup) -> io::Result<(Trial, Program)> {
        let (first, is_final) = self.try_sanitized(setup)?;
        if is_final {
            return Ok((first, setup.program.clone()));
        }
        let twin = match &mut self.twin {
            Some(twin) => twin,
            none => none.insert(self.plain.link(setup.test.line, self.fault)?),
        };
        let program = match twin.clone() {
            Ok(program) => program,
            Err(failure) => {
                let failure = Failure::new(Symptom::NotBuilt(failure));
                return Ok((Trial::of(Some(failure)), setup.program.clone()));
            }
        };
        let second = run::for_a_verdict(&mut self.plain, Setup { program: &program, ..setup })?;
        // Where both run out of stack, only the first says so. An optimiser may make the calls a loop.
        let has_a_line = first.failure.as_ref().is_some_and(|it| it.symptom.diagnosis().is_some());
        let kind = second.failure.as_ref().map(Failure::kind);
        if has_a_line && matches!(kind, Some(Kind::Crash | Kind::Endless | Kind::Greedy)) {
            return Ok((first, setup.program.clone()));
        }
        Ok((second, program))
    }

    /// Also says whether that settles the test.
    fn try_sanitized(&mut self, setup: Setup) -> io::Result<(Trial, bool)> {
        let is_sanitized = setup.program.is_sanitized();
        let (TestKind::BuiltIn(check), true) = (&setup.test.kind, is_sanitized) else {
            let trial = run::for_a_verdict(&mut self.sanitized, setup)?;
            let is_short = trial.failure.as_ref().is_some_and(|it| it.symptom.is_short_of_room());
            return Ok((trial, !(is_short && is_sanitized)));
        };
        let cases = if is_heavy(*check, &setup.test.variant)? { Cases::Sample } else { Cases::All };
        let trial = run::once(setup.for_a_glimpse(TIME_FOR_A_CASE), cases)?;
        let is_final = match trial.failure.as_ref().map(|failure| &failure.symptom) {
            Some(symptom @ Symptom::Stopped(_)) => !symptom.is_short_of_room(),
            Some(Symptom::Ended(_)) => false,
            _ => cases == Cases::All && trial.cases_tried.is_none(),
        };
        Ok((trial, is_final))
    }
}
