//! Telling who handed in what, from the names in the class's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use farnarkle_cc::{is_draft, is_litter};
use farnarkle_lab::Lab;
use farnarkle_transcript::decode;

use crate::canvas::{self, Upload};
use crate::handin::{Download, Handin, Item};
use crate::names::Owner;
use crate::reports::holds_only_reports;
use crate::{Layout, archive, names};

const MOST_WRAPPERS: usize = 4;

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

/// How much of the lab lies loose among these.
fn parts_among(lab: &Lab, items: &[Item]) -> usize {
    items.iter().map(|item| names::parts_in(lab, &item.name)).sum()
}

impl Item {
    fn is_someones(&self) -> bool {
        !is_litter(&self.name) && (self.path.is_dir() || archive::stem(&self.name).is_some())
    }

    fn is_download(&self) -> bool {
        names::moodle(&self.name).is_some() || Upload::read(self).is_some() && !self.path.is_dir()
    }

    fn is_from_give(&self) -> bool {
        ["submission.tar", "submission.tar.gz"].iter().any(|name| self.path.join(name).exists())
    }

    /// Whether it is a tutorial's folder, with its students inside.
    fn is_group(&self, lab: &Lab) -> bool {
        let inside = items(&self.path).unwrap_or_default();
        let students =
            inside.iter().filter(|it| it.is_someones() && names::zid(&it.name).is_some());
        names::zid(&self.name).is_none()
            && !self.is_from_give()
            && parts_among(lab, &inside) == 0
            && (students.count() > 1 || inside.iter().any(Item::is_from_give))
    }

    /// Whether it holds the class, given that it is alone. A zip of a folder has one of these.
    fn is_wrapper(&self, lab: &Lab, class_name: Option<&str>) -> bool {
        let inside = items(&self.path).unwrap_or_default();
        let is_person = |it: &&Item| {
            it.is_someones() && !is_draft(&it.name) && !names::is_lab_folder(lab, &it.name)
        };
        let is_named_as_class =
            [class_name, Some("class"), Some("submissions")].contains(&Some(&self.name));
        let people = inside.iter().filter(is_person).count();
        let exercises: usize = parts_among(lab, &inside);
        names::zid(&self.name).is_none()
            && !self.is_download()
            && (inside.iter().any(|it| it.is_download() || it.is_group(lab))
                || people > exercises && (is_named_as_class || people > 1))
    }
}

impl Handin {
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

impl Download {
    /// `archive_name` is that of the archive that `root` was unpacked from. What `is_ours` is left alone.
    pub(crate) fn of(
        lab: &'static Lab,
        root: &Path,
        archive_name: Option<&str>,
        is_ours: &dyn Fn(&Path) -> bool,
    ) -> io::Result<Download> {
        let (mut download, mut top) = (Download::default(), items(root)?);
        for _ in 0..MOST_WRAPPERS {
            let mut folders =
                top.iter().filter(|it| it.is_download() || it.is_someones() && !is_ours(&it.path));
            let (Some(only), None) = (folders.next().cloned(), folders.next()) else { break };
            if !only.is_wrapper(lab, archive_name) || parts_among(lab, &top) > 0 {
                break;
            }
            let beside = top.into_iter().filter(|it| it.path != only.path && !is_ours(&it.path));
            beside.for_each(|it| download.pass_over(it));
            top = items(&only.path)?;
        }

        let exercises = parts_among(lab, &top);
        let (mut from_moodle, mut from_canvas) = (BTreeMap::new(), Vec::new());
        for item in top {
            if is_ours(&item.path) {
                download.passed_over.push((item.path, "it is the tutor's, and no student's"));
            } else if is_litter(&item.name) {
                download.pass_over(item);
            } else if let Some(name) = names::moodle(&item.name) {
                download.add_from_moodle(&item, name, &mut from_moodle);
            } else if item.is_download() {
                from_canvas.extend(Upload::read(&item));
            } else if item.is_someones() && item.is_group(lab) {
                items(&item.path)?.into_iter().for_each(|it| download.add_plain(it));
            } else {
                download.add_plain(item);
            }
        }
        download.handins.extend(from_moodle.into_values());
        canvas::sort_out(lab, from_canvas, &mut download);
        download.pass_over_reports();
        download.check_is_a_class(lab, exercises)?;
        Ok(download)
    }

    fn pass_over(&mut self, item: Item) {
        let why = if is_litter(&item.name) {
            "it is not work"
        } else {
            self.strays.push(item.name);
            "it is in no student's folder"
        };
        self.passed_over.push((item.path, why));
    }

    /// An earlier run may have written its reports into a folder of the class.
    fn pass_over_reports(&mut self) {
        let names: Vec<String> = self.handins.iter().map(|handin| handin.name.clone()).collect();
        let is_ours = |handin: &mut Handin| {
            let folder = handin.folder.as_ref().filter(|_| handin.layout == Layout::Folders);
            folder.is_some_and(|folder| holds_only_reports(folder, &names))
        };
        for Handin { name, folder, .. } in self.handins.extract_if(.., is_ours) {
            self.strays.push(name);
            self.passed_over
                .extend(folder.map(|path| (path, "it holds only reports that farnarkle wrote")));
        }
    }

    fn add_plain(&mut self, item: Item) {
        if item.is_someones() {
            self.handins.push(Handin::plain(item))
        } else {
            self.pass_over(item)
        }
    }

    fn add_from_moodle(
        &mut self,
        item: &Item,
        name: names::Moodle,
        known: &mut BTreeMap<Owner, Handin>,
    ) {
        // Names are in order, so `file` is met before `onlinetext`.
        let is_folder = item.path.is_dir();
        let shown = if is_folder { item.name.clone() } else { format!("{}file", name.prefix) };
        let new = || Handin { owner: name.owner.clone(), ..Handin::new(Layout::Moodle, &shown) };
        let handin = known.entry(name.owner.clone()).or_insert_with(new);
        let has_folder = handin.folder.is_some();
        if name.kind != "file" {
            handin.has_typed_text = true;
            let why = "it is text typed into Moodle, and not a file of the lab";
            self.passed_over.push((item.path.clone(), why));
        } else if !is_folder && !has_folder {
            let own_name = if name.file.trim_matches('.').is_empty() { "file" } else { name.file };
            handin.files.push(Item { name: own_name.to_owned(), path: item.path.clone() });
        } else if is_folder && !has_folder && handin.files.is_empty() {
            handin.folder = Some(item.path.clone());
        } else {
            // One download never has this, so it is a second upload, and the first makes way for it.
            self.handins.push(std::mem::replace(handin, new()));
            self.add_from_moodle(item, name, known);
        }
    }

    /// `exercises` is how much of the lab lies loose beside the supposed students.
    fn check_is_a_class(&self, lab: &'static Lab, exercises: usize) -> io::Result<()> {
        let is_download = self.handins.iter().any(|it| it.layout >= Layout::Give);
        let zids = self.handins.iter().filter(|it| names::zid(&it.name).is_some()).count();
        let has_lab_folder = self.handins.iter().any(|it| names::is_lab_folder(lab, &it.name));
        let has_work = |it: &&Handin| {
            let is_empty = |folder: &PathBuf| {
                let has_archive = items(folder)
                    .unwrap_or_default()
                    .iter()
                    .any(|it| archive::stem(&it.name).is_some());
                !has_archive && lab.submission(folder).is_ok_and(|it| it.attempts() == 0)
            };
            !is_draft(&it.name)
                && !names::is_lab_folder(lab, &it.name)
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
