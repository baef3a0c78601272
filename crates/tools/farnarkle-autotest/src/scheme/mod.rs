//! A marking scheme: what each exercise is worth, and how its tests share that.

mod marks;
mod parse;
#[path = "../farnarkle/call.rs"]
mod transcript;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use farnarkle_submission::Exercise;

pub use self::marks::{Marks, PartMarks, TestOutcome};
pub(crate) use self::transcript::OwnTest;

const LARGEST_KB: u64 = 256;

/// The parts that count, in the lab's order.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub(crate) parts: Vec<Part>,
    pub(crate) own_tests: Vec<OwnTest>,
    text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// `None` for the structure.
    pub(crate) exercise: Option<Exercise>,
    pub(crate) marks: f64,
    pub(crate) is_bonus: bool,
    /// Each test that counts.
    pub(crate) weights: Vec<(String, f64)>,
}

impl Scheme {
    /// The default scheme, with comments that say how to change it.
    pub const DEFAULT: &str = include_str!("../../default-scheme.toml");

    /// Reads a scheme, and the transcripts that it names. A mistake is reported with its line.
    pub fn load(path: &Path) -> io::Result<Scheme> {
        let fault = |why: String| io::Error::other(format!("{}{why}", path.display()));
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take((LARGEST_KB << 10) + 1).read_to_end(&mut bytes));
        if read.map_err(|error| fault(format!(": {error}")))? as u64 > LARGEST_KB << 10 {
            return Err(fault(format!(": a scheme can be at most {LARGEST_KB} KB")));
        } else if bytes.contains(&0) {
            return Err(fault(": this is not plain text; save it as UTF-8".to_owned()));
        }
        let text = String::from_utf8_lossy(&bytes);
        let folder = path.parent().unwrap_or(Path::new(""));
        parse::parse(text.trim_start_matches('\u{feff}'), folder)
            .map_err(|(line, why)| fault(format!(": line {line}: {why}")))
    }

    /// The transcripts that it names.
    pub fn transcripts(&self) -> Vec<&PathBuf> {
        self.own_tests.iter().map(|test| &test.path).collect()
    }

    /// The name and text of files that hold this scheme wherever they are put. The scheme is first.
    pub fn portable(&self) -> Vec<(String, String)> {
        let mut text = self.text.clone();
        let name = |test: &OwnTest| format!("{}.transcript", test.label);
        for test in self.own_tests.iter().rev() {
            text.replace_range(test.written_at.clone(), &toml::Value::from(name(test)).to_string());
        }
        let transcripts =
            self.own_tests.iter().map(|test| (name(test), test.recording.to_string()));
        [("scheme.toml".to_owned(), text)].into_iter().chain(transcripts).collect()
    }

    pub(crate) fn part(&self, exercise: Option<Exercise>) -> Option<&Part> {
        self.parts.iter().find(|part| part.exercise == exercise)
    }
}

impl Default for Scheme {
    fn default() -> Scheme {
        parse::parse(Scheme::DEFAULT, Path::new("")).expect("a test reads the default scheme")
    }
}

impl Part {
    pub(crate) fn counts(&self, label: &str) -> bool {
        self.weights.iter().any(|(other, _)| other == label)
    }
}
