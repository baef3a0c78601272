//! `farnarkle links`.

mod svg;
mod tree;

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_cc::{Compiler, Definition, Kind, LinkedFile, Links};
use farnarkle_lab::Lab;
use farnarkle_transcript::printable;

use crate::options::{BuildOptions, prepare_to_run_students_code};
use crate::output::{Gate, print};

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
    let picture = Gate::default().optional(&options.svg, "picture")?;
    prepare_to_run_students_code()?;
    // Two files of a lab that share no program are not drawn as one, even with their mains missing.
    let lab = Lab::handed_out_in(&options.dir).ok().flatten().unwrap_or_else(Lab::farnarkle);
    let compiler = Compiler::new(options.build.settings()?);
    let links = Links::of(&compiler, &options.dir, |one, other| lab.keeps_apart(one, other));
    let links = links.with_context(|| format!("cannot draw {:?}", options.dir))?;
    if let Some(picture) = picture {
        picture.write(|file| svg::write(&links, file))?;
    }
    print(tree::draw(&links))?;
    Ok(links.files.iter().flat_map(rows).all(|row| !row.is_wrong))
}

/// One line under a file's name, in either drawing.
struct Row<'a> {
    name: String,
    note: String,
    is_wrong: bool,
    is_private: bool,
    users: &'a [String],
}

impl Row<'_> {
    fn new(name: &str, note: &str, is_wrong: bool) -> Row<'static> {
        let [name, note] = [name, note].map(|text| printable(text.as_bytes()));
        Row { name, note, is_wrong, is_private: false, users: &[] }
    }
}

fn rows(file: &LinkedFile) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    if let Some(error) = &file.error {
        rows.push(Row::new("", &format!("does not compile: {error}"), true));
    } else if file.is_unused {
        rows.push(Row::new("", "no program needs this file", false));
    }
    for definition in &file.definitions {
        let brackets = if definition.kind == Kind::Function { "()" } else { "" };
        let name = format!("{}{brackets}", definition.name);
        let row = Row::new(&name, &note_on(definition), !definition.rivals.is_empty());
        rows.push(Row { is_private: definition.is_static, users: &definition.users, ..row });
    }
    let missing =
        |name: &String| Row::new(name, "missing: used here, defined nowhere", !file.is_unused);
    rows.extend(file.missing.iter().map(missing));
    rows
}

fn note_on(definition: &Definition) -> String {
    let Definition { name, kind, is_static, users, possible_users, alternatives, rivals, .. } =
        definition;
    match (kind, is_static) {
        _ if !rivals.is_empty() => format!("doubled: also in {}", rivals.join(", ")),
        _ if !alternatives.is_empty() => {
            format!("also in {}: link only one", alternatives.join(", "))
        }
        _ if !possible_users.is_empty() => {
            format!("perhaps used by {}, which did not compile", possible_users.join(", "))
        }
        (Kind::Function, true) => "static".to_owned(),
        (_, true) => "static variable".to_owned(),
        (Kind::Function, _) if users.is_empty() && name != "main" => {
            "no other file uses it".to_owned()
        }
        (Kind::Function, _) => String::new(),
        (Kind::Constant, _) => "constant".to_owned(),
        _ => "global variable".to_owned(),
    }
}
