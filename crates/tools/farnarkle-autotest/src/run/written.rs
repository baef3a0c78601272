//! Comparing the files that a run wrote with those that its test has.

use std::iter::zip;

use farnarkle_lab::Judged;
use farnarkle_runner::{Job, Left, Outcome};
use farnarkle_transcript::Difference;

use super::setup::Setup;
use crate::failure::symptom::{FileFault, Symptom};

/// Has a job keep the files that will be compared.
pub(super) fn keep(job: Job, setup: Setup) -> Job {
    if setup.test.judged == Judged::Ending {
        return job;
    }
    let job = job.keeping(setup.test.written.iter().map(|(name, _)| name.clone()));
    if setup.wants_every_file { job.keeping_every_change() } else { job }
}

/// The first file that is not as the test has it.
pub(super) fn wrong_file(outcome: &Outcome, setup: Setup) -> Option<Symptom> {
    let mut written = setup.test.written.iter().filter(|_| setup.test.judged != Judged::Ending);
    written.find_map(|(name, path)| {
        let fault = compare(setup.lab.file(path)?, outcome.files.get(name))?;
        Some(Symptom::File { name: name.clone(), fault })
    })
}

/// The first change to the folder that the test says nothing of.
pub(super) fn uncompared_file(outcome: &Outcome, setup: Setup) -> Option<Symptom> {
    let is_compared = |name: &String| setup.test.written.iter().any(|(other, _)| other == name);
    let (name, left) = outcome.files.iter().find(|(name, _)| !is_compared(name))?;
    let fault =
        FileFault::Uncompared { is_a_file: matches!(left, Left::File(_) | Left::TooBig(_)) };
    Some(Symptom::File { name: name.clone(), fault })
}

fn compare(right: &[u8], left: Option<&Left>) -> Option<FileFault> {
    let found = match left {
        Some(Left::File(found)) if found == right => return None,
        Some(Left::File(found)) => found,
        Some(&Left::TooBig(size)) => return Some(FileFault::TooBig([right.len() as u64, size])),
        Some(Left::Removed | Left::Other) | None => return Some(FileFault::Missing),
    };
    if str::from_utf8(right).is_ok_and(|text| !text.contains('\0')) {
        return Difference::find(right, found, true).map(FileFault::Text);
    }
    let offset = zip(right, found).take_while(|(a, b)| a == b).count();
    Some(FileFault::Bytes {
        sizes: [right.len(), found.len()],
        offset,
        bytes: [right.get(offset).copied(), found.get(offset).copied()],
    })
}
