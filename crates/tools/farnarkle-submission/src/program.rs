//! A program that has been built.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use farnarkle_cc::{LeakSearch, Settings, name_lines, with_error_options, with_leak_options};
use farnarkle_runner::{Job, Limits, TimeLimits};
use tempfile::TempDir;

/// A program that can be run any number of times, each in a fresh scratch directory.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) directory: Arc<TempDir>,
    pub(crate) product: Product,
    pub(crate) settings: Settings,
}

/// What comes of memory that a program never frees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Leaks {
    /// Nothing looks for it.
    #[default]
    Unseen,
    /// It costs nothing.
    Reported,
    /// It fails the test.
    Fail,
}

/// What a build that succeeded made.
#[derive(Clone, Debug, Default)]
pub(crate) struct Product {
    pub(crate) path: PathBuf,
    /// What it finds in `argv[0]`, if not its path.
    pub(crate) name: Option<String>,
    /// The student's files of C in it, and all that the compiler said of them.
    pub(crate) files: Vec<String>,
    pub(crate) log: String,
    /// Whether the student's own code stands in for any of the lab's other files.
    pub(crate) has_own_neighbours: bool,
    pub(crate) other_wording: Option<[&'static str; 2]>,
    pub(crate) is_from_dcc: bool,
    pub(crate) is_sanitized: bool,
    pub(crate) leaks: Leaks,
}

impl Program {
    /// One that was linked from all the student's own files, and is run under this `name`.
    pub(crate) fn joint(
        directory: Arc<TempDir>,
        path: PathBuf,
        name: &str,
        settings: &Settings,
    ) -> Self {
        let name = Some(format!("./{name}"));
        let product = Product { path, name, has_own_neighbours: true, ..Product::default() };
        Program { directory, product, settings: settings.clone() }
    }

    /// The student's files of C that it was built from.
    pub fn files(&self) -> &[String] {
        &self.product.files
    }

    /// Some words of the transcripts, and others that it may print in their place.
    pub fn other_wording(&self) -> Option<[&'static str; 2]> {
        self.product.other_wording
    }

    /// Whether it has our sanitizers, and so is slower and bigger than a plain build.
    pub fn is_sanitized(&self) -> bool {
        self.product.is_sanitized
    }

    /// What comes of a leak in it.
    pub fn leaks(&self) -> Leaks {
        self.product.leaks
    }

    /// What it `printed`, with the student's lines named in any sanitizer's report.
    pub fn name_lines(&self, printed: &[u8]) -> Vec<u8> {
        name_lines(&self.product.path, printed)
    }

    /// Makes one of its jobs search for leaks, if it is a program that can.
    pub fn searching(&self, job: Job, search: LeakSearch) -> Job {
        if self.product.leaks == Leaks::Unseen { job } else { with_leak_options(job, search) }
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

    /// One confined run, under these limits.
    pub fn job_within(&self, limits: Limits) -> io::Result<Job> {
        let job = Job::confined(&self.product.path, limits)?;
        let job = job.reading([self.directory.path()]).reading(&self.settings.readable);
        let mut job = with_leak_options(job, LeakSearch::Off);
        // dcc explains an error itself.
        if !self.product.is_from_dcc {
            job = with_error_options(job);
        }
        if let Some(name) = &self.product.name {
            job = job.named(name);
        }
        // A driver cannot watch calls that do not go through it.
        if self.product.has_own_neighbours {
            job = job.env("AUTOTEST_OWN_FILES", "1");
        }
        Ok(job)
    }
}
