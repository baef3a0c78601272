//! A marking scheme: what each part of a lab is worth, and how its tests share that.

#[path = "../marks.rs"]
mod marks;
mod parse;
mod print;

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use farnarkle_flags::in_words;
use farnarkle_lab::{Lab, Part, STRUCTURE, Test, TestKind};
use farnarkle_transcript::text_of;

pub use self::marks::{Marks, PartMarks, TestOutcome};

const LARGEST_KB: u64 = 256;

/// How one lab is marked.
#[derive(Clone, Debug)]
pub struct Scheme {
    lab: &'static Lab,
    /// The parts that count, in the lab's order, and then the structure if it does.
    pub(crate) shares: Vec<Share>,
    /// The share of a test's marks that output keeps if it differs only in spacing, case or punctuation.
    near_miss: f64,
    added: Vec<AddedTest>,
    text: String,
}

/// What a part, or the structure, is worth.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub(crate) name: &'static str,
    marks: f64,
    is_bonus: bool,
    /// Each test that counts.
    weights: Vec<(String, f64)>,
}

/// A transcript that a tutor has added to the lab's own.
#[derive(Clone, Debug)]
struct AddedTest {
    part: &'static Part,
    test: Test,
    path: PathBuf,
    /// Where the scheme's text names the file.
    written_at: Range<usize>,
}

impl Scheme {
    /// The marks and weights that the lab itself gives.
    pub fn of(lab: &'static Lab) -> Scheme {
        let mut shares: Vec<Share> = lab.parts.iter().map(Share::of_part).collect();
        shares.push(Share::of_structure(lab));
        shares.retain(|share| share.marks > 0.0 && !share.weights.is_empty());
        Scheme { lab, text: print::text(lab), shares, near_miss: lab.near_miss, added: Vec::new() }
    }

    /// Reads a scheme for a lab, and the transcripts that it names. A mistake is reported with its line.
    pub fn read(lab: &'static Lab, path: &Path) -> io::Result<Scheme> {
        let fault = |why: String| io::Error::other(format!("{}{why}", path.display()));
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take((LARGEST_KB << 10) + 1).read_to_end(&mut bytes));
        if read.map_err(|error| fault(format!(": {}", in_words(&error))))? as u64 > LARGEST_KB << 10
        {
            return Err(fault(format!(": a scheme can be at most {LARGEST_KB} KB")));
        }
        let text = text_of(&bytes);
        if text.contains('\0') {
            return Err(fault(": this is not plain text; save it as UTF-8".to_owned()));
        }
        parse::parse(lab, &text, path.parent().unwrap_or(Path::new("")))
            .map_err(|(line, why)| fault(format!(": line {line}: {why}")))
    }

    /// The lab that it is for.
    pub fn lab(&self) -> &'static Lab {
        self.lab
    }

    /// The scheme as a file has it. A lab's own comes with comments that say how to change it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The transcripts that it names.
    pub fn transcripts(&self) -> Vec<&PathBuf> {
        self.added.iter().map(|added| &added.path).collect()
    }

    /// The labels of the tests that have a weight in the lab, and none here though their part counts.
    pub fn dropped_tests(&self) -> Vec<&str> {
        let mut dropped = Vec::new();
        for part in &self.lab.parts {
            let Some(share) = self.share(&part.name) else { continue };
            let tests =
                part.tests.iter().filter(|test| test.weight > 0.0 && !share.counts(&test.label));
            dropped.extend(tests.map(|test| test.label.as_str()));
        }
        dropped
    }

    /// The name and text of files that hold this scheme wherever they are put. The scheme is first.
    pub fn portable(&self) -> Vec<(String, String)> {
        let (mut text, mut transcripts) = (self.text.clone(), Vec::new());
        for AddedTest { test, written_at, .. } in self.added.iter().rev() {
            let name = format!("{}.transcript", test.label);
            text.replace_range(written_at.clone(), &toml::Value::from(&*name).to_string());
            if let TestKind::Transcript(transcript) = &test.kind {
                transcripts.insert(0, (name, transcript.to_string()));
            }
        }
        [("scheme.toml".to_owned(), text)].into_iter().chain(transcripts).collect()
    }

    pub(crate) fn bonuses(&self) -> Vec<&'static str> {
        self.shares.iter().filter(|share| share.is_bonus).map(|share| share.name).collect()
    }

    pub(crate) fn share(&self, name: &str) -> Option<&Share> {
        self.shares.iter().find(|share| share.name == name)
    }

    pub(crate) fn tests_added_to(&self, part: &Part) -> Vec<Test> {
        self.added
            .iter()
            .filter(|added| added.part == part)
            .map(|added| added.test.clone())
            .collect()
    }
}

impl Share {
    fn of_part(part: &'static Part) -> Share {
        let tests = part.tests.iter().filter(|test| test.weight > 0.0);
        let weights = tests.map(|test| (test.label.clone(), test.weight)).collect();
        Share { name: &part.name, marks: part.marks, is_bonus: part.is_bonus, weights }
    }

    fn of_structure(lab: &Lab) -> Share {
        let weights = vec![(STRUCTURE.to_owned(), 1.0)];
        Share { name: STRUCTURE, marks: lab.structure.marks, is_bonus: false, weights }
    }

    pub(crate) fn counts(&self, label: &str) -> bool {
        self.weights.iter().any(|(other, _)| other == label)
    }
}
