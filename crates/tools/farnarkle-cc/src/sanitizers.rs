//! The address and undefined-behaviour sanitizers: how to build and run with them, and whether they work here.

use std::io;

use farnarkle_runner::{Ending, Job};
use farnarkle_transcript::excerpt;

use crate::blame::log_of;

/// The first error stops the program, and each stack can be followed.
pub(crate) const FLAGS: &[&str] =
    &["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"];
/// A correct program, but for its leaks.
pub(crate) const PROBE: &str = "#include <stdlib.h>\n\
    static void *volatile kept;\n\
    int main(void) { kept = malloc(1); kept = malloc(1); kept = malloc(1); return 0; }\n";

/// An error ends the run by a signal, and its report is plain text in which we name the lines.
const REPORTING: &str = "abort_on_error=1:color=never:symbolize=0";
const ADDRESS_OPTIONS: [&str; 7] = [
    // A failed `assert` gets a stack too.
    "handle_abort=1",
    "detect_stack_use_after_return=1",
    // Two files may share a variable by both defining it.
    "detect_odr_violation=0",
    // A `malloc` that is too big returns NULL, as it does in any other build.
    "allocator_may_return_null=1",
    "quarantine_size_mb=64",
    // Fresh memory holds what gcc puts in a variable that has no value.
    "malloc_fill_byte=254",
    "max_malloc_fill_size=1048576",
];

/// What checks a compiler's programs for memory errors.
#[derive(Debug)]
pub enum Sanitizers {
    /// The two that we add.
    Ours {
        /// The leak check needs Linux, and permission to trace a process.
        finds_leaks: bool,
    },
    /// Whatever the user's `--cc` says: it is dcc, or has a sanitizer that ours cannot run beside, or turns ours off.
    AsChosen,
    /// Nothing. This is what was said when we tried.
    Missing(String),
}

/// Whether a run ends with a search for memory that was never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeakSearch {
    /// It does not.
    Off,
    /// It does, and may not see the line behind a `malloc` inside the C library.
    Quick,
    /// It sees every line, and each `malloc` is slow.
    Thorough,
}

/// Tells any sanitizers in a job's program what to do about an error.
pub fn with_error_options(job: Job) -> Job {
    job.env("ASAN_OPTIONS", ADDRESS_OPTIONS.join(":") + ":" + REPORTING)
        .env("UBSAN_OPTIONS", format!("{REPORTING}:halt_on_error=1:print_stacktrace=1"))
}

/// Tells them whether to search for leaks. A leak is only printed, and changes no exit status.
pub fn with_leak_options(job: Job, search: LeakSearch) -> Job {
    let leaks = match search {
        LeakSearch::Off => "detect_leaks=0",
        LeakSearch::Quick => "detect_leaks=1",
        LeakSearch::Thorough => "detect_leaks=1:fast_unwind_on_malloc=0",
    };
    job.env("LSAN_OPTIONS", format!("{REPORTING}:exitcode=0:{leaks}"))
}

/// Whether the words of a `--cc` leave no place for our sanitizers.
pub(crate) fn are_ruled_out(words: &[String]) -> bool {
    names(words, "-fsanitize=", &["thread", "memory", "hwaddress"])
        || names(words, "-fno-sanitize=", &["all", "address"])
}

/// Whether they ask for a check of leaks. The address sanitizer makes one unless it is told not to.
pub(crate) fn ask_for_leaks(words: &[String]) -> bool {
    names(words, "-fsanitize=", &["address", "leak"])
        || words.iter().any(|word| word == "--leak-check")
}

fn names(words: &[String], flag: &str, checks: &[&str]) -> bool {
    let lists = words.iter().filter_map(|word| word.strip_prefix(flag));
    lists.flat_map(|list| list.split(',')).any(|check| checks.contains(&check))
}

/// Runs the program that was built from [`PROBE`], as each `job` does.
pub(crate) fn try_out(job: impl Fn() -> io::Result<Job>) -> io::Result<Sanitizers> {
    let run = |search| with_leak_options(with_error_options(job()?), search).run(b"");
    if cfg!(target_os = "linux") {
        let outcome = run(LeakSearch::Quick)?;
        let said = String::from_utf8_lossy(&outcome.stderr);
        if outcome.ending == Ending::Exited(0) && said.contains("detected memory leaks") {
            return Ok(Sanitizers::Ours { finds_leaks: true });
        }
    }
    let outcome = run(LeakSearch::Off)?;
    Ok(match log_of(&outcome) {
        Ok(said) if said.is_empty() => Sanitizers::Ours { finds_leaks: false },
        _ if outcome.stderr.is_empty() => Sanitizers::Missing(format!("    {}", outcome.ending)),
        _ => Sanitizers::Missing(excerpt(&outcome.stderr)),
    })
}
