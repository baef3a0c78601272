//! Recording every test of a lab again, with the input that it has.

use std::collections::BTreeMap;
use std::io;

use farnarkle_cc::folder_of;
use farnarkle_lab::{Judged, Test, TestKind};
use farnarkle_transcript::{Source, Transcript, first_difference, printable};
use rayon::prelude::*;

use super::follow::{Typist, text_of};
use super::solution::{Recorder, Recording, Take};

/// A test that the solution no longer runs as it did.
pub struct Update {
    /// The path of its transcript in the lab.
    pub path: &'static str,
    /// The new run.
    pub recording: Recording,
    /// Whole lines that say how that differs.
    pub changes: String,
}

impl Recorder {
    /// Returns how many tests there are to run, and those that have changed. Nothing is saved.
    pub fn record_again(&self) -> io::Result<(usize, Vec<Update>)> {
        let lab = self.lab;
        let tests = lab.parts.iter().flat_map(|part| &part.tests).chain(&lab.structure.tests);
        // The structure's examples are the parts' own tests.
        let mut saved = BTreeMap::new();
        for test in tests {
            if let TestKind::Transcript(transcript) = &test.kind {
                saved.entry(&test.path).or_insert((test, transcript));
            }
        }
        let updates = saved.par_iter().map(|(path, &(test, old))| {
            self.update(test, old).map_err(|error| {
                io::Error::new(error.kind(), format!("{}: {error}", lab.path_of(path).display()))
            })
        });
        let updates: Vec<Option<Update>> = updates.collect::<io::Result<_>>()?;
        Ok((saved.len(), updates.into_iter().flatten().collect()))
    }

    fn update(&self, test: &'static Test, old: &Transcript) -> io::Result<Option<Update>> {
        let input = old.stdin();
        let (mut new, files) = self.run(&Take {
            variant: &test.variant,
            folder: folder_of(&test.path).trim_end_matches('/'),
            command: old.command(),
            typist: Typist::Saved(&input),
            times: test.times,
        })?;
        // Another solution may yet want what this one did not read.
        new.push(Source::Keyboard, input.get(new.stdin().len()..).unwrap_or_default());

        let in_the_run = changes_in_run(test.judged, old, &new);
        let text = text_of(if in_the_run.is_empty() { old } else { &new })?;
        let changes = in_the_run + &self.changes_in_files(test, &files);
        let update = Update { path: &test.path, recording: Recording { text, files }, changes };
        Ok(Some(update).filter(|update| !update.changes.is_empty()))
    }

    fn changes_in_files(&self, test: &Test, new: &BTreeMap<String, Vec<u8>>) -> String {
        let old: BTreeMap<&String, Option<&[u8]>> =
            test.written.iter().map(|(name, path)| (name, self.lab.file(path))).collect();
        let mut changes = String::new();
        let mut say =
            |words, name: &str| changes += &format!("It {words} {}.\n", printable(name.as_bytes()));
        for (name, bytes) in new {
            match old.get(name) {
                None => say("now writes", name),
                Some(&old) if old != Some(bytes) => say("writes a different", name),
                Some(_) => {}
            }
        }
        for name in old.keys().filter(|&&name| !new.contains_key(name)) {
            say("no longer writes", name);
        }
        changes
    }
}

/// A transcript that counts only in part may have been cut short by hand, so it stays while that part holds.
fn changes_in_run(judged: Judged, old: &Transcript, new: &Transcript) -> String {
    let still_holds = match judged {
        Judged::Start => new.stdout().starts_with(&old.stdout()),
        Judged::Status => new.status() == old.status(),
        Judged::Ending => true,
        Judged::All | Judged::Output | Judged::Lines => false,
    };
    if still_holds {
        return String::new();
    }
    let mut changes = String::new();
    for (name, old, new) in
        [("output", old.stdout(), new.stdout()), ("stderr", old.stderr(), new.stderr())]
    {
        changes.extend(
            first_difference(&old, &new, true).map(|it| format!("Its {name} has changed. {it}")),
        );
    }
    if old.status() != new.status() {
        changes += &format!("Its exit status was {}, and is now {}.\n", old.status(), new.status());
    }
    changes
}
