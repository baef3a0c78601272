//! A class's work, with one plain folder for each student.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use farnarkle_lab::{Lab, Submission};
use farnarkle_transcript::{decode, printable};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::Layout;
use crate::archive::{self, Allowance, LeftOut};
use crate::handin::{Download, Handin};
use crate::names::Owner;
use crate::unpacking::{Opened, unopened};

const MOST_NOTES: usize = 3;
pub(crate) const LATE: &str = "handed in late";

/// Whatever had to be unpacked is removed when this is dropped.
#[derive(Debug)]
pub struct Class {
    /// The layout that most of it has.
    pub layout: Layout,
    /// In order of name.
    pub members: Vec<Member>,
    /// Everything that is not marked.
    pub passed_over: Vec<PassedOver>,
    /// The names of what is in nobody's folder, and may yet be somebody's.
    pub(crate) strays: Vec<String>,
    lab: &'static Lab,
    scratch: TempDir,
}

/// One student's work.
#[derive(Debug)]
pub struct Member {
    /// No other member has the same. Bytes that are not UTF-8 are written as `\xNN`.
    pub name: String,
    /// What their folder held when the class was opened, or why it could not be read. The holds, the
    /// marks and the source on the page all come from this.
    pub work: Result<Submission, String>,
    /// Where that was read from.
    pub folder: PathBuf,
    /// Whether that folder is a temporary copy.
    pub is_copy: bool,
    /// What the tutor has of theirs, which must not be written over.
    pub originals: Vec<PathBuf>,
    /// What a tutor should know about it.
    pub notes: Vec<String>,
    pub(crate) owner: Owner,
    pub(crate) has_two_readings: bool,
    pub(crate) is_late: bool,
    /// Whether the folder has nothing at all in it, and nothing was lost on the way.
    pub(crate) is_empty: bool,
    /// Why the files in the folder may not be the work.
    pub(crate) doubts: Vec<String>,
    pub(crate) feedback_path: String,
}

/// Something in the download that is not marked.
#[derive(Debug)]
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
    /// Opens a folder, a zip or a tar of work on a lab. The `outputs` of this call are no student's, if
    /// they are in it.
    pub fn open(lab: &'static Lab, path: &Path, outputs: &[&PathBuf]) -> io::Result<Class> {
        let scratch = farnarkle_runner::scratch()?;
        let (mut root, mut left_out, mut archive_name) = (path.to_owned(), Vec::new(), None);
        if !path.metadata()?.is_dir() {
            root = scratch.path().join("class");
            fs::create_dir(&root)?;
            left_out = archive::unpack(path, &root, &mut { Allowance::CLASS })?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            archive_name = Some(archive::stem(&name).unwrap_or(&name).to_owned());
        }
        // A lost file keeps its place until its owner is known, since it may be all that they have.
        let stand_ins: Vec<&PathBuf> = left_out
            .iter()
            .filter_map(|it| it.place.as_ref())
            .filter(|it| fs::File::create_new(it).is_ok())
            .collect();
        let outputs: Vec<PathBuf> =
            outputs.iter().filter(|it| !has_files(it)).flat_map(|it| it.canonicalize()).collect();
        let is_ours = |path: &Path| {
            !outputs.is_empty() && path.canonicalize().is_ok_and(|it| outputs.contains(&it))
        };
        let Download { mut handins, passed_over, mut strays } =
            Download::of(lab, &root, archive_name.as_deref(), &is_ours)?;
        stand_ins.iter().try_for_each(fs::remove_file)?;
        strays.extend(left_out.iter().filter(|it| it.place.is_none()).map(|it| it.name.clone()));

        let mut counts = BTreeMap::new();
        handins.iter().for_each(|it| *counts.entry(it.layout).or_insert(0) += 1);
        let layout =
            counts.into_iter().max_by_key(|&(_, count)| count).map_or(Layout::Folders, |it| it.0);
        let mut class =
            Class { layout, members: Vec::new(), passed_over: Vec::new(), strays, lab, scratch };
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
            while !names.insert(as_typed(&handin.name)) {
                handin.name += " (again)";
            }
            let mut member = class.gather(handin)?;
            left_out.iter().for_each(|file| member.notice_if_own(file));
            class.members.push(member.with_doubts_about_the_work());
        }
        class.doubt_rare_editions();
        Ok(class)
    }

    /// A class of one, whose upload is this folder.
    pub fn of_one(lab: &'static Lab, folder: &Path) -> io::Result<Class> {
        let (layout, scratch) = (Layout::Folders, farnarkle_runner::scratch()?);
        let (members, passed_over, strays) = Default::default();
        let mut class = Class { layout, members, passed_over, strays, lab, scratch };
        let handin = Handin { folder: Some(folder.to_owned()), ..Handin::new(layout, "upload") };
        let member = class.gather(handin)?;
        class.members.push(member.with_doubts_about_the_work());
        Ok(class)
    }

    fn doubt_rare_editions(&mut self) {
        let doubt = |member: &Member| member.work.as_ref().ok()?.edition().doubt_if_rare;
        let attempted = self.members.iter().filter(|member| member.has_attempts()).count();
        if 2 * self.members.iter().filter_map(doubt).count() < attempted {
            for member in &mut self.members {
                member.doubts.extend(doubt(member).map(str::to_owned));
            }
        }
    }

    fn gather(&mut self, handin: Handin) -> io::Result<Member> {
        let Handin { name, owner, has_two_readings, feedback_path, is_late, mut doubts, .. } =
            handin;
        let own = self.scratch.path().join(self.members.len().to_string());
        let files = handin.files.iter().map(|it| &it.path);
        let originals = handin.folder.iter().chain(files).cloned().collect();
        if handin.has_typed_text && handin.folder.is_none() && handin.files.is_empty() {
            doubts.push("only typed text or a link was handed in".to_owned());
        }
        let mut opened = Opened::default();
        if handin.folder.is_none() {
            opened.collect(&handin.files, &own)?;
        }
        let unpacked = own.with_extension("unpacked");
        let (folder, work) = opened.find_work(self.lab, handin.folder.unwrap_or(own), &unpacked)?;
        doubts.append(&mut opened.doubts);

        let mut notes = Vec::new();
        if is_late {
            notes.push(LATE.to_owned());
        }
        for (i, (file, reason)) in opened.passed_over.into_iter().enumerate() {
            if i < MOST_NOTES {
                notes.push(format!("{file} was passed over: {reason}"));
            }
            self.passed_over.push(PassedOver { name: format!("{name}/{file}"), reason });
        }
        Ok(Member {
            is_copy: folder.starts_with(self.scratch.path()),
            is_empty: work.is_ok() && doubts.is_empty() && !has_files(&folder),
            name,
            work,
            folder,
            originals,
            notes,
            owner,
            has_two_readings,
            is_late,
            doubts,
            feedback_path,
        })
    }
}

impl Member {
    pub(crate) fn has_attempts(&self) -> bool {
        self.work.as_ref().is_ok_and(|work| work.attempts() > 0)
    }

    pub(crate) fn is_surely_same_as(&self, other: &Member) -> bool {
        let (Ok(own), Ok(others)) = (&self.work, &other.work) else { return false };
        own.files() == others.files() && self.doubts.is_empty() && other.doubts.is_empty()
    }

    /// Where something was lost and no work was found, the loss is all that needs saying.
    fn with_doubts_about_the_work(mut self) -> Member {
        match &self.work {
            Err(why) => self.doubts.push(format!("the folder cannot be read: {why}")),
            Ok(work) if self.doubts.is_empty() || work.attempts() > 0 => {
                self.doubts.extend(work.doubts())
            }
            Ok(_) => {}
        }
        self
    }

    /// Records a file that could not be unpacked from the class's archive, if it is this member's.
    fn notice_if_own(&mut self, file: &LeftOut) {
        let Some(place) = &file.place else { return };
        if !file.may_be_work() || !self.originals.iter().any(|own| place.starts_with(own)) {
            return;
        }
        let name = place.file_name().unwrap_or_default().display();
        self.is_empty = false;
        self.notes.push(format!("{name} was passed over: {}", file.why));
        self.doubts.push(unopened(&name.to_string()));
    }
}

/// A name as it stands in a table, and so as a tutor would type it.
pub(crate) fn as_typed(name: &str) -> String {
    printable(name.as_bytes()).trim().to_owned()
}

/// Whether it is a folder with any file in it, which may be a student's whatever it was named for.
fn has_files(path: &Path) -> bool {
    WalkDir::new(path).min_depth(1).into_iter().flatten().any(|it| !it.file_type().is_dir())
}
