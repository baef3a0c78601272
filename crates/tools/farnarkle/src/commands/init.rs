//! `farnarkle init`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farnarkle_lab::farnarkle::rust_starter;
use farnarkle_lab::{HANDOUT, Lab};

use crate::options::LabOption;
use crate::output::{clear_folder, counted, print, write_new_files};

/// Write a starter for a lab, leaving any file that is already there
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle init lab05 --lang c\n  farnarkle init moo --lab moo"
)]
pub(crate) struct Options {
    /// The folder to write it in
    dir: PathBuf,
    /// The language to do the lab in
    #[arg(long, default_value = "c")]
    lang: Language,
    #[command(flatten)]
    lab: LabOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    C,
    Rust,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let (lab, dir) = (options.lab.lab()?, &options.dir);
    lab.check_has_tests()?;
    let files = match options.lang {
        Language::C => lab.handout()?,
        Language::Rust => {
            ensure!(lab.is_farnarkle, "the {} lab is only in C", lab.title);
            rust_starter().into_iter().map(|(name, text)| (name, text.into_bytes())).collect()
        }
    };
    let remarks = remarks_on_old_files(lab, dir, &files);
    clear_old_tests(lab, dir, &files)?;

    let count = files.iter().filter(|(name, _)| !name.starts_with(HANDOUT)).count();
    let has_tests = count < files.len();
    let first = files.iter().any(|(name, _)| name == "STEPS.md").then_some("STEPS.md");
    let kept = write_new_files(dir, files)?;
    for name in &kept {
        print(format_args!("Kept your {name}{}\n", remarks.get(name).unwrap_or(&"")))?;
    }
    if !remarks.is_empty() {
        print("To get the lab's version of a file, rename yours and run this again.\n")?;
    }
    let first = dir.join(first.unwrap_or(lab.parts[0].file()));
    print(format_args!(
        "Wrote {}. Start with {}\n",
        counted(count - kept.len(), "file"),
        first.display()
    ))?;
    if has_tests {
        let folder = dir.join(HANDOUT);
        print(format_args!(
            "Keep {} with them: `farnarkle autotest` finds the tests by it.\n",
            folder.display()
        ))?;
    }
    Ok(true)
}

/// What to say of each file that is there already, and is not as the lab now gives it. The earlier
/// handout's own copy shows whether it is the lab that has changed.
fn remarks_on_old_files(
    lab: &Lab,
    dir: &Path,
    new: &[(String, Vec<u8>)],
) -> HashMap<String, &'static str> {
    let earlier = Lab::handed_out_in(dir).ok().flatten().map(Lab::starter).unwrap_or_default();
    let mut remarks = HashMap::new();
    for (name, new) in new.iter().filter(|(name, _)| !name.starts_with(HANDOUT)) {
        let path = dir.join(name);
        let Some(own) = path.is_file().then(|| fs::read(path).ok()).flatten() else { continue };
        let old = earlier.iter().find(|(other, _)| other == name).map(|(_, old)| old);
        let is_to_be_written = lab.part(name).is_some() || name.ends_with(".rs");
        let remark = match old.filter(|&old| old != new) {
            _ if own == *new => continue,
            Some(_) if is_to_be_written => ", though its starter has changed",
            Some(_) => ", which is out of date",
            None if is_to_be_written => continue,
            None => ", which differs from the lab's",
        };
        remarks.insert(name.clone(), remark);
    }
    remarks
}

/// An earlier handout's tests must go, since one of them may have been hidden by now.
fn clear_old_tests(lab: &Lab, dir: &Path, new: &[(String, Vec<u8>)]) -> anyhow::Result<()> {
    if let (Some(own), Ok(place)) = (lab.folder(), dir.canonicalize()) {
        let own = own.canonicalize()?;
        ensure!(
            !place.starts_with(&own) && !own.starts_with(&place),
            "{dir:?} and the lab are one inside the other; write the handout somewhere else"
        );
    }
    match Lab::handed_out_in(dir) {
        Ok(None) => return Ok(()),
        Ok(Some(old)) => {
            ensure!(old.name == lab.name, "{dir:?} is a handout of another lab, {}", old.title)
        }
        // It is damaged, and this mends it.
        Err(_) => {}
    }
    let old = dir.join(HANDOUT);
    let new = new.iter().map(|(_, bytes)| &bytes[..]);
    let originals: Vec<&[u8]> = lab.files().map(|(_, bytes)| bytes).chain(new).collect();
    clear_folder(&old, &originals).with_context(|| format!("cannot replace {old:?}"))
}
