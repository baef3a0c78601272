//! The entrants of a tournament: a student's source, a ready-made program, or a built-in strategy.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use farnarkle_class::{LabPair, Member, lab_pair};
use farnarkle_lab::farnarkle::player;
use farnarkle_lab::{Lab, Submission};
use farnarkle_strategies::Strategy;
use farnarkle_transcript::{printable, start_of};
use walkdir::WalkDir;

/// How much of an executable goes into its fingerprint.
const FINGERPRINTED_BYTES: usize = 32 << 20;
/// How many of the files beside it do.
const FINGERPRINTED_FILES: usize = 10_000;

/// A student's folder, or a built-in strategy.
#[derive(Debug)]
pub struct Entrant<'a> {
    /// The folder's name, or the strategy's.
    pub name: String,
    /// The zids in its `// lab pair:` comment.
    pub lab_pair: Option<[String; 2]>,
    /// Something that the tutor should know about it.
    pub warning: Option<String>,
    /// Changes when its code does.
    pub(crate) fingerprint: String,
    /// Changes when anything else does that could change its games: names, permissions, other files.
    pub(crate) surroundings: String,
    skipped: bool,
    pub(crate) kind: Kind<'a>,
}

#[derive(Debug)]
pub(crate) enum Kind<'a> {
    /// A player in C or Rust.
    Source(&'a Submission),
    Executable(PathBuf),
    BuiltIn(Strategy),
    /// Nothing that can play, for this reason.
    Absent(String),
}

impl<'a> Entrant<'a> {
    /// The students, and then the built-in strategies.
    pub fn all(students: &'a [Member], strategies: &[Strategy]) -> Vec<Entrant<'a>> {
        let mut entrants: Vec<Entrant> = students.iter().map(Entrant::read).collect();
        for &strategy in strategies {
            let mut name = strategy.to_string();
            while entrants.iter().any(|other| other.name == name) {
                name += " (built-in)";
            }
            entrants.push(Entrant::new(name, Kind::BuiltIn(strategy), []));
        }
        entrants
    }

    /// Whether it competes for a rank.
    pub fn is_official(&self) -> bool {
        !matches!(self.kind, Kind::BuiltIn(_))
    }

    /// Whether it has no player, and no sign of one.
    pub fn skipped_the_challenge(&self) -> bool {
        self.skipped
    }

    pub(crate) fn new<'b>(
        name: String,
        kind: Kind<'a>,
        code: impl IntoIterator<Item = &'b [u8]>,
    ) -> Self {
        Entrant {
            name,
            lab_pair: None,
            warning: None,
            fingerprint: digest(code),
            surroundings: String::new(),
            skipped: false,
            kind,
        }
    }

    fn read(Member { name, folder, work, .. }: &'a Member) -> Self {
        let absent = |why: String| Entrant {
            surroundings: digest([why.as_bytes()]),
            ..Entrant::new(name.clone(), Kind::Absent(why), [])
        };
        let unreadable = |why: &str| absent(format!("its folder cannot be read: {why}"));
        let player = player(Lab::farnarkle());
        let source = match (work, executable(folder)) {
            (Ok(source), _) if source.has(player) => source,
            (_, Ok(Some((path, bytes)))) => {
                let entrant = Entrant::new(name.clone(), Kind::Executable(path), [&bytes[..]]);
                return Entrant { surroundings: digest_of_folder(folder), ..entrant };
            }
            (Err(why), _) => return unreadable(why),
            (_, Err(error)) => return unreadable(&farnarkle_cc::cause_of(&error)),
            (Ok(source), Ok(None)) => {
                let mut reasons = source.remarks();
                reasons.splice(..0, source.why_absent(player));
                return Entrant {
                    skipped: source.leaves_out(player),
                    ..absent(reasons.join("; "))
                };
            }
        };
        let mut entrant = Entrant::new(name.clone(), Kind::Source(source), source.texts());
        entrant.surroundings = digest(source.files().iter().map(|(name, _)| name.as_bytes()));
        let mut warnings = source.remarks();
        match lab_pair(source.text_of(player).unwrap_or_default()) {
            LabPair::Found(pair) => entrant.lab_pair = Some(pair),
            LabPair::NearMiss(line) => warnings.push(LabPair::why_not(&line)),
            LabPair::Absent => {}
        }
        let warning = format!("{name}: {}", warnings.join("; "));
        entrant.warning = (!warnings.is_empty()).then(|| printable(warning.as_bytes()));
        entrant
    }
}

/// A name to publish for each entrant. Students are numbered in an order that depends on their own
/// code, so it cannot be worked out from the class list and the seed.
pub fn pseudonyms(entrants: &[Entrant], seed: u64) -> Vec<String> {
    let mut order: Vec<usize> =
        (0..entrants.len()).filter(|&i| entrants[i].is_official()).collect();
    order.sort_by_cached_key(|&i| {
        digest([
            entrants[i].name.as_bytes(),
            entrants[i].fingerprint.as_bytes(),
            &seed.to_le_bytes(),
        ])
    });
    let mut names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    for (number, &i) in (1..).zip(&order) {
        names[i] = format!("player-{number:03}");
    }
    names
}

/// The folder's `player`, which may have an extension, and its first bytes. If it is not
/// executable, starting it will say so.
fn executable(folder: &Path) -> io::Result<Option<(PathBuf, Vec<u8>)>> {
    let is_player = |path: &PathBuf| {
        // Files that have been through Windows often all seem executable.
        let is_source = path.extension().is_some_and(|ending| {
            ["c", "h", "o", "rs", "txt", "md"].iter().any(|it| ending == *it)
        });
        path.file_stem().is_some_and(|stem| stem == "player") && path.is_file() && !is_source
    };
    let can_run =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    let found = fs::read_dir(folder.canonicalize()?)?
        .flatten()
        .map(|entry| entry.path())
        .filter(is_player)
        .min_by_key(|path| (!can_run(path), path.clone()));
    let Some(path) = found else { return Ok(None) };
    let bytes = start_of(File::open(&path)?, FINGERPRINTED_BYTES)?;
    Ok(Some((path, bytes)))
}

/// An executable can use any file in its folder. Python writes its own `__pycache__`. Saved
/// tournaments hold this digest, so what it leaves out must not follow the usual list of litter.
fn digest_of_folder(folder: &Path) -> String {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let walk = walk
        .filter_entry(|entry| ![".git", "__pycache__"].iter().any(|it| entry.file_name() == *it));
    let files = walk.flatten().filter(|entry| entry.path().is_file()).take(FINGERPRINTED_FILES);
    let describe = |entry: walkdir::DirEntry| {
        let path = entry.path();
        // A file that cannot be read counts as empty, and its mode tells it from one that is.
        let bytes = File::open(path).and_then(|file| start_of(file, FINGERPRINTED_BYTES));
        let bytes = bytes.unwrap_or_default();
        let (mode, size) =
            path.metadata().map_or((0, 0), |it| (it.permissions().mode() & 0o500, it.len()));
        format!("{:?} {mode} {size} {}", path.strip_prefix(folder), digest([&bytes[..]]))
    };
    digest(files.map(describe).collect::<Vec<_>>().iter().map(String::as_bytes))
}

/// Short, since every saved game has one.
pub(crate) fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    farnarkle_cc::digest(pieces)[..16].to_owned()
}
