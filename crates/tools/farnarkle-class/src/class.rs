//! A class's work, with one plain folder for each student.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use farnarkle_submission::{Student, cause_of};
use farnarkle_transcript::{decode, printable};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::archive::{self, Allowance};
use crate::layout::{Handin, Survey};
use crate::{Layout, handin};

const MOST_NOTES: usize = 3;

/// Whatever had to be unpacked is removed when this is dropped.
#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    /// The layout that most of it has.
    pub layout: Layout,
    /// In order of name.
    pub members: Vec<Member>,
    /// Everything that is not marked.
    pub passed_over: Vec<PassedOver>,
    scratch: TempDir,
}

/// One student's work.
#[derive(Debug)]
#[non_exhaustive]
pub struct Member {
    /// A name that no other member has, and the folder with the work.
    pub student: Student,
    /// Whether that folder is a temporary copy.
    pub is_copy: bool,
    /// What the tutor has of theirs, which must not be written over.
    pub originals: Vec<PathBuf>,
    /// Whether some of what they handed in could not be unpacked.
    pub is_damaged: bool,
    /// What a tutor should know about it.
    pub notes: Vec<String>,
    pub(crate) layout: Layout,
    pub(crate) person: String,
    pub(crate) id: Option<String>,
    pub(crate) feedback: String,
}

/// Something in the download that is not marked.
#[derive(Debug)]
#[non_exhaustive]
pub struct PassedOver {
    /// Its path within the class.
    pub name: String,
    /// Why not.
    pub reason: String,
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(format!("{}: {}", self.name, self.reason).as_bytes()))
    }
}

impl Class {
    /// Opens a folder, a zip or a tar. The `outputs` of this call are no student's, if they are in it.
    pub fn open(path: &Path, outputs: &[&PathBuf]) -> io::Result<Class> {
        let scratch = farnarkle_runner::scratch()?;
        let (mut root, mut left_out, mut archive_name) = (path.to_owned(), Vec::new(), None);
        if !path.metadata()?.is_dir() {
            root = scratch.path().join("class");
            fs::create_dir(&root)?;
            left_out = archive::unpack(path, &root, &mut { Allowance::CLASS })?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            archive_name = Some(archive::stem(&name).unwrap_or(&name).to_owned());
        }
        // A damaged file keeps its place until its owner is known, since it may be all that they have.
        let lost: HashSet<&PathBuf> = left_out
            .iter()
            .filter_map(|it| it.lost.as_ref())
            .filter(|it| fs::File::create_new(it).is_ok())
            .collect();
        let outputs: Vec<PathBuf> =
            outputs.iter().filter(|it| !has_files(it)).flat_map(|it| it.canonicalize()).collect();
        let is_ours = |path: &Path| {
            !outputs.is_empty() && path.canonicalize().is_ok_and(|it| outputs.contains(&it))
        };
        let Survey { mut handins, passed_over } =
            Survey::of(&root, archive_name.as_deref(), &is_ours)?;
        lost.iter().try_for_each(fs::remove_file)?;

        let mut counts = BTreeMap::new();
        handins.iter().for_each(|it| *counts.entry(it.layout).or_insert(0) += 1);
        let layout =
            counts.into_iter().max_by_key(|&(_, count)| count).map_or(Layout::Folders, |it| it.0);
        let mut class = Class { layout, members: Vec::new(), passed_over: Vec::new(), scratch };
        let within = |path: &Path| {
            decode(path.strip_prefix(&root).unwrap_or(path).as_os_str().as_encoded_bytes())
        };
        class.passed_over.extend(
            passed_over
                .iter()
                .map(|(path, why)| PassedOver { name: within(path), reason: (*why).to_owned() }),
        );
        class.passed_over.extend(
            left_out.iter().map(|it| PassedOver { name: it.name.clone(), reason: it.why.clone() }),
        );

        handins.sort_by(|a, b| (&a.name, a.folder.is_none()).cmp(&(&b.name, b.folder.is_none())));
        let mut names = HashSet::new();
        for mut handin in handins {
            while !names.insert(handin.name.clone()) {
                handin.name += " (again)";
            }
            let mut member = class.gather(handin)?;
            for file in
                lost.iter().filter(|file| member.originals.iter().any(|it| file.starts_with(it)))
            {
                member.is_damaged = true;
                member
                    .notes
                    .push(format!("{} is damaged", file.file_name().unwrap_or_default().display()));
            }
            class.members.push(member);
        }
        Ok(class)
    }

    /// The name and folder of each member.
    pub fn students(&self) -> Vec<Student> {
        self.members.iter().map(|member| member.student.clone()).collect()
    }

    fn gather(&mut self, handin: Handin) -> io::Result<Member> {
        let Handin { layout, name, person, id, feedback, folder, files, is_late } = handin;
        let own = self.scratch.path().join(self.members.len().to_string());
        let originals = folder.iter().chain(files.iter().map(|it| &it.path)).cloned().collect();
        let mut unused = Vec::new();
        let mut folder = match folder {
            Some(folder) => {
                unused.extend(
                    files.into_iter().map(|it| (it.name, "their folder was used".to_owned())),
                );
                folder
            }
            None => {
                fs::create_dir(&own)?;
                for file in files {
                    let copied = match file.path.symlink_metadata() {
                        Ok(it) if !it.is_file() => {
                            Err(io::Error::other("it is not an ordinary file"))
                        }
                        _ => fs::hard_link(&file.path, own.join(&file.name))
                            .or_else(|_| fs::copy(&file.path, own.join(&file.name)).map(drop)),
                    };
                    unused.extend(copied.err().map(|error| (file.name, cause_of(&error))));
                }
                own.clone()
            }
        };
        let copy = own.with_extension("unpacked");
        let opened = handin::open(&folder, &copy)?;
        if opened.is_in_copy {
            folder = copy;
        }
        unused.extend(opened.passed_over);

        let mut notes: Vec<String> =
            is_late.then(|| "handed in late".to_owned()).into_iter().collect();
        notes.extend(
            unused
                .iter()
                .take(MOST_NOTES)
                .map(|(file, why)| format!("{file} was passed over: {why}")),
        );
        self.passed_over.extend(
            unused
                .into_iter()
                .map(|(file, reason)| PassedOver { name: format!("{name}/{file}"), reason }),
        );
        let is_copy = folder.starts_with(self.scratch.path());
        Ok(Member {
            student: Student { name, folder },
            is_copy,
            originals,
            is_damaged: opened.is_damaged,
            notes,
            layout,
            person,
            id,
            feedback,
        })
    }
}

/// Whether it is a folder with any file in it, which may be a student's whatever it was named for.
fn has_files(path: &Path) -> bool {
    WalkDir::new(path).min_depth(1).into_iter().flatten().any(|it| !it.file_type().is_dir())
}
