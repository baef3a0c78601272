//! What dcc, a sanitizer or Rust itself said about a run that it stopped. That explains far more
//! than the signal does.

use farnarkle_cc::Place;
use farnarkle_transcript::printable;
use lazy_regex::{regex, regex_captures};
use serde::{Deserialize, Serialize};

const INVALID_ACCESS: &str = "invalid memory access";
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    /// What went wrong, in a few words.
    pub(crate) what: String,
    /// Whether that was an array index out of range.
    pub(crate) is_bad_index: bool,
    /// The student's file and line.
    pub(crate) place: Option<Place>,
    /// The lines of dcc's report, which is written for a beginner.
    pub(crate) dcc_said: Vec<String>,
    /// Where the tool's words start in the output.
    start: usize,
}

impl Diagnosis {
    pub(crate) fn find(printed: &[u8]) -> Option<Diagnosis> {
        let dcc = regex!(
            r"Runtime error:? *(?<what>.*)|Execution (?:stopped|terminated) (?<why>(?:because|by) .*)"
        );
        let panic = regex!(r"thread '.*panicked at .*:\n(.*)");
        let ubsan = regex!(r"(?m)^\S*:[0-9]+:[0-9]+: runtime error: (.*)");
        let asan = regex!(r"ERROR: AddressSanitizer: (\S+)");

        let text = String::from_utf8_lossy(printed);
        let (at, what, is_dcc) = if let Some(found) = dcc.captures(&text) {
            let what = found.name("what").or(found.name("why"))?.as_str();
            (found.get(0)?.start(), what.trim_end_matches('.').to_owned(), true)
        } else if let Some(found) = panic.captures(&text) {
            (found.get(0)?.start(), format!("panicked: {}", &found[1]), false)
        } else if let Some(found) = ubsan.captures(&text) {
            (found.get(0)?.start(), undefined_behaviour(&found[1]), false)
        } else {
            let found = asan.captures(&text)?;
            (found.get(0)?.start(), memory_error(&found[1], &text), false)
        };
        let is_bad_index = match asan.captures(&text[at..]) {
            Some(found) if !is_dcc => {
                is_an_overrun(&found[1]) && library_function(&text[at..]).is_none()
            }
            _ => text[at..].lines().take(2).any(|line| line.contains("out of bounds")),
        };
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let lines = text[start..].lines().filter(|line| is_dcc && !line.trim().is_empty());
        Some(Diagnosis {
            what: shortened(&what),
            is_bad_index,
            place: students_place(&text[start..], asan.is_match(&text)),
            dcc_said: lines.take(MOST_LINES).map(shortened).collect(),
            start: start.min(printed.len()),
        })
    }
}

/// What a program printed itself, before any tool's report.
pub(crate) fn without_diagnosis(printed: &[u8]) -> &[u8] {
    let Some(diagnosis) = Diagnosis::find(printed) else { return printed };
    // A sanitizer rules a line above its report.
    let own = &printed[..diagnosis.start];
    &own[..own.iter().rposition(|byte| !b"= \r\n".contains(byte)).map_or(0, |last| last + 1)]
}

/// The first file and line in a report that are not ours, less our scratch folder. dcc writes them in words.
fn students_place(report: &str, has_a_stack: bool) -> Option<Place> {
    let place = regex!(
        r"(?m)(?:^|\s)(?:\S*/farnarkle-[0-9A-Za-z]{6}/)?(?:\./)?([^\s/.][^\s:]*\.(?:c|h|rs))(?::| at line )([0-9]+)"
    );
    let is_ours = |file: &str| file.contains("autotest_") || file.contains("sanitizer");
    // A stack can start inside the C library, whose files are not in our scratch folder.
    let is_library =
        |whole: &str| has_a_stack && whole.contains('/') && !whole.contains("/farnarkle-");
    let found =
        place.captures_iter(report).find(|found| !is_ours(&found[1]) && !is_library(&found[0]))?;
    Some(Place { file: shortened(&found[1]), line: found[2].parse().ok()? })
}

/// Whether the address sanitizer's name for an error means the edge of an array.
fn is_an_overrun(kind: &str) -> bool {
    kind.ends_with("flow") && kind != "stack-overflow"
}

/// The function of the C library in which the address sanitizer saw an error, if it was in one.
fn library_function(report: &str) -> Option<&str> {
    let (_, top) = regex_captures!(r"(?m)^\s*#0 (.*)", report)?;
    regex_captures!(
        r" in (?:_+interceptor_|__asan_)?(?:__isoc\d+_)?(\w+?)(?:_common)?[ (].*(?:sanitizer|asan)",
        top
    )
    .map(|(_, name)| name)
}

fn memory_error(kind: &str, report: &str) -> String {
    let words = match (kind, library_function(report)) {
        ("stack-overflow", _) => "a function calls itself without end, or an array is too big",
        (_, Some(function)) if is_an_overrun(kind) => {
            &format!("{function} went outside the memory that it was given: {kind}")
        }
        _ if is_an_overrun(kind) => "an array index out of range",
        _ if kind.contains("use-after") => "uses memory that no longer exists",
        _ => INVALID_ACCESS,
    };
    words.to_owned()
}

/// The sanitizer's words, unless they are about addresses.
fn undefined_behaviour(words: &str) -> String {
    if words.contains("out of bounds") {
        format!("an array index out of range: {words}")
    } else if words.contains("0x") || words.contains("null pointer") {
        INVALID_ACCESS.to_owned()
    } else {
        words.to_owned()
    }
}

fn shortened(line: &str) -> String {
    printable(line.replace('\t', "    ").chars().take(LONGEST_LINE).collect::<String>().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_gives_a_cause_and_the_students_own_line() {
        for (printed, reason) in [
            (
                "\nRuntime error: index 4 out of bounds\nExecution stopped in f(a) in io.c at line 7:\n",
                "index 4 out of bounds, at io.c:7",
            ),
            (
                "==1==ERROR: AddressSanitizer: heap-buffer-overflow on\n #0 0x1 in scanf ../src/libsanitizer/a.c:9\n \
                 #1 0x1 in vfscanf stdio-common/vfscanf.c:18\n \
                 #1 0x2 in f /tmp/farnarkle-a1B2c3/lab/io.c:12\n",
                "scanf went outside the memory that it was given: heap-buffer-overflow, at lab/io.c:12",
            ),
            ("io.c:3:9: runtime error: division by zero\n", "division by zero, at io.c:3"),
            (
                "\nthread 'main' (7) panicked at crates/a/src/lib.rs:5:3:\nnot yet implemented\n",
                "panicked: not yet implemented, at crates/a/src/lib.rs:5",
            ),
        ] {
            let Diagnosis { what, place, .. } = Diagnosis::find(printed.as_bytes()).unwrap();
            assert_eq!(format!("{what}, at {}", place.unwrap()), reason);
        }
        assert_eq!(Diagnosis::find(b"an error in io.c:3\n"), None);
    }
}
