//! A description of one run: the program, its arguments, its limits, and whether it is confined.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::left::Inventory;
use crate::sandbox::Sandbox;
use crate::{Limits, scratch};

/// The cause of an error from [`Job::start`], if the program itself is at fault.
pub fn why_it_cannot_start(error: &io::Error) -> Option<&'static str> {
    Some(match error.raw_os_error()? {
        libc::ENOENT | libc::ENOTDIR | libc::ELOOP => {
            "it is gone, or its #! line names an interpreter that is not there; Windows line endings do that too"
        }
        libc::EACCES | libc::EPERM | libc::EISDIR => {
            "it is not executable; try chmod +x, or --allow-read for its interpreter"
        }
        libc::ENOEXEC | libc::EINVAL | libc::EIO | libc::ETXTBSY => {
            "it is not a program for this machine; a script needs a #! line"
        }
        _ => return None,
    })
}

/// A program that is ready to start.
#[derive(Debug)]
pub struct Job {
    pub(crate) command: Command,
    pub(crate) limits: Limits,
    pub(crate) sandbox: Option<Sandbox>,
    /// Who it runs as, if that is not simply us.
    pub(crate) user: Option<u32>,
    pub(crate) terminal: bool,
    pub(crate) expected: u64,
    /// A scratch directory that lasts only as long as the run.
    pub(crate) scratch: Option<TempDir>,
    pub(crate) inventory: Inventory,
}

impl Job {
    /// The user's own program. It runs under limits, but here and with our environment.
    pub fn trusted(program: impl AsRef<OsStr>, limits: Limits) -> Job {
        Job {
            command: Command::new(program),
            limits,
            sandbox: None,
            user: None,
            terminal: false,
            expected: 0,
            scratch: None,
            inventory: Inventory::default(),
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
        job.sandbox = Some(Sandbox {
            writable: directory.to_owned(),
            readable: Vec::new(),
            builds,
            moves_files: false,
            is_ours: false,
        });
        job
    }

    /// Adds arguments.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Job {
        self.command.args(args);
        self
    }

    /// Gives the program this name in `argv[0]`, in place of its path.
    #[must_use]
    pub fn named(mut self, name: &str) -> Job {
        self.command.arg0(name);
        self
    }

    /// Puts a file in the fresh directory of a confined program.
    pub fn with_file(mut self, name: &str, bytes: &[u8]) -> io::Result<Job> {
        let scratch = self.scratch.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        self.inventory.give(scratch.path(), name, bytes).map(|()| self)
    }

    /// Asks for the files of these names that are in that directory at the end.
    #[must_use]
    pub fn keeping(mut self, names: impl IntoIterator<Item = String>) -> Job {
        self.inventory.wanted.extend(names);
        self
    }

    /// Asks for whatever the program makes, writes or removes there.
    #[must_use]
    pub fn keeping_every_change(mut self) -> Job {
        self.inventory.wants_every_change = true;
        self
    }

    /// Says that a confined program works on files that others must not read. Where other confined
    /// programs run as another user, this one does not, so its directory stays closed to them.
    #[must_use]
    pub fn as_ourselves(mut self) -> Job {
        self.sandbox.iter_mut().for_each(|sandbox| sandbox.is_ours = true);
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

    /// Says that a confined program must move files between its folders, as rustc does. Before
    /// Linux 5.19 Landlock cannot allow that, so there the program's files are not confined, and
    /// after [`require_confinement`](crate::require_confinement) it does not start.
    #[must_use]
    pub fn moving_files(mut self) -> Job {
        self.sandbox.iter_mut().for_each(|sandbox| sandbox.moves_files = true);
        self
    }

    /// Raises the output limit by `bytes`, for output that the program is asked to make.
    #[must_use]
    pub fn expecting(self, bytes: usize) -> Job {
        Job { expected: bytes as u64, ..self }
    }

    /// Puts the program on a plain terminal of 80 by 24, so that it shows its prompts. Its stderr
    /// is a second terminal, which keeps the two outputs apart.
    #[must_use]
    pub fn on_terminal(self) -> Job {
        Job { terminal: true, ..self.env("TERM", "dumb") }
    }
}
