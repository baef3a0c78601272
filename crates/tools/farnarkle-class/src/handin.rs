//! Making one plain folder of what a student handed in, whatever they packed it in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use farnarkle_submission::{Exercise, Submission, cause_of, is_draft};
use farnarkle_transcript::decode;
use walkdir::WalkDir;

use crate::archive::{self, Allowance};
use crate::names;

const DEEPEST_ARCHIVE: usize = 3;
const MOST_ENTRIES: usize = 10_000;

/// What came of looking into a student's archives.
#[derive(Default)]
pub(crate) struct Opened {
    /// Whether the work is now in the copy.
    pub(crate) is_in_copy: bool,
    /// Whether an archive that may have held work could not be read.
    pub(crate) is_damaged: bool,
    /// The name of each file that was not used, and why.
    pub(crate) passed_over: Vec<(String, String)>,
}

/// Unpacks the archives of `folder` into `copy`, with its other files. That copy is used only if it
/// has more of the lab than the folder does, since an archive beside finished work is just a backup.
pub(crate) fn open(folder: &Path, copy: &Path) -> io::Result<Opened> {
    let (archives, loose) = files_in(folder);
    let mut opened = Opened::default();
    if archives.is_empty() {
        return Ok(opened);
    }
    let attempts = |folder: &Path| Submission::read(folder).map_or(0, |it| it.attempts());
    let before = attempts(folder);
    if before < Exercise::ALL.len() {
        fs::create_dir_all(copy)?;
        match opened.unpack(folder, &archives, &loose, copy) {
            Ok(()) if before == 0 || attempts(copy) > before => {
                return Ok(Opened { is_in_copy: true, ..opened });
            }
            Ok(()) => {}
            Err(error) if is_our_fault(&error) => return Err(error),
            Err(error) => {
                opened.is_damaged = true;
                opened.passed_over.push((shown(&archives[0]), cause_of(&error)));
            }
        }
        fs::remove_dir_all(copy)?;
    }
    if !opened.is_damaged {
        opened.passed_over = archives
            .iter()
            .map(|it| (shown(it), "the work beside it was used".to_owned()))
            .collect();
    }
    Ok(opened)
}

impl Opened {
    fn unpack(
        &mut self,
        folder: &Path,
        archives: &[PathBuf],
        loose: &[PathBuf],
        copy: &Path,
    ) -> io::Result<()> {
        let mut allowance = Allowance::STUDENT;
        for name in loose {
            let Ok(size) = folder.join(name).metadata().map(|it| it.len()) else { continue };
            allowance.spend(size, 1)?;
            fs::create_dir_all(copy.join(name).parent().unwrap_or(copy))?;
            fs::copy(folder.join(name), copy.join(name))?;
        }
        let (mut home, mut archives) = (folder, archives.to_vec());
        for depth in 1..=DEEPEST_ARCHIVE + 1 {
            // Each is moved aside first, as it may hold another of the same name.
            for name in archives {
                let (archive, into) =
                    (copy.join(".archive"), copy.join(name.parent().unwrap_or(Path::new(""))));
                let archive = if home == copy {
                    fs::rename(copy.join(&name), &archive).map(|()| archive)?
                } else {
                    home.join(&name)
                };
                let unpacked = match depth {
                    ..=DEEPEST_ARCHIVE => archive::unpack(&archive, &into, &mut allowance),
                    _ => Err(io::Error::other(format!(
                        "archives can be nested at most {DEEPEST_ARCHIVE} deep"
                    ))),
                };
                match unpacked {
                    Ok(left_out) => {
                        self.is_damaged |= left_out.iter().any(|it| it.lost.is_some());
                        self.passed_over.extend(
                            left_out
                                .into_iter()
                                .map(|it| (format!("{}/{}", shown(&name), it.name), it.why)),
                        );
                    }
                    Err(error) if is_our_fault(&error) => return Err(error),
                    Err(error) => {
                        self.is_damaged = true;
                        self.passed_over.push((shown(&name), cause_of(&error)));
                    }
                }
            }
            (home, archives) = (copy, files_in(copy).0);
            if Submission::read(copy).is_ok_and(|it| it.attempts() > 0) {
                self.passed_over.extend(
                    archives.iter().map(|it| (shown(it), "the work beside it was used".to_owned())),
                );
                break;
            }
        }
        Ok(())
    }
}

fn is_our_fault(error: &io::Error) -> bool {
    use io::ErrorKind::{Interrupted, QuotaExceeded, StorageFull};
    matches!(error.kind(), Interrupted | QuotaExceeded | StorageFull)
}

fn shown(path: &Path) -> String {
    decode(path.as_os_str().as_encoded_bytes())
}

/// The archives, with the likeliest to be the latest first, and then the other ordinary files.
fn files_in(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || name == "target" || names::is_litter(&name))
    };
    let entries =
        WalkDir::new(folder).into_iter().filter_entry(is_wanted).flatten().take(MOST_ENTRIES);
    let files = entries
        .filter(|it| it.file_type().is_file())
        .filter_map(|it| Some(it.path().strip_prefix(folder).ok()?.to_owned()));
    let (mut archives, loose): (Vec<_>, _) =
        files.partition(|it| archive::stem(&shown(it)).is_some());
    archives.sort_by_cached_key(|it| {
        let name = shown(it);
        let stem = archive::stem(&name).unwrap_or_default().to_owned();
        std::cmp::Reverse((stem == "submission", !is_draft(&name), stem, name))
    });
    (archives, loose)
}
