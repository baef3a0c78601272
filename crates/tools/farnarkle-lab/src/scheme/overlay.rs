//! Laying a scheme over a lab. What comes of it is a lab like any other, so nothing that tests or
//! marks need know of schemes. An unknown key is refused, since it is probably a typo.

use std::collections::BTreeMap;
use std::io;
use std::iter::zip;
use std::ops::Range;
use std::path::Path;

use farnarkle_flags::in_words;
use farnarkle_transcript::{Transcript, printable, read_limited, text_of};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::DeTable;

use crate::values::{self, LARGEST_KB, Mistake, OUT_OF_NOTHING, amount, line_at, mistake};
use crate::{Lab, Part, STRUCTURE, Scheme, Test, TestKind, farnarkle};

const COMMON_KEYS: [&str; 3] = ["version", "near_miss", "transcripts"];

/// The keys that every lab's scheme has. Each other key is a [`Section`].
#[derive(Deserialize)]
struct Common {
    near_miss: Option<Spanned<f64>>,
    #[serde(default)]
    transcripts: Vec<Addition>,
}

/// What a part, or the structure, is worth. With no table of `tests`, it keeps the lab's own weights.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    marks: Spanned<f64>,
    #[serde(default)]
    bonus: bool,
    tests: Option<BTreeMap<Spanned<String>, Spanned<f64>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Addition {
    file: Spanned<String>,
    exercise: Spanned<String>,
    weight: Spanned<f64>,
}

impl Lab {
    /// This lab, with the marks, the weights and the added tests of the scheme in a file. A mistake there
    /// is reported with its line.
    pub fn with_scheme(&self, path: &Path) -> io::Result<&'static Lab> {
        let refuse = |why: String| io::Error::other(format!("{}: {why}", path.display()));
        let bytes = read_limited(path, "a scheme", LARGEST_KB << 10);
        let bytes = bytes.map_err(|error| refuse(in_words(&error)))?;
        let text = text_of(&bytes);
        if text.contains('\0') {
            return Err(refuse("this is not plain text; save it as UTF-8".to_owned()));
        }
        let lab = overlay(self, &text, path).map_err(|(span, why)| {
            refuse(format!("line {}: {}", line_at(&text, span.start), printable(why.as_bytes())))
        })?;
        Ok(Box::leak(Box::new(lab)))
    }
}

fn overlay(original: &Lab, text: &str, path: &Path) -> Result<Lab, Mistake> {
    values::check_version(text, "schemes")?;
    let Common { near_miss, transcripts } = toml::from_str(text).map_err(mistake)?;
    let mut lab = original.clone();
    let marks_written_at = apply_sections(&mut lab, text)?;
    lab.near_miss = near_miss.as_ref().map_or(Ok(0.0), values::share)?;

    let (mut paths, mut added) = (vec![path.to_owned()], Vec::new());
    for addition in &transcripts {
        let transcript = path.with_file_name("").join(addition.file.get_ref());
        added.push((add_test(&mut lab, addition, &transcript)?, addition.file.span()));
        paths.push(transcript);
    }

    let mut dropped = Vec::new();
    for (part, before) in zip(&lab.parts, &original.parts).filter(|(part, _)| part.marks > 0.0) {
        if part.tests.iter().all(|test| test.weight == 0.0) {
            return Err(nothing_to_earn(marks_written_at[&part.name].clone()));
        }
        let tests = zip(&part.tests, &before.tests);
        let lost = tests.filter(|(test, before)| test.weight == 0.0 && before.weight > 0.0);
        dropped.extend(lost.map(|(test, _)| test.label.clone()));
    }
    let structure_counts = lab.structure.marks > 0.0 && !lab.structure.is_bonus;
    if !structure_counts && lab.parts.iter().all(|part| part.marks == 0.0 || part.is_bonus) {
        return Err((0..0, OUT_OF_NOTHING.to_owned()));
    }
    Ok(Lab { scheme: Some(Scheme { paths, dropped, text: text.to_owned(), added }), ..lab })
}

/// Whatever has no section is worth nothing. Returns where each section's marks are written.
fn apply_sections(lab: &mut Lab, text: &str) -> Result<BTreeMap<String, Range<usize>>, Mistake> {
    lab.parts.iter_mut().for_each(|part| part.marks = 0.0);
    lab.structure.marks = 0.0;
    let mut written_at = BTreeMap::new();
    for (key, value) in DeTable::parse(text).map_err(mistake)?.into_inner() {
        let name: &str = key.get_ref();
        let place = lab.parts.iter().position(|part| part.name == name);
        if COMMON_KEYS.contains(&name) {
            continue;
        } else if place.is_none() && name != STRUCTURE {
            let (title, names) = (&lab.title, lab.part_names());
            let why = format!(
                "unknown field `{name}`, expected one of the parts of {title}: {names}, {STRUCTURE}"
            );
            return Err((key.span(), why));
        }
        let section = Section::deserialize(value.into_deserializer()).map_err(mistake)?;
        let marks = amount(&section.marks)?;
        if let Some(part) = place.map(|place| &mut lab.parts[place]) {
            (part.marks, part.is_bonus) = (marks, section.bonus);
            let weights = part.tests.iter_mut().map(|test| (&*test.label, &mut test.weight));
            section.set_weights(name, weights.collect())?;
        } else {
            (lab.structure.marks, lab.structure.is_bonus) = (marks, section.bonus);
            let mut weight = 1.0;
            section.set_weights(name, BTreeMap::from([(STRUCTURE, &mut weight)]))?;
            if marks > 0.0 && weight == 0.0 {
                return Err(nothing_to_earn(section.marks.span()));
            }
        }
        written_at.insert(name.to_owned(), section.marks.span());
    }
    Ok(written_at)
}

impl Section {
    /// A test that its table leaves out gets no weight.
    fn set_weights(
        &self,
        part: &str,
        mut weights: BTreeMap<&str, &mut f64>,
    ) -> Result<(), Mistake> {
        let Some(table) = &self.tests else { return Ok(()) };
        weights.values_mut().for_each(|weight| **weight = 0.0);
        for (key, value) in table {
            let label = key.get_ref();
            let Some(weight) = weights.get_mut(label.as_str()) else {
                let why = format!("{part} has no test called {label:?}; --print-scheme lists them");
                return Err((key.span(), why));
            };
            **weight = amount(value)?;
        }
        Ok(())
    }
}

fn nothing_to_earn(span: Range<usize>) -> Mistake {
    (span, "this part has marks, and no test with a weight to earn them".to_owned())
}

/// Returns the new test's label.
fn add_test(lab: &mut Lab, addition: &Addition, path: &Path) -> Result<String, Mistake> {
    let Addition { file, exercise, weight } = addition;
    let Some(part) = lab.part(exercise.get_ref()) else {
        return Err((exercise.span(), format!("expected one of {}", lab.part_names())));
    };
    if part.marks == 0.0 {
        return Err((exercise.span(), format!("{} has no marks in this scheme", part.name)));
    }
    let test = read_test(lab, part, path).map_err(|why| (file.span(), why))?;
    let (label, place) = (test.label.clone(), part.place);
    let mut others = lab.parts.iter().flat_map(|part| &part.tests);
    if label == STRUCTURE || others.any(|other| other.label == label) {
        return Err((file.span(), format!("another test is called {label}; rename this file")));
    }
    lab.parts[place].tests.push(Test { weight: amount(weight)?, ..test });
    Ok(label)
}

fn read_test(lab: &Lab, part: &Part, path: &Path) -> Result<Test, String> {
    let transcript = Transcript::load(path).map_err(|error| in_words(&error))?;
    if lab.is_farnarkle {
        farnarkle::check_added(lab, part, &transcript)?;
    }
    if part.is_own_tests() {
        return Err(format!("{} is judged by faults, so no transcript can test it", part.name));
    }
    let program = &transcript.command()[0];
    let line = lab.line_named(program).filter(|&line| lab.lines[line].files.contains(part.file()));
    let line = line.ok_or_else(|| {
        format!("this transcript runs {program}, which is not built from {}", part.file())
    })?;
    let label = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let test =
        Test::new(label, TestKind::Transcript(transcript), line, lab.usual_variant().clone());
    Ok(Test {
        is_added: true,
        data: lab.data_for(&part.name, false),
        times: part.times,
        tolerance: part.tolerance,
        ..test
    })
}
