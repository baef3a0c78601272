//! The guards that Linux offers. Landlock confines files and signals. A seccomp filter covers what
//! Landlock does not: every kind of socket, files' attributes, other processes' limits, and
//! leaving the process group.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use procfs::Current;
use rustix::fs::{Mode, OFlags, StatVfsMountFlags};
use rustix::process::{Gid, Pid, Signal, Uid};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::Guard;
use crate::limits::Usage;
use crate::sandbox::Sandbox;

/// The newest Landlock whose features we use. An older kernel enforces the part that it knows.
const LANDLOCK: ABI = ABI::V6;

/// Every processor has these numbers, though libc does not yet name them on all.
const SYS_FCHMODAT2: i64 = 452;
const SYS_SETXATTRAT: i64 = 463;

/// The calls that make or reach something that stays in the kernel. A hidden test's input could be left
/// there for a later run to print.
const OUTLASTS_A_RUN: [i64; 7] = [
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
];

/// The calls that set a file's permissions, times or extended attributes. Landlock allows them on any
/// file that the user owns.
const CHANGES_ATTRIBUTES: &[&[i64]] = &[
    &[libc::SYS_fchmod, libc::SYS_fchmodat, SYS_FCHMODAT2, libc::SYS_utimensat],
    &[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SYS_SETXATTRAT],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_chmod, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
];

/// What compilers and interpreters need. `/usr/home` and `/usr/src` are left out on purpose.
pub(crate) const SYSTEM: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local",
    "/etc",
    "/nix/store",
    "/sys/devices/system/cpu",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

pub(crate) fn offers(guard: Guard) -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match guard {
        Guard::Files => strict.handle_access(AccessFs::from_all(ABI::V1)).is_ok(),
        Guard::FilesWhileMoving => strict.handle_access(AccessFs::Refer).is_ok(),
        Guard::Truncation => offers(Guard::Files) && (*HAS_SECCOMP || landlock_stops_truncation()),
        Guard::Signals => strict.scope(Scope::Signal).is_ok(),
        Guard::SystemCalls => *HAS_SECCOMP,
    }
}

fn landlock_stops_truncation() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::Truncate).is_ok()
}

/// An emulator or a container may refuse filters, and only trying one tells. It binds just the
/// thread that applies it.
static HAS_SECCOMP: LazyLock<bool> = LazyLock::new(|| {
    let apply = || filter(None).is_some_and(|filter| seccompiler::apply_filter(&filter).is_ok());
    works_in_a_thread(apply)
});

/// Everything that the child applies to itself, built before the fork because building allocates.
pub(crate) struct Guards {
    is_confined: bool,
    ruleset: Option<RulesetCreated>,
    filter: Option<BpfProgram>,
}

impl Guards {
    pub(crate) fn prepare(sandbox: Option<&Sandbox>) -> io::Result<Guards> {
        let can_hold = |sandbox: &&Sandbox| !sandbox.moves_files || offers(Guard::FilesWhileMoving);
        let ruleset = sandbox.filter(can_hold).map(ruleset).transpose();
        Ok(Guards {
            is_confined: sandbox.is_some(),
            ruleset: ruleset.map_err(|error| io::Error::other(format!("Landlock: {error}")))?,
            filter: filter(sandbox).filter(|_| *HAS_SECCOMP),
        })
    }

    /// Runs in the child. Errors are plain numbers, since nothing here may allocate.
    pub(crate) fn enter(&mut self) -> io::Result<()> {
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if let Some(mut ruleset) = self.ruleset.take() {
            // Runtimes read their own entry in /proc. The rest would show our command line.
            let flags = OFlags::PATH | OFlags::CLOEXEC;
            if let Ok(own) = rustix::fs::open(c"/proc/self", flags, Mode::empty()) {
                let rule = PathBeneath::new(own, AccessFs::from_read(LANDLOCK));
                ruleset = ruleset.add_rule(rule).map_err(|_| io::Error::last_os_error())?;
            }
            ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
        }
        if self.is_confined {
            // Without address randomisation, a stray pointer does the same thing on every run.
            // SAFETY: `personality` takes only a number, and rustix has no wrapper for it.
            #[allow(unsafe_code)]
            unsafe {
                libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong)
            };
            // Linux turns it on again when root starts a program, unless root is made an ordinary
            // user. Only root may ask for that, and only root needs to.
            let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
            // If we are root, the program must not be able to lift its limits.
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            rustix::thread::set_capabilities(None, sets)?;
            rustix::thread::set_no_new_privs(true)?;
        }
        if let Some(filter) = &self.filter {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

fn ruleset(sandbox: &Sandbox) -> Result<RulesetCreated, RulesetError> {
    let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
    Ruleset::default()
        .handle_access(all)?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&sandbox.readable, read))?
        .add_rules(path_beneath_rules([&sandbox.writable, Path::new("/dev/null")], all))
}

/// `None` on a processor that seccompiler doesn't know.
fn filter(sandbox: Option<&Sandbox>) -> Option<BpfProgram> {
    let mut denied = vec![libc::SYS_setsid, libc::SYS_setpgid];
    if let Some(sandbox) = sandbox {
        denied.push(libc::SYS_setpriority);
        denied.extend(OUTLASTS_A_RUN);
        if !sandbox.builds {
            denied.extend(CHANGES_ATTRIBUTES.concat());
        }
        // io_uring can open a socket without the system call.
        denied.extend([libc::SYS_socket, libc::SYS_io_uring_setup, libc::SYS_unshare]);
    }
    let mut rules: BTreeMap<_, _> = denied.into_iter().map(|number| (number, Vec::new())).collect();
    // Process 0 is the caller. Any other's limits are not its business.
    let is_another = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, 0).ok()?;
    rules.insert(libc::SYS_prlimit64, vec![SeccompRule::new(vec![is_another]).ok()?]);
    if sandbox.is_some() && !landlock_stops_truncation() {
        rules.extend(rules_against_truncation()?);
    }
    if cfg!(target_arch = "x86_64") {
        // Each call also has an x32 number.
        rules.extend(rules.clone().into_iter().map(|(number, rule)| (number | 0x4000_0000, rule)));
    }
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let processor = std::env::consts::ARCH.try_into().ok()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, processor).ok()?.try_into().ok()
}

/// Before Linux 6.2, Landlock lets a program empty a file that it cannot write: by name, or by opening
/// it with `O_TRUNC` and not for writing. A filter cannot see the flags of `openat2`.
fn rules_against_truncation() -> Option<Vec<(i64, Vec<SeccompRule>)>> {
    let empties_without_writing = |flags_argument: u8| {
        let rule = |mode: i32| {
            let masked = SeccompCmpOp::MaskedEq((libc::O_TRUNC | 0b11) as u64);
            let flags = (libc::O_TRUNC | mode) as u64;
            let condition =
                SeccompCondition::new(flags_argument, SeccompCmpArgLen::Dword, masked, flags);
            SeccompRule::new(vec![condition.ok()?]).ok()
        };
        // The last two bits are the mode, and to Linux both together mean neither reading nor writing.
        Some(vec![rule(libc::O_RDONLY)?, rule(0b11)?])
    };
    Some(vec![
        (libc::SYS_truncate, Vec::new()),
        (libc::SYS_openat2, Vec::new()),
        (libc::SYS_openat, empties_without_writing(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, empties_without_writing(1)?),
    ])
}

/// A container may keep root from changing user, or from killing that user's programs and clearing
/// their files away. The trial binds just the thread that makes it.
pub(crate) fn can_become(user: u32, group: u32) -> bool {
    let needed = CapabilitySet::CHOWN
        | CapabilitySet::DAC_OVERRIDE
        | CapabilitySet::FOWNER
        | CapabilitySet::KILL;
    let trial = move || {
        rustix::thread::capabilities(None).is_ok_and(|ours| ours.effective.contains(needed))
            && rustix::thread::set_thread_groups(&[]).is_ok()
            && rustix::thread::set_thread_gid(Gid::from_raw(group)).is_ok()
            && rustix::thread::set_thread_uid(Uid::from_raw(user)).is_ok()
    };
    works_in_a_thread(trial)
}

/// With no thread to spare, the guard is taken to work: better a run that fails than one without it.
fn works_in_a_thread(trial: impl FnOnce() -> bool + Send + 'static) -> bool {
    match std::thread::Builder::new().spawn(trial) {
        Ok(thread) => thread.join().unwrap_or(false),
        Err(_) => true,
    }
}

/// How many processes the kernel has killed for want of memory, in the machine or in a container.
pub(crate) fn memory_kills() -> Option<u64> {
    // This is read for every run, and procfs would build a map of some 200 counters.
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

/// Memory and swap. The kernel refuses any one request for more.
pub(crate) fn whole_memory() -> Option<u64> {
    let memory = procfs::Meminfo::current().ok()?;
    Some(memory.mem_total + memory.swap_total)
}

pub(crate) fn can_run_programs_in(folder: &Path) -> bool {
    !rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// What a whole process group is using now.
pub(crate) fn group_usage(group: Pid) -> Usage {
    let (mut usage, mut states) = (Usage::default(), Vec::new());
    for process in members(group) {
        let Ok(stat) = process.stat() else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.memory += stat.rss * procfs::page_size();
        usage.processes += 1;
        states.push(stat.state);
        if stat.num_threads > 1 {
            let threads = process.tasks().into_iter().flatten().flatten();
            states.extend(threads.filter_map(|thread| Some(thread.stat().ok()?.state)));
        }
    }
    // R is running or ready to. D is mostly waiting for a disk, but a parent stays so after `vfork` for
    // as long as its child likes.
    let awaits_the_disk = !states.is_empty() && states.iter().all(|&state| state == 'D');
    usage.is_working = states.contains(&'R') || awaits_the_disk;
    usage
}

pub(crate) fn is_group_busy(group: Pid) -> bool {
    let pauses = [libc::SYS_nanosleep, libc::SYS_clock_nanosleep];
    members(group).any(|process| {
        // This file starts with the number of the system call that the process is waiting in.
        let call = fs::read_to_string(format!("/proc/{}/syscall", process.pid)).unwrap_or_default();
        let call = call.split(' ').next().and_then(|number| number.parse().ok());
        call.is_some_and(|call| pauses.contains(&call))
            || process.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D'))
    })
}

pub(crate) fn is_reading(group: Pid) -> bool {
    let reads_stdin = format!("{} 0x0 ", libc::SYS_read);
    members(group).any(|process| {
        let call = fs::read_to_string(format!("/proc/{}/syscall", process.pid));
        call.is_ok_and(|call| call.starts_with(&reads_stdin))
    })
}

/// Asking for a process's group is far cheaper than reading its files, so that comes first.
fn members(group: Pid) -> impl Iterator<Item = procfs::process::Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(move |&pid| group_of(pid) == group.as_raw_pid())
        .filter_map(|pid| procfs::process::Process::new(pid).ok())
}

#[allow(unsafe_code)]
fn group_of(pid: i32) -> i32 {
    // SAFETY: `getpgid` takes only a number. rustix's wrapper assumes a result above 0, which a
    // kernel thread does not give.
    unsafe { libc::getpgid(pid) }
}
