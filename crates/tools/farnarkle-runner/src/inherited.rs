//! The limits that our own shell passed on, as `ulimit` sets them.
//!
//! A program that meets one of these fails just as a faulty one does, and nothing tells the two
//! apart afterwards. So they are looked at beforehand: a soft limit is lifted, and a hard one that
//! is tighter than our own is refused.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::limits::{STACK_MB, bytes};
use crate::{Limits, platform};

/// What a compiler maps and never touches: its libraries, and its threads' stacks and heaps.
const UNTOUCHED_MB: u32 = 768;
const OPEN_FILES: u64 = 256;
const PROCESSES: u64 = 256;
const KB: u64 = 1024;

/// Makes sure that no inherited limit can stop a compiler or a program that keeps within `limits`.
pub fn make_room(limits: Limits) -> io::Result<()> {
    let limits = limits.for_compiler();
    let memory = bytes(limits.memory_mb) + bytes(UNTOUCHED_MB);
    let seconds = limits.cpu.as_secs() + 2;
    for (resource, flag, what, unit, needed) in [
        (Resource::As, 'v', "KB of memory", KB, memory),
        (Resource::Data, 'd', "KB of data", KB, memory),
        (Resource::Stack, 's', "KB of stack", KB, bytes(STACK_MB)),
        (Resource::Fsize, 'f', "KB in a file", KB, bytes(limits.file_mb)),
        (Resource::Cpu, 't', "s of CPU time", 1, seconds),
        (Resource::Nofile, 'n', "open files", 1, OPEN_FILES),
        (Resource::Nproc, 'u', "processes", 1, PROCESSES),
    ] {
        let Rlimit { current, maximum } = getrlimit(resource);
        if let Some(allowed) = maximum.filter(|&allowed| allowed < needed) {
            return Err(io::Error::other(format!(
                "ulimit -{flag} allows {} {what}, and correct code may need {}; start again from a \
                 shell without that limit",
                allowed / unit,
                needed / unit
            )));
        }
        let lifted = match resource {
            // Each program is given its own.
            Resource::Stack => current,
            // Some programs close every descriptor that they could have, so more would slow them.
            Resource::Nofile => current.map(|files| files.max(needed)),
            _ => maximum,
        };
        if lifted != current {
            setrlimit(resource, Rlimit { current: lifted, maximum })?;
        }
    }
    Ok(())
}

/// The most memory that one process can ask for here, touched or not, if anything limits that.
pub fn address_space() -> Option<u64> {
    let inherited = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).maximum);
    inherited.into_iter().chain([platform::whole_memory()]).flatten().min()
}
