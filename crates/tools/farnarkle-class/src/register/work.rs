//! What the register needs to know of the files in an upload.

use std::hash::{DefaultHasher, Hash, Hasher};

use farnarkle_cc::cause_of;
use farnarkle_lab::Lab;

use crate::class::has_files;
use crate::{Class, LabPair, Member, lab_pair};

#[derive(Default)]
pub(super) struct Work {
    pub(super) has_attempts: bool,
    /// Whether it is a folder with nothing at all in it.
    pub(super) is_empty: bool,
    is_one_file_edition: bool,
    /// The same for the same files.
    fingerprint: u64,
    /// Why these may not be the files to mark.
    pub(super) doubts: Vec<String>,
    /// The different things that its files say about who wrote them.
    pub(super) pair_comments: Vec<LabPair>,
}

impl Work {
    pub(super) fn of_each(class: &Class) -> Vec<Work> {
        let mut all: Vec<Work> =
            class.members.iter().map(|member| Work::of(class.lab, member)).collect();
        let attempted = all.iter().filter(|work| work.has_attempts).count();
        let one_file = all.iter().filter(|work| work.is_one_file_edition).count();
        // The one-file edition is less work for the same marks, so it must have been the one set.
        if 2 * one_file < attempted {
            for work in all.iter_mut().filter(|work| work.is_one_file_edition) {
                let doubt =
                    "it is the one-file edition, and most of the class did the five-file lab";
                work.doubts.push(doubt.to_owned());
            }
        }
        all
    }

    fn of(lab: &'static Lab, member: &Member) -> Work {
        let mut work = Work { doubts: member.doubts.clone(), ..Work::default() };
        let submission = match lab.submission(&member.student.folder) {
            Ok(submission) => submission,
            Err(error) => {
                work.doubts.push(format!("the folder cannot be read: {}", cause_of(&error)));
                return work;
            }
        };
        work.is_empty = work.doubts.is_empty() && !has_files(&member.student.folder);
        work.has_attempts = submission.attempts() > 0;
        work.is_one_file_edition = submission.supplied_part().is_some();
        if work.doubts.is_empty() || work.has_attempts {
            work.doubts.extend(submission.doubts());
        }
        let mut hasher = DefaultHasher::new();
        submission.files().hash(&mut hasher);
        work.fingerprint = hasher.finish();

        for text in submission.texts() {
            let mut comment = lab_pair(text);
            if let LabPair::Found(pair) = &mut comment {
                pair.sort();
            }
            if comment != LabPair::Absent && !work.pair_comments.contains(&comment) {
                work.pair_comments.push(comment);
            }
        }
        work
    }

    pub(super) fn is_surely_same_as(&self, other: &Work) -> bool {
        self.fingerprint == other.fingerprint && self.doubts.is_empty() && other.doubts.is_empty()
    }
}
