//! Reading a [`Scheme`] from TOML. An unknown key is refused, since it is probably a typo.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use farnarkle_flags::in_words;
use farnarkle_lab::{Lab, Part, STRUCTURE, Test, TestKind};
use farnarkle_transcript::{Transcript, printable};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::DeTable;

use super::{AddedTest, Scheme, Share};
use crate::farnarkle;

const VERSION: i64 = 1;
const MOST: f64 = 1e6;

/// The keys that every lab's scheme has. Each other key is a part.
#[derive(Deserialize)]
struct Common {
    version: Spanned<i64>,
    near_miss: Option<Spanned<f64>>,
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
type Mistake = (Range<usize>, String);

/// A mistake comes with its line.
pub(super) fn parse(
    lab: &'static Lab,
    text: &str,
    folder: &Path,
) -> Result<Scheme, (usize, String)> {
    let line = |span: Range<usize>| {
        text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
    };
    scheme(lab, text, folder).map_err(|(span, why)| (line(span), printable(why.as_bytes())))
}

fn mistake(error: toml::de::Error) -> Mistake {
    (error.span().unwrap_or_default(), error.message().to_owned())
}

fn scheme(lab: &'static Lab, text: &str, folder: &Path) -> Result<Scheme, Mistake> {
    let Common { version, near_miss, transcripts } = toml::from_str(text).map_err(mistake)?;
    if *version.get_ref() != VERSION {
        return Err((version.span(), format!("this farnarkle reads schemes of version {VERSION}")));
    }
    let (places, shares): (Vec<_>, _) = shares(lab, text)?.into_iter().unzip();
    if let Some(share) = near_miss.as_ref().filter(|share| !(0.0..=1.0).contains(share.get_ref())) {
        return Err((
            share.span(),
            format!("expected a share from 0 to 1, found {}", share.get_ref()),
        ));
    }
    // A scheme that says nothing of it gives the marks that it always has.
    let near_miss = near_miss.map_or(0.0, Spanned::into_inner);
    let mut scheme = Scheme { lab, shares, near_miss, added: Vec::new(), text: text.to_owned() };
    for entry in transcripts {
        scheme.add(entry, folder)?;
    }

    for (at, share) in places.into_iter().zip(&mut scheme.shares) {
        share.weights.retain(|&(_, weight)| weight > 0.0);
        if share.weights.is_empty() {
            return Err((
                at,
                "this part has marks, and no test with a weight to earn them".to_owned(),
            ));
        }
    }
    if scheme.shares.iter().all(|share| share.is_bonus) {
        let why = "the marks would be out of 0; some part must have marks and not be a bonus";
        return Err((0..0, why.to_owned()));
    }
    Ok(scheme)
}

/// Each section that has marks, in the lab's order, and where its marks are written.
fn shares(lab: &'static Lab, text: &str) -> Result<Vec<(Range<usize>, Share)>, Mistake> {
    let names: Vec<&str> =
        lab.parts.iter().map(|part| part.name.as_str()).chain([STRUCTURE]).collect();
    let mut shares = Vec::new();
    for (key, value) in DeTable::parse(text).map_err(mistake)?.into_inner() {
        let name: &str = key.get_ref();
        if ["version", "near_miss", "transcripts"].contains(&name) {
            continue;
        } else if !names.contains(&name) {
            let why = format!(
                "unknown field `{name}`, expected one of the parts of {}: {}",
                lab.title,
                names.join(", ")
            );
            return Err((key.span(), why));
        }
        let section = Section::deserialize(value.into_deserializer()).map_err(mistake)?;
        shares.push((section.marks.span(), share(lab, lab.part(name), section)?));
    }
    shares.retain(|(_, share)| share.marks > 0.0);
    shares.sort_by_key(|(_, share)| names.iter().position(|&name| name == share.name));
    Ok(shares)
}

/// A section with no table of tests keeps the lab's own weights.
fn share(lab: &Lab, part: Option<&'static Part>, section: Section) -> Result<Share, Mistake> {
    let mut share = part.map_or_else(|| Share::of_structure(lab), Share::of_part);
    (share.marks, share.is_bonus) = (amount(&section.marks)?, section.bonus);
    let Some(tests) = section.tests else { return Ok(share) };

    let known: Vec<&str> = match part {
        Some(part) => part.tests.iter().map(|test| test.label.as_str()).collect(),
        None => vec![STRUCTURE],
    };
    share.weights.clear();
    for (label, weight) in tests {
        if !known.contains(&label.get_ref().as_str()) {
            let why = format!(
                "{} has no test called {:?}; --print-scheme lists them",
                share.name,
                label.get_ref()
            );
            return Err((label.span(), why));
        }
        share.weights.push((label.into_inner(), amount(&weight)?));
    }
    share.weights.sort_by_key(|(label, _)| known.iter().position(|other| other == label));
    Ok(share)
}

impl Scheme {
    fn add(
        &mut self,
        Entry { file, exercise, weight }: Entry,
        folder: &Path,
    ) -> Result<(), Mistake> {
        let lab = self.lab;
        let Some(part) = lab.part(exercise.get_ref()) else {
            let names: Vec<&str> = lab.parts.iter().map(|part| part.name.as_str()).collect();
            return Err((exercise.span(), format!("expected one of {}", names.join(", "))));
        };
        let Some(share) = self.shares.iter_mut().find(|share| share.name == part.name) else {
            return Err((exercise.span(), format!("{} has no marks in this scheme", part.name)));
        };
        let path = folder.join(file.get_ref());
        let test = added_test(lab, part, &path).map_err(|why| (file.span(), why))?;

        let others = lab
            .parts
            .iter()
            .flat_map(|part| &part.tests)
            .chain(self.added.iter().map(|added| &added.test));
        if others.map(|other| &*other.label).chain([STRUCTURE]).any(|label| label == test.label) {
            return Err((
                file.span(),
                format!("another test is called {}; rename this file", test.label),
            ));
        }
        share.weights.push((test.label.clone(), amount(&weight)?));
        self.added.push(AddedTest { part, test, path, written_at: file.span() });
        Ok(())
    }
}

fn added_test(lab: &Lab, part: &Part, path: &Path) -> Result<Test, String> {
    let transcript = Transcript::load(path).map_err(|error| in_words(&error))?;
    let variant = lab.usual_variant().clone();
    if lab.is_farnarkle {
        farnarkle::check_added(part, &transcript, &variant)?;
    }
    if part.tests.iter().any(|test| matches!(test.kind, TestKind::OwnTestsPass)) {
        return Err(format!("{} is judged by faults, so no transcript can test it", part.name));
    }
    let program = &transcript.command()[0];
    let line = lab.line_named(program).filter(|&line| lab.lines[line].files.contains(&part.file));
    let line = line.ok_or_else(|| {
        format!("this transcript runs {program}, which is not built from {}", part.file)
    })?;
    let label = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut test = Test::added(label, transcript, line, variant);
    (test.data, test.times) = (lab.data_for(&part.name, false), part.times);
    Ok(test)
}

fn amount(number: &Spanned<f64>) -> Result<f64, Mistake> {
    let value = *number.get_ref();
    let is_sensible = (0.0..=MOST).contains(&value);
    is_sensible
        .then_some(value)
        .ok_or((number.span(), format!("expected a number from 0 to {MOST}, found {value}")))
}
