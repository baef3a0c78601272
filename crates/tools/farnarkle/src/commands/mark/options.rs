//! The command line of `farnarkle mark`.

use std::path::PathBuf;

use crate::commands::autotest::SuiteOptions;
use crate::output::CsvOptions;

/// Autotest every student in a class, and give each a mark
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  farnarkle mark submissions --csv marks.csv --logs logs\n  \
    farnarkle mark submissions.zip --roster worksheet.csv --gradebook filled.csv --feedback feedback.zip --html class.html")]
pub(crate) struct Options {
    /// A folder, zip or tar: from Moodle, Canvas or give, or with a sub-folder for each student
    #[arg(required_unless_present = "print_scheme")]
    pub(super) class: Option<PathBuf>,
    /// Mark nothing, and print the default marking scheme
    #[arg(long, conflicts_with_all = ["class", "scheme", "roster", "csv", "html", "logs", "feedback", "decisions", "json"])]
    pub(super) print_scheme: bool,
    /// Who is in the class: a Moodle worksheet, a Canvas gradebook or a plain list
    #[arg(long, value_name = "FILE")]
    pub(super) roster: Option<PathBuf>,
    /// Write the roster again with the marks filled in
    #[arg(long, value_name = "FILE", requires = "roster", conflicts_with = "only")]
    pub(super) gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks [default: the one for this lab, or a new one]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub(super) column: Option<String>,
    /// Let a cell of the gradebook that has a number already be changed, and list each change
    #[arg(long, requires = "gradebook")]
    pub(super) replace_marks: bool,
    /// Your decisions about held, absent and late students. If the file is not there, it is written for you to fill in
    #[arg(long, value_name = "FILE")]
    pub(super) decisions: Option<PathBuf>,
    /// Write each student's report into a zip, for upload
    #[arg(long, value_name = "ZIP")]
    pub(super) feedback: Option<PathBuf>,
    /// Write a self-contained web page about the class
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write each student's autotest output into this folder, as NAME.log; it is for staff, and shows hidden tests
    #[arg(long, value_name = "DIR")]
    pub(super) logs: Option<PathBuf>,
    /// Test everything afresh, and keep no results for next time
    #[arg(long)]
    pub(super) no_cache: bool,
    #[command(flatten)]
    pub(super) spreadsheet: CsvOptions,
    #[command(flatten)]
    pub(super) suite: SuiteOptions,
}

impl Options {
    /// The file of decisions, if it is there to be read.
    pub(super) fn saved_decisions(&self) -> Option<&PathBuf> {
        self.decisions.as_ref().filter(|path| path.symlink_metadata().is_ok())
    }
}
