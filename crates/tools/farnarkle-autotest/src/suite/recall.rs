//! Keeping each part's results from one save to the next, for `--watch`.
//!
//! A part that passed is tested again only when a file that it can reach has changed. Explaining a
//! failure may use any file, so a part that failed is tested again after any change.

use std::collections::HashMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use farnarkle_cc::{digest, includes_by_name};
use farnarkle_lab::{Part, Submission};

use crate::run::trial::Trial;

/// The label and the result of each test that was run.
pub(super) type Results = Vec<(String, Trial)>;

/// For each part, its last results and a digest of the files that they rest on.
#[derive(Default)]
pub(super) struct Recall(Mutex<HashMap<&'static str, (String, Results)>>);

impl Recall {
    pub(super) fn get_or_run(
        &self,
        submission: &Submission,
        part: &'static Part,
        run: impl FnOnce() -> io::Result<Results>,
    ) -> io::Result<Results> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((then, results)) = known().get(part.name.as_str())
            && *then == inputs(submission, part, results)
        {
            return Ok(results.clone());
        }
        let results = run()?;
        if !farnarkle_runner::is_cancelled() {
            known().insert(&part.name, (inputs(submission, part, &results), results.clone()));
        }
        Ok(results)
    }
}

/// A digest of every file that could change these `results`.
fn inputs(submission: &Submission, part: &Part, results: &Results) -> String {
    if results.iter().any(|(_, trial)| trial.failure.is_some()) || !submission.unread().is_empty() {
        return submission.digest();
    }
    let (files, parts) = (submission.files(), &submission.lab().parts);
    let is_only_anothers = |name: &str, text: &[u8]| {
        submission.text_of(part) != Some(text)
            && parts.iter().any(|other| submission.text_of(other) == Some(text))
            && results.iter().all(|(_, trial)| trial.files.iter().all(|built| built != name))
            && !files.iter().any(|(_, text)| includes_by_name(text, name))
    };
    let mut pieces = Vec::new();
    for &(name, text) in &files {
        pieces.extend([name.as_bytes(), if is_only_anothers(name, text) { b"" } else { text }]);
    }
    digest(pieces)
}
