//! Typing a line only once the program is waiting for it, as a person does.

use std::time::Duration;

use farnarkle_runner::Process;

/// A program that has been quiet this long, and is not busy, is taken to be waiting. Only Linux
/// says whether it is busy, so elsewhere this must be longer.
const QUIET: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 5 } else { 60 });
/// A program that is always busy may be looking for input as it works.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// A long input stops waiting after this many lines.
const PACED_LINES: usize = 500;

pub(crate) struct Pace {
    lines: usize,
    /// The time that the program had spent when it was last given a line.
    since: Duration,
}

impl Pace {
    pub(crate) fn new(process: &Process) -> Pace {
        Pace { lines: 0, since: process.time_spent() }
    }

    /// How long to listen before asking [`Pace::is_ready`].
    pub(crate) fn patience(&self) -> Duration {
        if self.lines < PACED_LINES { QUIET } else { Duration::ZERO }
    }

    pub(crate) fn is_ready(&self, process: &Process, has_just_printed: bool) -> bool {
        self.lines >= PACED_LINES
            || process.time_spent() - self.since > LONGEST_WAIT
            || (!has_just_printed && !process.is_busy() && !process.has_output_waiting())
    }

    pub(crate) fn send(&mut self, process: &mut Process, line: &[u8]) {
        process.send(line);
        (self.lines, self.since) = (self.lines + 1, process.time_spent());
    }
}
