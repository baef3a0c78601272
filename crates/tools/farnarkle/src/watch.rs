//! Doing something again each time a file is saved.

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use farnarkle_cc::is_ignored;
use notify::{Event, EventKind, RecursiveMode, Watcher};

use crate::output::print;

/// An editor's save can be several events, and this is also how soon Ctrl-C is noticed.
const SETTLE: Duration = Duration::from_millis(100);

/// Shows what `check` says, now and after each save in `folder`, until Ctrl-C or until it says that
/// it has finished.
pub(crate) fn watch(
    folder: &Path,
    mut check: impl FnMut() -> anyhow::Result<(String, bool)>,
) -> anyhow::Result<bool> {
    let (sender, events) = mpsc::channel();
    let cannot_watch = || format!("cannot watch {folder:?}");
    let root = folder.canonicalize().with_context(cannot_watch)?;
    let mut watcher = notify::recommended_watcher(sender).with_context(cannot_watch)?;
    watcher.watch(&root, RecursiveMode::Recursive).with_context(cannot_watch)?;
    let is_a_save = |event: &Event| {
        let is_work = |path: &Path| {
            let names =
                path.strip_prefix(&root).unwrap_or(path).iter().map(|name| name.to_string_lossy());
            path.extension().is_some() && !names.into_iter().any(|name| is_ignored(&name))
        };
        !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(|path| is_work(path))
    };

    loop {
        let (text, is_finished) = check()?;
        let clear = if stdout().is_terminal() { "\x1b[2J\x1b[H" } else { "" };
        print(format_args!("{clear}{text}"))?;
        if is_finished {
            return Ok(true);
        }
        print("\nWatching for your next save. Ctrl-C stops.\n")?;
        let mut is_saved = false;
        loop {
            match events.recv_timeout(SETTLE) {
                _ if farnarkle_runner::interrupted() => return Ok(false),
                // Lost events may have been saves.
                Ok(event) => is_saved |= event.as_ref().map_or(true, is_a_save),
                Err(mpsc::RecvTimeoutError::Disconnected) => anyhow::bail!(cannot_watch()),
                Err(_) if is_saved => break,
                Err(_) => {}
            }
        }
    }
}
