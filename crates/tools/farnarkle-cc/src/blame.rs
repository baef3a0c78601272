//! Checking that a build failed because of the student's code, and not because of the machine.
//!
//! A compiler reports a full disk or a killed helper just as it reports a missing semicolon, and a
//! student can make it print any words at all. So its words are never evidence. A failure is believed
//! only if correct code builds straight afterwards, and the same call then fails again.

use std::fs;
use std::io;
use std::path::Path;

use farnarkle_runner::{Ending, Limits, Outcome};
use farnarkle_transcript::excerpt;
use object::{Object, ObjectSegment};

/// What a compiler said: as an error if it failed.
pub type CompilerLog = Result<String, String>;

/// Runs `compile`, and if it fails, runs the `control` and then `compile` once more.
pub fn confirmed(
    compile: impl Fn() -> io::Result<Outcome>,
    control: impl FnOnce() -> io::Result<()>,
) -> io::Result<CompilerLog> {
    let outcome = compile()?;
    // We measured a limit ourselves, and meeting it again would be slow.
    if matches!(outcome.ending, Ending::Exited(0) | Ending::Over(_)) {
        return Ok(log_of(&outcome));
    }
    control()?;
    Ok(log_of(&compile()?))
}

/// All that a compiler printed.
pub fn log_of(outcome: &Outcome) -> CompilerLog {
    let log =
        String::from_utf8_lossy(&[&outcome.stderr[..], &outcome.stdout].concat()).into_owned();
    match outcome.ending {
        Ending::Exited(0) => Ok(log),
        Ending::Exited(_) => Err(log),
        ending => Err(format!("error: the compiler {ending}\n")),
    }
}

/// The error for a compiler that said `log` about code of ours.
pub fn broken(language: &str, log: &str) -> io::Error {
    io::Error::other(format!(
        "our own correct code fails here: the compiler cannot compile a correct {language} file. \
         Check --cc and ulimit -a, and if it needs files outside the system's folders, name them with \
         --allow-read. It said:\n{}",
        excerpt(log.as_bytes()).trim_end(),
    ))
}

/// A huge array is allowed, since only what is touched counts. But a program whose arrays this
/// machine will not map dies as it starts, just as if it had followed a bad pointer.
pub fn check_fit(program: &Path, limits: Limits) -> io::Result<()> {
    let Some(room) = farnarkle_runner::address_space() else { return Ok(()) };
    // Only the headers are read, since the file may be huge too.
    let file = object::ReadCache::new(fs::File::open(program)?);
    let Ok(image) = object::File::parse(&file) else { return Ok(()) };
    let segments = image.segments().filter(|segment| segment.address() > 0);
    let arrays_mb = segments.map(|segment| segment.size() >> 20).sum::<u64>();
    let (room_mb, allowed_mb) = (room >> 20, u64::from(limits.memory_mb));
    if arrays_mb > allowed_mb && arrays_mb + allowed_mb > room_mb {
        return Err(io::Error::other(format!(
            "a program has {arrays_mb} MB of arrays, and a process can have only {room_mb} MB in \
             all here; lift ulimit -v and ulimit -d, or use a machine with more memory"
        )));
    }
    Ok(())
}
