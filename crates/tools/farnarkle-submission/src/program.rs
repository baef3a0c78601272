//! A program that has been built.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use farnarkle_cc::Settings;
use farnarkle_runner::{Job, Limits, TimeLimits};
use tempfile::TempDir;

/// A program that can be run any number of times, each in a fresh scratch directory.
#[derive(Debug)]
pub struct Program {
    pub(crate) directory: Arc<TempDir>,
    pub(crate) product: Product,
    /// Whether the student's own files stand beside the part that is tested.
    pub(crate) has_own_neighbours: bool,
    pub(crate) settings: Settings,
}

/// What a build that succeeded made.
#[derive(Debug, Default)]
pub(crate) struct Product {
    pub(crate) path: PathBuf,
    /// What it finds in `argv[0]`, if not its path.
    pub(crate) name: Option<String>,
    pub(crate) notes: String,
    /// The student's files of C in it, and all that the compiler said of them.
    pub(crate) files: Vec<String>,
    pub(crate) log: String,
    pub(crate) may_use_unset_variable: bool,
    pub(crate) is_one_file: bool,
    pub(crate) is_from_dcc: bool,
}

impl Program {
    /// Lines that may explain a failure: which files were used, and which are still to be written.
    pub fn notes(&self) -> &str {
        &self.product.notes
    }

    /// The student's files of C that it was built from.
    pub fn files(&self) -> &[String] {
        &self.product.files
    }

    /// Whether the compiler warned that a variable is used before it has a value.
    pub fn may_use_unset_variable(&self) -> bool {
        self.product.may_use_unset_variable
    }

    /// Whether it came from an edition of the lab that has one file.
    pub fn is_one_file_edition(&self) -> bool {
        self.product.is_one_file
    }

    /// The limits that it has unless a lab sets others.
    pub fn usual_limits(&self) -> Limits {
        self.settings.limits
    }

    /// Its limits in a test for which the lab sets these `times`. The user's own choice comes first.
    pub fn limits(&self, times: TimeLimits) -> Limits {
        let limits = self.usual_limits().with(self.settings.chosen_times.or(times));
        // What dcc builds can take a second just to start.
        if self.product.is_from_dcc { limits.as_patient_as(self.usual_limits()) } else { limits }
    }

    /// One confined run of the program.
    pub fn job(&self) -> io::Result<Job> {
        self.job_within(self.usual_limits())
    }

    /// The same, under these limits.
    pub fn job_within(&self, limits: Limits) -> io::Result<Job> {
        let mut job = Job::confined(&self.product.path, limits)?
            .reading([self.directory.path()])
            .reading(&self.settings.readable)
            // With dcc or a sanitizer, make an error a crash, and don't count a leak as one.
            .env("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0:allow_addr2line=1")
            .env("UBSAN_OPTIONS", "abort_on_error=1");
        if let Some(name) = &self.product.name {
            job = job.named(name);
        }
        // A driver cannot watch calls that do not go through it.
        if self.has_own_neighbours || self.product.is_one_file {
            job = job.env("AUTOTEST_OWN_FILES", "1");
        }
        Ok(job)
    }
}
