//! The zip of reports that goes back to the students.

use std::collections::HashSet;
use std::env;
use std::path::PathBuf;

use farnarkle_class::Layout;
use farnarkle_transcript::printable;

use super::results::{Line, Results};
use crate::output::{Output, warn, zipped};

/// What a student reads. It names nobody else, unless the work is their partner's.
fn text_for(results: &Results, line: Line) -> String {
    format!("{}\n{}", preface(results, line), *line.report.for_student().without_paths())
}

/// The mark, and all that decided it besides the tests.
pub(super) fn preface(results: &Results, line: Line) -> String {
    let (Line { entry, report }, title) = (line, &results.lab.title);
    let mut text = match line.mark() {
        Some(mark) => format!("{title} lab: {mark} out of {}\n", report.out_of),
        None => format!("{title} lab: no mark yet\n"),
    };
    if entry.is_shared {
        text += "This is the mark for the work that your lab partner or your group handed in.\n";
    }
    let about_files = entry.upload.iter().flat_map(|&i| &results.class.members[i].notes);
    for note in entry.decisions().iter().chain(about_files) {
        for (i, line) in note.lines().enumerate() {
            let label = if i == 0 { "Note:" } else { "     " };
            text += &format!("{label} {}\n", printable(line.as_bytes()));
        }
    }
    if line.mark().is_some_and(|mark| mark != report.mark) {
        text += &format!("The tests below give {}, before the tutor's decision.\n", report.mark);
    }
    text
}

/// A compiler's message can name its own folder, so the `private` paths are taken out, and so are the
/// tutor's home and temporary folders.
pub(super) fn write(results: &Results, private: &[PathBuf], zip: &Output) -> anyhow::Result<()> {
    let places = private
        .iter()
        .cloned()
        .chain([env::temp_dir()])
        .chain(env::home_dir())
        .chain(env::current_dir());
    let places = places.flat_map(|it| [std::path::absolute(&it), it.canonicalize()]).flatten();
    let mut places: Vec<String> =
        places.filter(|it| it.parent().is_some()).map(|it| format!("{}/", it.display())).collect();
    places.sort_by_key(|it| std::cmp::Reverse(it.len()));

    let mut names = HashSet::new();
    let files = recipients(results).map(|line| {
        let text =
            places.iter().fold(text_for(results, line), |text, place| text.replace(place, ""));
        let mut name = line.entry.feedback_path.replace('\\', "_");
        while !names.insert(name.clone()) {
            name.insert_str(name.len() - ".txt".len(), "-again");
        }
        (name, text.into_bytes(), false)
    });
    zip.write_bytes(zipped(files)?)
}

fn recipients<'a>(results: &'a Results) -> impl Iterator<Item = Line<'a>> {
    results.lines().filter(|line| line.entry.gets_feedback(results.entries))
}

pub(super) fn name_the_undelivered(results: &Results, platform: Layout) {
    let entries = recipients(results).map(|line| line.entry);
    for entry in entries.filter(|entry| entry.is_undeliverable_by(platform)) {
        let (name, report) = (&entry.name, &entry.feedback_path);
        let text = format!("{name}: {platform} will not deliver {report}, so send it yourself");
        warn(printable(text.as_bytes()));
    }
}
