//! Compiling and linking C, and reading from the results how a program is split into files.
//!
//! A [`Folder`] is a copy of someone's source. A [`Compiler`] finds the user's C compiler, and runs it
//! confined. On a [`Workbench`] each [`File`] becomes a [`Unit`], whose object file says what it defines
//! and uses, and a [`Split`] turns that into [`Finding`]s. Nothing here knows of any lab.

mod blame;
mod calls;
mod compiler;
mod detect;
mod digest;
mod file;
mod folder;
mod ignored;
mod memory;
mod messages;
mod names;
mod outline;
mod place;
mod preprocessed;
mod sanitizers;
mod semicolon;
mod settings;
mod shapes;
mod stack;
mod structure;
mod surroundings;
mod symbols;
mod toolchain;
mod types;
mod unit;
mod warnings;

pub use blame::{CompilerLog, broken, check_fit, confirmed, log_of};
pub use calls::Call;
pub use compiler::{Compiler, once};
pub use digest::digest;
pub use file::File;
pub use folder::{Folder, cause_of, is_a_clash_of_names, is_c, is_source, write_file};
pub use ignored::{is_a_backup, is_ignored, is_litter};
pub use messages::{
    defined_twice, from_first_error, has_an_open_brace, has_conflicting_types, undefined_symbols,
};
pub use names::{folder_of, included_by, includes_by_name, is_a_slip_from, is_draft, listed};
pub use outline::{Function, Outline, words_of};
pub use place::Place;
pub use sanitizers::{LeakSearch, Sanitizers, with_error_options, with_leak_options};
pub use semicolon::missing_semicolon;
pub use settings::{Settings, header_folders};
pub use stack::name_lines;
pub use structure::{
    Check, Definition, Finding, LinkedFile, Links, Severity, Split, findings, silent_mistakes, tidy,
};
pub use symbols::{Kind, Symbol, Symbols};
pub use toolchain::{Safeguards, Toolchain, Unset, without_filler};
pub use unit::{Unit, Workbench};
pub use warnings::{Warning, warnings_in};
