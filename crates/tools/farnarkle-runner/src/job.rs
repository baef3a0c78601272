//! What to run, and how much to trust it.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::{Limits, Outcome, Process};

/// Makes an empty directory that only we can enter, and that is removed when dropped.
pub fn scratch() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("farnarkle-").permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
        .tempdir()
        .map_err(|error| io::Error::other(format!("cannot make a scratch directory: {error}")))
}

/// A program that is ready to start.
#[derive(Debug)]
pub struct Job {
    pub(crate) command: Command,
    pub(crate) limits: Limits,
    pub(crate) sandbox: Option<Sandbox>,
    pub(crate) terminal: bool,
    /// A scratch directory that lasts only as long as the run.
    pub(crate) scratch: Option<TempDir>,
}

/// The files that a confined program may use, besides the system's own.
#[derive(Debug)]
pub(crate) struct Sandbox {
    pub(crate) writable: PathBuf,
    pub(crate) readable: Vec<PathBuf>,
    /// A linker must be able to mark its output as a program. Nothing else may change permissions.
    pub(crate) builds: bool,
}

impl Job {
    /// The user's own program. It runs under limits, but here and with our environment.
    pub fn trusted(program: impl AsRef<OsStr>, limits: Limits) -> Job {
        Job {
            command: Command::new(program),
            limits,
            sandbox: None,
            terminal: false,
            scratch: None,
        }
    }

    /// Someone else's program, with a clean environment and a fresh directory of its own.
    pub fn confined(program: impl AsRef<OsStr>, limits: Limits) -> io::Result<Job> {
        let scratch = scratch()?;
        let job = Job::confine(scratch.path(), program, limits, false);
        Ok(Job { scratch: Some(scratch), ..job })
    }

    /// A compiler, confined likewise, but with roomier limits, and working in `directory` so that
    /// what it makes there is kept.
    pub fn compiler(directory: &Path, program: impl AsRef<OsStr>, limits: Limits) -> Job {
        Job::confine(directory, program, limits.for_compiler(), true).reading(["/proc"])
    }

    fn confine(directory: &Path, program: impl AsRef<OsStr>, limits: Limits, builds: bool) -> Job {
        let mut job = Job::trusted(program, limits);
        job.command.current_dir(directory).env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin");
        job.command.env("HOME", directory).env("TMPDIR", directory);
        job.sandbox =
            Some(Sandbox { writable: directory.to_owned(), readable: Vec::new(), builds });
        job
    }

    /// Adds arguments.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Job {
        self.command.args(args);
        self
    }

    /// Sets an environment variable.
    #[must_use]
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Job {
        self.command.env(name, value);
        self
    }

    /// Lets a confined program read and run these files, and whatever is in these directories.
    #[must_use]
    pub fn reading(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Job {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.readable.extend(paths.into_iter().map(Into::into));
        }
        self
    }

    /// Gives the program a terminal for stdin and stdout, so that a C program shows its prompts.
    #[must_use]
    pub fn on_terminal(self) -> Job {
        Job { terminal: true, ..self }
    }

    /// Starts the program. Besides stdout and stderr it has file descriptor 3, the *channel*, for
    /// answers that must not be mixed up with what it prints.
    pub fn start(self) -> io::Result<Process> {
        Process::start(self)
    }

    /// Runs the program to its end, with `stdin` as its whole input.
    pub fn run(self, stdin: &[u8]) -> io::Result<Outcome> {
        let mut process = self.start()?;
        process.send(stdin);
        process.finish()
    }
}
