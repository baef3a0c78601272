//! A test that is a transcript.

use std::io;
use std::iter::zip;
use std::time::Duration;

use farnarkle_cc::without_filler;
use farnarkle_lab::{Judged, Lab, Test};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_submission::Program;
use farnarkle_transcript::{Difference, Source, Transcript, printable, quote};

use super::{Call, Check, Setup, Trial};
use crate::compare::{abnormal_ending, compare, evidence, wrong_output};
use crate::failure::{Failure, Fault};
use crate::farnarkle;
use crate::likeness::is_near_miss;
use crate::replay::{perform, watch};
use crate::screen::Screen;

const ENDLESS: &str =
    "It never stops once its input has ended. After a read has failed, asking again cannot help.";
/// Long enough to see how a run that never ends begins.
const GLIMPSE: Duration = Duration::from_millis(100);
const MOST_COMPARED: usize = 1 << 16;

pub(super) struct TranscriptCheck {
    test: Test,
    transcript: Transcript,
    program: &'static str,
    call: Call,
    has_driver: bool,
}

impl TranscriptCheck {
    pub(super) fn new(
        lab: &'static Lab,
        has_driver: bool,
        test: &Test,
        transcript: &Transcript,
    ) -> io::Result<TranscriptCheck> {
        let call = Call::new(lab, &transcript.command()[1..], &test.variant, &test.data)?;
        let program = &lab.lines[test.line].name;
        Ok(TranscriptCheck {
            test: test.clone(),
            transcript: transcript.clone(),
            program,
            call,
            has_driver,
        })
    }

    fn judge(&self, outcome: &Outcome, setup: Setup) -> Option<Failure> {
        let mut expected = self.expected(setup.program, &outcome.stdout);
        if let (Judged::Output, Ending::Exited(status)) = (self.test.judged, outcome.ending) {
            expected = expected.exiting(status);
        }
        let ending = || abnormal_ending(&expected.stdin(), outcome);
        match self.test.judged {
            Judged::Start => ending().or_else(|| self.judge_start(&expected, outcome, setup.exact)),
            Judged::Status => ending().or_else(|| judge_status(&expected, outcome)),
            Judged::Ending => ending(),
            _ => self.heed_driver(compare(&expected, outcome, setup.exact), outcome),
        }
    }

    fn expected(&self, program: &Program, printed: &[u8]) -> Transcript {
        let has_commas = program.is_one_file_edition()
            && String::from_utf8_lossy(printed).contains("farnarkles,");
        if has_commas { farnarkle::with_commas(&self.transcript) } else { self.transcript.clone() }
    }

    /// A driver writes what it sees on the channel. A line that starts `fail: ` fails the test, and one that
    /// starts `note: ` explains a wrong answer.
    fn heed_driver(&self, failure: Option<Failure>, outcome: &Outcome) -> Option<Failure> {
        let said = String::from_utf8_lossy(&outcome.channel);
        let find = |start| {
            said.lines().filter(|_| self.has_driver).find_map(|line| line.strip_prefix(start))
        };
        let cause = match (&failure, find("fail: ")) {
            (Some(failure), _) if failure.fault != Fault::Answer => None,
            (Some(failure), None) if !failure.is_near_miss => find("note: "),
            (_, complaint) => complaint,
        };
        let Some(cause) = cause else { return failure };
        let run = evidence(&self.transcript.stdin(), outcome);
        let failure = failure
            .unwrap_or(Failure { run, ..Failure::new("incorrect behaviour", String::new()) });
        Some(Failure {
            is_near_miss: false,
            stray_text: None,
            ..failure.caused_by(printable(cause.as_bytes()))
        })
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
        let (mut start, mut rest) = outcome.stdout.split_at(0);
        // A slip may have added or lost a line break, so the start is as long as it takes to match.
        let n_lines = expected.iter().filter(|&&byte| byte == b'\n').count();
        let ends = outcome.stdout.split_inclusive(|&byte| byte == b'\n').scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        for (number, end) in (1..=3 * n_lines).zip(ends) {
            let is_near = is_near_miss(&expected, &outcome.stdout[..end]);
            if number <= n_lines || is_near {
                (start, rest) = outcome.stdout.split_at(end);
            }
            if is_near && number >= n_lines {
                break;
            }
        }

        let rest = String::from_utf8_lossy(rest);
        let went_on = self.test.never.iter().any(|text| rest.contains(text));
        let failure = match wrong_output(&expected, start, exact) {
            Some(failure) if !(failure.is_near_miss && went_on) => failure,
            _ if went_on => Failure::new("went on when it should have stopped", String::new()),
            _ => return None,
        };
        Some(Failure { run: evidence(&stdin, outcome), ..failure })
    }
}

fn judge_status(expected: &Transcript, outcome: &Outcome) -> Option<Failure> {
    let reason = format!("{}, expected {}", outcome.ending, expected.status());
    let run = evidence(&expected.stdin(), outcome);
    (outcome.ending != Ending::Exited(expected.status()))
        .then(|| Failure { run, ..Failure::new(reason, String::new()) })
}

impl Check for TranscriptCheck {
    fn command(&self) -> String {
        let args = self.call.args.iter().map(String::as_str);
        format!("./{}", quote([self.program].into_iter().chain(args)))
    }

    fn run(&self, setup: Setup, _focus: Option<usize>) -> io::Result<Trial> {
        let outcome =
            perform(&self.transcript, self.call.prepare(setup.job()?)?, self.program.as_ref())?;
        let Some(mut failure) = self.judge(&outcome, setup) else { return Ok(Trial::default()) };
        failure.run.insert_str(0, &self.call.preface);
        failure.printed = outcome.stdout[..outcome.stdout.len().min(MOST_COMPARED)].to_vec();
        let did_not_stop = matches!(failure.fault, Fault::Endless | Fault::Flood)
            && self.test.judged == Judged::Start;
        let suits = failure.lead.is_empty() || self.test.hint.is_for_one_test;
        if did_not_stop || (failure.fault == Fault::Answer && suits) {
            failure = failure.hint(self.test.hint.in_language(setup.language));
            failure.has_own_hint = self.test.hint.is_for_one_test;
        }
        Ok(Trial::of(Some(failure)))
    }

    /// Shows the run on a terminal, if the program does there what it did in the test.
    fn illustrate(
        &self,
        mut setup: Setup,
        _focus: Option<usize>,
        failure: &mut Failure,
    ) -> io::Result<()> {
        if matches!(failure.fault, Fault::Endless | Fault::Flood | Fault::Waiting | Fault::Greedy) {
            setup = setup.for_a_glimpse(GLIMPSE);
        }
        let screen =
            watch(&self.transcript, self.call.prepare(setup.job()?)?, self.program.as_ref())?;
        let (judged, seen) = (&failure.printed, screen.all_from(Source::Stdout));
        let is_whole = matches!(failure.fault, Fault::Answer | Fault::Stderr | Fault::Status(_));
        let same = zip(judged, &seen).take_while(|(a, b)| a == b).count();
        if same < judged.len().min(seen.len()) || (is_whole && same != judged.len().max(seen.len()))
        {
            return Ok(());
        }

        let expected = self.expected(setup.program, &seen);
        let right = expected.stdout();
        let lines = Difference::find(&right, &seen, setup.exact).map_or(usize::MAX, |it| it.line);
        let end_of = |text: &[u8]| {
            text.split_inclusive(|&byte| byte == b'\n').take(lines).map(<[u8]>::len).sum()
        };
        let shown = screen.around(end_of(&seen));
        let shown = without_filler(&shown).unwrap_or(shown);
        failure.run =
            format!("{}On a terminal, the run looks like this:\n{shown}", self.call.preface);
        if !failure.model.is_empty() {
            let model = Screen { pieces: expected.pieces().to_vec(), input_ended: None };
            failure.model = format!("It should look like this:\n{}", model.around(end_of(&right)));
        }
        if screen.input_ended.is_some() && matches!(failure.fault, Fault::Endless | Fault::Flood) {
            *failure = std::mem::take(failure).caused_by(ENDLESS);
        }
        Ok(())
    }
}
