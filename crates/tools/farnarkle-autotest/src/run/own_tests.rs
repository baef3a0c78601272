//! Judging a student's own tests. They must pass on the solution, and fail on each known fault.
//!
//! An exit status can come from luck, from the clock or from a look at the machine code, so one run shows
//! nothing. The lab's files are built in two ways, and the tests must treat both builds alike:
//!
//! ```text
//! the solution   they pass 10 times on one build, and 10 times on the other
//! a fault        they fail on one build, still pass on the solution, and fail on the other
//! ```

use std::io;

use farnarkle_lab::{KnownFault, Lab, Test};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_submission::{Build, BuildFailure, Program};
use farnarkle_transcript::excerpt;

use super::runs::unbuilt;
use super::{Call, Check, Setup, Trial};
use crate::compare::abnormal_ending;
use crate::failure::{Failure, Fault};

/// A fair coin gets through both builds once in a million tries.
const RUNS_ON_EACH_BUILD: usize = 10;

const UNSTEADY: &str =
    "Your tests passed on correct code, and later failed on it. They must pass every time.";
const TIED_TO_A_BUILD: &str = "Your tests passed on correct code, and then failed on another build of it.\n\
                               They must pass every time, however that code is compiled.";
const CAUGHT_ONCE: &str =
    "Your tests failed on one build of this fault, and passed on another. They must fail on both.";

/// The student's tests, to be run on the solution or on one fault.
#[derive(Clone)]
pub(super) struct OwnTests {
    program: &'static str,
    line: usize,
    /// The one that the program was built with, if it was not built with the solution.
    fault: Option<&'static KnownFault>,
    is_handout: bool,
    call: Call,
}

impl OwnTests {
    pub(super) fn new(
        lab: &'static Lab,
        test: &Test,
        fault: Option<&'static KnownFault>,
    ) -> io::Result<OwnTests> {
        let call = Call::new(lab, &[], &test.variant, &test.data)?;
        Ok(OwnTests {
            program: &lab.lines[test.line].name,
            line: test.line,
            fault,
            is_handout: lab.is_handout,
            call,
        })
    }

    fn confirm_passes(&self, build: &mut Build, setup: Setup) -> io::Result<Option<Failure>> {
        if let Some(failure) = self.first_failure(setup, RUNS_ON_EACH_BUILD - 1)? {
            return Ok(Some(failure.caused_by(UNSTEADY)));
        }
        let other = build.link_with_other_code(self.line, None)?;
        self.try_on(other, setup, RUNS_ON_EACH_BUILD, TIED_TO_A_BUILD)
    }

    fn confirm_catches(&self, build: &mut Build, setup: Setup) -> io::Result<Option<Failure>> {
        let control = OwnTests { fault: None, ..self.clone() };
        if let Some(failure) = control.try_on(build.link(self.line, None)?, setup, 1, UNSTEADY)? {
            return Ok(Some(failure));
        }
        self.try_on(build.link_with_other_code(self.line, self.fault)?, setup, 1, CAUGHT_ONCE)
    }

    fn first_failure(&self, setup: Setup, runs: usize) -> io::Result<Option<Failure>> {
        for _ in 0..runs {
            if let Some(failure) = self.run(setup, None)?.failure {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// The same on another program. A failure there has this `meaning`.
    fn try_on(
        &self,
        built: Result<Program, BuildFailure>,
        setup: Setup,
        runs: usize,
        meaning: &str,
    ) -> io::Result<Option<Failure>> {
        let program = match built {
            Ok(program) => program,
            Err(failure) => return Ok(Some(unbuilt(&failure))),
        };
        let failure = self.first_failure(Setup { program: &program, ..setup }, runs)?;
        Ok(failure.map(|failure| failure.caused_by(meaning)))
    }

    fn wrongly_failed(&self, outcome: &Outcome) -> Failure {
        let is_a_verdict =
            matches!(outcome.ending, Ending::Exited(_) | Ending::Crashed(libc::SIGABRT));
        if let Some(failure) = abnormal_ending(b"", outcome)
            .filter(|failure| !is_a_verdict || failure.diagnosis.is_some())
        {
            return failure;
        }
        let printed = excerpt(&[&outcome.stdout[..], &outcome.stderr].concat());
        let details = format!("It ended with: {}\nIt printed:\n{printed}", outcome.ending);
        let (reason, hint) = if self.is_handout {
            (
                "your tests fail on your own code",
                "Either that test expects the wrong answer, or it has found a fault.",
            )
        } else {
            (
                "your tests fail on correct code",
                "This was built with the lab's own versions of the other files, so check what that test \
                 expects. Your tests earn nothing until they all pass on those, and main returns 0.",
            )
        };
        Failure { fault: Fault::OwnTests, ..Failure::new(reason, details).hint(hint) }
    }
}

/// The fault's code and the input that shows it are left for the student to think of.
fn missed(fault: &KnownFault) -> Failure {
    let details = match fault.description.trim() {
        "" => {
            format!("Your tests all pass on a wrong version, which the lab calls {}.\n", fault.name)
        }
        words => format!("Your tests all pass on a version with this fault:\n    {words}\n"),
    };
    Failure { fault: Fault::OwnTests, ..Failure::new("your tests miss a fault", details) }
}

impl Check for OwnTests {
    fn command(&self) -> String {
        match self.fault {
            Some(_) => format!("./{}, with a fault", self.program),
            None => format!("./{}", self.program),
        }
    }

    fn verdict(&self, build: &mut Build, setup: Setup) -> io::Result<Trial> {
        Ok(Trial::of(match (self.first_failure(setup, 1)?, self.fault) {
            (Some(failure), _) => Some(failure),
            (None, None) => self.confirm_passes(build, setup)?,
            (None, Some(_)) => self.confirm_catches(build, setup)?,
        }))
    }

    fn run(&self, setup: Setup, _focus: Option<usize>) -> io::Result<Trial> {
        let outcome = self.call.prepare(setup.job()?)?.run(b"")?;
        Ok(Trial::of(match (self.fault, outcome.ending == Ending::Exited(0)) {
            (None, false) => Some(self.wrongly_failed(&outcome)),
            (Some(fault), true) => Some(missed(fault)),
            _ => None,
        }))
    }
}
