//! Trying a counting function on millions of pairs.
//!
//! The student's program only counts, and sends one byte a pair. The judging happens here.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use farnarkle_core::{Rules, Tiles};
use farnarkle_lab::farnarkle::Exercise;
use farnarkle_runner::{Ending, Outcome};
use farnarkle_space::Rows;
use farnarkle_transcript::excerpt;

use super::patterns::{Miss, Patterns};
use super::sample;
use crate::compare::ended_badly;
use crate::failure::{Failure, Fault};
use crate::suite::{Check, Setup, Trial};

/// A board with more sequences than this is sampled.
const MOST_SEQUENCES: u128 = 4096;
const SAMPLE_SIZE: usize = 400;
/// Each run has the ordinary CPU limit. One that has used half of it stops early, so a right count
/// passes however slow it is, as under valgrind, and is still tried on rows of every kind.
const ROWS_PER_RUN: usize = 512;
/// What the driver sends in place of a count.
const CHANGED_ITS_ARGUMENTS: u8 = 127;
const NO_VALUE: u8 = 126;

const CHANGES_ITS_ARGUMENTS: &str = "The function changes an array that it is given. An array parameter is the \
                                     caller's own array, and the caller still needs it.";
const REMEMBERS: &str = "The pair below gets the right count when it is the only one. So the answer depends on \
                         something that is left from earlier calls.";

pub(super) struct Pairs {
    exercise: Exercise,
    rules: Rules,
    /// Made when it is first needed, and then kept for the whole class.
    table: OnceLock<Table>,
}

struct Table {
    /// Simplest first.
    sequences: Vec<Tiles>,
    /// Those, as the driver reads them.
    lines: Vec<String>,
    rows: Rows,
}

impl Pairs {
    pub(super) fn new(exercise: Exercise, rules: Rules) -> Pairs {
        Pairs { exercise, rules, table: OnceLock::new() }
    }
}

impl Check for Pairs {
    fn command(&self) -> String {
        let all = if self.rules.n_secrets() <= MOST_SEQUENCES { "all " } else { "" };
        let n = if all.is_empty() { SAMPLE_SIZE as u128 } else { self.rules.n_secrets() };
        format!("{} on {all}{} pairs", self.exercise, n * n)
    }

    /// Tries every row, or only the one in `focus`.
    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial> {
        let sequences = &self.table().sequences;
        let n = sequences.len();
        let wanted = focus.map_or(0..n, |row| row..row + 1);
        let (mut tried, mut wrong, mut simplest) = (0, 0, None);
        let mut patterns = Patterns::all();
        for start in wanted.clone().step_by(ROWS_PER_RUN) {
            let rows = &sequences[start..wanted.end.min(start + ROWS_PER_RUN)];
            let outcome = self.count(setup, start..start + rows.len())?;
            let counted = outcome.channel.len();
            let ran_out_of_time = counted > 0 && counted % n == 0 && outcome.cpu >= budget(setup);
            let is_whole =
                counted == rows.len() * n || (counted < rows.len() * n && ran_out_of_time);
            if outcome.ending != Ending::Exited(0) || !is_whole {
                let row = start + (counted / n).min(rows.len() - 1);
                return Ok(Trial::failed(self.explain_stop(setup, row, outcome)?, row));
            }
            if !outcome.stdout.is_empty() || !outcome.stderr.is_empty() {
                let printed = excerpt(&[outcome.stdout, outcome.stderr].concat());
                let first_line = printed.lines().next().map(|line| (line.trim().to_owned(), 0));
                let failure = Failure::new("printed something", format!("It printed:\n{printed}"));
                let failure = failure
                    .caused_by("The function should only return its count, and print nothing.");
                return Ok(Trial::failed(Failure { stray_text: first_line, ..failure }, start));
            }
            tried += counted;
            for (row, counts) in (start..).zip(outcome.channel.chunks(n)) {
                let answers = self.answers(&sequences[row]);
                if counts == answers {
                    continue;
                }
                for column in (0..n).filter(|&column| counts[column] != answers[column]) {
                    let pair = [&sequences[row], &sequences[column]];
                    let mistake = (complexity(pair), pair, counts[column], answers[column], row);
                    let [found, right] = [counts[column], answers[column]].map(u8::cast_signed);
                    patterns.see(&Miss { pair, found, right });
                    wrong += 1;
                    simplest = Some(simplest.map_or(mistake, |simplest| mistake.min(simplest)));
                }
            }
        }

        let command = format!("{} on the {tried} pairs that it had time for", self.exercise);
        let command = (tried < n * n).then_some(command);
        let Some((_, [a, b], found, answer, row)) = simplest else {
            return Ok(Trial { command, ..Trial::default() });
        };
        let details =
            format!("It fails on {wrong} of {tried} pairs. The simplest is:\n    {a}\n    {b}\n");
        let failure = if found == CHANGED_ITS_ARGUMENTS {
            Failure::new("changes its arguments", details).caused_by(CHANGES_ITS_ARGUMENTS)
        } else {
            let returned = format!(
                "{} returned {}, and should return {answer}.\n",
                self.exercise,
                shown(found)
            );
            let mut failure = Failure::new("wrong count", details + &returned);
            if found == NO_VALUE {
                failure.fault = Fault::NoValue;
            } else if focus.is_none() && self.count_alone(setup, [a, b])?.channel == [answer] {
                failure = failure.caused_by(REMEMBERS);
            } else if let Some(pattern) = patterns.best() {
                (failure.pattern, failure.identity) = (format!("{pattern}\n"), pattern.to_owned());
            }
            if failure.lead.is_empty() {
                failure.hint =
                    "Score this pair on paper, then follow your code with it.".to_owned();
            }
            failure
        };
        Ok(Trial { command, ..Trial::failed(failure, row) })
    }

    fn consider_variables(&self, variables: &str, failure: &mut Failure) {
        if failure.lead.starts_with(REMEMBERS) {
            failure.lead += &format!(
                "A static or global variable keeps its value between calls, and your file has {variables}.\n"
            );
        }
    }
}

impl Pairs {
    fn count(&self, setup: Setup, rows: Range<usize>) -> io::Result<Outcome> {
        let (lines, n_rows) = (&self.table().lines, rows.len());
        let input = format!("{n_rows} {}\n{}{}", lines.len(), lines[rows].concat(), lines.concat());
        let job = setup.job()?.args(["pairs", &budget(setup).as_millis().to_string()]);
        job.expecting(n_rows * lines.len()).run(input.as_bytes())
    }

    /// One call, in a program of its own.
    fn count_alone(&self, setup: Setup, [a, b]: [&Tiles; 2]) -> io::Result<Outcome> {
        let job = setup.job()?.args(["pairs", &budget(setup).as_millis().to_string()]);
        job.run(format!("1 1\n{a}\n{b}\n").as_bytes())
    }

    /// Runs the row where the program stopped on its own, to find the very pair.
    fn explain_stop(&self, setup: Setup, number: usize, outcome: Outcome) -> io::Result<Failure> {
        let sequences = &self.table().sequences;
        // One call that never returns must not cost a second timeout.
        let brief = setup.for_a_glimpse(budget(setup) / 2);
        let is_over = matches!(outcome.ending, Ending::Over(_));
        let (row, again) = (
            sequences[number],
            self.count(if is_over { brief } else { setup }, number..number + 1)?,
        );
        let column = sequences.get(again.channel.len());
        // What the one call printed is of more use than what thousands did.
        let alone = column
            .filter(|_| setup.is_unbuffered)
            .map(|column| self.count_alone(setup, [&row, column]));
        let outcome =
            alone.transpose()?.filter(|alone| alone.ending == outcome.ending).unwrap_or(outcome);
        let place = match column {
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

    fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::new(self.rules))
    }

    /// The right counts of one sequence against them all.
    fn answers(&self, sequence: &Tiles) -> Vec<u8> {
        match self.exercise {
            Exercise::CountArkles => self.table().rows.arkles(sequence),
            _ => self.table().rows.farnarkles(sequence),
        }
    }
}

impl Table {
    fn new(rules: Rules) -> Table {
        let is_small = rules.n_secrets() <= MOST_SEQUENCES;
        let mut sequences =
            if is_small { rules.secrets().collect() } else { sample(rules, SAMPLE_SIZE) };
        sequences.sort_by_cached_key(|tiles| complexity([tiles]));
        Table {
            lines: sequences.iter().map(|tiles| format!("{tiles}\n")).collect(),
            rows: Rows::new(rules, &sequences),
            sequences,
        }
    }
}

fn budget(setup: Setup) -> Duration {
    setup.limits.cpu / 2
}

/// The largest tile, then the sum of the tiles.
fn complexity<const N: usize>(sequences: [&Tiles; N]) -> (u8, u32) {
    let tiles = sequences.into_iter().flat_map(|tiles| tiles.iter().copied());
    tiles.fold((0, 0), |(largest, sum), tile| (largest.max(tile), sum + u32::from(tile)))
}

/// The driver clamps a count to a byte.
fn shown(byte: u8) -> String {
    match byte.cast_signed() {
        _ if byte == NO_VALUE => "(no value)".to_owned(),
        100 => "100 or more".to_owned(),
        -100 => "-100 or less".to_owned(),
        count => count.to_string(),
    }
}
