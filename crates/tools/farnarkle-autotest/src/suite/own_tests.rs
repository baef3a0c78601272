//! Judging a student's own tests. They must pass on the solution, and fail on each known fault.

use std::io;

use farnarkle_lab::{KnownFault, Lab, Test};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_transcript::excerpt;

use super::{Call, Check, Setup, Trial};
use crate::compare::abnormal_ending;
use crate::failure::{Failure, Fault};

pub(super) struct OwnTests {
    program: &'static str,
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
            fault,
            is_handout: lab.is_handout,
            call,
        })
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

    fn run(&self, setup: Setup, _focus: Option<usize>) -> io::Result<Trial> {
        let outcome = self.call.prepare(setup.job()?)?.run(b"")?;
        Ok(Trial::of(match (self.fault, outcome.ending == Ending::Exited(0)) {
            (None, false) => Some(self.wrongly_failed(&outcome)),
            (Some(fault), true) => Some(missed(fault)),
            _ => None,
        }))
    }
}
