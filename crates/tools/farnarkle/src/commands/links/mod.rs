//! `farnarkle links`.

mod rows;
mod svg;
mod tree;

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_cc::{Compiler, Links};
use farnarkle_lab::Lab;

use self::rows::rows;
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
    let compiler = Compiler::new(options.build.settings_for(lab)?);
    let links = Links::of(&compiler, &options.dir, |one, other| lab.keeps_apart(one, other));
    let links = links.with_context(|| format!("cannot draw {:?}", options.dir))?;
    if let Some(picture) = picture {
        picture.write(|file| svg::write(&links, file))?;
    }
    print(tree::draw(&links))?;
    Ok(links.files.iter().flat_map(rows).all(|row| !row.is_wrong))
}
