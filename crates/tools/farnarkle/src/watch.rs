//! Doing something again each time a file is saved. A save that comes while it is being done cancels it.

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use farnarkle_cc::is_ignored;
use farnarkle_runner::{interrupted, is_cancelled, set_cancelled};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use crate::output::print;

/// An editor's save can be several events, which come this close together.
const SETTLE: Duration = Duration::from_millis(20);
/// How soon Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(100);

/// Shows what `check` says, now and after each save in `folder`, until Ctrl-C or until it says that
/// it has finished.
pub(crate) fn watch(
    folder: &Path,
    mut check: impl FnMut() -> anyhow::Result<(String, bool)>,
) -> anyhow::Result<bool> {
    let cannot_watch = || format!("cannot watch {folder:?}");
    let root = folder.canonicalize().with_context(cannot_watch)?;
    let (sender, saves) = mpsc::channel();
    let watched = root.clone();
    let on_event = move |event: notify::Result<Event>| {
        // Lost events may have been saves.
        if event.map_or(true, |event| is_a_save(&event, &watched)) {
            set_cancelled(true);
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).with_context(cannot_watch)?;
    watcher.watch(&root, RecursiveMode::Recursive).with_context(cannot_watch)?;

    let clear = if stdout().is_terminal() { "\x1b[2J\x1b[H" } else { "" };
    loop {
        print(format_args!("{clear}Testing...\n"))?;
        set_cancelled(false);
        let result = check();
        if !is_cancelled() {
            let (text, is_finished) = result?;
            print(format_args!("{clear}{text}"))?;
            if is_finished {
                return Ok(true);
            }
            print("\nWatching for your next save. Ctrl-C stops.\n")?;
        }
        if !wait_for_a_save(&saves).with_context(cannot_watch)? {
            return Ok(false);
        }
    }
}

fn is_a_save(event: &Event, root: &Path) -> bool {
    let is_work = |path: &Path| {
        let mut names = path.strip_prefix(root).unwrap_or(path).iter();
        path.extension().is_some() && !names.any(|name| is_ignored(&name.to_string_lossy()))
    };
    !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(|path| is_work(path))
}

/// Returns false if Ctrl-C comes first.
fn wait_for_a_save(saves: &Receiver<()>) -> Result<bool, RecvTimeoutError> {
    let mut is_saved = false;
    while !interrupted() {
        match saves.recv_timeout(if is_saved { SETTLE } else { TICK }) {
            Ok(()) => is_saved = true,
            Err(RecvTimeoutError::Timeout) if is_saved => return Ok(true),
            Err(RecvTimeoutError::Timeout) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(false)
}
