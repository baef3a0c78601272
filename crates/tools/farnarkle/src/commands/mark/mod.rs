//! `farnarkle mark`.

mod decisions;
mod feedback;
mod outputs;
mod page;
mod results;

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Context;
use farnarkle_autotest::{Cache, Judgement, Scheme, Tester};
use farnarkle_class::{Class, Entry, Filled, FilledCells, Gradebook, Layout, Member, Roster};
use farnarkle_lab::Lab;
use farnarkle_transcript::printable;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use self::outputs::Outputs;
use self::results::Results;
use super::autotest::SuiteOptions;
use crate::options::open_class;
use crate::output::{CsvOptions, note, print, print_json, progress_bar, warn};

const MOODLE_ADVICE: &str = "Upload the marks before the feedback. To change a grade later, download \
    a fresh worksheet and run this again. When you upload that, tick \"Allow updating records that have \
    been modified more recently in Moodle than in the spreadsheet\", or Moodle may skip the row.";

/// Autotest every student in a class, and give each a mark
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  farnarkle mark submissions --csv marks.csv --logs logs\n  \
    farnarkle mark submissions.zip --roster worksheet.csv --gradebook filled.csv --feedback feedback.zip --html class.html")]
pub(crate) struct Options {
    /// A folder, zip or tar: from Moodle, Canvas or give, or with a sub-folder for each student
    #[arg(required_unless_present = "print_scheme")]
    class: Option<PathBuf>,
    /// Mark nothing, and print the default marking scheme
    #[arg(long, conflicts_with_all = ["class", "scheme", "roster", "csv", "html", "logs", "feedback", "decisions", "json"])]
    print_scheme: bool,
    /// Who is in the class: a Moodle worksheet, a Canvas gradebook or a plain list
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Write the roster again with the marks filled in
    #[arg(long, value_name = "FILE", requires = "roster", conflicts_with = "only")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks [default: the one for this lab, or a new one]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// Let a cell of the gradebook that has a number already be changed, and list each change
    #[arg(long, requires = "gradebook")]
    replace_marks: bool,
    /// Your decisions about held, absent and late students. If the file is not there, it is written for you to fill in
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// Write each student's report into a zip, for upload
    #[arg(long, value_name = "ZIP")]
    feedback: Option<PathBuf>,
    /// Write a self-contained web page about the class
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each student's autotest output into this folder, as NAME.log; it is for staff, and shows hidden tests
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Test everything afresh, and keep no results for next time
    #[arg(long)]
    no_cache: bool,
    #[command(flatten)]
    spreadsheet: CsvOptions,
    #[command(flatten)]
    suite: SuiteOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let lab = options.suite.lab.lab()?;
    let Some(path) = &options.class else {
        lab.check_has_tests()?;
        print(Scheme::of(lab).text())?;
        return Ok(true);
    };
    options.suite.check_is_safe_for_marking(lab, path)?;
    let scheme = options.suite.scheme(lab)?;
    let load = |path: &PathBuf| {
        Roster::load(path).with_context(|| format!("cannot read the roster {path:?}"))
    };
    let roster = options.roster.as_ref().map(load).transpose()?;
    let gradebook = roster.as_ref().filter(|_| options.gradebook.is_some());
    let gradebook = gradebook.map(|it| it.gradebook(lab, options.column.as_deref())).transpose()?;
    // This lifts any soft limit that the tutor's shell has, so it comes before the unpacking.
    let tester = options.suite.tester(scheme.clone(), None, Vec::new())?;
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
    let mut outputs = Outputs::check(options, &class, &scheme)?;

    let tester = tester.for_a_class(options.cache());
    let nothing = tester.judge(path, Ok(&lab.empty_submission()))?;
    let mut entries = options.register(&class, roster.as_ref(), &nothing)?;
    let judgements = judge(&tester, lab, &class)?;
    // This can hold a student, so it comes before every other output.
    let filled = gradebook.as_ref().map(|it| options.fill(it, &mut entries, &judgements, &nothing));
    let results = Results { lab, judgements, nothing, class: &class, entries: &entries };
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

fn judge(tester: &Tester, lab: &'static Lab, class: &Class) -> io::Result<Vec<Judgement>> {
    let judge = |member: &Member| {
        let folder = &member.student.folder;
        let judgement = tester.judge(folder, lab.submission(folder).as_ref())?;
        // A command with a temporary folder in it would be of no use.
        Ok(if member.is_copy { judgement.without_paths() } else { judgement })
    };
    let bar = progress_bar(class.members.len(), "students");
    class.members.par_iter().with_max_len(1).map(judge).progress_with(bar).collect()
}

impl Options {
    fn fill(
        &self,
        gradebook: &Gradebook,
        entries: &mut [Entry],
        judgements: &[Judgement],
        nothing: &Judgement,
    ) -> Filled {
        let earned = |entry: &Entry| entry.work.map_or(nothing, |i| &judgements[i]).marks.mark;
        let cells = if self.replace_marks { FilledCells::Replace } else { FilledCells::Keep };
        gradebook.fill(entries, earned, nothing.marks.out_of, cells)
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
