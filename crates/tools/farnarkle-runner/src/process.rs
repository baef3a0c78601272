//! A running program: talking to it, and watching its limits while we wait.

use std::collections::BTreeMap;
use std::io;
use std::mem::take;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use farnarkle_flags::in_words;
use tempfile::TempDir;

use crate::child::Child;
use crate::left::{Inventory, Left};
use crate::limits::bytes;
use crate::shortage::Watch;
use crate::streams::Streams;
use crate::{Ending, Job, Limit, Limits, guard, interrupt, make_room, platform, user};

/// The longest that we wait without looking for Ctrl-C or for the program's end.
const TICK: Duration = Duration::from_millis(10);
/// How often the whole process group is measured.
const MEASURE_EVERY: Duration = Duration::from_millis(40);

/// Waking for each small piece of a long output costs more than the program does.
const LET_OUTPUT_GATHER: Duration = Duration::from_micros(300);

/// A running program. Dropping it kills the program and everything that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    streams: Streams,
    limits: Limits,
    /// Bytes of output that were asked for, and so are free.
    expected: u64,
    /// When the group was last measured, and the CPU time and the waiting that it had spent by then.
    measured: Instant,
    cpu: Duration,
    waited: Duration,
    /// How long we have waited for it since.
    listened: Duration,
    /// How long to sleep while waiting for a program that has closed its outputs to end.
    nap: Duration,
    over: Option<Limit>,
    watch: Option<Watch>,
    scratch: Option<TempDir>,
    inventory: Inventory,
}

/// What a finished run produced, less anything that was taken while it ran.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// What it wrote on stdout.
    pub stdout: Vec<u8>,
    /// What it wrote on stderr.
    pub stderr: Vec<u8>,
    /// What it wrote on file descriptor 3.
    pub channel: Vec<u8>,
    /// The files that its job was [keeping](Job::keeping), by their paths in its directory.
    pub files: BTreeMap<String, Left>,
    /// The CPU time that it used.
    pub cpu: Duration,
}

impl Job {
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

impl Process {
    fn start(mut job: Job) -> io::Result<Process> {
        interrupt::check()?;
        if job.sandbox.is_some() {
            make_room(job.limits)?;
        }
        if job.sandbox.as_ref().is_some_and(|sandbox| sandbox.moves_files) {
            guard::check_can_move_files()?;
        }
        job.user = user::assign(&mut job)?;
        let watch = Watch::start(&job);
        let (streams, channel) = Streams::connect(&mut job).map_err(|error| {
            io::Error::other(format!("cannot connect to a program: {}", in_words(&error)))
        })?;
        let child = Child::spawn(&mut job, channel)?;
        Ok(Process {
            child,
            streams,
            limits: job.limits,
            expected: job.expected,
            measured: Instant::now(),
            cpu: Duration::ZERO,
            waited: Duration::ZERO,
            listened: Duration::ZERO,
            nap: Duration::from_micros(20),
            over: None,
            watch,
            scratch: job.scratch,
            inventory: job.inventory,
        })
    }

    /// Queues input. It is delivered as the program reads it.
    pub fn send(&mut self, input: &[u8]) {
        self.streams.send(input);
    }

    /// Ends the program's input, after whatever is queued.
    pub fn end_input(&mut self) {
        self.streams.end_input();
    }

    /// Lets the program run until it writes something, or for `patience`. Returns whether it is
    /// still running.
    pub fn listen(&mut self, patience: Duration) -> io::Result<bool> {
        let (start, received) = (Instant::now(), self.streams.received);
        while self.step(patience.min(TICK))? {
            if self.streams.received > received || start.elapsed() >= patience {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// About how long the program has spent computing or waiting. On Linux, a busy machine adds nothing to this.
    pub fn time_spent(&self) -> Duration {
        self.cpu + self.waited
    }

    /// Whether the program is computing or pausing, and so cannot be waiting for input. Only Linux
    /// tells; elsewhere this is false.
    pub fn is_busy(&self) -> bool {
        platform::is_group_busy(self.child.pid)
    }

    /// Whether the program is seen to be waiting for input. Only Linux tells; elsewhere this is false.
    pub fn is_reading(&self) -> bool {
        platform::is_reading(self.child.pid)
    }

    /// Whether the program has printed something that [`Process::listen`] has yet to hear.
    pub fn has_output_waiting(&self) -> bool {
        self.streams.has_output_waiting()
    }

    /// Waits for a line on the channel, or for `longest` bytes of one. `None` means that the run
    /// ended first.
    pub fn read_line(&mut self, longest: usize) -> io::Result<Option<Vec<u8>>> {
        let mut running = true;
        loop {
            let channel = &mut self.streams.channel.bytes;
            let newline = channel.iter().take(longest).position(|&byte| byte == b'\n');
            if let Some(end) =
                newline.map(|at| at + 1).or((channel.len() >= longest).then_some(longest))
            {
                return Ok(Some(channel.drain(..end).collect()));
            }
            if !running {
                return Ok(None);
            }
            running = self.step(TICK)?;
        }
    }

    /// Takes what has arrived so far on stdout and on stderr.
    pub fn take_output(&mut self) -> (Vec<u8>, Vec<u8>) {
        (take(&mut self.streams.stdout.bytes), take(&mut self.streams.stderr.bytes))
    }

    /// Ends the input, and waits for the program to end.
    pub fn finish(mut self) -> io::Result<Outcome> {
        self.end_input();
        while self.step(TICK)? {
            if self.expected > 0 {
                std::thread::sleep(LET_OUTPUT_GATHER);
            }
        }
        self.stop()
    }

    /// Kills the program if it is still running.
    pub fn stop(mut self) -> io::Result<Outcome> {
        let ended_by_itself = self.child.has_ended()?;
        let (status, usage) = self.child.reap()?;
        self.drain()?;
        // A short run can pass a limit between two measurements, and must get the same verdict.
        let ending = match (self.over.or(self.limits.passed_by(&usage)), status.signal()) {
            (Some(limit), _) => Ending::Over(limit),
            (None, Some(libc::SIGXCPU)) => Ending::Over(Limit::Cpu(self.limits.cpu)),
            (None, Some(libc::SIGXFSZ)) => Ending::Over(Limit::File(self.limits.file_mb)),
            (None, Some(signal)) => Ending::Crashed(signal),
            (None, None) => Ending::Exited(status.code().unwrap_or_default() as u8),
        };
        let files = match self.scratch.take() {
            Some(scratch) => self.inventory.take(scratch.path())?,
            None => BTreeMap::new(),
        };
        // If the caller had simply seen enough, the ending means nothing.
        if let Some(watch) = &self.watch
            && (ended_by_itself || self.over.is_some())
        {
            watch.excuse(ending, usage.memory)?;
        }
        let (stdout, stderr) = self.take_output();
        Ok(Outcome {
            ending,
            stdout,
            stderr,
            channel: take(&mut self.streams.channel.bytes),
            files,
            cpu: usage.cpu,
        })
    }

    /// Moves some bytes and checks the limits. Returns whether the run goes on.
    fn step(&mut self, mut patience: Duration) -> io::Result<bool> {
        interrupt::check()?;
        if self.over.is_some() || self.child.has_ended()? {
            self.drain()?;
            return Ok(false);
        }
        if self.streams.outputs_closed() {
            // No stream will wake us, and the end is probably microseconds away.
            self.nap = (self.nap * 2).min(TICK);
            patience = patience.min(self.nap);
        }
        let start = Instant::now();
        self.exchange(patience)?;
        // Any longer, and it was we who were held up, by Ctrl-Z or by a busy machine.
        self.listened += start.elapsed().min(patience);
        if let Some(watch) = &mut self.watch {
            watch.look();
        }
        if self.measured.elapsed() >= MEASURE_EVERY {
            self.measure();
        }
        Ok(true)
    }

    /// This follows an exchange, so a program that was only waiting for us is working again by now.
    fn measure(&mut self) {
        let usage = platform::group_usage(self.child.pid);
        let listened = take(&mut self.listened);
        if !usage.is_working {
            self.waited += listened;
        }
        (self.measured, self.cpu) = (Instant::now(), self.cpu.max(usage.cpu));
        let wall = (self.waited >= self.limits.wall).then_some(Limit::Wall(self.limits.wall));
        self.over = self.over.or(self.limits.passed_by(&usage)).or(wall);
    }

    /// Reads what is left in the pipes.
    fn drain(&mut self) -> io::Result<()> {
        while self.over.is_none() && self.exchange(Duration::ZERO)? > 0 {}
        Ok(())
    }

    fn exchange(&mut self, patience: Duration) -> io::Result<usize> {
        let received = self.streams.exchange(patience)?;
        if self.streams.received > bytes(self.limits.output_mb) + self.expected {
            self.over.get_or_insert(Limit::Output(self.limits.output_mb));
        }
        Ok(received)
    }
}
