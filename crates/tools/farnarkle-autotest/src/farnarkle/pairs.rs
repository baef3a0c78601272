//! Trying a counting function on millions of pairs.
//!
//! The student's program only counts, and sends one byte a pair. The judging happens here, against
//! answers that are worked out once for the whole class.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use farnarkle_core::{Rules, Tiles};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_score::{count_arkles, count_farnarkles};
use farnarkle_submission::Exercise;
use farnarkle_transcript::excerpt;
use memmap2::MmapMut;

use super::tests::{Subject, Trial, sample};
use crate::compare::ended_badly;
use crate::report::Failure;

/// A board with more sequences than this is sampled.
const MOST_SEQUENCES: u128 = 4096;
const SAMPLE_SIZE: usize = 400;
/// Each run has the ordinary CPU limit. One that has used half of it stops early, so a right count
/// passes however slow it is, as under valgrind, and is still tried on rows of every kind.
const ROWS_PER_RUN: usize = 512;
/// What the driver sends in place of a count.
const CHANGED_ITS_ARGUMENTS: u8 = 127;
const NO_VALUE: u8 = 126;
/// What an `int` with no value holds. The search for a failure's cause knows it when it sees it.
const GCC_FILLER: i32 = i32::from_ne_bytes([0xfe; 4]);

pub(crate) struct Pairs {
    exercise: Exercise,
    rules: Rules,
    /// Made when they are first needed, and then kept for the whole class.
    table: OnceLock<io::Result<Table>>,
}

struct Table {
    /// Simplest first.
    sequences: Vec<Tiles>,
    /// Those, as the driver reads them.
    lines: Vec<String>,
    /// The right count for each pair, row by row. Each program that we start would be slower for a
    /// copy of this, so it is kept where a fork leaves it out.
    answers: MmapMut,
}

impl Pairs {
    pub(super) fn new(exercise: Exercise, rules: Rules) -> Pairs {
        Pairs { exercise, rules, table: OnceLock::new() }
    }

    pub(super) fn describe(&self) -> String {
        let all = if self.rules.n_secrets() <= MOST_SEQUENCES { "all " } else { "" };
        let n = if all.is_empty() { SAMPLE_SIZE as u128 } else { self.rules.n_secrets() };
        format!("{} on {all}{} pairs", self.exercise, n * n)
    }

    /// Tries every row, or only the one in `focus`.
    pub(super) fn check(&self, subject: Subject, focus: Option<Tiles>) -> io::Result<Trial> {
        let Table { sequences, answers, .. } = self.table()?;
        let n = sequences.len();
        let first = sequences.iter().position(|&row| Some(row) == focus);
        let wanted = first.map_or(0..n, |first| first..first + 1);
        let (mut tried, mut wrong, mut simplest) = (0, 0, None);
        for start in wanted.clone().step_by(ROWS_PER_RUN) {
            let rows = &sequences[start..wanted.end.min(start + ROWS_PER_RUN)];
            let clock = Instant::now();
            let outcome = self.count(subject, start..start + rows.len())?;
            let counted = outcome.channel.len();
            let ran_out_of_time =
                counted > 0 && counted % n == 0 && clock.elapsed() >= budget(subject);
            let is_whole =
                counted == rows.len() * n || (counted < rows.len() * n && ran_out_of_time);
            if outcome.ending != Ending::Exited(0) || !is_whole {
                let row = start + (counted / n).min(rows.len() - 1);
                return Ok(Trial::failed(
                    self.explain_stop(subject, row, outcome)?,
                    sequences[row],
                ));
            }
            if !outcome.stdout.is_empty() || !outcome.stderr.is_empty() {
                let printed = excerpt(&[outcome.stdout, outcome.stderr].concat());
                let failure = Failure::new("printed something", format!("It printed:\n{printed}"));
                return Ok(Trial::failed(
                    failure.hint("The function should only return its count."),
                    rows[0],
                ));
            }
            tried += counted;
            let answers = &answers[start * n..][..counted];
            if outcome.channel == *answers {
                continue;
            }
            for (i, &found) in
                outcome.channel.iter().enumerate().filter(|&(i, &found)| found != answers[i])
            {
                let pair = [&rows[i / n], &sequences[i % n]];
                let mistake = (complexity(pair), pair, found, answers[i]);
                wrong += 1;
                simplest = Some(simplest.map_or(mistake, |simplest| mistake.min(simplest)));
            }
        }

        let command = format!("{} on the {tried} pairs that it had time for", self.exercise);
        let command = (tried < n * n).then_some(command);
        let Some((_, [a, b], found, answer)) = simplest else {
            return Ok(Trial { command, ..Trial::default() });
        };
        let details =
            format!("It fails on {wrong} of {tried} pairs. The simplest is:\n    {a}\n    {b}\n");
        let failure = if found == CHANGED_ITS_ARGUMENTS {
            Failure::new("changes its arguments", details).hint(
                "An array parameter is the caller's own array, and the caller still needs it.",
            )
        } else {
            let returned = format!(
                "{} returned {}, and should return {answer}.\n",
                self.exercise,
                shown(found)
            );
            Failure::new("wrong count", details + &returned)
                .hint("Score this pair on paper, then follow your code with it.")
        };
        Ok(Trial { command, ..Trial::failed(failure, *a) })
    }

    fn count(&self, subject: Subject, rows: Range<usize>) -> io::Result<Outcome> {
        let (lines, n_rows) = (&self.table()?.lines, rows.len());
        let input = format!("{n_rows} {}\n{}{}", lines.len(), lines[rows].concat(), lines.concat());
        let job = subject.job()?.args(["pairs", &budget(subject).as_millis().to_string()]);
        job.expecting(n_rows * lines.len()).run(input.as_bytes())
    }

    /// Runs the row where the program stopped on its own, to find the very pair.
    fn explain_stop(
        &self,
        subject: Subject,
        number: usize,
        outcome: Outcome,
    ) -> io::Result<Failure> {
        let sequences = &self.table()?.sequences;
        // One call that never returns must not cost a second timeout.
        let (cpu, wall) = subject.patience;
        let brief = Subject {
            patience: (cpu.min(budget(subject) / 2), wall.min(budget(subject))),
            ..subject
        };
        let is_over = matches!(outcome.ending, Ending::Over(_));
        let (row, again) = (
            sequences[number],
            self.count(if is_over { brief } else { subject }, number..number + 1)?,
        );
        let place = match sequences.get(again.channel.len()) {
            Some(column) => format!("It happened on this pair:\n    {row}\n    {column}\n"),
            None => format!("It happened within {} calls.\n", ROWS_PER_RUN * sequences.len()),
        };
        Ok(ended_badly(outcome.ending, &outcome.stderr, |stderr| {
            let printed = [&outcome.stdout, stderr].concat();
            if printed.is_empty() {
                place
            } else {
                format!("{place}It printed:\n{}", excerpt(&printed))
            }
        }))
    }

    fn table(&self) -> io::Result<&Table> {
        let table = self.table.get_or_init(|| Table::new(self.exercise, self.rules));
        table
            .as_ref()
            .map_err(|error| io::Error::other(format!("cannot hold the answers: {error}")))
    }
}

impl Table {
    fn new(exercise: Exercise, rules: Rules) -> io::Result<Table> {
        let is_small = rules.n_secrets() <= MOST_SEQUENCES;
        let mut sequences =
            if is_small { rules.secrets().collect() } else { sample(rules, SAMPLE_SIZE) };
        sequences.sort_by_cached_key(|tiles| complexity([tiles]));
        let mut answers = MmapMut::map_anon(sequences.len().pow(2))?;
        #[cfg(target_os = "linux")]
        let _ = answers.advise(memmap2::Advice::DontFork);
        let count = if exercise == Exercise::CountArkles { count_arkles } else { count_farnarkles };
        for (a, row) in sequences.iter().zip(answers.chunks_mut(sequences.len())) {
            sequences.iter().zip(row).for_each(|(b, answer)| *answer = count(a, b) as u8);
        }
        Ok(Table {
            lines: sequences.iter().map(|tiles| format!("{tiles}\n")).collect(),
            sequences,
            answers,
        })
    }
}

fn budget(subject: Subject) -> Duration {
    Duration::from_secs(subject.limits.cpu_seconds.min(subject.limits.wall_seconds).into())
        .min(subject.patience.0)
        .min(subject.patience.1)
        / 2
}

/// The largest tile, then the sum of the tiles.
fn complexity<const N: usize>(sequences: [&Tiles; N]) -> (u8, u32) {
    let tiles = sequences.into_iter().flat_map(|tiles| tiles.iter().copied());
    tiles.fold((0, 0), |(largest, sum), tile| (largest.max(tile), sum + u32::from(tile)))
}

/// The driver clamps a count to a byte.
fn shown(byte: u8) -> String {
    match byte.cast_signed() {
        _ if byte == NO_VALUE => GCC_FILLER.to_string(),
        100 => "100 or more".to_owned(),
        -100 => "-100 or less".to_owned(),
        count => count.to_string(),
    }
}
