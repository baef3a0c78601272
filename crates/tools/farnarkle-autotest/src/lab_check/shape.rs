//! What a lab's text shows that its tests will not mark.

use farnarkle_cc::{File, header_folders, is_c, listed};
use farnarkle_lab::{Lab, Part, Test};

use super::line::Line;

pub(super) fn unmarked(lab: &Lab) -> Vec<Line> {
    let mut lines = Vec::from_iter(lab.headers().filter_map(|header| unfinished(lab, header)));
    lines.extend(lab.headers().filter_map(|header| code_to_write(lab, header)));
    for file in lab.solution.iter().filter(|file| is_c(&file.name)) {
        lines.extend(includes_a_part(lab, file).or_else(|| in_no_program(lab, file)));
    }
    lines.extend(lab.parts.iter().filter_map(|part| written_already(lab, part)));
    lines
}

/// Such as a file that a trial run left in the folder that became the starter.
fn written_already(lab: &Lab, part: &Part) -> Option<Line> {
    let path_in = |files: &[(String, String)], name: &str| {
        files.iter().rfind(|(other, _)| other == name).map(|(_, path)| path.clone())
    };
    let is_there = |test: &Test, name: &str| {
        let [data, written] =
            [&test.data, &test.written].map(|files| lab.file(&path_in(files, name)?));
        written.is_none() || data == written
    };
    let mut names =
        part.tests.iter().flat_map(|test| test.written.iter().map(move |(name, _)| (test, name)));
    let (test, name) =
        names.find(|(_, name)| part.tests.iter().all(|test| is_there(test, name)))?;
    let problem = format!(
        "{} is right already, so a program that writes nothing would pass. Take it out, or add a test that changes it.",
        lab.path_of(&path_in(&test.data, name)?).display()
    );
    Some(Line::bad(
        format!("tests of {}", part.name),
        format!("start with the right {name}"),
        problem,
    ))
}

/// That may be the exercise, or the solution's header may have changed since.
pub(super) fn unfinished(lab: &Lab, header: &File) -> Option<Line> {
    let changes = lab.solution_file(&header.name)?.shapes_changed_in(header);
    let names = listed(changes.iter().map(String::as_str));
    let result = format!("differs from the solution's in {names}, which students must then write");
    (!changes.is_empty()).then(|| Line::good(format!("starter {}", header.name), result))
}

/// The lab's own files are compiled with the solution's header, and so with its functions.
fn code_to_write(lab: &Lab, given: &File) -> Option<Line> {
    let solution = lab.solution_file(&given.name)?;
    let mut functions = solution
        .outline
        .functions
        .iter()
        .filter(|it| !it.is_static || given.has_function(&it.name));
    let function = functions.find(|function| !lab.is_supplied(solution, function))?;
    let problem = format!(
        "Its {} differs from the solution's, and only a .c file can be a part. Move that function into one.",
        function.name
    );
    Some(Line::bad(format!("starter {}", given.name), "has code that no test would mark", problem))
}

/// That file would be built with the solution's part in it, whatever the student's does.
fn includes_a_part(lab: &Lab, file: &File) -> Option<Line> {
    let is_built = lab.lines.iter().any(|line| line.files.contains(&file.name));
    let paths = file.may_include(&header_folders(lab.compiler.as_deref().unwrap_or_default()));
    let is_to_be_written = |path: &&String| {
        let differs = |(given, ours): (&File, &File)| !given.has_the_code_of(ours);
        lab.part(path).is_some()
            || lab.given_file(path).zip(lab.solution_file(path)).is_some_and(differs)
    };
    let mut included = paths.iter().filter(|path| is_c(path)).filter(is_to_be_written);
    let part = included.next().filter(|_| is_built && lab.part(&file.name).is_none())?;
    let problem = format!(
        "It would test the solution's {part}, and never a student's. Take the #include out, and link the two."
    );
    Some(Line::bad(format!("solution {}", file.name), format!("includes {part}"), problem))
}

fn in_no_program(lab: &Lab, file: &File) -> Option<Line> {
    let is_used = lab.lines.iter().any(|line| line.files.contains(&file.name))
        || lab.solution.iter().any(|other| other.may_include(&[]).contains(&file.name));
    (!is_used).then(|| {
        Line::good(format!("solution {}", file.name), "is in no program, so nothing marks it")
    })
}
