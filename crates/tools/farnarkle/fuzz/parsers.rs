//! Fuzzes the parser that `PARSER` names. None may panic, and what each accepts must make sense.
#![no_main]

// Moo is a program and not a library, so its two files are compiled in here.
#[allow(dead_code)]
#[path = "../../../moo/src/symbols.rs"]
mod symbols;
#[allow(dead_code)]
#[path = "../../../moo/src/words.rs"]
mod words;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use farnarkle_class::{Class, FilledCells, LabPair, Roster, lab_pair};
use farnarkle_coach::{GameReader, Notation};
use farnarkle_core::Rules;
use farnarkle_lab::Lab;
use farnarkle_solver::{Settings, Solver};
use farnarkle_tournament::Journal;
use farnarkle_transcript::Transcript;

type Parser = fn(&[u8]);

const PARSERS: &[(&str, Parser)] = &[
    ("tiles", tiles),
    ("transcript", transcript),
    ("lab", lab),
    ("strategy", strategy),
    ("certificate", certificate),
    ("checkpoint", checkpoint),
    ("hint", hint),
    ("protocol", protocol),
    ("journal", journal),
    ("scheme", scheme),
    ("roster", roster),
    ("archive", archive),
    ("outline", outline),
    ("words", word_list),
];

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    let names: Vec<&str> = PARSERS.iter().map(|&(name, _)| name).collect();
    let found = PARSERS.iter().find(|&&(name, _)| name == wanted);
    found.unwrap_or_else(|| panic!("set PARSER to one of {}", names.join(", "))).1
});

/// For the parsers that read files.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

fn boards() -> [Rules; 3] {
    [Rules::new(4, 8), Rules::new(1, 32), Rules::new(5, 12).and_then(Rules::without_repeats)]
        .map(Result::unwrap)
}

fn tiles(bytes: &[u8]) {
    for rules in boards() {
        let mut input = farnarkle_io::Input::new(bytes);
        while let Ok(tiles) = farnarkle_io::read_tiles(&mut input, rules) {
            assert_eq!(rules.parse(&tiles.to_string()), Ok(tiles));
        }
    }
}

fn transcript(bytes: &[u8]) {
    if let Ok(first) = String::from_utf8_lossy(bytes).parse::<Transcript>() {
        let again: Transcript = first.to_string().parse().unwrap();
        assert_eq!((again.stdin(), again.stdout()), (first.stdin(), first.stdout()));
        assert_eq!(
            (again.command(), again.stderr(), again.status()),
            (first.command(), first.stderr(), first.status())
        );
    }
}

fn strategy(bytes: &[u8]) {
    if let Ok(played) = farnarkle_proof::play_strategy(bytes) {
        assert!(u128::from(played.total) >= 2 * played.rules.n_secrets() - 1);
    }
}

fn certificate(bytes: &[u8]) {
    let bound = farnarkle_proof::check_certificate(bytes, Rules::new(3, 4).unwrap(), |_| {});
    assert!(bound.unwrap_or(0) <= 206);
}

fn checkpoint(bytes: &[u8]) {
    let path = FOLDER.join("checkpoint");
    fs::write(&path, bytes).unwrap();
    let mut solver = Solver::new(Rules::new(3, 4).unwrap(), Settings::EXACT).unwrap();
    if solver.keep_checkpoint(&path).is_ok() {
        assert_eq!(solver.solve(&|_| {}).unwrap().total, 206);
    }
}

fn hint(bytes: &[u8]) {
    let first_line = String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    let named = ["0123456789", "RGBYOP", "red,blue,black,white", &first_line]
        .map(|symbols| Notation::named(Rules::default(), symbols));
    for notation in boards().map(Notation::from).into_iter().chain(named.into_iter().flatten()) {
        let rules = notation.rules();
        for turn in GameReader::new(notation).read(&[], bytes, |_, _| {}).unwrap_or_default() {
            assert!(rules.tiles(&turn.guess).is_ok() && turn.score.farnarkles <= rules.n_tiles());
        }
    }
}

fn protocol(bytes: &[u8]) {
    for rules in boards() {
        match farnarkle_submission::parse_move(bytes, rules) {
            Ok(guess) => assert!(rules.tiles(&guess).is_ok()),
            Err(foul) => assert!(!foul.to_string().contains(char::is_control)),
        }
    }
}

fn journal(bytes: &[u8]) {
    let path = FOLDER.join("state");
    fs::write(&path, bytes).unwrap();
    if let Ok(rounds) = Journal::read_plan(&path).and_then(|plan| plan.rounds())
        && Journal::resume(&path, rounds.len()).is_ok()
    {
        // Opening may drop a line that was cut short, and must leave a file that opens again.
        Journal::resume(&path, rounds.len()).unwrap();
    }
}

fn saved(bytes: &[u8]) -> PathBuf {
    let path = FOLDER.join("input");
    fs::write(&path, bytes).unwrap();
    path
}

fn scheme(bytes: &[u8]) {
    if let Ok(lab) = Lab::farnarkle().with_scheme(&saved(bytes)) {
        Lab::farnarkle().with_scheme(&saved(lab.portable_scheme()[0].1.as_bytes())).unwrap();
    }
}

/// A `lab.toml`, beside the files of the shipped Moo lab. A lab that opens must have a handout that does.
fn lab(bytes: &[u8]) {
    let folder = FOLDER.join("lab");
    let write = |path: PathBuf, bytes: &[u8]| {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    if !folder.exists() {
        let moo = Lab::open("moo".as_ref()).unwrap();
        moo.files().for_each(|(path, bytes)| write(folder.join(path), bytes));
    }
    write(folder.join("lab.toml"), bytes);
    if let Ok(files) = Lab::open(&folder).and_then(Lab::handout) {
        let handout = tempfile::tempdir().unwrap();
        files.iter().for_each(|(path, bytes)| write(handout.path().join(path), bytes));
        Lab::handed_out_in(handout.path()).unwrap().unwrap();
    }
}

/// With no marks to fill in, a gradebook can only gain a column, or lose a platform's other ones.
fn roster(bytes: &[u8]) {
    if let Ok(roster) = Roster::load(&saved(bytes))
        && let Ok(gradebook) = roster.gradebook(Lab::farnarkle(), None)
    {
        let written = gradebook.fill(&mut [], |_| 0.0, 100.0, FilledCells::Keep).bytes;
        let may_change =
            roster.platform().is_some() || gradebook.describe().starts_with("a new column");
        assert!(written == bytes || may_change);
    }
}

fn archive(bytes: &[u8]) {
    if let Ok(class) = Class::open(Lab::farnarkle(), &saved(bytes), &[]) {
        assert!(class.members.iter().all(|it| it.is_copy && it.folder.is_dir()));
    }
}

/// The outline of a C file, and its `// lab pair:` comment.
fn outline(bytes: &[u8]) {
    fs::write(FOLDER.join("farnarkle_player.c"), bytes).unwrap();
    let submission = Lab::farnarkle().submission(&FOLDER).unwrap();
    for part in &submission.lab().parts {
        assert_eq!(submission.has(part), submission.text_of(part).is_some());
    }
    if let LabPair::Found(pair) = lab_pair(bytes) {
        assert!(pair.iter().all(|zid| zid.len() == 8));
    }
}

fn word_list(bytes: &[u8]) {
    let lines = words::parse_words(bytes).unwrap_or_default();
    let letters = symbols::Symbols::letters(words::word_length(&lines)).unwrap();
    let list = words::possible_secrets(&lines, letters).unwrap_or_default();
    assert!(list.is_sorted_by(|a, b| a < b));
    for word in list {
        assert_eq!(letters.parse(&letters.spell(&word)).unwrap(), word);
    }
}
