//! Telling who handed in what, from the names in the class's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use farnarkle_submission::{Exercise, Submission, holds_only_reports, is_draft};
use farnarkle_transcript::decode;

use crate::{archive, names};

const MOST_WRAPPERS: usize = 4;

/// How a class was delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layout {
    /// A folder or an archive for each student.
    Folders,
    /// A clone for each student.
    Git,
    /// `GROUP/ZID/submission.tar`.
    Give,
    /// `surnamegiven_USERID_FILEID_count_arkles.c`.
    Canvas,
    /// `Full Name_7001_assignsubmission_file`.
    Moodle,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Layout::Folders => "folders",
            Layout::Git => "git",
            Layout::Give => "give",
            Layout::Canvas => "Canvas",
            Layout::Moodle => "Moodle",
        })
    }
}

/// Something in a folder.
#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

/// What one student handed in.
pub(crate) struct Handin {
    pub(crate) layout: Layout,
    pub(crate) name: String,
    /// The part of the name that is the student's.
    pub(crate) person: String,
    /// Their number on Moodle or Canvas.
    pub(crate) id: Option<String>,
    /// Where their report goes in a zip of feedback.
    pub(crate) feedback: String,
    pub(crate) folder: Option<PathBuf>,
    /// Files that are in no folder of their own, under the names that the student gave them.
    pub(crate) files: Vec<Item>,
    pub(crate) is_late: bool,
}

/// A class's folder, sorted out.
#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) handins: Vec<Handin>,
    /// Each with the reason.
    pub(crate) passed_over: Vec<(PathBuf, &'static str)>,
}

fn items(folder: &Path) -> io::Result<Vec<Item>> {
    let item = |entry: fs::DirEntry| Item {
        name: decode(entry.file_name().as_encoded_bytes()),
        path: entry.path(),
    };
    let mut items =
        fs::read_dir(folder)?.map(|entry| entry.map(item)).collect::<io::Result<Vec<_>>>()?;
    items.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    Ok(items)
}

impl Item {
    fn is_someones(&self) -> bool {
        !names::is_litter(&self.name) && (self.path.is_dir() || archive::stem(&self.name).is_some())
    }

    fn is_download(&self) -> bool {
        names::moodle(&self.name).is_some()
            || names::canvas(&self.name).is_some() && !self.path.is_dir()
    }

    /// How much of the lab a file of this name is.
    fn exercises(&self) -> usize {
        match self.name.to_lowercase().as_str() {
            "farnarkle.c" => Exercise::ALL.len(),
            "cargo.toml" => 2 * Exercise::ALL.len(),
            name => usize::from(name.ends_with(".c") && name.parse::<Exercise>().is_ok()),
        }
    }

    fn is_from_give(&self) -> bool {
        ["submission.tar", "submission.tar.gz"].iter().any(|name| self.path.join(name).exists())
    }

    /// Whether it is a tutorial's folder, with its students inside.
    fn is_group(&self) -> bool {
        let inside = items(&self.path).unwrap_or_default();
        let students =
            inside.iter().filter(|it| it.is_someones() && names::zid(&it.name).is_some());
        names::zid(&self.name).is_none()
            && !self.is_from_give()
            && inside.iter().all(|it| it.exercises() == 0)
            && (students.count() > 1 || inside.iter().any(Item::is_from_give))
    }

    /// Whether it holds the class, given that it is alone. A zip of a folder has one of these.
    fn is_wrapper(&self, class_name: Option<&str>) -> bool {
        let inside = items(&self.path).unwrap_or_default();
        let is_person =
            |it: &&Item| it.is_someones() && !is_draft(&it.name) && !names::is_lab_folder(&it.name);
        let is_named_as_class =
            [class_name, Some("class"), Some("submissions")].contains(&Some(&self.name));
        let people = inside.iter().filter(is_person).count();
        let exercises: usize = inside.iter().map(Item::exercises).sum();
        names::zid(&self.name).is_none()
            && !self.is_download()
            && (inside.iter().any(|it| it.is_download() || it.is_group())
                || people > exercises && (is_named_as_class || people > 1))
    }
}

impl Handin {
    fn new(layout: Layout, name: &str) -> Handin {
        let (name, feedback) = (name.to_owned(), format!("{name}/feedback.txt"));
        Handin {
            layout,
            person: name.clone(),
            name,
            id: None,
            feedback,
            folder: None,
            files: Vec::new(),
            is_late: false,
        }
    }

    fn plain(item: Item) -> Handin {
        match archive::stem(&item.name)
            .filter(|stem| !item.path.is_dir() && !stem.trim_matches('.').is_empty())
        {
            Some(stem) => {
                Handin { files: vec![item.clone()], ..Handin::new(Layout::Folders, stem) }
            }
            None => {
                let layout = if item.is_from_give() {
                    Layout::Give
                } else if item.path.join(".git").exists() {
                    Layout::Git
                } else {
                    Layout::Folders
                };
                Handin { folder: Some(item.path), ..Handin::new(layout, &item.name) }
            }
        }
    }
}

impl Survey {
    /// `archive_name` is that of the archive that `root` was unpacked from. What `is_ours` is left alone.
    pub(crate) fn of(
        root: &Path,
        archive_name: Option<&str>,
        is_ours: &dyn Fn(&Path) -> bool,
    ) -> io::Result<Survey> {
        let (mut survey, mut top) = (Survey::default(), items(root)?);
        for _ in 0..MOST_WRAPPERS {
            let mut folders =
                top.iter().filter(|it| it.is_download() || it.is_someones() && !is_ours(&it.path));
            let (Some(only), None) = (folders.next().cloned(), folders.next()) else { break };
            if !only.is_wrapper(archive_name) || top.iter().any(|it| it.exercises() > 0) {
                break;
            }
            top.into_iter().filter(|it| it.path != only.path).for_each(|it| survey.pass_over(it));
            top = items(&only.path)?;
        }

        let exercises = top.iter().map(Item::exercises).sum();
        let mut downloads = BTreeMap::new();
        for item in top {
            if is_ours(&item.path)
                || !item.is_download() && item.path.is_dir() && holds_only_reports(&item.path)
            {
                survey.passed_over.push((item.path, "it is the tutor's, and no student's"));
            } else if item.is_download() && !names::is_litter(&item.name) {
                survey.add_download(item, &mut downloads);
            } else if item.is_someones() && item.is_group() {
                items(&item.path)?.into_iter().for_each(|it| survey.add_plain(it));
            } else {
                survey.add_plain(item);
            }
        }
        survey.handins.extend(downloads.into_values());
        survey.handins.iter_mut().for_each(|it| keep_latest_uploads(it, &mut survey.passed_over));
        survey.check_is_a_class(exercises)?;
        Ok(survey)
    }

    fn pass_over(&mut self, item: Item) {
        let why = if names::is_litter(&item.name) {
            "it is not work"
        } else {
            "it is in no student's folder"
        };
        self.passed_over.push((item.path, why));
    }

    fn add_plain(&mut self, item: Item) {
        if item.is_someones() {
            self.handins.push(Handin::plain(item))
        } else {
            self.pass_over(item)
        }
    }

    fn add_download(&mut self, item: Item, known: &mut BTreeMap<(String, String), Handin>) {
        let mut owner = |person: &str, id: &str, new: Handin| {
            let new = Handin { person: person.to_owned(), id: Some(id.to_owned()), ..new };
            let key = (person.to_owned(), id.to_owned());
            (known.remove(&key).unwrap_or(new), key)
        };
        let file = |name: &str| Item { name: name.to_owned(), path: item.path.clone() };
        if let Some(it) = names::moodle(&item.name) {
            let name =
                if item.path.is_dir() { item.name.clone() } else { format!("{}file", it.prefix) };
            // Names are in order, so `file` is met before `onlinetext`.
            let (mut handin, key) = owner(it.person, it.id, Handin::new(Layout::Moodle, &name));
            if it.kind != "file" {
                self.passed_over.push((
                    item.path.clone(),
                    "it is text typed into Moodle, and not a file of the lab",
                ));
            } else if !item.path.is_dir() {
                handin.files.push(file(it.file));
            } else if let Some(earlier) = handin.folder.replace(item.path.clone()) {
                self.passed_over.push((earlier, "its student has another folder"));
            }
            known.insert(key, handin);
        } else if let Some(it) = names::canvas(&item.name) {
            let new = Handin::new(Layout::Canvas, &format!("{}_{}", it.person, it.id));
            let (mut handin, key) = owner(
                it.person,
                it.id,
                Handin { feedback: format!("{}feedback.txt", it.prefix), ..new },
            );
            handin.is_late |= it.is_late;
            handin.files.push(file(it.file));
            known.insert(key, handin);
        }
    }

    /// `exercises` is how much of the lab lies loose beside the supposed students.
    fn check_is_a_class(&self, exercises: usize) -> io::Result<()> {
        let is_download = self.handins.iter().any(|it| it.layout >= Layout::Give);
        let zids = self.handins.iter().filter(|it| names::zid(&it.name).is_some()).count();
        let has_lab_folder = self.handins.iter().any(|it| names::is_lab_folder(&it.name));
        let has_work = |it: &&Handin| {
            let is_empty = |folder: &PathBuf| {
                let has_archive = items(folder)
                    .unwrap_or_default()
                    .iter()
                    .any(|it| archive::stem(&it.name).is_some());
                !has_archive && Submission::read(folder).is_ok_and(|it| it.attempts() == 0)
            };
            !is_draft(&it.name)
                && !names::is_lab_folder(&it.name)
                && !it.folder.as_ref().is_some_and(is_empty)
        };
        let people = self.handins.iter().filter(has_work).take(exercises + 1).count();
        if !is_download && zids < 2 && (exercises > 0 || has_lab_folder) && people <= exercises {
            Err(io::Error::other(
                "this looks like one student's work, which `farnarkle autotest` marks; a class needs one sub-folder for each student",
            ))
        } else if self.handins.is_empty() {
            Err(io::Error::other(
                "a class needs one sub-folder for each student, and this has none",
            ))
        } else {
            Ok(())
        }
    }
}

/// Gives Canvas's `count_arkles-1.c` its own name back, in place of any earlier upload.
fn keep_latest_uploads(handin: &mut Handin, passed_over: &mut Vec<(PathBuf, &'static str)>) {
    if handin.layout != Layout::Canvas {
        return;
    }
    let mut uploads = Vec::new();
    for file in &handin.files {
        // `part-1.c` and `part-2.c` may be two files.
        let is_same = |(name, _): &(String, u16)| {
            !name.ends_with(".c")
                || name == "farnarkle.c"
                || name.parse::<Exercise>().is_ok()
                || handin.files.iter().any(|it| it.name == *name)
        };
        let (name, count) =
            names::resubmitted(&file.name).filter(is_same).unwrap_or((file.name.clone(), 0));
        let whole = decode(file.path.file_name().unwrap_or_default().as_encoded_bytes());
        uploads.push((name, names::canvas(&whole).map(|it| it.file_id), count, file.path.clone()));
    }
    uploads.sort();
    handin.files.clear();
    for (name, _, _, path) in uploads {
        if let Some(earlier) = handin.files.pop_if(|last| last.name == name) {
            passed_over.push((earlier.path, "it was uploaded again"));
        }
        handin.files.push(Item { name, path });
    }
}
