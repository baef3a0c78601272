//! What the compiler and the object files show about a part that has failed a test.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{Compiler, File, Symbols, Warning, is_c, warnings_in, write_file};
use farnarkle_lab::CSources;

use crate::program::Product;
use crate::recipe::Recipe;

const WARNING_FLAGS: [&str; 5] = ["-c", "-Wall", "-Wextra", "-Wshadow", "-Wno-unused-parameter"];

/// What the compiler and the object files show about the student's files in one program.
#[derive(Debug, Default)]
pub struct Inspection {
    /// Those of `-Wall -Wextra -Wshadow`.
    pub warnings: Vec<Warning>,
    /// The variables that last from one call to the next.
    pub variables: BTreeSet<String>,
    /// The names that they take from other files and from the C library, if that is known.
    pub uses: Option<BTreeSet<String>>,
}

pub(crate) fn inspection(
    compiler: &Compiler,
    recipe: &Recipe,
    sources: &CSources,
    Product { files: names, log, .. }: &Product,
) -> io::Result<Inspection> {
    let is_helper =
        |file: &File| !sources.is_home(file) && !recipe.lab().is_finished_file(&file.name);
    let own = sources.home(recipe.part).map(|file| &file.name);
    let mut files: Vec<&File> =
        sources.files().iter().filter(|file| names.contains(&file.name)).collect();
    files.retain(|file| Some(&file.name) == own || is_helper(file));

    // The files are compiled as the student has them, so each warning is one that they would get.
    let scratch = farnarkle_runner::scratch()?;
    for file in sources.files() {
        write_file(scratch.path(), &file.name, &file.text)?;
    }
    let mut inspection = Inspection::default();
    for &file in &files {
        add_file(&mut inspection, compiler, scratch.path(), file)?;
    }
    if compiler.toolchain()?.is_dcc() {
        let explained = warnings_in(log);
        inspection.warnings.retain(|ours| explained.iter().all(|dccs| dccs.place != ours.place));
        inspection.warnings.splice(..0, explained);
    }
    let is_theirs = |warning: &Warning| {
        let name = &warning.place.file;
        files.iter().any(|file| file.name == *name)
            || (!is_c(name) && sources.files().iter().any(|file| file.name == *name))
    };
    inspection.warnings.retain(is_theirs);
    Ok(inspection)
}

fn add_file(
    inspection: &mut Inspection,
    compiler: &Compiler,
    directory: &Path,
    file: &File,
) -> io::Result<()> {
    let args =
        WARNING_FLAGS.into_iter().chain(["-fno-common", "-o", "autotest.o"]).map(str::to_owned);
    let said = compiler.plain_toolchain()?.run(directory, args.chain(file.arguments()))?;
    let (Ok(log) | Err(log)) = &said;
    inspection.warnings.extend(warnings_in(log));
    if let Some(symbols) = Symbols::read(&directory.join("autotest.o")).filter(|_| said.is_ok()) {
        inspection.variables.extend(symbols.lasting_variables);
        inspection.uses.get_or_insert_default().extend(symbols.undefined);
    }
    Ok(())
}
