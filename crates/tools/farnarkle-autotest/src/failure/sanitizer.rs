//! Reading a sanitizer's report, once the student's lines have been named in it.
//!
//! ```text
//! ==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000010
//! READ of size 4 at 0x602000000010 thread T0
//!     #0 0x5555 in total ./list.c:21
//!     #1 0x5555 in main ./main.c:9
//!
//! 0x602000000010 is located 0 bytes inside of 16-byte region [0x602000000010,0x602000000020)
//! freed by thread T0 here:
//!     #0 0x7fff  (/usr/lib/libasan.so.8+0xb76a8)
//!     #1 0x5555 in total ./list.c:20
//! ```

use farnarkle_cc::Place;
use lazy_regex::{regex, regex_captures, regex_replace_all};
use serde::{Deserialize, Serialize};

/// The line itself, and the calls that led to it.
const MOST_CALLS: usize = 4;

/// Makes a program's text short and safe to print.
type Tidy = fn(&str) -> String;

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fault {
    /// In the words of dcc, or of the sanitizer for undefined behaviour.
    Said(String),
    Panic(String),
    /// This condition was false.
    Assertion(String),
    /// `name` is the address sanitizer's own, such as `double-free`.
    Memory {
        name: String,
        is_write: bool,
        object: Option<Object>,
    },
    /// How many blocks from one line were never freed.
    Leak(u64),
}

/// What a bad address was in, or next to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Object {
    Variable { name: String, bytes: u64 },
    Block { bytes: u64 },
}

/// The student's lines in a report's stacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stacks {
    /// From the innermost.
    pub(crate) calls: Vec<Place>,
    pub(crate) freed: Option<Place>,
    pub(crate) allocated: Option<Place>,
}

impl Fault {
    /// Whether the tool names the line in its own words, with no need of a stack.
    pub(super) fn comes_with_a_place(&self) -> bool {
        matches!(self, Fault::Said(_) | Fault::Panic(_) | Fault::Assertion(_))
    }

    pub(crate) fn is_called(&self, wanted: &str) -> bool {
        matches!(self, Fault::Memory { name, .. } if name == wanted)
    }
}

/// Where a report starts in a `text`, and what it is of.
pub(super) fn find_fault(text: &str, tidy: Tidy) -> Option<(usize, Fault)> {
    if let Some(found) = regex!(r"\S+:[0-9]+:[0-9]+: runtime error: (.*)").captures(text) {
        let said = regex_replace_all!(r" 0x[0-9a-f]+", &found[1], "");
        return Some((found.get(0)?.start(), Fault::Said(tidy(&said))));
    } else if let Some(found) = regex!(r"ERROR: LeakSanitizer: detected").find(text) {
        let (_, blocks) = regex_captures!(r"byte\(s\) in ([0-9]+) object", first_leak(text))?;
        return Some((found.start(), Fault::Leak(blocks.parse().ok()?)));
    }
    let found = regex!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)").captures(text)?;
    let (start, name) = (found.get(0)?.start(), tidy(&found[1]));
    let assertion = regex!(r"Assertion (?:`(.*)' failed|failed: \((.*)\), function)");
    if let Some(failed) = assertion.captures(&text[..start]).filter(|_| name == "ABRT") {
        let condition = failed.get(1).or(failed.get(2))?;
        return Some((condition.start(), Fault::Assertion(tidy(condition.as_str()))));
    }
    let report = &text[start..];
    let is_write = report.contains("WRITE");
    Some((start, Fault::Memory { name, is_write, object: object_in(report, tidy) }))
}

fn object_in(report: &str, tidy: Tidy) -> Option<Object> {
    let local = regex_captures!(r"\[([0-9]+), ([0-9]+)\) '(\w+)[^\n]*<== Memory access", report);
    if let Some((_, start, end, name)) = local {
        let bytes = end.parse::<u64>().ok()?.checked_sub(start.parse().ok()?)?;
        return Some(Object::Variable { name: tidy(name), bytes });
    }
    // An address between two globals is described twice, and one past an end is the likelier mistake.
    let global = regex_captures!(
        r"(?:to the right of|after) global variable '(\w+)'.* of size ([0-9]+)",
        report
    );
    if let Some((_, name, bytes)) = global {
        return Some(Object::Variable { name: tidy(name), bytes: bytes.parse().ok()? });
    }
    let (_, bytes) = regex_captures!(r"([0-9]+)-byte region", report)?;
    Some(Object::Block { bytes: bytes.parse().ok()? })
}

/// The paragraph about the first leak that has a line of the student's, or else about the first of all.
fn first_leak(report: &str) -> &str {
    let mut leaks = report.split("\n\n").filter(|paragraph| paragraph.contains(" leak of "));
    let first = leaks.clone().next().unwrap_or_default();
    leaks.find(|leak| leak.contains(" ./")).unwrap_or(first)
}

impl Stacks {
    pub(super) fn read(report: &str, tidy: Tidy) -> Stacks {
        let first_stack = |text: &str| {
            let is_frame = |line: &&str| line.trim_start().starts_with('#');
            let frames = text.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
            let mut places: Vec<Place> = frames.filter_map(|line| place_in(line, tidy)).collect();
            places.dedup();
            places.truncate(MOST_CALLS);
            places
        };
        let line_after = |heading| first_stack(report.split_once(heading)?.1).into_iter().next();
        let is_leak = report.contains("ERROR: LeakSanitizer");
        Stacks {
            calls: first_stack(if is_leak { first_leak(report) } else { report }),
            freed: line_after("freed by thread"),
            allocated: line_after("allocated by thread"),
        }
    }
}

fn place_in(frame: &str, tidy: Tidy) -> Option<Place> {
    let (_, file, line) = regex_captures!(r" in \S+ \./(.+):([0-9]+)$", frame)?;
    let place = Place { file: tidy(file), line: line.parse().ok()? };
    (!file.contains("autotest_")).then_some(place)
}
