//! What the compiler and the object files show about a part.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{Compiler, File, Symbols, Warning, is_c, warnings_in, write_file};
use farnarkle_lab::CSources;

use crate::program::Product;
use crate::recipe::Recipe;

const WARNING_FLAGS: [&str; 6] =
    ["-c", "-Wall", "-Wextra", "-Wshadow", "-Wsign-compare", "-Wno-unused-parameter"];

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

/// What the compiler said of the student's files as it built a program.
pub(crate) fn warnings(recipe: &Recipe, sources: &CSources, product: &Product) -> Vec<Warning> {
    let files = files_under_test(recipe, sources, product);
    let mut warnings = warnings_in(&product.log);
    warnings.retain(|warning| is_about(warning, &files, sources));
    warnings
}

/// Compiles the files again, optimised, which shows more.
pub(crate) fn inspection(
    compiler: &Compiler,
    recipe: &Recipe,
    sources: &CSources,
    product: &Product,
) -> io::Result<Inspection> {
    let files = files_under_test(recipe, sources, product);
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
        let explained = warnings_in(&product.log);
        inspection.warnings.retain(|ours| explained.iter().all(|dccs| dccs.place != ours.place));
        inspection.warnings.splice(..0, explained);
    }
    inspection.warnings.retain(|warning| is_about(warning, &files, sources));
    Ok(inspection)
}

/// The part's own file, and the helpers in its program.
fn files_under_test<'a>(
    recipe: &Recipe,
    sources: &'a CSources,
    product: &Product,
) -> Vec<&'a File> {
    let is_helper =
        |file: &File| !sources.is_home(file) && !recipe.lab().is_finished_file(&file.name);
    let built = sources.files().iter().filter(|file| product.files.contains(&file.name));
    built.filter(|file| sources.is_file_of(recipe.part, &file.name) || is_helper(file)).collect()
}

/// Whether it is about one of these files, or one of the student's headers.
fn is_about(warning: &Warning, files: &[&File], sources: &CSources) -> bool {
    let name = &warning.place.file;
    files.iter().any(|file| file.name == *name)
        || (!is_c(name) && sources.files().iter().any(|file| file.name == *name))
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
