//! `farnarkle links`.

mod svg;
mod tree;

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_cc::{Compiler, Definition, Kind, LinkedFile, Links};
use farnarkle_lab::Lab;
use farnarkle_transcript::printable;

use crate::options::{BuildOptions, prepare_to_run_students_code};
use crate::output::{Targets, print, write_whole};

/// Draw a C program: its files, what each defines, and who uses it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle links lab05 --svg lab05.svg")]
pub(crate) struct Options {
    /// Any small folder of C
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Draw it as a picture too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    Targets::default().file(options.svg.as_ref(), "picture")?;
    prepare_to_run_students_code()?;
    // Two files of a lab that share no program are not drawn as one, even with their mains missing.
    let lab = Lab::handed_out_in(&options.dir).ok().flatten().unwrap_or_else(Lab::farnarkle);
    let compiler = Compiler::new(options.build.settings()?);
    let links = Links::of(&compiler, &options.dir, |one, other| lab.keeps_apart(one, other));
    let links = links.with_context(|| format!("cannot draw {:?}", options.dir))?;
    if let Some(path) = &options.svg {
        write_whole(path, |file| svg::write(&links, file))?;
    }
    print(tree::draw(&links))?;
    Ok(links.files.iter().flat_map(rows).all(|row| !row.is_wrong))
}

/// One line under a file's name, in either drawing.
struct Row<'a> {
    name: String,
    note: String,
    is_wrong: bool,
    users: &'a [String],
}

fn rows(file: &LinkedFile) -> Vec<Row<'_>> {
    let row = |name: &str, note: &str, is_wrong, users| Row {
        name: printable(name.as_bytes()),
        note: printable(note.as_bytes()),
        is_wrong,
        users,
    };
    let mut rows = Vec::from_iter(
        file.error
            .iter()
            .map(|error| row("", &format!("does not compile: {error}"), true, &[][..])),
    );
    for Definition { name, kind, is_static, users, rivals, .. } in &file.definitions {
        let note = match (kind, is_static) {
            _ if !rivals.is_empty() => format!("doubled: also in {}", rivals.join(", ")),
            (Kind::Function, true) => "static".to_owned(),
            (_, true) => "static variable".to_owned(),
            (Kind::Function, _) if users.is_empty() && name != "main" => {
                "no other file uses it".to_owned()
            }
            (Kind::Function, _) => String::new(),
            (Kind::Constant, _) => "constant".to_owned(),
            _ => "global variable".to_owned(),
        };
        let brackets = if *kind == Kind::Function { "()" } else { "" };
        rows.push(row(&format!("{name}{brackets}"), &note, !rivals.is_empty(), users));
    }
    rows.extend(
        file.missing.iter().map(|name| row(name, "missing: used here, defined nowhere", true, &[])),
    );
    rows
}
