//! A Canvas download, which is one flat folder of files with names like these:
//!
//! ```text
//! antada_41_9001_count_arkles.c           a student's name and number, and the file's number
//! antada_LATE_41_9007_count_arkles-1.c    late, and her second upload of a file of that name
//! paira_42_9002_count_arkles.c            a group's name, with the number of one member
//! anon_aB3xQ_9003_count_arkles.c          anonymous grading
//! catcy_43_text.html                      text that was typed into Canvas
//! ```

use std::collections::{BTreeMap, HashMap};

use farnarkle_lab::Lab;
use lazy_regex::regex_captures;

use crate::Layout;
use crate::handin::{Download, Handin, Item};
use crate::names::{Owner, parts_in};

/// One file of the download.
pub(crate) struct Upload {
    owner: Owner,
    is_late: bool,
    /// A later upload has a larger number. Typed text and links have none.
    number: Option<u128>,
    /// All that Canvas put before the file's own name.
    prefix: String,
    /// Under its own name.
    file: Item,
}

impl Upload {
    pub(crate) fn read(item: &Item) -> Option<Upload> {
        Upload::read_after(item, 0)
    }

    /// Reads the name, given that its first `skipped` bytes are part of the owner's name.
    fn read_after(item: &Item, skipped: usize) -> Option<Upload> {
        let (start, rest) = item.name.split_at(skipped);
        let (owner, late, rest) = if let Some((_, late, id, rest)) =
            regex_captures!(r"(?s)^((?i:late)_)?anon_([0-9A-Za-z]{5})_(.+)$", rest)
        {
            (Owner::Anonymous(id.to_owned()), late, rest)
        } else {
            let (_, name, late, number, rest) = regex_captures!(
                r"(?s)^(.*?)(_(?i:late))?_([0-9]+)_([0-9]+_.+|(?:text|link)\.html)$",
                rest
            )?;
            let owner = Owner::Canvas { name: format!("{start}{name}"), number: number.to_owned() };
            (owner, late, rest)
        };
        let (number, own_name) = match regex_captures!(r"(?s)^([0-9]+)_(.+)$", rest) {
            Some((_, number, own_name)) => (Some(number.parse().ok()?), own_name),
            None if ["text.html", "link.html"].contains(&rest) => (None, rest),
            None => return None,
        };
        Some(Upload {
            owner,
            is_late: !late.is_empty(),
            number,
            prefix: item.name[..item.name.len() - own_name.len()].to_owned(),
            file: Item { name: own_name.to_owned(), path: item.path.clone() },
        })
    }

    /// The other reading of `pair_1_41_9001_a.c`, in which the 1 is part of a group's name.
    fn with_longer_name(&self) -> Option<Upload> {
        let Owner::Canvas { name, number } = &self.owner else { return None };
        let whole =
            Item { name: format!("{}{}", self.prefix, self.file.name), ..self.file.clone() };
        let longer = format!("{name}_{number}");
        whole.name.starts_with(&longer).then(|| Upload::read_after(&whole, longer.len()))?
    }
}

/// Whether a name has the numbers of a student and of one of their files, as Canvas needs of feedback.
pub(crate) fn names_an_upload(name: &str) -> bool {
    let item = Item { name: name.to_owned(), path: name.into() };
    !name.contains('/') && Upload::read(&item).is_some_and(|upload| upload.number.is_some())
}

/// Adds what each student or group handed in.
pub(crate) fn sort_out(lab: &Lab, uploads: Vec<Upload>, download: &mut Download) {
    let mut uses = HashMap::new();
    for upload in &uploads {
        *uses.entry(upload.prefix.clone()).or_insert(0) += 1;
    }
    let mut by_owner: BTreeMap<Owner, Vec<Upload>> = BTreeMap::new();
    for upload in uploads {
        // No two files have one number, so a number that repeats is the owner's.
        let longer = upload.with_longer_name().filter(|_| uses[&upload.prefix] > 1);
        let upload = longer.unwrap_or(upload);
        by_owner.entry(upload.owner.clone()).or_default().push(upload);
    }
    for (owner, uploads) in by_owner {
        let handin = handin(lab, owner, uploads, download);
        download.handins.push(handin);
    }
}

fn handin(lab: &Lab, owner: Owner, mut uploads: Vec<Upload>, download: &mut Download) -> Handin {
    let name = match &owner {
        Owner::Canvas { name, number } => format!("{name}_{number}"),
        Owner::Anonymous(id) => format!("anon_{id}"),
        _ => owner.name().to_owned(),
    };
    let mut handin = Handin { owner, ..Handin::new(Layout::Canvas, &name) };
    handin.is_late = uploads.iter().any(|upload| upload.is_late);
    handin.has_two_readings = uploads.iter().all(|upload| upload.with_longer_name().is_some());
    for typed in uploads.extract_if(.., |upload| upload.number.is_none()) {
        handin.has_typed_text = true;
        download.passed_over.push((typed.file.path, "it is a link or text typed into Canvas"));
    }

    let names: Vec<String> = uploads.iter().map(|upload| upload.file.name.clone()).collect();
    uploads.sort_by_key(|upload| upload.number);
    let mut latest: BTreeMap<String, Upload> = BTreeMap::new();
    for upload in uploads {
        handin.feedback_path = format!("{}feedback.txt", upload.prefix);
        if let Some(earlier) = latest.insert(first_name(lab, &upload.file.name, &names), upload) {
            download.passed_over.push((earlier.file.path, "it was uploaded again"));
        }
    }
    // All the files of one submission are late, or none is.
    if latest.values().any(|upload| upload.is_late != handin.is_late) {
        let doubt = "some of its files are from a late submission, and some from an earlier one";
        handin.doubts.push(doubt.to_owned());
        for (_, upload) in latest.extract_if(.., |_, upload| !upload.is_late) {
            download.passed_over.push((upload.file.path, "it is from an earlier submission"));
        }
    }
    handin.files = latest.into_iter().map(|(name, upload)| Item { name, ..upload.file }).collect();
    handin
}

/// A file's name without what Canvas adds to a repeated upload: `-1` to `-7`, and then a UUID.
fn first_name(lab: &Lab, name: &str, uploaded: &[String]) -> String {
    let Some((_, stem, count, ending)) = regex_captures!(
        r"^(.+?)-(?:([0-9]{1,3})|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[A-Za-z0-9]+)+)$",
        name
    ) else {
        return name.to_owned();
    };
    let first = format!("{stem}{ending}");
    // `part-1.c` and `part-2.c` may be two files.
    let may_be_its_own = !count.is_empty()
        && ending == ".c"
        && parts_in(lab, &first) == 0
        && lab.solution_file(&first).is_none()
        && !uploaded.contains(&first);
    if may_be_its_own || lab.solution_file(name).is_some() { name.to_owned() } else { first }
}
