//! `farnarkle lab new`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farnarkle_cc::{Compiler, is_c};
use farnarkle_lab::{Draft, Lab, Part, passed_over};
use farnarkle_transcript::{printable, quote};

use crate::options::{BuildOptions, prepare_to_run_students_code};
use crate::output::{print, write_new_files};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder to write the lab in
    dir: PathBuf,
    /// A folder with every file of a correct answer
    #[arg(long, value_name = "SOLUTION")]
    from: PathBuf,
    /// The folder that students start from. A .c file that is the same in both is given, and any other is asked for
    #[arg(long, value_name = "START")]
    starter: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
}

pub(super) fn run(Options { dir, from, starter, build }: &Options) -> anyhow::Result<()> {
    let sources = Vec::from_iter([from].into_iter().chain(starter));
    for source in &sources {
        ensure!(source.is_dir(), "{source:?} is not a folder; give the folder that has the files");
    }
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir))?;
    let name = whole.file_name().map_or("lab".into(), |name| name.to_string_lossy());
    prepare_to_run_students_code()?;
    let draft = Draft {
        folder: dir,
        name: &name,
        solution: from,
        starter: starter.as_deref(),
        compiler: build.cc.as_deref(),
    };
    let lab = draft.make(&Compiler::new(build.settings()?));
    let lab = lab.with_context(|| format!("cannot make a lab from {from:?}"))?;
    let mut not_copied = String::new();
    for source in sources {
        let paths = passed_over(source)?.into_iter().map(|name| source.join(name));
        not_copied.extend(paths.map(|path| item(&path.to_string_lossy(), "")));
    }
    write(&lab, dir)?;

    let what = if starter.is_some() { "your starter" } else { "a starter to look over" };
    print(format_args!("Wrote {}, with {what}.\n", dir.join("lab.toml").display()))?;
    for line in &lab.lines {
        print(format_args!("    {} is built from {}\n", line.name, line.files.join(" ")))?;
    }
    print(list_of_files(&lab, starter.is_some()))?;
    if !not_copied.is_empty() {
        print(format_args!(
            "These are hidden, backups or compiled, and were not copied:\n{not_copied}"
        ))?;
    }
    Ok(print(next_steps(Lab::open(dir)?, dir))?)
}

fn write(lab: &Lab, dir: &Path) -> anyhow::Result<()> {
    for (name, bytes) in lab.files() {
        let path = dir.join(name);
        let is_free =
            path.symlink_metadata().is_err() || fs::read(&path).is_ok_and(|old| old == bytes);
        ensure!(is_free, "{path:?} is in the way; give a new folder for the lab");
    }
    write_new_files(dir, lab.files().map(|(name, bytes)| (name.to_owned(), bytes)).collect())?;
    for part in untested(lab) {
        let tests = dir.join("tests").join(&part.name);
        fs::create_dir_all(&tests).with_context(|| format!("cannot make {tests:?}"))?;
    }
    Ok(())
}

fn untested(lab: &Lab) -> impl Iterator<Item = &Part> {
    lab.parts.iter().filter(|part| part.tests.is_empty())
}

fn next_steps(lab: &Lab, dir: &Path) -> String {
    let folder = dir.to_string_lossy();
    let mut text = "Next, record some runs for each part, and check the lab:\n".to_owned();
    for part in untested(lab) {
        let transcript = dir.join(format!("tests/{}/first.transcript", part.name));
        let program = &lab.lines[lab.line_to_record(part)].name;
        let words =
            ["farnarkle", "record", "--lab", &folder, &transcript.to_string_lossy(), "--", program];
        text += &format!("    {}\n", quote(words));
    }
    text + &format!("    {}\n", quote(["farnarkle", "lab", "check", &folder]))
}

fn item(name: &str, remark: &str) -> String {
    format!("    {}{remark}\n", printable(name.as_bytes()))
}

/// What students get, what they must make, and what is left out.
fn list_of_files(lab: &Lab, has_own_starter: bool) -> String {
    let starter = lab.starter();
    let (mut given, mut to_make, mut left_out) = (String::new(), String::new(), String::new());
    for name in lab.files().filter_map(|(path, _)| path.strip_prefix("solution/")) {
        if starter.iter().any(|(other, _)| other == name) {
            let remark = if has_own_starter {
                what_it_is_for(lab, name)
            } else {
                how_it_was_made(lab, name)
            };
            given += &item(name, remark);
        } else if lab.part(name).is_some() {
            to_make += &item(name, "");
        } else {
            left_out += &item(name, "");
        }
    }
    let list = |heading: &str, items: String| {
        if items.is_empty() { items } else { format!("{heading}:\n{items}") }
    };
    let rest = match left_out.as_str() {
        "" => "Nothing was left out.\n".to_owned(),
        _ => {
            let starter = lab.path_of("starter");
            let heading = format!(
                "These were left out. Copy any that students or the tests need into {}",
                starter.display()
            );
            list(&heading, left_out)
        }
    };
    list("Students get", given) + &list("They must make", to_make) + &rest
}

fn how_it_was_made(lab: &Lab, name: &str) -> &'static str {
    match lab.part(name) {
        _ if !is_c(name) => ", with its comments and macros",
        Some(part) if part.is_own_tests() => {
            ", emptied, for their own tests, since it asserts and reads no input"
        }
        Some(_) => ", emptied",
        None => ", emptied, and not marked, since no program is linked with it",
    }
}

fn what_it_is_for(lab: &Lab, name: &str) -> &'static str {
    let [starter, solution] = ["starter", "solution"].map(|it| lab.file(&format!("{it}/{name}")));
    match lab.part(name) {
        Some(part) if part.is_own_tests() => {
            ", for their own tests, since it asserts and reads no input"
        }
        Some(_) => ", to finish",
        None if starter.is_none() => ", from the solution, since the starter includes it",
        None if is_c(name) && !lab.is_finished_file(name) => {
            ", which is in no program that is marked"
        }
        None if starter != solution && !is_c(name) => ", which differs from the solution's",
        None => "",
    }
}
