//! Whether a drill that works was mended in the way that it teaches.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use farnarkle_cc::{Compiler, Links, Severity};
use farnarkle_transcript::{printable, text_of};
use lazy_regex::regex;
use regex::Regex;

use crate::Drill;

/// What is still to be learnt, as the end of a sentence that starts "It works, but".
pub(crate) fn unlearnt(
    drill: &Drill,
    compiler: &Compiler,
    folder: &Path,
) -> io::Result<Option<String>> {
    let code_now =
        |name: &str| code(name, &text_of(&fs::read(folder.join(name)).unwrap_or_default()));
    for lesson in &drill.lessons {
        if !Regex::new(&lesson.has).map_err(io::Error::other)?.is_match(&code_now(&lesson.file)) {
            return Ok(Some(format!("{}\n", lesson.otherwise)));
        }
    }
    if !drill.apart.is_empty()
        && let Some(fault) = fault_in_split(drill, &Links::of(compiler, folder, |_, _| false)?)
    {
        return Ok(Some(fault));
    }
    for name in &drill.keep {
        let unspaced = |code: String| code.split_whitespace().collect::<String>();
        if unspaced(code_now(name)) != unspaced(code(name, &drill.files[name])) {
            return Ok(Some(format!(
                "{name} has been changed, and the mistake was not there. Undo that change, or delete this\n\
                 drill's folder to start it again.\n"
            )));
        }
    }
    Ok(None)
}

/// A file's text without its comments.
fn code(name: &str, text: &str) -> String {
    let comment =
        if name.ends_with(".sh") { regex!("#.*") } else { regex!(r"//.*|/\*(?s:.*?)\*/") };
    comment.replace_all(text, " ").into_owned()
}

fn fault_in_split(drill: &Drill, links: &Links) -> Option<String> {
    if let Some(error) = links.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Some(format!(
            "the structure check says:\n{}\nTo see it for yourself:\n    {}\n",
            error.message, error.command
        ));
    }
    let mut homes = BTreeSet::new();
    for name in &drill.apart {
        let mut all =
            links.files.iter().flat_map(|file| file.definitions.iter().map(move |it| (file, it)));
        let Some((file, definition)) = all.find(|(_, it)| it.name == *name && !it.is_static) else {
            return Some(format!("no file offers {name} to the others.\n"));
        };
        if !homes.insert(&file.name) {
            let (last, names) = drill.apart.split_last()?;
            return Some(format!(
                "{} and {last} each need a file of their own, and {} has more than one of them.\n",
                names.join(", "),
                printable(file.name.as_bytes())
            ));
        } else if definition.users.is_empty() && name != "main" {
            return Some(format!("no other file calls {name} any more.\n"));
        }
    }
    None
}
