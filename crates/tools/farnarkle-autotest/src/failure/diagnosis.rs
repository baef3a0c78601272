//! What dcc, a sanitizer or Rust itself said about a run that it stopped. That explains far more
//! than the signal does.

use farnarkle_cc::Place;
use farnarkle_transcript::printable;
use lazy_regex::regex;
use serde::{Deserialize, Serialize};

use super::sanitizer::{self, Fault, Stacks};

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    pub(crate) fault: Fault,
    /// The student's file and line.
    pub(crate) place: Option<Place>,
    pub(crate) stacks: Stacks,
    /// The lines of dcc's report, which is written for a beginner.
    pub(crate) dcc_said: Vec<String>,
    /// Where the tool's words start in the output.
    start: usize,
}

impl Diagnosis {
    pub(crate) fn find(printed: &[u8]) -> Option<Diagnosis> {
        let dcc =
            regex!(r"Runtime error:? *(.*)|Execution (?:stopped|terminated) ((?:because|by) .*)");
        let panic = regex!(r"thread '.*panicked at .*:\n(.*)");

        let text = String::from_utf8_lossy(printed);
        let (at, fault, is_dcc) = if let Some(found) = dcc.captures(&text) {
            let said = without_colour(found.iter().skip(1).flatten().next()?.as_str());
            (found.get(0)?.start(), Fault::Said(shortened(said.trim_end_matches('.'))), true)
        } else if let Some(found) = panic.captures(&text) {
            (found.get(0)?.start(), Fault::Panic(shortened(&found[1])), false)
        } else {
            let (at, fault) = sanitizer::find_fault(&text, shortened)?;
            (at, fault, false)
        };
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let report = &without_colour(&text[start..]);
        let mut stacks = Stacks::read(report, shortened);
        let place = match stacks.calls.is_empty() {
            true if fault.comes_with_a_place() => first_place(report),
            true => None,
            false => Some(stacks.calls.remove(0)),
        };
        let lines = report.lines().filter(|line| is_dcc && !line.trim().is_empty());
        let dcc_said = lines.take(MOST_LINES).map(shortened).collect();
        Some(Diagnosis { fault, place, stacks, dcc_said, start: start.min(printed.len()) })
    }

    /// Every line of the student's that it names.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Place> {
        let Stacks { calls, freed, allocated } = &self.stacks;
        self.place.iter().chain(calls).chain(freed).chain(allocated)
    }
}

/// What a program printed itself, before any tool's report.
pub(crate) fn without_diagnosis(printed: &[u8]) -> &[u8] {
    let Some(diagnosis) = Diagnosis::find(printed) else { return printed };
    // A sanitizer rules a line above its report, and announces a signal above that.
    let own = without_a_rule(&printed[..diagnosis.start]);
    own.strip_suffix(b"AddressSanitizer:DEADLYSIGNAL").map_or(own, without_a_rule)
}

/// dcc colours its report whenever stderr is a terminal.
fn without_colour(text: &str) -> String {
    regex!(r"\x1b\[[0-9;]*m").replace_all(text, "").into_owned()
}

fn without_a_rule(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !b"= \r\n".contains(byte)).map_or(0, |last| last + 1)]
}

/// The first file and line in a report that are not ours, less our scratch folder. dcc writes them in words.
fn first_place(report: &str) -> Option<Place> {
    let place = regex!(
        r"(?m)(?:^|\s)(?:\S*/farnarkle-[0-9A-Za-z]{6}/)?(?:\./)?([^\s/.][^\s:]*\.(?:c|h|rs))(?::| at line )([0-9]+)"
    );
    let is_ours = |file: &str| file.contains("autotest_") || file.contains("sanitizer");
    let found = place.captures_iter(report).find(|found| !is_ours(&found[1]))?;
    Some(Place { file: shortened(&found[1]), line: found[2].parse().ok()? })
}

fn shortened(line: &str) -> String {
    printable(line.replace('\t', "    ").chars().take(LONGEST_LINE).collect::<String>().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_in_colour_reads_the_same() {
        let coloured = "\x1b[31mRuntime error: overflow\x1b[0m\nStopped in \x1b[1mp.c\x1b[0m at \x1b[1mline 5\x1b[0m:\n";
        let plain = Diagnosis::find(b"Runtime error: overflow\nStopped in p.c at line 5:\n");
        assert!(plain.as_ref().is_some_and(|it| it.place.is_some()));
        assert_eq!(Diagnosis::find(coloured.as_bytes()), plain);
    }

    #[test]
    fn each_tool_gives_a_cause_and_the_students_own_line() {
        for (printed, reason) in [
            (
                "\nRuntime error: index 4 out of bounds\nExecution stopped in f(a) in io.c at line 7:\n",
                "index 4 out of bounds, at io.c:7",
            ),
            (
                "==1==ERROR: AddressSanitizer: heap-buffer-overflow on\nWRITE of size 9 at 0x1\n \
                 #0 0x1 in scanf ../src/libsanitizer/a.c:9\n #1 0x1  (/lib/libc.so.6+0x18)\n \
                 #2 0x2 in f ./my lab/io.c:12\n\n0x1 is located 0 bytes after 5-byte region [0x1,0x6)\n",
                "writes outside a block of 5 bytes from malloc, at my lab/io.c:12",
            ),
            ("io.c:3:9: runtime error: division by zero\n", "division by zero, at io.c:3"),
            (
                "\nthread 'main' (7) panicked at crates/a/src/lib.rs:5:3:\nnot yet implemented\n",
                "panicked: not yet implemented, at crates/a/src/lib.rs:5",
            ),
        ] {
            let Diagnosis { fault, place, .. } = Diagnosis::find(printed.as_bytes()).unwrap();
            assert_eq!(format!("{fault}, at {}", place.unwrap()), reason);
        }
        assert_eq!(Diagnosis::find(b"an error in io.c:3\n"), None);
    }
}
