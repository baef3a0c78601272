//! Who is playing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use farnarkle_strategies::Strategy;
use farnarkle_submission::{Exercise, Student, Submission};
use farnarkle_transcript::printable;
use sha2::{Digest, Sha256};

use crate::lab_pair::{self, LabPair};

/// How much of an executable goes into its fingerprint.
const FINGERPRINTED_BYTES: u64 = 32 << 20;

/// A student's folder, or a built-in strategy.
#[derive(Debug)]
pub struct Entrant {
    /// The folder's name, or the strategy's.
    pub name: String,
    /// The zids in its `// lab pair:` comment.
    pub lab_pair: Option<[String; 2]>,
    /// Something that the tutor should know about it.
    pub warning: Option<String>,
    /// Changes when its code does.
    pub(crate) fingerprint: String,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// A folder of C or Rust. It is read again when its turn comes, so that a class never has to
    /// fit in memory.
    Source(PathBuf),
    Executable(PathBuf),
    BuiltIn(Strategy),
    /// Nothing that can play, for this reason.
    Absent(String),
}

impl Entrant {
    /// The students, and then the built-in strategies.
    pub fn all(students: &[Student], strategies: &[Strategy]) -> Vec<Entrant> {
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

    fn new<'a>(name: String, kind: Kind, code: impl IntoIterator<Item = &'a [u8]>) -> Entrant {
        Entrant { name, lab_pair: None, warning: None, fingerprint: digest(code), kind }
    }

    fn read(Student { name, folder }: &Student) -> Entrant {
        let source =
            Submission::read(folder).map_err(|error| format!("its folder cannot be read: {error}"));
        let source = source
            .and_then(|source| source.not_attempted(Exercise::Player).map_or(Ok(source), Err));
        let source = match (source, executable(folder)) {
            (Ok(source), _) => source,
            (Err(_), Ok(Some((path, bytes)))) => {
                return Entrant::new(name.clone(), Kind::Executable(path), [&bytes[..]]);
            }
            (Err(why), _) => return Entrant::new(name.clone(), Kind::Absent(why), []),
        };
        let mut entrant = Entrant::new(name.clone(), Kind::Source(folder.clone()), source.texts());
        match lab_pair::find(source.source(Exercise::Player).unwrap_or_default()) {
            LabPair::Found(pair) => entrant.lab_pair = Some(pair),
            LabPair::NearMiss(line) => {
                let [name, line] = [name, &line].map(|text| printable(text.as_bytes()));
                entrant.warning = Some(format!(
                    "{name}: \"{line}\" is not in the form \"// lab pair: z1234567  z5555555\""
                ));
            }
            LabPair::Absent => {}
        }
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
    let mut bytes = Vec::new();
    File::open(&path)?.take(FINGERPRINTED_BYTES).read_to_end(&mut bytes)?;
    Ok(Some((path, bytes)))
}

fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for piece in pieces {
        hasher.update((piece.len() as u64).to_le_bytes());
        hasher.update(piece);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
