//! What a program may use, and the ways that its run can end.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The most processes that one run may have at a time.
const MOST_PROCESSES: usize = 64;
/// Fixed, so that deep recursion gets the same verdict whatever the user's `ulimit` is.
pub(crate) const STACK_MB: u32 = 32;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time. This is the limit that decides, because it does not depend on the load.
    pub cpu: Duration,
    /// Time spent waiting, as for input or in a pause. Waiting for a core does not count.
    pub wall: Duration,
    /// Memory in use. A huge array costs only the part that is touched.
    pub memory_mb: u32,
    /// Everything written to stdout, stderr and the channel together.
    pub output_mb: u32,
    /// The size of any one file.
    pub file_mb: u32,
}

impl Limits {
    /// The limits for a student's program, unless the user sets others.
    pub const DEFAULT: Limits = Limits {
        cpu: Duration::from_secs(5),
        wall: Duration::from_secs(30),
        memory_mb: 512,
        output_mb: 16,
        file_mb: 16,
    };

    /// Replaces whichever `times` are set.
    #[must_use]
    pub fn with(self, times: TimeLimits) -> Limits {
        Limits { cpu: times.cpu.unwrap_or(self.cpu), wall: times.wall.unwrap_or(self.wall), ..self }
    }

    /// Raises each time to that of the `other` limits, if it is less.
    #[must_use]
    pub fn as_patient_as(self, other: Limits) -> Limits {
        Limits { cpu: self.cpu.max(other.cpu), wall: self.wall.max(other.wall), ..self }
    }

    /// Limits for a compiler: roomier, and never lower than these.
    #[must_use]
    pub fn for_compiler(self) -> Limits {
        Limits {
            cpu: self.cpu.max(Duration::from_secs(30)),
            wall: self.wall.max(Duration::from_secs(300)),
            memory_mb: self.memory_mb.max(1024),
            output_mb: self.output_mb.max(16),
            file_mb: self.file_mb.max(256),
        }
    }

    /// The first limit that `usage` is over.
    pub(crate) fn passed_by(&self, usage: &Usage) -> Option<Limit> {
        if usage.processes > MOST_PROCESSES {
            Some(Limit::Processes)
        } else if usage.memory > bytes(self.memory_mb) {
            Some(Limit::Memory(self.memory_mb))
        } else if usage.cpu > self.cpu {
            Some(Limit::Cpu(self.cpu))
        } else {
            None
        }
    }
}

/// Limits on time that someone has set in place of the usual ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLimits {
    /// In place of [`Limits::cpu`].
    pub cpu: Option<Duration>,
    /// In place of [`Limits::wall`].
    pub wall: Option<Duration>,
}

impl TimeLimits {
    /// Each of these, or where one is not set, the `other`.
    #[must_use]
    pub fn or(self, other: TimeLimits) -> TimeLimits {
        TimeLimits { cpu: self.cpu.or(other.cpu), wall: self.wall.or(other.wall) }
    }
}

pub(crate) fn bytes(megabytes: u32) -> u64 {
    u64::from(megabytes) << 20
}

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory: u64,
    pub(crate) processes: usize,
    /// Whether it is computing, or would be if the machine had a core or its disk to spare.
    pub(crate) is_working: bool,
}

/// A limit that a run went over, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// CPU time.
    Cpu(Duration),
    /// Time spent waiting.
    Wall(Duration),
    /// Megabytes of memory.
    Memory(u32),
    /// Megabytes of output.
    Output(u32),
    /// Megabytes in one file.
    File(u32),
    /// The number of processes.
    Processes,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The program exited with this status.
    Exited(u8),
    /// This signal killed the program.
    Crashed(i32),
    /// The program went over a limit.
    Over(Limit),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ending::Exited(status) => write!(f, "exit status {status}"),
            Ending::Crashed(libc::SIGSEGV | libc::SIGBUS) => {
                write!(f, "crashed: invalid memory access")
            }
            Ending::Crashed(libc::SIGILL | libc::SIGTRAP) => {
                write!(f, "crashed: an array index out of range, or another invalid operation")
            }
            Ending::Crashed(libc::SIGFPE) => write!(f, "crashed: division by zero"),
            Ending::Crashed(libc::SIGABRT) => write!(f, "crashed: aborted"),
            Ending::Crashed(signal) => write!(f, "crashed: signal {signal}"),
            Ending::Over(Limit::Cpu(time)) => {
                write!(f, "used over {} s of CPU time", time.as_secs_f64())
            }
            Ending::Over(Limit::Wall(time)) => {
                write!(f, "still waiting after {} s", time.as_secs_f64())
            }
            Ending::Over(Limit::Memory(mb)) => write!(f, "used over {mb} MB of memory"),
            Ending::Over(Limit::Output(mb)) => write!(f, "printed over {mb} MB"),
            Ending::Over(Limit::File(mb)) => write!(f, "wrote a file of over {mb} MB"),
            Ending::Over(Limit::Processes) => write!(f, "started over {MOST_PROCESSES} processes"),
        }
    }
}
