//! What dcc, a sanitizer or Rust itself said about a run that it stopped. That explains far more
//! than the signal does.

use std::sync::LazyLock;

use farnarkle_transcript::printable;
use regex::Regex;

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 160;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

static DCC: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"Runtime error:? *(?<what>.*)|Execution (?:stopped|terminated) (?<why>(?:because|by) .*)",
    )
});
static UBSAN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\S*:[0-9]+:[0-9]+: runtime error: (.*)"));
static ASAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"ERROR: AddressSanitizer: (\S+)"));
static PANIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"thread '.*panicked at .*:\n(.*)"));
/// A file and a line, less our scratch folder. dcc writes them in words.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)(?:^|\s)(?:\S*/farnarkle-[0-9A-Za-z]{6}/)?(?:\./)?([^\s/.][^\s:]*\.(?:c|h|rs))(?::| at line )([0-9]+)",
    )
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnosis {
    /// What went wrong, in a few words.
    pub(crate) what: String,
    /// Whether that was an array index out of range.
    pub(crate) is_bad_index: bool,
    /// The student's file and line.
    pub(crate) place: Option<(String, usize)>,
    /// The tool's own words, where they are written for a beginner.
    pub(crate) explanation: String,
    /// Where those words start in the output.
    pub(crate) start: usize,
}

impl Diagnosis {
    pub(crate) fn find(printed: &[u8]) -> Option<Diagnosis> {
        let text = String::from_utf8_lossy(printed);
        let (at, what, speaker) = if let Some(found) = DCC.captures(&text) {
            let what = found.name("what").or(found.name("why"))?.as_str();
            (found.get(0)?.start(), what.trim_end_matches('.').to_owned(), Some("dcc"))
        } else if let Some(found) = PANIC.captures(&text) {
            (found.get(0)?.start(), format!("panicked: {}", &found[1]), None)
        } else if let Some(found) = UBSAN.captures(&text) {
            (found.get(0)?.start(), undefined_behaviour(&found[1]), None)
        } else {
            let found = ASAN.captures(&text)?;
            (found.get(0)?.start(), memory_error(&found[1]).to_owned(), None)
        };
        let is_bad_index = match ASAN.captures(&text[at..]) {
            Some(found) if speaker.is_none() => is_an_overrun(&found[1]),
            _ => text[at..].lines().take(2).any(|line| line.contains("out of bounds")),
        };
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let is_ours = |file: &str| file.contains("autotest_") || file.contains("sanitizer");
        let places = || PLACE.captures_iter(&text[start..]).filter(|found| !is_ours(&found[1]));
        // A stack can start inside the C library, whose files are not in our scratch folder.
        let is_library = |whole: &str| whole.contains('/') && !whole.contains("/farnarkle-");
        let place = places().find(|found| !ASAN.is_match(&text) || !is_library(&found[0]));
        let place = place.and_then(|found| Some((shortened(&found[1]), found[2].parse().ok()?)));
        let explanation = speaker.map(|speaker| {
            let lines =
                text[start..].lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES);
            let lines: String = lines.map(|line| format!("    {}\n", shortened(line))).collect();
            format!("{speaker} said:\n{lines}")
        });
        let explanation = explanation.unwrap_or_default();
        Some(Diagnosis {
            what: shortened(&what),
            is_bad_index,
            place,
            explanation,
            start: start.min(printed.len()),
        })
    }

    pub(crate) fn reason(&self) -> String {
        match &self.place {
            Some((file, line)) => format!("{}, at {file}:{line}", self.what),
            None => self.what.clone(),
        }
    }
}

/// Whether the address sanitizer's name for an error means the edge of an array.
fn is_an_overrun(kind: &str) -> bool {
    kind.ends_with("flow") && kind != "stack-overflow"
}

fn memory_error(kind: &str) -> &'static str {
    match kind {
        "stack-overflow" => "a function calls itself without end, or an array is too big",
        _ if is_an_overrun(kind) => "an array index out of range",
        _ if kind.contains("use-after") => "uses memory that no longer exists",
        _ => "invalid memory access",
    }
}

/// The sanitizer's words, unless they are about addresses.
fn undefined_behaviour(words: &str) -> String {
    if words.contains("out of bounds") {
        format!("an array index out of range: {words}")
    } else if words.contains("0x") || words.contains("null pointer") {
        memory_error("").to_owned()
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
                "an array index out of range, at lab/io.c:12",
            ),
            ("io.c:3:9: runtime error: division by zero\n", "division by zero, at io.c:3"),
            (
                "\nthread 'main' (7) panicked at crates/a/src/lib.rs:5:3:\nnot yet implemented\n",
                "panicked: not yet implemented, at crates/a/src/lib.rs:5",
            ),
        ] {
            assert_eq!(Diagnosis::find(printed.as_bytes()).unwrap().reason(), reason);
        }
        assert_eq!(Diagnosis::find(b"an error in io.c:3\n"), None);
    }
}
