//! A student's folder: what is in it, how to build one exercise of it, and how to talk to the
//! player that results. Autotest and the tournament both need this, and must not need each other.

mod builder;
mod c;
mod class;
mod compat;
mod exercise;
mod files;
mod player;
mod rust;
mod starter;

pub use builder::{BuildFailure, Builder, Program, Settings};
pub use c::standalone_driver;
pub use class::{Student, students};
#[doc(hidden)]
pub use compat::*;
pub use exercise::Exercise;
pub use player::{Foul, Game, Move, PlayerProcess, parse_move};
pub use starter::{c_starter, rust_starter};

use std::io;
use std::path::Path;

use builder::Neighbours;

/// The environment variable that holds the secret for a student's `play_farnarkle`.
pub const SECRET_VARIABLE: &str = "FARNARKLE_SECRET";

/// A copy of a student's source files. Their folder is never touched again.
#[derive(Debug)]
pub struct Submission(Language);

#[derive(Debug)]
enum Language {
    C(c::Sources),
    Rust(rust::Sources),
}

impl Submission {
    /// Reads a folder of C files, or a Rust starter. Of both, it takes the one with more attempted.
    pub fn read(folder: &Path) -> io::Result<Submission> {
        let c = Submission(Language::C(c::Sources::read(folder)?));
        if !rust::is_starter(folder) {
            return Ok(c);
        }
        let rust = Submission(Language::Rust(rust::Sources::read(folder)?));
        let attempts = |it: &Submission| {
            Exercise::ALL.iter().filter(|&&exercise| it.not_attempted(exercise).is_none()).count()
        };
        Ok(if attempts(&c) > attempts(&rust) { c } else { rust })
    }

    /// Why the exercise does not count as attempted, or `None` if it does.
    pub fn not_attempted(&self, exercise: Exercise) -> Option<String> {
        match &self.0 {
            Language::C(sources) => sources.file_for(exercise).err(),
            Language::Rust(sources) => sources.not_attempted(exercise),
        }
    }

    /// The text of every source file, in order of name.
    pub fn texts(&self) -> Vec<&[u8]> {
        match &self.0 {
            Language::C(sources) => sources.texts(),
            Language::Rust(sources) => sources.texts(),
        }
    }

    /// The text of the file that holds the exercise.
    pub fn source(&self, exercise: Exercise) -> Option<&[u8]> {
        match &self.0 {
            Language::C(sources) => {
                sources.file_for(exercise).ok().map(|file| file.text.as_slice())
            }
            Language::Rust(sources) => sources.source(exercise),
        }
    }
}
