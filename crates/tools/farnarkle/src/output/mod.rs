//! Getting results to the user: the terminal, JSON, tables and files.

mod file;
mod gate;
mod place;
mod stamp;
mod table;
mod temporary;
mod terminal;
mod zip;

pub(crate) use self::file::{Output, clear_folder, write_new_files};
pub(crate) use self::gate::Gate;
pub(crate) use self::table::{CsvOptions, Table};
pub(crate) use self::terminal::{counted, note, print, print_json, progress_bar, spinner, warn};
pub(crate) use self::zip::zipped;
