//! The lab's test suite. Each exercise is built alone and tested on the lab's board. If it passes
//! there, it is rebuilt and tested on two other boards, one smaller and one bigger in each
//! constant.

pub(crate) mod cases;
mod pairs;
mod player;

use std::io;
use std::path::Path;

use farnarkle_core::{Rules, Tiles, lab_board};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_submission::{BuildFailure, Builder, Exercise, Program, Settings, Submission};
use farnarkle_transcript::{excerpt, quote};
use rayon::prelude::*;

use crate::report::Failure;
use crate::{ExerciseReport, Report, TestResult};

/// Which tests to run, and how strictly.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these exercises, if there are any.
    pub only: Vec<Exercise>,
    /// Only the test with this label.
    pub test: Option<String>,
    /// Whether white space at the end of a line counts.
    pub exact: bool,
    /// The flags that another run needs to repeat this one.
    pub flags: Vec<String>,
}

/// The tests, ready to be run on any number of submissions at once.
pub struct Suite {
    builder: Builder,
    selection: Selection,
    exercises: Vec<(Exercise, Vec<Stage>)>,
}

/// The tests that share one build.
struct Stage {
    rules: Rules,
    tests: Vec<Test>,
}

struct Test {
    label: String,
    command: String,
    check: Check,
}

enum Check {
    Run(cases::Case),
    Pairs(pairs::Pairs),
    OneSecretLeft,
    WholeGames,
}

impl Suite {
    /// Fails if the selection names a test that doesn't exist.
    pub fn new(settings: Settings, selection: Selection) -> io::Result<Suite> {
        let mut exercises = Vec::new();
        for exercise in Exercise::ALL {
            let mut stages = stages(exercise);
            for stage in &mut stages {
                stage.tests.retain(|test| {
                    selection.test.as_ref().is_none_or(|label| *label == test.label)
                });
            }
            stages.retain(|stage| !stage.tests.is_empty());
            if !stages.is_empty()
                && (selection.only.is_empty() || selection.only.contains(&exercise))
            {
                exercises.push((exercise, stages));
            }
        }
        if exercises.is_empty() {
            return Err(io::Error::other(format!(
                "no test is labelled {:?}",
                selection.test.unwrap_or_default()
            )));
        }
        Ok(Suite { builder: Builder::new(settings), selection, exercises })
    }

    /// Tests the submission that was read from `folder`. One that could not be read fails.
    pub fn run(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Report> {
        let run = |(exercise, stages): &(Exercise, Vec<Stage>)| {
            let tests = match submission
                .map(|submission| (submission, submission.not_attempted(*exercise)))
            {
                Ok((_, Some(why))) => Err(why),
                Ok((submission, None)) => {
                    Ok(self.run_stages(folder, submission, *exercise, stages)?)
                }
                Err(error) => {
                    let failure = Failure::new("the folder cannot be read", format!("{error}\n"));
                    Ok(vec![self.result(folder, &stages[0].tests[0], Some(failure))])
                }
            };
            Ok(ExerciseReport { exercise: *exercise, tests })
        };
        Ok(Report {
            exercises: self
                .exercises
                .par_iter()
                .with_max_len(1)
                .map(run)
                .collect::<io::Result<_>>()?,
        })
    }

    fn run_stages(
        &self,
        folder: &Path,
        submission: &Submission,
        exercise: Exercise,
        stages: &[Stage],
    ) -> io::Result<Vec<TestResult>> {
        let mut results: Vec<TestResult> = Vec::new();
        for Stage { rules, tests } in stages {
            let program = self.builder.build(submission, exercise, *rules)?;
            for test in tests {
                let failure = match &program {
                    Ok(program) => self.check(&test.check, program, *rules)?.map(|failure| {
                        Failure { details: failure.details + program.notes(), ..failure }
                    }),
                    Err(failure) => Some(unbuilt(failure)),
                };
                let failure = failure.map(|failure| blame_constants(failure, *rules));
                let fatal = failure.as_ref().is_some_and(|failure| failure.fatal);
                results.push(self.result(folder, test, failure));
                if fatal {
                    break;
                }
            }
            if results.iter().any(|result| result.failure.is_some()) {
                break;
            }
        }
        Ok(results)
    }

    fn check(&self, check: &Check, program: &Program, rules: Rules) -> io::Result<Option<Failure>> {
        match check {
            Check::Run(case) => case.check(program, self.selection.exact),
            Check::Pairs(pairs) => pairs.check(program),
            Check::OneSecretLeft => player::one_secret_left(program, rules),
            Check::WholeGames => player::whole_games(program, rules),
        }
    }

    fn result(&self, folder: &Path, test: &Test, failure: Option<Failure>) -> TestResult {
        let folder = folder.to_string_lossy();
        let folder =
            if folder.starts_with('-') { format!("./{folder}") } else { folder.into_owned() };
        let words = ["farnarkle", "autotest", &folder, "--test", &test.label];
        let reproduce =
            quote(words.into_iter().chain(self.selection.flags.iter().map(String::as_str)));
        TestResult { label: test.label.clone(), command: test.command.clone(), reproduce, failure }
    }
}

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).expect("the suite's boards are within the limits")
}

fn stages(exercise: Exercise) -> Vec<Stage> {
    // A clever player may score every pair of sequences, so its boards stay small.
    let others = if exercise == Exercise::Player {
        [board(3, 12), board(5, 4)]
    } else {
        [board(3, 5), board(8, 12)]
    };
    let stage = |rules| Stage { rules, tests: tests(exercise, rules) };
    [lab_board()].into_iter().chain(others).map(stage).collect()
}

fn tests(exercise: Exercise, rules: Rules) -> Vec<Test> {
    let on_board = if rules == lab_board() { String::new() } else { format!("_{rules}") };
    let test = |label: &str, command: String, check| Test {
        label: format!("{label}{on_board}"),
        command,
        check,
    };
    let run = |case: cases::Case| {
        test(&case.label.clone(), format!("./{}", case.transcript.command_line()), Check::Run(case))
    };

    let mut tests: Vec<Test> = cases::cases(exercise, rules).into_iter().map(run).collect();
    match exercise {
        Exercise::CountFarnarkles | Exercise::CountArkles => {
            let pairs = pairs::Pairs::new(exercise, rules);
            tests.push(test(&format!("{exercise}_pairs"), pairs.describe(), Check::Pairs(pairs)));
        }
        Exercise::Player => {
            tests.push(test(
                "player_last_guess",
                "histories that one secret fits".into(),
                Check::OneSecretLeft,
            ));
            tests.push(test("player_games", "whole games".into(), Check::WholeGames));
        }
        Exercise::Io | Exercise::Play => {}
    }
    tests
}

/// The same `count` sequences every time, starting with the lowest and the highest.
fn sample(rules: Rules, count: usize) -> Vec<Tiles> {
    let mut generator = generator(Some(1511));
    let extremes = [1, rules.max_tile()].map(|tile| rules.tiles(&vec![tile; rules.n_tiles()]));
    let random = std::iter::repeat_with(|| create_random_tiles(rules, &mut generator));
    extremes.into_iter().flatten().chain(random).take(count).collect()
}

fn unbuilt(failure: &BuildFailure) -> Failure {
    let log = if failure.log.is_empty() {
        String::new()
    } else {
        format!("The compiler said:\n{}", excerpt(failure.log.as_bytes()))
    };
    Failure { fatal: true, ..Failure::new(&failure.cause, log).hint(&failure.advice) }
}

/// The other boards are tried only after the lab's has passed, so a failure there has one likely
/// cause.
fn blame_constants(failure: Failure, rules: Rules) -> Failure {
    if rules == lab_board() {
        return failure;
    }
    let hint = format!(
        "This test changes N_TILES to {} and MAX_TILE to {}. Look for a hard-coded 4 or 8, or for code that \
         only suits those numbers.",
        rules.n_tiles(),
        rules.max_tile(),
    );
    Failure { reason: format!("{} on {rules}", failure.reason), ..failure.hint(hint) }
}
