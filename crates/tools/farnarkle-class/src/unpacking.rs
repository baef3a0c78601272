//! Finding one plain folder of work in what a student handed in, whatever they packed it in.
//!
//! The loose files are one candidate, and each archive is another. One candidate is used, whole, so
//! what is tested is always something that the student handed in. If another could be the work
//! instead, that is a doubt, and the tutor decides.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use farnarkle_cc::{cause_of, is_draft, is_ignored};
use farnarkle_flags::in_words;
use farnarkle_lab::{Lab, Submission};
use farnarkle_runner::is_the_machines_fault;
use farnarkle_transcript::decode;
use walkdir::WalkDir;

use crate::archive::{self, Allowance};
use crate::handin::Item;

const DEEPEST_ARCHIVE: usize = 3;
const MOST_ARCHIVES: usize = 20;
const MOST_ENTRIES: usize = 10_000;

/// What came of looking into a student's files.
#[derive(Default)]
pub(crate) struct Opened {
    /// Whether something that may have held work could not be read.
    is_damaged: bool,
    /// The name of each file that was not used, and why.
    pub(crate) passed_over: Vec<(String, String)>,
    /// Why the folder that was chosen may not be the work.
    pub(crate) doubts: Vec<String>,
}

struct Candidate {
    /// The archive's name, which is empty for the loose files.
    name: String,
    folder: PathBuf,
    work: Submission,
}

pub(crate) fn unopened(name: &str) -> String {
    format!("{name} could not be opened")
}

impl Opened {
    /// Puts files that have no folder of their own into a new one.
    pub(crate) fn collect(&mut self, files: &[Item], folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)?;
        for Item { name, path } in files {
            let copy = folder.join(name);
            let copied = match path.symlink_metadata() {
                Ok(it) if !it.is_file() => Err(io::Error::other("it is not an ordinary file")),
                _ => fs::hard_link(path, &copy).or_else(|_| fs::copy(path, &copy).map(drop)),
            };
            copied.or_else(|error| self.lose(name, error))?;
        }
        Ok(())
    }

    /// Reads the work, and says from where: the student's own folder, or one that is unpacked under `scratch`.
    pub(crate) fn find_work(
        &mut self,
        lab: &'static Lab,
        folder: PathBuf,
        scratch: &Path,
    ) -> io::Result<(PathBuf, Result<Submission, String>)> {
        let mut unpacked = self.unpack_all(&folder, scratch)?;
        if unpacked.is_empty() {
            return read(lab, folder);
        }
        unpacked.insert(0, (String::new(), folder.clone()));
        let mut candidates = Vec::new();
        for (name, folder) in unpacked {
            match lab.submission(&folder) {
                Ok(work) => candidates.push(Candidate { name, folder, work }),
                Err(error) => self.lose(shown(&name), error)?,
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.rank()));
        let mut others = candidates.into_iter();
        let Some(chosen) = others.next() else { return read(lab, folder) };

        for other in others {
            if chosen.is_rivalled_by(&other) {
                let (tested, rival) = (shown(&chosen.name), shown(&other.name));
                self.doubts
                    .push(format!("{tested} was tested, and there is other work in {rival}"));
            }
            let holds_chosen = chosen.name.starts_with(&format!("{}/", other.name));
            if !other.name.is_empty() && !holds_chosen {
                self.passed_over.push((other.name.clone(), "the work beside it was used".into()));
            }
        }
        Ok((chosen.folder, Ok(chosen.work)))
    }

    /// Unpacks each archive into a folder of its own, and gives their names and those folders.
    fn unpack_all(&mut self, top: &Path, scratch: &Path) -> io::Result<Vec<(String, PathBuf)>> {
        let (mut allowance, mut unpacked) = (Allowance::STUDENT, Vec::new());
        let mut waiting: VecDeque<_> = archives_in(top, "").map(|item| (item, 1)).collect();
        for count in 0.. {
            let Some((Item { name, path }, depth)) = waiting.pop_front() else { break };
            if count == MOST_ARCHIVES {
                let why = format!("a student can have at most {MOST_ARCHIVES} archives");
                self.lose(&name, io::Error::other(why))?;
                break;
            }
            if depth > DEEPEST_ARCHIVE {
                let why = format!("archives can be nested at most {DEEPEST_ARCHIVE} deep");
                self.lose(&name, io::Error::other(why))?;
                continue;
            }
            let folder = scratch.join(count.to_string());
            fs::create_dir_all(&folder)?;
            match archive::unpack(&path, &folder, &mut allowance) {
                Ok(left_out) => left_out.into_iter().for_each(|file| self.leave_out(&name, file)),
                Err(error) => {
                    self.lose(&name, error)?;
                    continue;
                }
            }
            waiting.extend(archives_in(&folder, &format!("{name}/")).map(|item| (item, depth + 1)));
            unpacked.push((name, folder));
        }
        Ok(unpacked)
    }

    fn leave_out(&mut self, archive: &str, file: archive::LeftOut) {
        let name = format!("{archive}/{}", file.name);
        if file.may_be_work() && !self.is_damaged {
            self.is_damaged = true;
            self.doubts.push(unopened(&name));
        }
        self.passed_over.push((name, file.why));
    }

    /// Records a file that cannot be used. It is an error only if the fault is this machine's.
    fn lose(&mut self, name: &str, error: io::Error) -> io::Result<()> {
        if is_the_machines_fault(&error) {
            return Err(error);
        }
        self.is_damaged = true;
        self.doubts.push(unopened(name));
        self.passed_over.push((name.to_owned(), cause_of(&error)));
        Ok(())
    }
}

impl Candidate {
    /// Higher for a candidate that is more likely to be the work. `give` keeps the last upload as
    /// `submission.tar`.
    fn rank(&self) -> impl Ord + use<> {
        let attempts = self.work.attempts();
        let is_from_give = archive::stem(&self.name) == Some("submission");
        let has_source = !self.work.files().is_empty();
        (attempts > 0, is_from_give, attempts, !is_draft(&self.name), has_source)
    }

    /// Whether `other` has its own version of an exercise, or source that this one may need.
    fn is_rivalled_by(&self, other: &Candidate) -> bool {
        let own_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
        let own: Vec<String> = self.work.files().iter().map(|(path, _)| own_name(path)).collect();
        let starter = self.work.lab().starter();
        let is_missing = |&(path, text): &(&str, &[u8])| {
            !own.contains(&own_name(path))
                && !is_draft(path)
                && !starter.iter().any(|(_, given)| given == text)
        };
        self.work.is_rivalled_by(&other.work, &other.name)
            || !is_draft(&other.name) && other.work.files().iter().any(is_missing)
    }
}

/// A folder with its work, or with why that cannot be read. It is an error only if the fault is this machine's.
fn read(lab: &'static Lab, folder: PathBuf) -> io::Result<(PathBuf, Result<Submission, String>)> {
    match lab.submission(&folder) {
        Err(error) if is_the_machines_fault(&error) => Err(io::Error::new(
            error.kind(),
            format!("cannot read {folder:?}: {}", in_words(&error)),
        )),
        work => Ok((folder, work.map_err(|error| cause_of(&error)))),
    }
}

fn shown(candidate: &str) -> &str {
    if candidate.is_empty() { "the folder itself" } else { candidate }
}

/// The archives in a folder, in order. Each is named by its path there, after the `prefix`.
fn archives_in(folder: &Path, prefix: &str) -> impl Iterator<Item = Item> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_ignored(&entry.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries.flatten().take(MOST_ENTRIES).filter(|entry| entry.file_type().is_file()).filter_map(
        move |entry| {
            let path = entry.path().strip_prefix(folder).ok()?;
            let name = format!("{prefix}{}", decode(path.as_os_str().as_encoded_bytes()));
            archive::stem(&name).is_some().then(|| Item { name, path: entry.into_path() })
        },
    )
}
