//! Ctrl-C. The signal only sets a flag. Every running [`Process`](crate::Process) sees it within
//! milliseconds and returns an error, so that programs and scratch directories are cleared away by
//! the ordinary route.

use std::cell::Cell;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static CANCELLED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// While this is on, every run fails as it does after Ctrl-C. It is for work that is no longer wanted.
pub fn set_cancelled(is_cancelled: bool) {
    CANCELLED.store(is_cancelled, Ordering::Relaxed);
}

/// Whether [`set_cancelled`] is on.
pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

/// Does some `work` whose runs on this thread only Ctrl-C can stop.
pub fn uncancelled<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_SHIELDED.replace(true);
    let result = work();
    IS_SHIELDED.set(before);
    result
}

/// From now on, Ctrl-C, a hang-up or a polite kill makes every run fail instead of ending us at
/// once. A signal that we were told to ignore, as by `nohup`, stays ignored.
pub fn catch_interrupts() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&it| !is_ignored(it)) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    // Caught, this makes a write beyond `ulimit -f` an error that can be reported.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: no safe wrapper reads a signal's action. All zeros is a valid `sigaction`, and with a
    // null new action the call changes nothing.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether such a signal has arrived.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(crate) fn check() -> io::Result<()> {
    if interrupted() || (is_cancelled() && !IS_SHIELDED.get()) {
        Err(io::Error::new(io::ErrorKind::Interrupted, "interrupted"))
    } else {
        Ok(())
    }
}
