//! A test that is a transcript.

use std::io;
use std::iter::zip;
use std::path::Path;
use std::time::Duration;

use farnarkle_lab::{Judged, Test};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_transcript::{Difference, Source, Transcript, printable};

use super::call::Call;
use super::compare::{abnormal_ending, compare, wrong_output};
use super::likeness::is_near_miss;
use super::memory::{observe, with_leak};
use super::screen::Screen;
use super::setup::Setup;
use super::tolerance::{adopt, numbers};
use super::trial::Trial;
use super::typing::{perform, watch};
use super::{lines, written};
use crate::failure::Failure;
use crate::failure::cause::Cause;
use crate::failure::evidence::{LabHint, Run};
use crate::failure::symptom::{Kind, Likeness, Symptom};

/// Long enough to see how a run that never ends begins.
const GLIMPSE: Duration = Duration::from_millis(100);
const MOST_COMPARED: usize = 1 << 16;

pub(super) fn run(setup: Setup, transcript: &Transcript) -> io::Result<Trial> {
    let call = Call::of(setup.lab, setup.test)?;
    let type_in =
        |job| perform(transcript, written::keep(call.prepare(job)?, setup), program_name(setup));
    let (mut outcome, leak) = observe(setup, type_in)?;
    let failure = with_files(judge(transcript, &outcome, setup), transcript, &outcome, setup);
    let mut trial = with_leak(setup, failure, leak);
    if let Some(failure) = &mut trial.failure {
        failure.evidence.secret = call.secret;
        failure.evidence.lab_hint = lab_hint(failure, setup);
        outcome.stdout.truncate(MOST_COMPARED);
        trial.printed = outcome.stdout;
    }
    Ok(trial)
}

/// A wrong file earns nothing, so it comes before a `failure` that would earn something.
fn with_files(
    failure: Option<Failure>,
    transcript: &Transcript,
    outcome: &Outcome,
    setup: Setup,
) -> Option<Failure> {
    let symptom = match &failure {
        None => {
            written::wrong_file(outcome, setup).or_else(|| written::uncompared_file(outcome, setup))
        }
        Some(failure) if failure.symptom.is_partly_right() => written::wrong_file(outcome, setup),
        Some(_) => None,
    };
    symptom
        .map(|it| Failure::new(it).seen_in(Run::streams(&transcript.stdin(), outcome)))
        .or(failure)
}

fn program_name(setup: Setup) -> &'static Path {
    Path::new(&setup.lab.lines[setup.test.line].name)
}

/// The transcript, with the other words that the program may use if it has printed those, and with each
/// of its numbers that is near enough.
fn in_its_terms(transcript: &Transcript, setup: Setup, stdout: &[u8], stderr: &[u8]) -> Transcript {
    let is_used =
        |[_, other]: &[&str; 2]| String::from_utf8_lossy(stdout).contains(other.trim_end());
    let wording = setup.program.other_wording().filter(is_used);
    let [mut printed, mut errors] = [stdout, stderr].map(numbers);
    let mut changed =
        Transcript::on_terminal(transcript.command().to_vec()).exiting(transcript.status());
    for (source, text) in transcript.pieces() {
        let text = match (source, wording) {
            (Source::Stdout, Some([usual, other])) => {
                String::from_utf8_lossy(text).replace(usual, other).into_bytes()
            }
            _ => text.clone(),
        };
        let text = match (source, setup.test.tolerance) {
            (Source::Stdout, Some(tolerance)) => adopt(&text, &mut printed, tolerance),
            (Source::Stderr, Some(tolerance)) => adopt(&text, &mut errors, tolerance),
            _ => text,
        };
        changed.push(*source, &text);
    }
    changed
}

fn judge(transcript: &Transcript, outcome: &Outcome, setup: Setup) -> Option<Failure> {
    let mut expected = in_its_terms(transcript, setup, &outcome.stdout, &outcome.stderr);
    if let (Judged::Output, Ending::Exited(status)) = (setup.test.judged, outcome.ending) {
        expected = expected.exiting(status);
    }
    let stdin = expected.stdin();
    let symptom = match setup.test.judged {
        Judged::All | Judged::Output => {
            let failure = compare(&expected, outcome, setup.exact);
            let has_driver = setup.part.is_some_and(|part| part.harness.is_some());
            return if has_driver { heed_driver(failure, &stdin, outcome) } else { failure };
        }
        Judged::Start => judge_start(setup.test, &expected, outcome, setup.exact),
        Judged::Lines => {
            lines::judge(&transcript.stdout(), &outcome.stdout, setup.exact, setup.test.tolerance)
        }
        Judged::Status => judge_status(expected.status(), outcome.ending),
        Judged::Ending => None,
    };
    let failure = || Some(Failure::new(symptom?).seen_in(Run::streams(&stdin, outcome)));
    abnormal_ending(&stdin, outcome).or_else(failure)
}

/// A driver writes what it sees on the channel. A line that starts `fail: ` fails the test, and one that
/// starts `note: ` explains a wrong answer.
fn heed_driver(failure: Option<Failure>, stdin: &[u8], outcome: &Outcome) -> Option<Failure> {
    let said = String::from_utf8_lossy(&outcome.channel);
    let find = |start| said.lines().find_map(|line| line.strip_prefix(start));
    let cause = match (&failure, find("fail: ")) {
        (Some(failure), _) if failure.kind() != Kind::Answer => None,
        (Some(failure), None) if !failure.symptom.is_near_miss() => find("note: "),
        (_, complaint) => complaint,
    };
    let Some(cause) = cause else { return failure };
    let misbehaved = || Failure::new(Symptom::Misbehaved).seen_in(Run::streams(stdin, outcome));
    let mut failure = failure.unwrap_or_else(misbehaved);
    if let Symptom::Output(output) = &mut failure.symptom {
        (output.likeness, output.is_near_miss) = (Likeness::Unlike, false);
    }
    Some(failure.caused_by(Cause::Driver(printable(cause.as_bytes()))))
}

fn judge_start(
    test: &Test,
    expected: &Transcript,
    outcome: &Outcome,
    exact: bool,
) -> Option<Symptom> {
    let mut expected = expected.stdout();
    expected.truncate(expected.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
    let (mut start, mut rest) = outcome.stdout.split_at(0);
    // A slip may have added or lost a line break, so the start is as long as it takes to match.
    let n_lines = expected.iter().filter(|&&byte| byte == b'\n').count();
    for number in 1..=3 * n_lines {
        let end = end_of_line(&outcome.stdout, number);
        let is_near = is_near_miss(&expected, &outcome.stdout[..end]);
        if number <= n_lines || is_near {
            (start, rest) = outcome.stdout.split_at(end);
        }
        if is_near && number >= n_lines {
            break;
        }
    }

    let rest = String::from_utf8_lossy(rest);
    let went_on = test.never.iter().any(|text| rest.contains(text));
    match wrong_output(&expected, start, exact) {
        Some(output) if !(output.is_near_miss && went_on) => Some(Symptom::Output(output)),
        _ => went_on.then_some(Symptom::WentOn),
    }
}

fn judge_status(expected: u8, ending: Ending) -> Option<Symptom> {
    (ending != Ending::Exited(expected)).then_some(Symptom::Status {
        ending,
        expected,
        is_output_right: false,
    })
}

/// A hint for a whole part is no help where something better is known.
fn lab_hint(failure: &Failure, Setup { test, language, .. }: Setup) -> Option<LabHint> {
    let (text, is_for_this_test) = (test.hint.in_language(language), test.hint.is_for_one_test);
    let suits = match failure.kind() {
        Kind::Endless | Kind::Flood => test.judged == Judged::Start,
        Kind::Answer => is_for_this_test || !failure.has_a_lead(),
        _ => false,
    };
    (suits && !text.is_empty()).then(|| LabHint { text: text.to_owned(), is_for_this_test })
}

/// Shows the run on a terminal, if the program prints there what was `judged` in the test.
pub(super) fn show_on_a_terminal(
    mut setup: Setup,
    transcript: &Transcript,
    judged: &[u8],
    failure: &mut Failure,
) -> io::Result<()> {
    let kind = failure.kind();
    if matches!(kind, Kind::Endless | Kind::Flood | Kind::Waiting | Kind::Greedy) {
        setup = setup.for_a_glimpse(GLIMPSE);
    }
    let job = Call::of(setup.lab, setup.test)?.prepare(setup.job()?)?;
    let screen = watch(transcript, job, program_name(setup))?;
    let seen = screen.all_from(Source::Stdout);
    let is_whole = matches!(kind, Kind::Answer | Kind::Stderr | Kind::Status);
    if zip(judged, &seen).any(|(a, b)| a != b) || (is_whole && judged.len() != seen.len()) {
        return Ok(());
    }

    let expected = in_its_terms(transcript, setup, &seen, &screen.all_from(Source::Stderr));
    let right = expected.stdout();
    let in_stdout = Difference::find(&right, &seen, setup.exact);
    let line = in_stdout.as_ref().map_or(usize::MAX, |it| it.line);
    let model = Screen { pieces: expected.pieces().to_vec(), input_ended: None };
    let is_wrong_output = matches!(failure.symptom, Symptom::Output(_));
    let on_screen = |it: Difference| {
        let offsets = [&right, &seen].map(|text| end_of_line(text, it.line - 1) + it.column);
        // What follows the end of the input is shown apart, and has no line numbers.
        let is_in_view = screen.input_ended.is_none_or(|count| {
            let printed =
                screen.pieces[..count].iter().filter(|(source, _)| *source == Source::Stdout);
            offsets[1] < printed.map(|(_, text)| text.len()).sum()
        });
        screen.difference_from(&model, offsets, setup.exact).filter(|_| is_in_view)
    };
    failure.evidence.run = Some(Run::Terminal {
        seen: screen.around(end_of_line(&seen, line)),
        right: is_wrong_output.then(|| model.around(end_of_line(&right, line))),
        difference: in_stdout.filter(|_| is_wrong_output).and_then(on_screen),
    });
    if screen.input_ended.is_some() && matches!(kind, Kind::Endless | Kind::Flood) {
        failure.cause = Some(Cause::IgnoresEndOfInput);
    }
    Ok(())
}

/// Where the line of this `number` ends, or else the whole text does.
fn end_of_line(text: &[u8], number: usize) -> usize {
    text.split_inclusive(|&byte| byte == b'\n').take(number).map(<[u8]>::len).sum()
}
