//! Starting and reaping the child's process group: the part that needs `unsafe`.
#![allow(unsafe_code)]

use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::fs::Mode;
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use crate::limits::{STACK_MB, Usage, bytes};
use crate::platform::Guards;
use crate::{Job, Limits};

const CHANNEL_FD: i32 = 3;

/// A running program and everything that it has started. Dropping it kills them all.
#[derive(Debug)]
pub(crate) struct Child {
    pub(crate) pid: Pid,
    reaped: bool,
}

impl Child {
    pub(crate) fn spawn(job: &mut Job, channel: OwnedFd) -> io::Result<Child> {
        // Were it already descriptor 3, dup2 would leave it marked to close on exec.
        let channel = rustix::io::fcntl_dupfd_cloexec(channel, CHANNEL_FD + 1)?;
        let mut guards = Guards::prepare(job.sandbox.as_ref())?;
        let limits = job.limits;
        let changes_user = job.user.is_some();
        let set_up = move || {
            set_limits(limits)?;
            if changes_user {
                // Whatever our own mask is, the program's user must be able to run what is built.
                rustix::process::umask(Mode::WGRP | Mode::RWXO);
            }
            guards.enter()?;
            // SAFETY: `channel` is open, and this process is about to be replaced, so nothing
            // that owned descriptor 3 will use it again.
            match unsafe { libc::dup2(channel.as_raw_fd(), CHANNEL_FD) } {
                -1 => Err(io::Error::last_os_error()),
                _ => Ok(()),
            }
        };
        // SAFETY: `set_up` runs between fork and exec, where it must not allocate or lock. It only
        // makes system calls, on values that were prepared beforehand.
        unsafe { job.command.process_group(0).pre_exec(set_up) };
        let child = spawn_patiently(&mut job.command)?;
        Ok(Child { pid: Pid::from_child(&child), reaped: false })
    }

    /// Whether the program has ended. It is left unreaped, which keeps its group's number from
    /// being given to anyone else before we have killed the group.
    pub(crate) fn has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(rustix::process::waitid(WaitId::Pid(self.pid), options)?.is_some())
    }

    /// Kills whatever is left of the group, and collects the program's status and what it used.
    pub(crate) fn reap(&mut self) -> io::Result<(ExitStatus, Usage)> {
        self.reaped = true;
        // These fail only if there is nothing left to kill.
        let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);

        let mut status = 0;
        let (mut theirs, mut ours) = (MaybeUninit::zeroed(), MaybeUninit::zeroed());
        // SAFETY: std and rustix do not return a child's resource usage. Each pointer is to a local
        // of the right type, and all zeros is a valid `rusage`.
        let (theirs, ours): (libc::rusage, libc::rusage) = unsafe {
            if libc::wait4(self.pid.as_raw_pid(), &mut status, 0, theirs.as_mut_ptr()) == -1 {
                return Err(io::Error::last_os_error());
            }
            libc::getrusage(libc::RUSAGE_SELF, ours.as_mut_ptr());
            (theirs.assume_init(), ours.assume_init())
        };

        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        // A child's peak starts from its parent's size at the fork, so a lower one may be ours.
        let peak = if theirs.ru_maxrss > ours.ru_maxrss { theirs.ru_maxrss as u64 } else { 0 };
        let memory = if cfg!(target_os = "macos") { peak } else { peak * 1024 };
        let cpu = time(theirs.ru_utime) + time(theirs.ru_stime);
        let usage = Usage { cpu, memory, processes: 1, is_working: false };
        Ok((ExitStatus::from_raw(status), usage))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.reap();
        }
    }
}

fn set_limits(limits: Limits) -> io::Result<()> {
    let cpu = limits.cpu.as_secs();
    for (resource, soft, hard) in [
        // A backstop: we measure the time ourselves, since dcc turns SIGXCPU into other signals.
        (Resource::Cpu, cpu + 1, cpu + 2),
        (Resource::Fsize, bytes(limits.file_mb), bytes(limits.file_mb)),
        (Resource::Stack, bytes(STACK_MB), bytes(STACK_MB)),
        (Resource::Core, 0, 0),
    ] {
        let ceiling = rustix::process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let limit = Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) };
        rustix::process::setrlimit(resource, limit)?;
    }
    Ok(())
}

/// A program that was just written is "busy" while another thread's child, between its fork and
/// its exec, still holds the descriptor that wrote it.
fn spawn_patiently(command: &mut Command) -> io::Result<std::process::Child> {
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
    command.spawn()
}
