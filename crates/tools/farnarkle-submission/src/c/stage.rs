//! Preparing the scratch copy of a student's files for one build.
//!
//! Three things change in the copy, and none of them moves a line. The constants get the variant's
//! values. Functions that the lab supplies are *set aside*: their bodies go, leaving prototypes. And if
//! the part has a driver, its file gains an *adapter* at its end, through which the driver calls it.
//!
//! A `main` that must make way for a finished file's is only made weak, so what it alone uses is still used.
//!
//! A header whose types or constants the student has changed is put back as it was given, since the
//! solution's files were compiled with that.

use std::io;
use std::path::Path;

use farnarkle_cc::{File, Function, included_by, is_c, write_file};
use farnarkle_lab::{CSources, Lab};

use crate::recipe::Recipe;

/// The file name that the compiler gives for a fault in the adapter.
pub(super) const ADAPTER: &str = "autotest_adapter";

/// The linker then takes any other `main` in its place.
pub(super) const WEAK_MAIN: &str = "\n\n#pragma weak main\n";

/// A lab's adapter, with a wrong signature made an error.
pub(crate) fn adapter(calls: &str) -> String {
    format!(
        "\n\n#line 1 \"{ADAPTER}\"\n\
         #pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
         #pragma GCC diagnostic error \"-Wint-conversion\"\n\
         #pragma GCC diagnostic ignored \"-Wmissing-prototypes\"\n\
         #pragma GCC diagnostic ignored \"-Wmissing-declarations\"\n{calls}\n"
    )
}

/// Writes the copy. `own` is the part's file, and `ending` is added to it.
pub(super) fn write(
    recipe: &Recipe,
    sources: &CSources,
    own: &File,
    ending: &str,
    directory: &Path,
) -> io::Result<()> {
    let lab = recipe.lab();
    let given = lab.given_names();
    let changed = sources.changed_headers().iter().filter(|_| !recipe.keeps_headers);
    let as_given = changed.filter_map(|header| header.given);
    for file in sources.files().iter().filter(|file| file.unread.is_none()).chain(as_given) {
        let mut text = file.text.clone();
        if recipe.has_fresh_locals && file.name == own.name {
            file.static_locals().into_iter().for_each(|word| text[word].fill(b' '));
        }
        for function in file.outline.functions.iter().rev() {
            if sets_aside(recipe, sources, &given, own, file, function) {
                text.splice(function.body.clone(), hollowed(&file.text[function.body.clone()]));
            }
        }
        // A file that includes the header and then defines its own 4 has hard-coded it.
        if !is_c(&file.name)
            || recipe.submission.edition().is_self_contained(&file.name)
            || !includes_a_header(lab, &text)
        {
            text = recipe.variant.apply(&text);
        }
        let mut makes_way = lab.parts.iter().filter(|part| lab.has_another_main_for(part));
        if file.has_function("main") && makes_way.any(|part| sources.is_file_of(part, &file.name)) {
            text.extend(WEAK_MAIN.as_bytes());
        }
        if file.name == own.name {
            text.extend(ending.as_bytes());
        }
        write_file(directory, &file.name, text)?;
    }
    Ok(())
}

/// `given` are the names that the lab's finished files define.
fn sets_aside(
    recipe: &Recipe,
    sources: &CSources,
    given: &[&str],
    own: &File,
    file: &File,
    function: &Function,
) -> bool {
    let (lab, name, is_own) =
        (recipe.lab(), function.name.as_str(), sources.is_file_of(recipe.part, &file.name));
    let is_home_of = |part| sources.is_file_of(part, &file.name);
    let mut replaced = sources.harness(recipe.part).into_iter().flat_map(|it| &it.replaces);
    if function.is_static {
        return false;
    } else if replaced.any(|(own, function)| *own == file.name && *function == name) {
        return true;
    } else if given.contains(&name) {
        return !is_own;
    }
    let is_a_second_copy = !is_own && is_c(&file.name) && own.has_function(name);
    if name == "main" {
        let is_wanted = recipe.theirs.iter().any(|part| part.has_main() && is_home_of(part));
        return match (is_wanted, recipe.part.has_main()) {
            (true, _) => false,
            (_, true) => is_a_second_copy,
            // A second `main` in the part's own file is a fault that autotest must report.
            _ => !is_own || recipe.forgives_main,
        };
    }
    match lab.owner_of(name) {
        None => false,
        Some(owner) if owner == recipe.part => is_a_second_copy,
        // A private copy in the part's own file stays, since it may mean something else.
        Some(owner) if recipe.theirs.is_empty() => !is_own || is_home_of(owner),
        Some(owner) => !is_own && !is_home_of(owner),
    }
}

fn includes_a_header(lab: &Lab, text: &[u8]) -> bool {
    let is_named =
        |header: &File, path: &str| path.rsplit('/').next() == header.name.rsplit('/').next();
    let text = String::from_utf8_lossy(text);
    let mut paths = text.lines().filter_map(included_by);
    paths.any(|path| lab.headers().any(|header| is_named(header, path)))
}

/// A `;` in place of a body, with the body's newlines and directives kept.
fn hollowed(body: &[u8]) -> Vec<u8> {
    let kept = |line: &'_ [u8]| {
        if line.trim_ascii_start().starts_with(b"#") { line.to_vec() } else { Vec::new() }
    };
    let lines: Vec<Vec<u8>> = body.split(|&byte| byte == b'\n').map(kept).collect();
    [b";".to_vec(), lines.join(&b'\n')].concat()
}
