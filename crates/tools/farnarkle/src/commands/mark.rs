//! `farnarkle mark`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Context;
use farnarkle_autotest::Assessment;
use farnarkle_submission::{Student, Submission, students};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;

use super::autotest::{SuiteOptions, assessment_json};
use crate::output::{CsvOptions, Table, Targets, print, print_json, progress_bar, write_whole};

/// The longest folder name that still fits in a file name with ".log" after it.
const LONGEST_NAME: usize = 251;

/// Autotest every student in a class
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle mark submissions --csv marks.csv --logs logs")]
pub(crate) struct Options {
    /// A folder with one sub-folder for each student
    class: PathBuf,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each student's autotest output into this folder, as NAME.log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    spreadsheet: CsvOptions,
    #[command(flatten)]
    suite: SuiteOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let mut students =
        students(&options.class).with_context(|| format!("cannot read {:?}", options.class))?;
    let mut targets = Targets::sparing(students.iter().map(|student| &student.folder));
    targets.file(options.csv.as_ref(), "marks")?;
    if let Some(logs) = &options.logs {
        targets.folder(logs)?;
        let logs_place = logs.canonicalize().ok();
        students.retain(|it| logs_place.is_none() || it.folder.canonicalize().ok() != logs_place);
        for (i, student) in students.iter().enumerate().filter(|_| logs.is_dir()) {
            targets.file(Some(&logs.join(log_name(student, i))), "log")?;
        }
    }

    let suite = options.suite.suite(None, Vec::new())?;
    let read = students.iter().flat_map(|student| Submission::read(&student.folder));
    for language in read.map(|submission| submission.language()).collect::<HashSet<_>>() {
        suite.check_setup(language)?;
    }
    let mark = |student: &Student| {
        suite.assess(&student.folder, Submission::read(&student.folder).as_ref())
    };
    let bar = progress_bar(students.len(), "students");
    let reports: Vec<Assessment> = students
        .par_iter()
        .with_max_len(1)
        .map(mark)
        .progress_with(bar)
        .collect::<io::Result<_>>()?;

    let table = table(&students, &reports);
    if let Some(path) = &options.csv {
        options.spreadsheet.save(&table, path)?;
    }
    if let Some(logs) = &options.logs {
        fs::create_dir_all(logs).with_context(|| format!("cannot write {logs:?}"))?;
        for (i, (student, report)) in students.iter().zip(&reports).enumerate() {
            write_whole(&logs.join(log_name(student, i)), |file| write!(file, "{report}"))?;
        }
    }
    let complete = reports.iter().filter(|it| it.is_complete()).count();
    if options.suite.json {
        let student = |(student, report): (&Student, _)| {
            let mut entry = json!({ "name": student.name });
            for (key, value) in assessment_json(report).as_object().into_iter().flatten() {
                entry[key] = value.clone();
            }
            entry
        };
        print_json(
            &json!({ "students": students.iter().zip(&reports).map(student).collect::<Vec<_>>() }),
        )?;
    } else {
        print(format_args!(
            "{}\n{complete} of {} students passed everything\n",
            table.without_empty_notes(),
            students.len()
        ))?;
    }
    Ok(complete == students.len())
}

fn table(students: &[Student], assessments: &[Assessment]) -> Table {
    let first = assessments.first();
    let exercises = first.iter().flat_map(|it| &it.report.exercises).map(|it| it.exercise.name());
    let structure = first.and_then(|it| it.structure.as_ref()).map(|_| "structure");
    let mut table = Table::new(
        ["student"]
            .into_iter()
            .chain(exercises)
            .chain(["passed"])
            .chain(structure)
            .chain(["notes"]),
    );
    for (student, Assessment { report, structure, .. }) in students.iter().zip(assessments) {
        let mut row = vec![student.name.clone()];
        row.extend(report.exercises.iter().map(|it| it.verdict().to_string()));
        row.push(report.passed().to_string());
        row.extend(structure.iter().map(|it| it.verdict().to_string()));
        row.push(report.remarks().join("; "));
        table.add(row);
    }
    table
}

fn log_name(student: &Student, position: usize) -> OsString {
    let mut name = student.folder.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
    if name.len() > LONGEST_NAME {
        name.truncate(LONGEST_NAME - 20);
        name.extend(format!("~{position}").bytes());
    }
    OsString::from_vec([&name[..], b".log"].concat())
}
