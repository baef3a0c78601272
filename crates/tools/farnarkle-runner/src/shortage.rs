//! Telling whether a run failed because the machine was short of disk or memory, or killed it.
//!
//! Only the kernel's word counts here. What a program prints, it could have made up.

use std::env;
use std::io;

use crate::limits::bytes;
use crate::{Ending, Job, platform};

/// With less free than this, an ordinary build may not fit.
const LEAST_FREE_MB: u32 = 4;
const LEAST_FREE_FILES: u64 = 32;
/// No source code makes a compiler send itself one of these.
const FROM_OUTSIDE: [i32; 8] = [
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGKILL,
    libc::SIGTERM,
    libc::SIGALRM,
    libc::SIGUSR1,
    libc::SIGUSR2,
];
/// A shell script whose command was killed exits with this, plus the signal.
const KILLED: i32 = 128;

/// Whether an error says something about this machine, and nothing about the file that was being used.
pub fn is_the_machines_fault(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, Interrupted, OutOfMemory, QuotaExceeded, StorageFull};
    let has_no_kind = [libc::EMFILE, libc::ENFILE, libc::EIO, libc::ESTALE];
    matches!(error.kind(), FileTooLarge | Interrupted | OutOfMemory | QuotaExceeded | StorageFull)
        || error.raw_os_error().is_some_and(|number| has_no_kind.contains(&number))
}

/// What the machine was like during one confined run.
#[derive(Debug)]
pub(crate) struct Watch {
    is_compiler: bool,
    /// No sensible build needs this much memory, so one that is killed for it has itself to blame.
    greedy: u64,
    memory_kills: Option<u64>,
    least_free: u64,
}

impl Watch {
    /// `None` for the user's own program.
    pub(crate) fn start(job: &Job) -> Option<Watch> {
        Some(Watch {
            is_compiler: job.sandbox.as_ref()?.builds,
            greedy: bytes(job.limits.memory_mb) / 2,
            memory_kills: platform::memory_kills(),
            least_free: u64::MAX,
        })
    }

    /// A compiler that fills the disk removes its files as it ends, so this is called while it runs.
    pub(crate) fn look(&mut self) {
        if self.is_compiler {
            self.least_free = self.least_free.min(free_space());
        }
    }

    /// Fails if the machine may be why a run ended so. A program's own files must be gone by now,
    /// so that it gains nothing by filling the disk.
    pub(crate) fn excuse(&self, ending: Ending, peak_memory: u64) -> io::Result<()> {
        let signal = match ending {
            // The gold linker complains without end when it cannot write.
            Ending::Over(_) if self.is_compiler => return self.check_disk(),
            Ending::Exited(0) | Ending::Over(_) => return Ok(()),
            Ending::Exited(status) => i32::from(status) - KILLED,
            Ending::Crashed(signal) => signal,
        };
        // It is a compiler's child that gets killed, and the compiler then just fails.
        let may_be_killed = self.is_compiler || ending == Ending::Crashed(libc::SIGKILL);
        if may_be_killed && platform::memory_kills() > self.memory_kills {
            if self.is_compiler && peak_memory > self.greedy {
                return Ok(());
            }
            return Err(io::Error::new(
                io::ErrorKind::OutOfMemory,
                "the machine ran out of memory, and killed a process; give it more, or try fewer --threads",
            ));
        }
        if self.is_compiler && FROM_OUTSIDE.contains(&signal) {
            return Err(io::Error::other(format!(
                "something else on this machine killed it, with signal {signal}"
            )));
        }
        self.check_disk()
    }

    fn check_disk(&self) -> io::Result<()> {
        // A quick writer can take the last of the space between two looks.
        let free = free_space();
        if free.min(self.least_free) < bytes(LEAST_FREE_MB).max(free / 8) {
            return Err(io::Error::new(
                io::ErrorKind::StorageFull,
                format!(
                    "the disk of the temporary folder {:?} is full; free some space, or set TMPDIR to another folder",
                    env::temp_dir()
                ),
            ));
        }
        Ok(())
    }
}

/// Bytes, in the temporary folder. Some disks keep no count of their blocks, or of their files.
fn free_space() -> u64 {
    match rustix::fs::statvfs(env::temp_dir()) {
        Ok(disk) if disk.f_files > 0 && disk.f_favail < LEAST_FREE_FILES => 0,
        Ok(disk) if disk.f_blocks > 0 => disk.f_bavail.saturating_mul(disk.f_frsize),
        _ => u64::MAX,
    }
}
