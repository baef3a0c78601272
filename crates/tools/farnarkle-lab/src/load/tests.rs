//! The transcripts in `tests/`, and what `lab.toml` says about each test.

use std::collections::HashMap;
use std::io::BufRead;

use farnarkle_cc::folder_of;
use farnarkle_transcript::{Transcript, TranscriptError, text_of};
use toml::Spanned;

use super::description::{HintEntry, JudgedBy, PartEntry, Table, TestEntry, in_order};
use super::loader::{Checked, Loader};
use crate::files::{ENDING, HIDDEN};
use crate::values::line_at;
use crate::{Hint, Judged, LabError, Part, STRUCTURE, Test, TestKind, farnarkle};

/// Matching the lines of two outputs takes time for every pair of them.
const MOST_LINES: usize = 1000;

impl Loader<'_> {
    pub(super) fn add_tests(&mut self) -> Checked<()> {
        self.check_places()?;
        let mut all = Vec::new();
        for (entry, part) in self.description.part.get_ref().iter().zip(&self.lab.parts) {
            all.push(self.tests_of(entry, part)?);
        }

        let mut uses = HashMap::from([(STRUCTURE.to_owned(), 1)]);
        for test in all.iter().flatten() {
            *uses.entry(test.key.clone()).or_default() += 1;
        }
        for (part, mut tests) in self.lab.parts.iter_mut().zip(all) {
            for test in tests.iter_mut().filter(|test| uses[&test.key] > 1) {
                test.label = format!("{}/{}", part.name, test.key);
            }
            part.tests = tests;
        }
        Ok(())
    }

    /// A transcript that is in the wrong place, or has the wrong ending, would never run.
    fn check_places(&self) -> Checked<()> {
        for (path, bytes) in self.lab.files.tests_under("tests/") {
            let refuse = |why: String| {
                Err(LabError { line: Some(1), ..self.in_file(&format!("tests/{path}"), why) })
            };
            if !path.ends_with(ENDING) {
                let start = text_of(&bytes[..bytes.len().min(64)]);
                if start.starts_with("farnarkle transcript") {
                    return refuse(format!("a transcript's name must end with {ENDING}"));
                }
                continue;
            }
            let folder = folder_of(path);
            let folder = folder.strip_suffix(&format!("/{HIDDEN}")).unwrap_or(folder);
            let is_for = |name: &str| folder.trim_end_matches('/') == name;
            if !is_for(STRUCTURE) && !self.lab.parts.iter().any(|part| is_for(&part.name)) {
                return refuse(format!(
                    "a transcript belongs in tests/PART or tests/PART/hidden, where PART is one of {}",
                    self.lab.part_names()
                ));
            }
        }
        Ok(())
    }

    fn tests_of(&self, entry: &PartEntry, part: &Part) -> Checked<Vec<Test>> {
        let mut tests = self.transcripts(&part.name, Some(part))?;
        if entry.judged == JudgedBy::Faults {
            if let Some(test) = tests.first() {
                let why =
                    format!("{} is judged by faults, so it can have no transcripts", part.name);
                return Err(LabError { line: Some(1), ..self.in_file(&test.path, why) });
            }
            tests = self.tests_from_faults(entry, part)?;
            tests.iter_mut().for_each(|test| test.data = self.lab.data_for(&part.name, false));
        }
        let hint = entry.hint.as_ref().map(|hint| self.hint(hint)).transpose()?.unwrap_or_default();
        tests.iter_mut().for_each(|test| test.hint = hint.clone());
        let mut tests = self.described(tests, &entry.tests, Some(part))?;
        for test in &mut tests {
            (test.times, test.tolerance) =
                (test.times.or(part.times), test.tolerance.or(part.tolerance));
        }

        let has_weight = |test: &&Test| {
            let stated = entry.tests.get(test.key.as_str());
            stated.is_some_and(|stated| stated.weight.is_some())
        };
        let mut counted = tests.iter().filter(|test| !test.is_a_condition());
        if tests.iter().any(|test| has_weight(&test))
            && let Some(test) = counted.find(|test| !has_weight(test))
        {
            let why = format!(
                "{} has no weight, and the other tests of {} have; add it to [part.tests]",
                test.key, part.name
            );
            return Err(self.at(&entry.heading(), why));
        } else if !tests.is_empty()
            && !self.lab.is_handout
            && tests.iter().all(|test| test.weight == 0.0)
        {
            return Err(
                self.at(&entry.heading(), format!("every test of {} has a weight of 0", part.name))
            );
        }
        Ok(tests)
    }

    /// The transcripts in one folder of `tests/`: those for everyone, and then the hidden ones.
    pub(super) fn transcripts(&self, folder: &str, part: Option<&Part>) -> Checked<Vec<Test>> {
        let mut files = self.lab.files.tests_under(&format!("tests/{folder}/"));
        files.sort_by_key(|(name, _)| name.starts_with(HIDDEN));
        let mut tests: Vec<Test> = Vec::new();
        for (name, bytes) in files {
            let Some(stem) = name.strip_suffix(ENDING) else { continue };
            let own_name = stem.strip_prefix(HIDDEN).unwrap_or(stem);
            let key = if tests.iter().any(|test| test.key == own_name) { stem } else { own_name };
            let path = format!("tests/{folder}/{name}");
            let (transcript, line) = self.transcript(&path, bytes, part)?;
            let (kind, variant) =
                (TestKind::Transcript(transcript), self.lab.usual_variant().clone());
            let is_hidden = name.starts_with(HIDDEN);
            let data = self.lab.data_for(folder, is_hidden);
            tests.push(Test {
                is_hidden,
                data,
                written: self.lab.files.written_by(&path),
                path,
                ..Test::new(key.to_owned(), kind, line, variant)
            });
        }
        Ok(tests)
    }

    /// A transcript, and the place of the compile line that it names.
    fn transcript(
        &self,
        path: &str,
        bytes: &[u8],
        part: Option<&Part>,
    ) -> Checked<(Transcript, usize)> {
        let transcript =
            Transcript::from_file(path.as_ref(), bytes).map_err(|error| match error {
                TranscriptError::MalformedFile(_, line, why) => {
                    LabError { line: Some(line), ..self.in_file(path, why) }
                }
                other => self.in_file(path, other),
            })?;
        let refuse = |why: String| {
            let text = text_of(bytes);
            let line = line_at(&text, text.find("\n$ ").map_or(0, |newline| newline + 1));
            Err(LabError { line: Some(line), ..self.in_file(path, why) })
        };
        let program = &transcript.command()[0];
        let Some(line) = self.lab.line_named(program) else {
            return refuse(format!(
                "expected one of the programs {}, found {program:?}",
                self.lab.program_names()
            ));
        };
        match part {
            Some(part) if !self.lab.lines[line].files.contains(part.file()) => refuse(format!(
                "{program} is not built from {}, so this cannot test it",
                part.file()
            )),
            _ => Ok((transcript, line)),
        }
    }

    /// Applies a table to the tests. Those in it come first, in its order.
    pub(super) fn described(
        &self,
        mut found: Vec<Test>,
        table: &Table<TestEntry>,
        part: Option<&Part>,
    ) -> Checked<Vec<Test>> {
        let mut tests: Vec<Test> = found.extract_if(.., |test| test.is_a_condition()).collect();
        for (key, entry) in in_order(table) {
            let place = found.iter().position(|test| test.key == *key.get_ref());
            let test = match (place, &entry.check) {
                (Some(place), None) => found.remove(place),
                (None, Some(check)) => self.built_in(key, check, part)?,
                (Some(_), Some(check)) => {
                    return Err(self.at(check, "a transcript has this name too"));
                }
                (None, None) => {
                    let folder = part.map_or(STRUCTURE, |part| &part.name);
                    let why = format!(
                        "there is no tests/{folder}/{}{ENDING}; record a test before you list it",
                        key.get_ref()
                    );
                    return Err(self.at(key, why));
                }
            };
            tests.push(self.describe(test, entry, &tests)?);
        }
        tests.append(&mut found);
        Ok(tests)
    }

    fn built_in(
        &self,
        key: &Spanned<String>,
        check: &Spanned<farnarkle::BuiltInCheck>,
        part: Option<&Part>,
    ) -> Checked<Test> {
        let part = part.filter(|part| self.lab.is_farnarkle && check.get_ref().suits(&part.name));
        let part = part.ok_or_else(|| self.at(check, "this check is not one for this part"))?;
        let (kind, line) = (TestKind::BuiltIn(*check.get_ref()), self.lab.first_line_with(part));
        Ok(Test::new(self.plain_name(key)?, kind, line, self.lab.usual_variant().clone()))
    }

    fn describe(&self, mut test: Test, entry: &TestEntry, earlier: &[Test]) -> Checked<Test> {
        if let Some(like) = &entry.like {
            let is_it = |other: &&Test| {
                other.key == *like.get_ref() && (test.is_hidden || !other.is_hidden)
            };
            let other = earlier.iter().find(is_it);
            let other =
                other.ok_or_else(|| self.at(like, "expected a test that is listed above"))?;
            (test.hint, test.judged, test.tolerance) =
                (other.hint.clone(), other.judged, other.tolerance);
            (test.never, test.like) = (other.never.clone(), Some(other.key.clone()));
        }
        if let Some(weight) = &entry.weight {
            test.weight = self.amount(weight)?;
        }
        if let Some(hint) = &entry.hint {
            test.hint = Hint { is_for_one_test: true, ..self.hint(hint)? };
        }
        if let Some(name) = &entry.variant {
            let variant =
                self.lab.variants[1..].iter().find(|variant| variant.name == *name.get_ref());
            let why = || self.at(name, format!("[variants] has no {:?}", name.get_ref()));
            test.variant = variant.ok_or_else(why)?.clone();
        }
        test.times = self.times(&entry.cpu_limit, &entry.wall_limit)?;
        test.tolerance = self.tolerance(&entry.tolerance)?.or(test.tolerance);
        test.judged = entry.judged.unwrap_or(test.judged);
        self.check_lines(&test)?;
        if let Some(never) = &entry.never {
            if test.judged != Judged::Start {
                return Err(self.at(never, "never goes only with judged = \"start\""));
            }
            test.never = never.get_ref().clone();
        }
        Ok(test)
    }

    fn check_lines(&self, test: &Test) -> Checked<()> {
        match (&test.kind, test.judged) {
            (TestKind::Transcript(run), Judged::Lines)
                if run.stdout().lines().count() > MOST_LINES =>
            {
                let why =
                    format!("a test that is judged by its lines can have at most {MOST_LINES}");
                Err(self.in_file(&test.path, why))
            }
            _ => Ok(()),
        }
    }

    /// One word is a name in `[hints]`, and more are the hint itself.
    fn hint(&self, hint: &Spanned<String>) -> Checked<Hint> {
        let text = hint.get_ref();
        match self.description.hints.get(text) {
            Some(HintEntry::Both(text)) => Ok(Hint { c: text.clone(), ..Hint::default() }),
            Some(HintEntry::Each { c, rust }) => {
                Ok(Hint { c: c.clone(), rust: Some(rust.clone()), ..Hint::default() })
            }
            None if text.contains(' ') || !text.is_ascii() => {
                Ok(Hint { c: text.clone(), ..Hint::default() })
            }
            None => Err(self.at(hint, format!("[hints] has no {text:?}"))),
        }
    }
}
