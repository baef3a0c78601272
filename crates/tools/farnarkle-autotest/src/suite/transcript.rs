//! A test that is a transcript.

use std::io;

use farnarkle_lab::{Judged, Lab, Test};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_transcript::{Recording, Transcript, first_difference, quote};

use super::{Call, Check, Setup, Trial};
use crate::compare::{abnormal_ending, compare, evidence};
use crate::farnarkle;
use crate::replay::perform;
use crate::report::{Failure, Fault};

const ENDLESS: &str =
    "An endless loop at the end of the input: once a read has failed, asking again cannot help.";

pub(super) struct TranscriptCheck {
    test: Test,
    recording: Recording,
    program: &'static str,
    call: Call,
}

impl TranscriptCheck {
    pub(super) fn new(
        lab: &'static Lab,
        test: &Test,
        recording: &Recording,
    ) -> io::Result<TranscriptCheck> {
        let call = Call::new(lab, &recording.transcript().command[1..], &test.variant, &test.data)?;
        let program = &lab.lines[test.line].name;
        Ok(TranscriptCheck { test: test.clone(), recording: recording.clone(), program, call })
    }

    fn judge(&self, outcome: &Outcome, setup: Setup) -> Option<Failure> {
        let mut expected = self.recording.transcript();
        if setup.program.is_one_file_edition() {
            farnarkle::allow_commas(&mut expected, &outcome.stdout);
        }
        let whole = || compare(&expected, outcome, setup.exact);
        let ending = || abnormal_ending(&expected.stdin(), outcome);
        match self.test.judged {
            Judged::Output => whole().filter(|failure| !matches!(failure.fault, Fault::Status(_))),
            Judged::Start => ending().or_else(|| self.judge_start(&expected, outcome, setup.exact)),
            Judged::Status => ending().or_else(|| judge_status(&expected, outcome)),
            Judged::Ending => ending(),
            _ => whole(),
        }
    }

    fn judge_start(
        &self,
        expected: &Transcript,
        outcome: &Outcome,
        exact: bool,
    ) -> Option<Failure> {
        let (stdin, mut expected) = (expected.stdin(), expected.stdout());
        expected
            .truncate(expected.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
        let n_lines = expected.iter().filter(|&&byte| byte == b'\n').count();
        let lines = outcome.stdout.split_inclusive(|&byte| byte == b'\n');
        let (start, rest) = outcome.stdout.split_at(lines.take(n_lines).map(<[u8]>::len).sum());
        if let Some(difference) = first_difference(&expected, start, exact) {
            return Some(Failure::new("incorrect output", evidence(&stdin, outcome) + &difference));
        }
        let rest = String::from_utf8_lossy(rest);
        let went_on = self.test.never.iter().any(|text| rest.contains(text));
        went_on
            .then(|| Failure::new("went on when it should have stopped", evidence(&stdin, outcome)))
    }
}

fn judge_status(expected: &Transcript, outcome: &Outcome) -> Option<Failure> {
    let reason = format!("{}, expected {}", outcome.ending, expected.status);
    let failure = Failure::new(reason, evidence(&expected.stdin(), outcome));
    (outcome.ending != Ending::Exited(expected.status)).then_some(failure)
}

impl Check for TranscriptCheck {
    fn command(&self) -> String {
        let args = self.call.args.iter().map(String::as_str);
        format!("./{}", quote([self.program].into_iter().chain(args)))
    }

    fn run(&self, setup: Setup, _focus: Option<usize>) -> io::Result<Trial> {
        let outcome =
            perform(&self.recording, self.call.prepare(setup.job()?)?, self.program.as_ref())?;
        let Some(mut failure) = self.judge(&outcome, setup) else { return Ok(Trial::default()) };
        failure.details.insert_str(0, &self.call.preface);
        Ok(Trial::of(Some(match failure.fault {
            Fault::Endless | Fault::Flood if self.test.judged == Judged::Start => {
                failure.hint(ENDLESS)
            }
            Fault::Answer => failure.hint(self.test.hint.in_language(setup.language)),
            _ => failure,
        })))
    }
}
