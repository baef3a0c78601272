//! What the compiler and the object files show about a part that has failed a test.

use std::io;
use std::path::Path;

use farnarkle_cc::{File, Symbols, Warning, is_c, warnings_in, write_file};
use farnarkle_lab::CSources;

use crate::{Build, Evidence};

const WARNING_FLAGS: [&str; 4] = ["-c", "-Wall", "-Wextra", "-Wno-unused-parameter"];

/// `names` are the student's files that a program was built from, and `log` is what that build said.
pub(crate) fn evidence(
    build: &Build,
    sources: &CSources,
    names: &[String],
    log: &str,
) -> io::Result<Evidence> {
    let is_helper = |file: &File| {
        !sources.is_home(file) && !build.submission.lab().is_finished_file(&file.name)
    };
    let own = sources.home(build.part).map(|file| &file.name);
    let mut files: Vec<&File> =
        sources.files().iter().filter(|file| names.contains(&file.name)).collect();
    files.retain(|file| Some(&file.name) == own || is_helper(file));

    // The files are compiled as the student has them, so each warning is one that they would get.
    let scratch = farnarkle_runner::scratch()?;
    for file in sources.files() {
        write_file(scratch.path(), &file.name, &file.text)?;
    }
    let mut evidence = Evidence::default();
    for &file in &files {
        add_file(&mut evidence, build, scratch.path(), file)?;
    }
    if build.builder.c.toolchain()?.is_dcc() {
        let explained = warnings_in(log);
        evidence.warnings.retain(|ours| explained.iter().all(|dccs| dccs.place != ours.place));
        evidence.warnings.splice(..0, explained);
    }
    let is_theirs = |warning: &Warning| {
        let name = &warning.place.file;
        files.iter().any(|file| file.name == *name)
            || (!is_c(name) && sources.files().iter().any(|file| file.name == *name))
    };
    evidence.warnings.retain(is_theirs);
    Ok(evidence)
}

fn add_file(
    evidence: &mut Evidence,
    build: &Build,
    directory: &Path,
    file: &File,
) -> io::Result<()> {
    let args =
        WARNING_FLAGS.into_iter().chain(["-fno-common", "-o", "autotest.o"]).map(str::to_owned);
    let said = build.builder.c.plain_toolchain()?.run(directory, args.chain(file.arguments()))?;
    let (Ok(log) | Err(log)) = &said;
    evidence.warnings.extend(warnings_in(log));
    if let Some(symbols) = Symbols::read(&directory.join("autotest.o")).filter(|_| said.is_ok()) {
        evidence.variables.extend(symbols.lasting_variables);
        evidence.uses.get_or_insert_default().extend(symbols.undefined);
    }
    Ok(())
}
