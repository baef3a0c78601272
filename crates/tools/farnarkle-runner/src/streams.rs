//! Our ends of the child's input and outputs. None of them ever blocks, so a program that doesn't
//! read, or doesn't write, cannot hold us up.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use crate::Job;
use crate::terminal::{self, Keyboard};

/// One output of the child, and what has been read from it but not yet taken.
#[derive(Debug)]
pub(crate) struct Output {
    file: Option<File>,
    pub(crate) bytes: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct Streams {
    stdin: Option<File>,
    /// Present if the child is on a terminal.
    keyboard: Option<Keyboard>,
    unsent: VecDeque<u8>,
    ending_input: bool,
    pub(crate) stdout: Output,
    pub(crate) stderr: Output,
    pub(crate) channel: Output,
    /// How many bytes the three outputs have delivered in all.
    pub(crate) received: u64,
}

impl Streams {
    /// Connects `job`'s standard streams, and returns the child's end of the channel too.
    pub(crate) fn connect(job: &mut Job) -> io::Result<(Streams, OwnedFd)> {
        let ((their_stdin, stdin), (stdout, their_stdout)) = if job.terminal {
            let (ours, theirs) = terminal::open()?;
            ((theirs.try_clone()?, ours.try_clone()?), (ours, theirs))
        } else {
            (pipe()?, pipe()?)
        };
        let (stderr, their_stderr) = if job.terminal { terminal::open()? } else { pipe()? };
        let (channel, their_channel) = pipe()?;
        if job.user.is_some() {
            // Only a pipe's owner can open it again, as /dev/stdout.
            for pipe in [&their_stdin, &their_stdout, &their_stderr, &their_channel] {
                std::os::unix::fs::fchown(pipe, job.user, None)?;
            }
        }
        job.command.stdin(their_stdin).stdout(their_stdout).stderr(their_stderr);

        let output = |fd| io::Result::Ok(Output { file: Some(unblocked(fd)?), bytes: Vec::new() });
        let streams = Streams {
            stdin: Some(unblocked(stdin)?),
            keyboard: job.terminal.then(Keyboard::default),
            unsent: VecDeque::new(),
            ending_input: false,
            stdout: output(stdout)?,
            stderr: output(stderr)?,
            channel: output(channel)?,
            received: 0,
        };
        Ok((streams, their_channel))
    }

    pub(crate) fn send(&mut self, input: &[u8]) {
        match &mut self.keyboard {
            Some(keyboard) => self.unsent.extend(keyboard.keys_for(input)),
            None => self.unsent.extend(input),
        }
    }

    /// Ends the child's input once what is unsent has gone.
    pub(crate) fn end_input(&mut self) {
        self.ending_input = true;
    }

    pub(crate) fn has_output_waiting(&self) -> bool {
        let files = [&self.stdout, &self.stderr].into_iter().flat_map(|output| &output.file);
        let mut files: Vec<_> = files.map(|file| PollFd::new(file, PollFlags::IN)).collect();
        rustix::event::poll(&mut files, Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
    }

    pub(crate) fn outputs_closed(&self) -> bool {
        [&self.stdout, &self.stderr, &self.channel].iter().all(|output| output.file.is_none())
    }

    /// Waits up to `patience` for something to be ready, then moves a piece of whatever can move.
    /// Returns how many bytes came from the child.
    pub(crate) fn exchange(&mut self, patience: Duration) -> io::Result<usize> {
        self.write();
        let outputs = [&self.stdout, &self.stderr, &self.channel];
        let readers = outputs
            .iter()
            .flat_map(|output| &output.file)
            .map(|file| PollFd::new(file, PollFlags::IN));
        let writer = self
            .stdin
            .iter()
            .filter(|_| !self.unsent.is_empty())
            .map(|file| PollFd::new(file, PollFlags::OUT));
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match rustix::event::poll(&mut readers.chain(writer).collect::<Vec<_>>(), Some(&timeout)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        // The channel goes first, so that whatever was printed before an answer arrives with it.
        let received = self.channel.read() + self.stdout.read() + self.stderr.read();
        self.received += received as u64;
        Ok(received)
    }

    fn write(&mut self) {
        // A terminal's input ends for only one read at a time, so it is ended again and again.
        if self.keyboard.is_some() && self.ending_input && self.unsent.is_empty() {
            self.unsent.push_back(terminal::CTRL_D);
        }
        if let Some(stdin) = &mut self.stdin
            && !self.unsent.is_empty()
        {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                // The child has closed its input, which is its right.
                Err(_) => self.stdin = None,
            }
        }
        if self.stdin.is_none()
            || (self.keyboard.is_none() && self.ending_input && self.unsent.is_empty())
        {
            self.stdin = None;
            self.unsent.clear();
        }
    }
}

impl Output {
    /// Reads at most one pipe's worth, so that a flood cannot keep us from checking the limits.
    fn read(&mut self) -> usize {
        let Some(file) = &self.file else { return 0 };
        let before = self.bytes.len();
        match file.take(1 << 16).read_to_end(&mut self.bytes) {
            Ok(length) if length == 1 << 16 => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // A pipe ends with end of file, and a terminal with an error.
            _ => self.file = None,
        }
        self.bytes.len() - before
    }
}

fn pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))
}

fn unblocked(fd: OwnedFd) -> io::Result<File> {
    rustix::io::ioctl_fionbio(&fd, true)?;
    Ok(fd.into())
}
