//! Checking a certificate's claims in batches, which can be recorded, and shared among pieces.
//!
//! A claim is checked by taking the others as true, so it makes no difference when, or where, each
//! one is checked. The bound is proved once every batch has passed, here or in a record.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use farnarkle_proof::Certificate;

use super::record::Record;
use crate::output::progress_bar;

/// The claims in a batch. This is part of the record's format.
const BATCH: usize = 32;
/// How many batches are checked before asking whether the record could be written.
const ROUND: usize = 2048;

/// One of several even shares of the batches. They are dealt out in turn, because a certificate
/// begins with its hardest claims.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    number: usize,
    of: usize,
}

impl Piece {
    pub(super) const WHOLE: Piece = Piece { number: 1, of: 1 };
}

impl FromStr for Piece {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Piece, Self::Err> {
        let (number, of) = text.split_once('/').unwrap_or_default();
        match (number.parse(), of.parse()) {
            (Ok(number), Ok(of)) if (1..=of).contains(&number) => Ok(Piece { number, of }),
            _ => Err("expected K/N, with K from 1 to N, such as 3/8"),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {}", self.number, self.of)
    }
}

/// How many claims a piece has, and how many of those were taken from records.
pub(super) struct Coverage {
    pub(super) claims: usize,
    pub(super) recorded: usize,
}

/// Checks each batch of the piece that is not `recorded`, and adds it to the record if it passes.
pub(super) fn check(
    certificate: &Certificate,
    piece: Piece,
    recorded: &HashSet<usize>,
    record: Option<&Record>,
) -> anyhow::Result<Coverage> {
    let n_batches = certificate.claims().div_ceil(BATCH);
    let claims_of = |batch: &usize| -> Range<usize> {
        batch * BATCH..certificate.claims().min((batch + 1) * BATCH)
    };
    let count = |batches: &[usize]| batches.iter().map(|it| claims_of(it).len()).sum::<usize>();
    let (done, waiting): (Vec<usize>, Vec<usize>) =
        (piece.number - 1..n_batches).step_by(piece.of).partition(|it| recorded.contains(it));
    let coverage = Coverage { claims: count(&done) + count(&waiting), recorded: count(&done) };

    let bar = progress_bar(coverage.claims, "claims").with_position(coverage.recorded as u64);
    let passes: Vec<AtomicUsize> = (0..n_batches).map(|_| AtomicUsize::new(0)).collect();
    for round in waiting.chunks(ROUND) {
        let (claims, failure) = (Vec::from_iter(round.iter().flat_map(claims_of)), OnceLock::new());
        certificate.check(&claims, |claim| {
            bar.inc(1);
            let batch = claim / BATCH;
            let is_whole = passes[batch].fetch_add(1, Relaxed) + 1 == claims_of(&batch).len();
            if is_whole && let Some(Err(error)) = record.map(|record| record.add(batch)) {
                failure.get_or_init(|| error);
            }
        })?;
        failure.into_inner().map_or(Ok(()), Err)?;
    }
    Ok(coverage)
}
