//! No row of a gradebook ever gets a mark other than its true one, and a plain class holds nobody.
//!
//! Each case makes up a class whose true owners and marks are known, saves it as some platform would,
//! and fills in its roster. Nothing is compiled: each file of work says what it is worth.

mod download;
mod people;
mod roster;
#[path = "../../common/seeded.rs"]
mod seeded;
#[path = "../common/tables.rs"]
#[expect(dead_code, reason = "these tests have no table to sample")]
mod tables;

use std::collections::BTreeSet;
use std::fs;

use farnarkle_class::{Class, Decisions, Entry, FilledCells, Roster, register};
use farnarkle_lab::Lab;
use people::{Truth, Upload};
use proptest::prelude::*;
use tempfile::tempdir;

/// What the files that would be tested say that they are worth. Files from two uploads disagree.
fn earned(class: &Class, entry: &Entry) -> f64 {
    let Some(work) = entry.upload else { return 0.0 };
    let work = class.members[work].work.as_ref().unwrap();
    let sources = work.lab().parts.iter().filter_map(|part| work.text_of(part));
    let worth = |text| str::from_utf8(text).ok()?.split_once("// worth ")?.1.trim().parse().ok();
    let marks: BTreeSet<u8> = sources.filter_map(worth).collect();
    assert!(marks.len() <= 1, "{} is tested on a mixture of uploads", entry.name);
    marks.first().map_or(0.0, |&mark| mark.into())
}

fn check(truth: &Truth) {
    let folder = tempdir().unwrap();
    let (class, roster) = (folder.path().join("class"), folder.path().join("roster.csv"));
    let n_uploads = download::save(truth, &class);
    let saved = roster::write(truth);
    fs::write(&roster, &saved.text).unwrap();

    let (class, roster) =
        (Class::open(Lab::farnarkle(), &class, &[]).unwrap(), Roster::load(&roster).unwrap());
    let mut entries = register(&class, Some(&roster), &Decisions::default()).unwrap();
    assert_eq!(class.members.len(), n_uploads);
    let names: BTreeSet<&String> = entries.iter().map(|entry| &entry.name).collect();
    assert_eq!(names.len(), entries.len(), "a decision could not tell two entries apart");

    let gradebook = roster.gradebook(Lab::farnarkle(), None).unwrap();
    let is_in_doubt = entries.iter().any(|entry| entry.held().is_some());
    let cells = if truth.replaces_marks() { FilledCells::Replace } else { FilledCells::Keep };
    let filled = gradebook.fill(&mut entries, |entry| earned(&class, entry), 100.0, cells);
    let filled = String::from_utf8(filled.bytes).unwrap();
    let held: Vec<_> = entries.iter().filter_map(|it| Some((&it.name, it.held()?))).collect();
    let seen = format!("{truth:#?}\n{filled}\n{held:#?}");
    assert!(!is_in_doubt || !truth.is_plain(), "a plain class is held: {seen}");

    for (person, cell) in truth.people.iter().zip(saved.cells_in(&filled)) {
        let may_change =
            person.old_cell.is_empty() || (person.old_cell != "EX" && truth.replaces_marks());
        let right = match person.true_mark() {
            Some(mark) if may_change => (f64::from(mark) * saved.maximum / 100.0).to_string(),
            _ => person.old_cell.to_owned(),
        };
        let may_be_left = !truth.is_plain() && entries.iter().any(Entry::is_flagged);
        assert!(cell == right || may_be_left && cell == person.old_cell, "{}: {seen}", person.zid);
        let has_work = !matches!(person.upload, Upload::Nothing | Upload::Lost);
        assert!(!has_work || cell != person.old_cell || !held.is_empty() || may_be_left, "{seen}");
    }
}

proptest! {
    #![proptest_config(seeded::cases(tables::quick_or_whole(60, 300)))]

    #[test]
    fn any_class_gets_true_marks_or_none(seed: u64) {
        check(&Truth::any(seed));
    }
}

proptest! {
    #![proptest_config(seeded::cases(tables::quick_or_whole(40, 200)))]

    #[test]
    fn a_plain_class_gets_every_mark(seed: u64) {
        check(&(0..).map(|i| Truth::ordinary(seed.wrapping_add(i))).find(Truth::is_plain).unwrap());
    }
}
