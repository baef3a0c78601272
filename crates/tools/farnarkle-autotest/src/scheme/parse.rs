//! TOML to [`Scheme`]. Nothing is passed over: a key that we don't know is a mistake.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use farnarkle_submission::Exercise;
use serde::Deserialize;
use toml::Spanned;

use super::{OwnTest, Part, Scheme};
use crate::assessment::STRUCTURE;
use crate::suite::tests::labels;

const VERSION: i64 = 1;
const MOST: f64 = 1e6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Spanned<i64>,
    farnarkle_io: Option<Spanned<Section>>,
    count_farnarkles: Option<Spanned<Section>>,
    count_arkles: Option<Spanned<Section>>,
    play_farnarkle: Option<Spanned<Section>>,
    farnarkle_player: Option<Spanned<Section>>,
    structure: Option<Spanned<Section>>,
    #[serde(default)]
    transcripts: Vec<Entry>,
}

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
struct Entry {
    file: Spanned<String>,
    exercise: Spanned<String>,
    weight: Spanned<f64>,
}

/// Where a mistake is in the text, and what it is.
type Fault = (Range<usize>, String);

/// A mistake comes with its line.
pub(super) fn parse(text: &str, folder: &Path) -> Result<Scheme, (usize, String)> {
    let line = |span: Range<usize>| {
        text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
    };
    scheme(text, folder)
        .map_err(|(span, why)| (line(span), farnarkle_transcript::printable(why.as_bytes())))
}

fn scheme(text: &str, folder: &Path) -> Result<Scheme, Fault> {
    let file: File = toml::from_str(text)
        .map_err(|it| (it.span().unwrap_or_default(), it.message().to_owned()))?;
    if *file.version.get_ref() != VERSION {
        return Err((
            file.version.span(),
            format!("this farnarkle reads schemes of version {VERSION}"),
        ));
    }
    let sections = [
        file.farnarkle_io,
        file.count_farnarkles,
        file.count_arkles,
        file.play_farnarkle,
        file.farnarkle_player,
        file.structure,
    ];
    let mut parts = Vec::new();
    for (exercise, section) in Exercise::ALL.map(Some).into_iter().chain([None]).zip(sections) {
        if let Some(section) = section {
            parts.push((section.get_ref().marks.span(), part(exercise, section.into_inner())?));
        }
    }
    parts.retain(|(_, part)| part.marks > 0.0);

    let mut own_tests: Vec<OwnTest> = Vec::new();
    for Entry { file, exercise, weight } in file.transcripts {
        let at = exercise.span();
        let exercise: Exercise = exercise.get_ref().parse().map_err(|why| (at.clone(), why))?;
        let part =
            parts.iter_mut().map(|(_, part)| part).find(|part| part.exercise == Some(exercise));
        let part = part.ok_or((at, format!("{exercise} has no marks in this scheme")))?;
        let test = OwnTest::load(&folder.join(file.get_ref()), exercise, file.span())
            .map_err(|why| (file.span(), why))?;
        let is_taken = Exercise::ALL.into_iter().flat_map(labels).any(|label| label == test.label);
        if is_taken
            || test.label == STRUCTURE
            || own_tests.iter().any(|other| other.label == test.label)
        {
            return Err((
                file.span(),
                format!("another test is called {}; rename this file", test.label),
            ));
        }
        part.weights.push((test.label.clone(), amount(&weight)?));
        own_tests.push(test);
    }

    for (at, part) in &mut parts {
        part.weights.retain(|&(_, weight)| weight > 0.0);
        if part.weights.is_empty() {
            return Err((
                at.clone(),
                "this part has marks, and no test with a weight to earn them".to_owned(),
            ));
        }
    }
    if parts.iter().all(|(_, part)| part.is_bonus) {
        return Err((
            0..0,
            "the marks would be out of 0; some part must have marks and not be a bonus".to_owned(),
        ));
    }
    Ok(Scheme {
        parts: parts.into_iter().map(|(_, part)| part).collect(),
        own_tests,
        text: text.to_owned(),
    })
}

fn part(exercise: Option<Exercise>, section: Section) -> Result<Part, Fault> {
    let known = exercise.map_or(vec![STRUCTURE.to_owned()], labels);
    let mut weights = Vec::new();
    match (section.tests, exercise) {
        (Some(tests), _) => {
            for (label, weight) in tests {
                if !known.contains(label.get_ref()) {
                    let name = exercise.map_or(STRUCTURE, Exercise::name);
                    return Err((
                        label.span(),
                        format!(
                            "{name} has no test called {:?}; --print-scheme lists them",
                            label.get_ref()
                        ),
                    ));
                }
                weights.push((label.into_inner(), amount(&weight)?));
            }
            weights.sort_by_key(|(label, _)| known.iter().position(|other| other == label));
        }
        (None, None) => weights.push((STRUCTURE.to_owned(), 1.0)),
        (None, Some(_)) => weights
            .extend(Scheme::default().part(exercise).into_iter().flat_map(|it| it.weights.clone())),
    }
    Ok(Part { exercise, marks: amount(&section.marks)?, is_bonus: section.bonus, weights })
}

fn amount(number: &Spanned<f64>) -> Result<f64, Fault> {
    let value = *number.get_ref();
    let is_sensible = (0.0..=MOST).contains(&value);
    is_sensible
        .then_some(value)
        .ok_or((number.span(), format!("expected a number from 0 to {MOST}, found {value}")))
}
