//! One file that the student writes, or several that are marked together.

use farnarkle_runner::TimeLimits;

use crate::Test;

/// The name of the part of a mark that is for how a program is split into files.
pub const STRUCTURE: &str = "structure";

/// An exercise of a lab.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its file's name, without any folder or `.c`, unless the lab gives it another.
    pub name: String,
    /// The paths of its files. There is at least one, and a compile line has all of them or none.
    pub files: Vec<String>,
    /// What it is worth. A part that is worth nothing is not tested.
    pub marks: f64,
    /// Whether it adds to a mark without adding to what the mark is out of.
    pub is_bonus: bool,
    /// In the order in which they run.
    pub tests: Vec<Test>,
    /// The names that it defines for other files, `main` included.
    pub defines: Vec<String>,
    /// What else its functions may be called.
    pub other_names: Vec<String>,
    /// Whether the lab lists `defines`. If not, they come from the solution's text, and only the ones
    /// that are in its object file too are demanded.
    pub states_defines: bool,
    /// The functions that it must call, directly or not.
    pub reaches: Vec<String>,
    /// The only functions from outside the lab that it may call, if it is held to some.
    pub may_call: Option<Vec<String>>,
    /// Functions that it may not call.
    pub must_not_call: Vec<String>,
    /// Whether a variable with no value is given a pattern that stands out.
    pub fills_unset_variables: bool,
    /// The limits of a test of it that has none of its own.
    pub times: TimeLimits,
    /// The tolerance of a test of it that has none of its own.
    pub(crate) tolerance: Option<f64>,
    /// What it is tested with, if not the solution's other files.
    pub harness: Option<Harness>,
    /// Its place among the lab's parts.
    pub(crate) place: usize,
    /// The line of `lab.toml` that names its file.
    pub(crate) written_at: usize,
}

impl Part {
    /// Its file, or the first of several.
    pub fn file(&self) -> &String {
        &self.files[0]
    }

    /// Whether its file is the one that starts a program.
    pub fn has_main(&self) -> bool {
        self.defines.iter().any(|name| name == "main")
    }

    /// Every name that it may define for other files.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defines.iter().chain(&self.other_names).map(String::as_str)
    }

    /// Whether it is the student's own tests of their other files.
    pub fn is_own_tests(&self) -> bool {
        self.tests.iter().any(Test::is_a_condition)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.name == other.name
    }
}

/// C that takes the place of every other file of a part's program.
#[derive(Clone, Debug, Default)]
pub struct Harness {
    /// The path, in the lab, of a file that is compiled once and linked with the student's.
    pub driver: String,
    /// Text that is added to the student's file, through which the driver calls it. There, a wrong
    /// signature is an error.
    pub adapter: String,
    /// A prototype that the adapter expects, and that no header has.
    pub prototype: Option<&'static str>,
    /// Functions of the student's that make way for the driver's: each one's file, and its name.
    pub replaces: Vec<(String, &'static str)>,
    /// Some words of the transcripts, and others that the program may print in their place.
    pub other_wording: Option<[&'static str; 2]>,
}
