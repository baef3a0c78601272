//! `farnarkle mark`.

mod decisions;
mod feedback;
mod options;
mod outputs;
mod page;
mod results;

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Context;
use farnarkle_autotest::{Cache, Report, Suite};
use farnarkle_class::{Class, Entry, Filled, FilledCells, Gradebook, Layout, Member, Roster};
use farnarkle_transcript::printable;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

pub(crate) use self::options::Options;
use self::outputs::Outputs;
use self::results::Results;
use crate::options::open_class;
use crate::output::{note, print, print_json, progress_bar, warn};

const MOODLE_ADVICE: &str = "Upload the marks before the feedback. To change a grade later, download \
    a fresh worksheet and run this again. When you upload that, tick \"Allow updating records that have \
    been modified more recently in Moodle than in the spreadsheet\", or Moodle may skip the row.";

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let lab = options.suite.lab.lab()?;
    let Some(path) = &options.class else {
        lab.check_has_tests()?;
        print(lab.scheme_text())?;
        return Ok(true);
    };
    options.suite.check_is_safe_for_marking(lab, path)?;
    let lab = options.suite.with_scheme(lab)?;
    let load = |path: &PathBuf| {
        Roster::load(path).with_context(|| format!("cannot read the roster {path:?}"))
    };
    let roster = options.roster.as_ref().map(load).transpose()?;
    let gradebook = roster.as_ref().filter(|_| options.gradebook.is_some());
    let gradebook = gradebook.map(|it| it.gradebook(lab, options.column.as_deref())).transpose()?;
    // This lifts any soft limit that the tutor's shell has, so it comes before the unpacking.
    let suite = options.suite.suite(lab, None, Vec::new())?;
    let class = open_class(
        lab,
        path,
        [
            &options.logs,
            &options.feedback,
            &options.roster,
            &options.gradebook,
            &options.csv,
            &options.html,
            &options.decisions,
        ],
    )?;
    roster.iter().for_each(|it| note(format_args!("The roster is {}", it.describe())));
    let mut outputs = Outputs::check(options, &class, lab)?;

    let suite = suite.for_a_class(options.cache());
    let empty_report = suite.judge(path, Ok(&lab.empty_submission()))?;
    let mut entries = options.register(&class, roster.as_ref(), &empty_report)?;
    let reports = judge(&suite, &class)?;
    // This can hold a student, so it comes before every other output.
    let filled =
        gradebook.as_ref().map(|it| options.fill(it, &mut entries, &reports, &empty_report));
    let results = Results { lab, reports, empty_report, class: &class, entries: &entries };
    let platform = roster.as_ref().and_then(Roster::platform).unwrap_or(class.layout);

    if let Some(output) = &outputs.csv {
        options.spreadsheet.save(&results.spreadsheet(), output)?;
    }
    if let Some(folder) = &options.logs {
        outputs.write_logs(folder, &results)?;
    }
    if let (Some(output), Some(gradebook), Some(filled)) = (&outputs.gradebook, gradebook, filled) {
        output.write_bytes(filled.bytes)?;
        filled.differences.iter().for_each(|it| warn(printable(it.as_bytes())));
        note(format_args!(
            "The marks are in {}, in {}",
            output.path().display(),
            gradebook.describe()
        ));
        if roster.as_ref().and_then(Roster::platform) == Some(Layout::Moodle) {
            note(MOODLE_ADVICE);
        }
    }
    if let Some(zip) = &outputs.feedback {
        let mut private = options.suite.paths();
        private.push(path.clone());
        private.extend(lab.folder().map(Path::to_owned));
        feedback::write(&results, &private, zip)?;
        feedback::name_the_undelivered(&results, platform);
    }
    if let Some(output) = &outputs.page {
        output.write(|file| page::write(&results, file))?;
    }
    if options.suite.json {
        print_json(&results.json())?;
    } else {
        print(&results)?;
    }
    for entry in entries.iter().filter(|entry| entry.is_flagged()) {
        let held = entry.held().map(|why| format!("held: {why}"));
        let notes: Vec<String> = held.into_iter().chain(entry.notes.iter().cloned()).collect();
        warn(printable(format!("{}: {}", entry.name, notes.join("; ")).as_bytes()));
    }
    options.ask_for_decisions(&results, outputs.decisions.as_ref())?;
    Ok(results.n_held() == 0 && results.students().all(|line| line.has_passed()))
}

fn judge(suite: &Suite, class: &Class) -> io::Result<Vec<Report>> {
    let judge = |member: &Member| {
        let report = suite.judge(&member.folder, member.work.as_ref())?;
        // A command with a temporary folder in it would be of no use.
        Ok(if member.is_copy { report.without_paths() } else { report })
    };
    let bar = progress_bar(class.members.len(), "students");
    class.members.par_iter().with_max_len(1).map(judge).progress_with(bar).collect()
}

impl Options {
    fn fill(
        &self,
        gradebook: &Gradebook,
        entries: &mut [Entry],
        reports: &[Report],
        empty_report: &Report,
    ) -> Filled {
        let earned = |entry: &Entry| entry.upload.map_or(empty_report, |i| &reports[i]).mark;
        let cells = if self.replace_marks { FilledCells::Replace } else { FilledCells::Keep };
        gradebook.fill(entries, earned, empty_report.out_of, cells)
    }

    /// The user's cache, unless students' code could get at it.
    fn cache(&self) -> Option<Cache> {
        let variable = |name| env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
        let home = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
        let folder = home.filter(|_| !self.no_cache)?.join("farnarkle");
        let open = || {
            let (cache, place) = (Cache::open(&folder)?, folder.canonicalize()?);
            let mut readable = self.suite.paths().into_iter().flat_map(|it| it.canonicalize());
            if farnarkle_runner::is_open_to_all(&place) || readable.any(|it| place.starts_with(it))
            {
                return Err(io::Error::other("students' code could reach it"));
            }
            Ok(cache)
        };
        open()
            .inspect_err(|why| note(format_args!("No results are kept in {folder:?}: {why}")))
            .ok()
    }
}
