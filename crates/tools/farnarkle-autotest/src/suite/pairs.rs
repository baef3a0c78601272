//! Trying a counting function on millions of pairs.
//!
//! The student's program only counts, and sends one byte a pair. The judging happens here, against
//! answers that are worked out once for the whole class.

use std::io;
use std::sync::OnceLock;

use farnarkle_core::{Rules, Tiles};
use farnarkle_runner::{Ending, Outcome};
use farnarkle_score::{count_arkles, count_farnarkles};
use farnarkle_submission::{Exercise, Program};
use farnarkle_transcript::excerpt;

use super::sample;
use crate::compare::ended_badly;
use crate::report::Failure;

/// A board with more sequences than this is sampled.
const MOST_SEQUENCES: u128 = 4096;
const SAMPLE_SIZE: usize = 400;
/// Each run has the ordinary CPU limit, and this many rows are well within it even under dcc.
const ROWS_PER_RUN: usize = 512;
/// What the driver sends in place of a count.
const CHANGED_ITS_ARGUMENTS: u8 = 127;

pub(super) struct Pairs {
    exercise: Exercise,
    rules: Rules,
    /// Simplest first.
    sequences: Vec<Tiles>,
    /// The right count for each pair, row by row.
    answers: OnceLock<Vec<u8>>,
}

impl Pairs {
    pub(super) fn new(exercise: Exercise, rules: Rules) -> Pairs {
        let is_small = rules.n_secrets() <= MOST_SEQUENCES;
        let mut sequences =
            if is_small { rules.secrets().collect() } else { sample(rules, SAMPLE_SIZE) };
        sequences.sort_by_key(|tiles| complexity([tiles]));
        Pairs { exercise, rules, sequences, answers: OnceLock::new() }
    }

    pub(super) fn describe(&self) -> String {
        let all = if self.rules.n_secrets() <= MOST_SEQUENCES { "all " } else { "" };
        format!("{} on {all}{} pairs", self.exercise, self.sequences.len().pow(2))
    }

    pub(super) fn check(&self, program: &Program) -> io::Result<Option<Failure>> {
        let n = self.sequences.len();
        let (mut wrong, mut simplest) = (0, None);
        for (run, rows) in self.sequences.chunks(ROWS_PER_RUN).enumerate() {
            let outcome = self.count(program, rows)?;
            if outcome.ending != Ending::Exited(0) || outcome.channel.len() != rows.len() * n {
                let row = rows[(outcome.channel.len() / n).min(rows.len() - 1)];
                return self.explain_stop(program, row, &outcome).map(Some);
            }
            if !outcome.stdout.is_empty() || !outcome.stderr.is_empty() {
                let printed =
                    format!("It printed:\n{}", excerpt(&[outcome.stdout, outcome.stderr].concat()));
                return Ok(Some(
                    Failure::new("printed something", printed)
                        .hint("The function should only return its count."),
                ));
            }
            let answers = &self.answers()[run * ROWS_PER_RUN * n..][..rows.len() * n];
            if outcome.channel == answers {
                continue;
            }
            for (i, &found) in
                outcome.channel.iter().enumerate().filter(|&(i, &found)| found != answers[i])
            {
                let pair = [&rows[i / n], &self.sequences[i % n]];
                let mistake = (complexity(pair), pair, found, answers[i]);
                wrong += 1;
                simplest = Some(simplest.map_or(mistake, |simplest| mistake.min(simplest)));
            }
        }
        Ok(simplest.map(|(_, [a, b], found, answer)| {
            let details = format!(
                "It fails on {wrong} of {} pairs. The simplest is:\n    {a}\n    {b}\n",
                n * n
            );
            match found {
                CHANGED_ITS_ARGUMENTS => Failure::new("changes its arguments", details).hint(
                    "An array parameter is the caller's own array, and the caller still needs it.",
                ),
                _ => Failure::new(
                    "wrong count",
                    format!(
                        "{details}{} returned {}, and should return {answer}.\n",
                        self.exercise,
                        shown(found)
                    ),
                )
                .hint("Score this pair on paper, then follow your code with it."),
            }
        }))
    }

    fn count(&self, program: &Program, rows: &[Tiles]) -> io::Result<Outcome> {
        let lines: String =
            rows.iter().chain(&self.sequences).map(|tiles| format!("{tiles}\n")).collect();
        program
            .job()?
            .args(["pairs"])
            .run(format!("{} {}\n{lines}", rows.len(), self.sequences.len()).as_bytes())
    }

    /// Runs the row where the program stopped on its own, to find the very pair.
    fn explain_stop(
        &self,
        program: &Program,
        row: Tiles,
        outcome: &Outcome,
    ) -> io::Result<Failure> {
        let mut details = match self.sequences.get(self.count(program, &[row])?.channel.len()) {
            Some(column) => format!("It happened on this pair:\n    {row}\n    {column}\n"),
            None => format!("It happened within {} calls.\n", ROWS_PER_RUN * self.sequences.len()),
        };
        if !outcome.stdout.is_empty() || !outcome.stderr.is_empty() {
            details += &format!(
                "It printed:\n{}",
                excerpt(&[&outcome.stdout[..], &outcome.stderr].concat())
            );
        }
        Ok(ended_badly(outcome.ending, details))
    }

    fn answers(&self) -> &[u8] {
        let count =
            if self.exercise == Exercise::CountArkles { count_arkles } else { count_farnarkles };
        let row = |a| self.sequences.iter().map(move |b| count(a, b) as u8);
        self.answers.get_or_init(|| self.sequences.iter().flat_map(row).collect())
    }
}

/// The largest tile, then the sum of the tiles.
fn complexity<const N: usize>(sequences: [&Tiles; N]) -> (u8, u32) {
    let tiles = sequences.into_iter().flat_map(|tiles| tiles.iter().copied());
    tiles.fold((0, 0), |(largest, sum), tile| (largest.max(tile), sum + u32::from(tile)))
}

/// The driver clamps a count to a byte.
fn shown(byte: u8) -> String {
    match byte.cast_signed() {
        100 => "100 or more".to_owned(),
        -100 => "-100 or less".to_owned(),
        count => count.to_string(),
    }
}
