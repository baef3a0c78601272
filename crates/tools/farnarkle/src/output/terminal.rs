//! Text and progress on the terminal.

use std::fmt::{self, Display};
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// Unlike `print!`, this returns an error on a closed pipe or a full disk.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    stdout.flush()
}

pub(crate) fn print_json(value: &serde_json::Value) -> io::Result<()> {
    print(format_args!("{value:#}\n"))
}

/// "1 turn", "2 turns".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    format!("{count} {noun}{}", if count.to_string() == "1" { "" } else { "s" })
}

/// A line on stderr, for what is not part of the result.
pub(crate) fn note(text: impl Display) {
    // A note that cannot be shown is no reason to stop.
    let _ = writeln!(io::stderr(), "{text}");
}

pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Like [`progress_bar`], for work of unknown length. `status` is asked each time that it is drawn.
pub(crate) fn spinner(status: impl Fn() -> String + Clone + Send + Sync + 'static) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {status}  {wide_msg}")
        .expect("a fixed template")
        .with_key("status", move |_: &ProgressState, line: &mut dyn fmt::Write| {
            let _ = line.write_str(&status());
        });
    let spinner =
        ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    spinner
}

/// A bar on stderr, which shows only on a terminal and leaves nothing behind.
pub(crate) fn progress_bar(length: usize, what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {elapsed}")
        .expect("a fixed template");
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
