//! Trying a counting function on millions of pairs.
//!
//! The student's program only counts, and sends one byte a pair. The judging happens here.

use std::io;
use std::time::Duration;

use farnarkle_core::{Rules, Tiles};
use farnarkle_lab::farnarkle::{ARKLES, board_of};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_space::Rows;
use farnarkle_transcript::Excerpt;

use super::boards::{PerBoard, sample};
use super::mistakes::{CHANGED_ITS_ARGUMENTS, Case, Miscount, Mistake, NO_VALUE};
use super::patterns::Pattern;
use crate::failure::Failure;
use crate::failure::cause::Cause;
use crate::failure::evidence::Run;
use crate::failure::symptom::Symptom;
use crate::run::compare::ended_badly;
use crate::run::setup::Setup;
use crate::run::trial::{Cases, Trial};

/// A board with more sequences than this is sampled.
const MOST_SEQUENCES: u128 = 4096;
const SAMPLE_SIZE: usize = 200;
/// With more sequences than a sample has, a sanitized build tries only this many rows.
const SANITIZED_ROWS: usize = 6;
/// Each run has the ordinary CPU limit. One that has used half of it stops early, so a right count
/// passes however slow it is, as under valgrind, and is still tried on rows of every kind.
const ROWS_PER_RUN: usize = 512;

static TABLES: PerBoard<Table> = PerBoard::new();

/// Row `i` is the pairs of sequence `i` with every sequence.
struct Table {
    /// Simplest first.
    sequences: Vec<Tiles>,
    /// Those, as the driver reads them.
    lines: Vec<String>,
    rows: Rows,
}

/// A pair that was counted wrongly. Of two, the lesser is the simpler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    complexity: (u8, u32),
    pair: [&'static Tiles; 2],
    found: i8,
    right: i8,
    row: usize,
}

/// The pairs so far.
struct Tally {
    n_tried: usize,
    n_wrong: usize,
    simplest: Option<Miss>,
    /// Those that every miss has fitted.
    patterns: Vec<Pattern>,
}

/// How many sequences are tried against each other, and whether they are all that the board has.
pub(crate) fn n_sequences(rules: Rules) -> (usize, bool) {
    match rules.n_secrets() {
        all @ ..=MOST_SEQUENCES => (all as usize, true),
        _ => (SAMPLE_SIZE, false),
    }
}

pub(super) fn is_heavy(rules: Rules) -> bool {
    n_sequences(rules).0 > SAMPLE_SIZE
}

/// A case is a row.
pub(crate) fn run(setup: Setup, cases: Cases) -> io::Result<Trial> {
    let rules = board_of(&setup.test.variant)?;
    let table = TABLES.get(rules, || Table::new(rules));
    let (n, function) = (table.sequences.len(), setup.part.map_or("", |part| &part.name));
    let wanted: Vec<usize> = match cases {
        Cases::All => (0..n).collect(),
        Cases::Sample => (0..SANITIZED_ROWS).map(|i| i * (n - 1) / (SANITIZED_ROWS - 1)).collect(),
        Cases::Only(row) => vec![row],
    };
    let mut tally = Tally { n_tried: 0, n_wrong: 0, simplest: None, patterns: Pattern::ALL.into() };
    for rows in wanted.chunks(ROWS_PER_RUN) {
        let outcome = table.count(setup, rows)?;
        let (counted, all) = (outcome.channel.len(), rows.len() * n);
        let ran_out_of_time = counted > 0 && counted % n == 0 && outcome.cpu >= budget(setup);
        let is_whole = counted == all || (counted < all && ran_out_of_time);
        if outcome.ending != Ending::Exited(0) || !is_whole {
            let row = rows[(counted / n).min(rows.len() - 1)];
            return Ok(Trial::failed_at(row, table.explain_stop(setup, row, outcome)?));
        } else if !outcome.stdout.is_empty() || !outcome.stderr.is_empty() {
            return Ok(Trial::failed_at(rows[0], printed_something(&outcome)));
        }
        for (&row, counts) in rows.iter().zip(outcome.channel.chunks(n)) {
            tally.add_row(table, function, row, counts);
        }
    }

    let cases_tried = Some(tally.n_tried).filter(|&tried| tried < n * n);
    let Some(Miss { pair, found, right, row, .. }) = tally.simplest else {
        return Ok(Trial { cases_tried, ..Trial::default() });
    };
    let is_right_alone =
        || io::Result::Ok(count_alone(setup, pair)?.channel == [right.cast_unsigned()]);
    let (cause, pattern) = match found {
        CHANGED_ITS_ARGUMENTS => (Some(Cause::ChangesItsArguments), None),
        NO_VALUE => (None, None),
        _ if cases == Cases::All && is_right_alone()? => (Some(Cause::Remembers), None),
        _ => (None, tally.patterns.first().copied()),
    };
    let (function, pair) = (function.to_owned(), pair.map(Tiles::to_string));
    let Tally { n_wrong, n_tried, .. } = tally;
    let count = Miscount { function, pair, found, right, n_wrong, n_tried, pattern };
    let failure = Failure { cause, ..Failure::new(Symptom::Farnarkle(Mistake::Count(count))) };
    Ok(Trial { cases_tried, ..Trial::failed_at(row, failure) })
}

impl Tally {
    fn add_row(&mut self, table: &'static Table, function: &str, row: usize, counts: &[u8]) {
        let sequence = &table.sequences[row];
        let answers = match function {
            ARKLES => table.rows.arkles(sequence),
            _ => table.rows.farnarkles(sequence),
        };
        self.n_tried += counts.len();
        if counts == answers {
            return;
        }
        for column in (0..counts.len()).filter(|&column| counts[column] != answers[column]) {
            let pair = [sequence, &table.sequences[column]];
            let [found, right] = [counts[column], answers[column]].map(u8::cast_signed);
            let miss = Miss { complexity: complexity(pair), pair, found, right, row };
            self.patterns.retain(|pattern| pattern.fits(pair, found, right));
            self.n_wrong += 1;
            self.simplest = Some(self.simplest.map_or(miss, |simplest| miss.min(simplest)));
        }
    }
}

impl Table {
    fn new(rules: Rules) -> Table {
        let mut sequences = match n_sequences(rules) {
            (_, true) => rules.secrets().collect(),
            (count, false) => sample(rules, count),
        };
        sequences.sort_by_cached_key(|tiles| complexity([tiles]));
        Table {
            lines: sequences.iter().map(|tiles| format!("{tiles}\n")).collect(),
            rows: Rows::new(rules, &sequences),
            sequences,
        }
    }

    fn count(&self, setup: Setup, rows: &[usize]) -> io::Result<Outcome> {
        let (lines, n_rows) = (&self.lines, rows.len());
        let rows: String = rows.iter().map(|&row| lines[row].as_str()).collect();
        let input = format!("{n_rows} {}\n{rows}{}", lines.len(), lines.concat());
        let job = setup.job()?.args(["pairs", &budget(setup).as_millis().to_string()]);
        job.expecting(n_rows * lines.len()).run(input.as_bytes())
    }

    /// Runs the row where the program stopped on its own, to find the very pair.
    fn explain_stop(&self, setup: Setup, row: usize, mut outcome: Outcome) -> io::Result<Failure> {
        // One call that never returns must not cost a second timeout.
        let brief = setup.for_a_glimpse(budget(setup) / 2);
        let is_over = matches!(outcome.ending, Ending::Over(_));
        let again = self.count(if is_over { brief } else { setup }, &[row])?;
        let pair =
            self.sequences.get(again.channel.len()).map(|other| [&self.sequences[row], other]);
        // What the one call printed is of more use than what thousands did.
        if let Some(pair) = pair.filter(|_| setup.is_unbuffered) {
            let alone = count_alone(setup, pair)?;
            if alone.ending == outcome.ending {
                outcome = alone;
            }
        }
        let case = match pair {
            Some(pair) => Case::Pair(pair.map(Tiles::to_string)),
            None => Case::AmongCalls(ROWS_PER_RUN * self.sequences.len()),
        };
        let stderr = setup.program.name_lines(&outcome.stderr);
        let (symptom, stderr) = ended_badly(outcome.ending, &stderr);
        let printed = Excerpt::of(&[&outcome.stdout, stderr].concat());
        Ok(Failure::new(symptom).seen_in(Run::Farnarkle { case, printed }))
    }
}

/// One call, in a program of its own.
fn count_alone(setup: Setup, [a, b]: [&Tiles; 2]) -> io::Result<Outcome> {
    let job = setup.job()?.args(["pairs", &budget(setup).as_millis().to_string()]);
    job.run(format!("1 1\n{a}\n{b}\n").as_bytes())
}

fn printed_something(outcome: &Outcome) -> Failure {
    let run = Run::printed(None, outcome);
    let first_line = run.lines().next().map_or("", |line| line.trim()).to_owned();
    Failure::new(Symptom::Farnarkle(Mistake::Printed(first_line)))
        .seen_in(run)
        .caused_by(Cause::Prints)
}

fn budget(setup: Setup) -> Duration {
    setup.limits.cpu / 2
}

/// The largest tile, then the sum of the tiles.
fn complexity<const N: usize>(sequences: [&Tiles; N]) -> (u8, u32) {
    let tiles = sequences.into_iter().flat_map(|tiles| tiles.iter().copied());
    tiles.fold((0, 0), |(largest, sum), tile| (largest.max(tile), sum + u32::from(tile)))
}
