//! Turning one part of a submission into a program, in whichever language it is written.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use farnarkle_cc::{
    Compiler, CompilerLog, Safeguards, Settings, Warning, check_fit, is_a_clash_of_names,
};
use farnarkle_lab::{KnownFault, Language, Part, Sources, Submission, Variant};
use tempfile::TempDir;

use crate::farnarkle::rust;
use crate::{Program, c};

/// Another way to build a part, which may show why it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    /// With zero in every variable that is given no value.
    ZeroedVariables,
    /// With sanitizers, which name the line of a memory error.
    Sanitizers,
    /// With the student's own versions of the lab's other functions.
    OwnNeighbours,
    /// With each static variable inside a function made an ordinary one.
    FreshLocals,
    /// With sanitizers, and a timer that makes them name the line that is running after half a second.
    Stopwatch,
}

/// What the compiler and the object files show about the student's files in one program.
#[derive(Debug, Default)]
pub struct Evidence {
    /// Those of `-Wall -Wextra`.
    pub warnings: Vec<Warning>,
    /// The variables that last from one call to the next.
    pub variables: BTreeSet<String>,
    /// The names that they take from other files and from the C library, if that is known.
    pub uses: Option<BTreeSet<String>>,
}

/// Builds submissions. What is the same for every student is compiled only once.
#[derive(Debug)]
pub struct Builder {
    pub(crate) c: Compiler,
    pub(crate) rust: rust::Compiler,
}

/// Why a student's code did not build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildFailure {
    /// The cause, in a few words.
    pub cause: String,
    /// What to look at, for a beginner.
    pub advice: String,
    /// What the compiler said.
    pub log: String,
}

/// One part of a submission, with one variant's constants. Its files are compiled once, however many
/// programs they are linked into.
pub struct Build<'a> {
    pub(crate) builder: &'a Builder,
    pub(crate) submission: &'a Submission,
    pub(crate) part: &'static Part,
    pub(crate) variant: Variant,
    /// The other parts for which the student's own files are used, and not the solution's.
    pub(crate) theirs: Vec<&'static Part>,
    /// Whether the student's headers are used as they are, even where the solution's files would not fit them.
    pub(crate) keeps_headers: bool,
    /// Whether a `main` that should not be in the part's file is set aside, and not a fault.
    pub(crate) forgives_main: bool,
    /// Whether `static` is taken off the variables inside the functions of the part's file.
    pub(crate) has_fresh_locals: bool,
    pub(crate) has_stopwatch: bool,
    /// Whether the solution's files are compiled to other machine code than usual.
    pub(crate) has_other_code: bool,
    pub(crate) checks: Safeguards,
    /// Made by the first link.
    directory: Option<Arc<TempDir>>,
    /// What the compiler said of each of the student's files so far.
    pub(crate) compiled: HashMap<String, CompilerLog>,
}

/// The outer error is ours, such as a missing compiler, and the inner one is the student's.
pub(crate) type Built<T> = io::Result<Result<T, BuildFailure>>;

impl Builder {
    /// Compilers are looked for when they are first needed.
    pub fn new(settings: Settings) -> Builder {
        Builder { c: Compiler::new(settings), rust: rust::Compiler::default() }
    }

    /// From now on, a survey compiles only the files of C that have changed since the last.
    pub fn remember_files(&mut self) {
        self.c.remember_files();
    }

    /// Gets ready to build a part that was attempted. The other files of its programs are the
    /// solution's, or in a handout the student's own.
    pub fn start<'a>(
        &'a self,
        submission: &'a Submission,
        part: &'static Part,
        variant: &Variant,
    ) -> Build<'a> {
        let build = Build {
            builder: self,
            submission,
            part,
            variant: variant.clone(),
            theirs: Vec::new(),
            keeps_headers: false,
            forgives_main: false,
            has_fresh_locals: false,
            has_stopwatch: false,
            has_other_code: false,
            checks: if part.fills_unset_variables {
                Safeguards::Steady
            } else {
                Safeguards::Unfilled
            },
            directory: None,
            compiled: HashMap::new(),
        };
        if submission.lab().is_handout { build.with_own_files() } else { build }
    }

    /// A description of the settings and the tools, which changes when anything does that could change
    /// a build in this language.
    pub fn identity(&self, language: Language) -> io::Result<String> {
        let (version, mut programs) = match language {
            Language::Rust => rust::version(self.settings())?,
            _ => self.c.version()?,
        };
        programs.extend(["cc", "clang", "as", "ld"].into_iter().flat_map(which::which));
        programs.push(std::env::current_exe()?);
        let stamp =
            |path: &PathBuf| path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        let stamps: Vec<_> = programs.iter().map(stamp).collect();
        Ok(format!(
            "{version} {stamps:?} {} {:?} {:?}",
            self.c.surroundings(),
            farnarkle_runner::sandbox_gap(),
            farnarkle_runner::address_space(),
        ))
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.c.settings()
    }
}

impl Build<'_> {
    /// The same build, with all that the student has written, as they would build it themselves.
    #[must_use]
    pub fn with_own_files(self) -> Self {
        let is_theirs = |other: &&Part| *other != self.part && self.submission.has(other);
        let theirs = self.submission.lab().parts.iter().filter(is_theirs).collect();
        Build { theirs, keeps_headers: true, ..self }
    }

    /// Makes the program on the lab's compile `line` of this number, perhaps with a fault in the
    /// solution's files. It takes the place of the last program that this build made. The outer error is
    /// ours, such as a missing compiler, and the inner one is the student's.
    pub fn link(&mut self, line: usize, fault: Option<&KnownFault>) -> Built<Program> {
        let settings = self.builder.settings().clone();
        let directory = match &self.directory {
            Some(directory) => Arc::clone(directory),
            None => {
                farnarkle_runner::make_room(settings.limits)?;
                Arc::clone(self.directory.insert(Arc::new(farnarkle_runner::scratch()?)))
            }
        };
        let line = &self.submission.lab().lines[line];
        let built = match self.submission.sources() {
            Sources::C(sources) => c::build(self, sources, directory.path(), line, fault),
            Sources::Rust(sources) => self.builder.rust.build(self, sources, directory.path()),
        };
        let product = match built {
            Ok(Ok(product)) => product,
            Ok(Err(failure)) => return Ok(Err(self.mentioning_unread_files(failure))),
            Err(error) if is_a_clash_of_names(&error) => {
                let advice = format!(
                    "A folder has the name of a file, or a name is too long: {}.",
                    error.kind()
                );
                return Ok(Err(BuildFailure::new("its files cannot be copied", advice, "")));
            }
            Err(error) => return Err(error),
        };
        check_fit(&product.path, settings.limits)?;
        let has_own_neighbours = !self.theirs.is_empty();
        Ok(Ok(Program { directory, product, has_own_neighbours, settings }))
    }

    /// The same as [`link`](Self::link), with the solution's files, or the fault's, compiled to other
    /// machine code that does the same.
    pub fn link_with_other_code(
        &mut self,
        line: usize,
        fault: Option<&KnownFault>,
    ) -> Built<Program> {
        self.has_other_code = true;
        let built = self.link(line, fault);
        self.has_other_code = false;
        built
    }

    /// Builds the same program another way, if that means anything for this submission and can be done.
    pub fn experiment(&self, line: usize, experiment: Experiment) -> io::Result<Option<Program>> {
        let mut build = self.builder.start(self.submission, self.part, &self.variant);
        (build.theirs, build.keeps_headers) = (self.theirs.clone(), self.keeps_headers);
        match (experiment, self.submission.language()) {
            (Experiment::ZeroedVariables, Language::C) => build.checks = Safeguards::Zeroed,
            (Experiment::Sanitizers, Language::C) => build.checks = Safeguards::Sanitized,
            (Experiment::Stopwatch, Language::C) => {
                (build.checks, build.has_stopwatch) = (Safeguards::Sanitized, true)
            }
            (Experiment::FreshLocals, Language::C) if self.has_static_locals() => {
                (build.has_fresh_locals, build.checks) = (true, Safeguards::Zeroed);
            }
            (Experiment::OwnNeighbours, _) if self.theirs.is_empty() => {
                build.theirs = self.own_neighbours(line);
                if !build.theirs.iter().any(|other| self.names_something_of(other)) {
                    return Ok(None);
                }
            }
            _ => return Ok(None),
        }
        Ok(build.link(line, None)?.ok())
    }

    /// Compiles the student's files in a `program` of this build again, to see what more they show.
    pub fn evidence(&self, program: &Program) -> io::Result<Evidence> {
        match self.submission.sources() {
            Sources::C(sources) => {
                c::evidence(self, sources, &program.product.files, &program.product.log)
            }
            Sources::Rust(_) => Ok(Evidence::default()),
        }
    }

    fn has_static_locals(&self) -> bool {
        self.submission.c_file_of(self.part).is_some_and(|file| !file.static_locals().is_empty())
    }

    /// The other parts on a line that the student has written, and that this one could call.
    fn own_neighbours(&self, line: usize) -> Vec<&'static Part> {
        let lab = self.submission.lab();
        let mut parts = lab.parts_on(&lab.lines[line]);
        parts
            .retain(|&other| other != self.part && !other.has_main() && self.submission.has(other));
        parts
    }

    fn names_something_of(&self, other: &Part) -> bool {
        let text = String::from_utf8_lossy(self.submission.text_of(self.part).unwrap_or_default());
        other.defines.iter().any(|name| text.contains(name))
    }

    /// To the compiler, a file that we could not read is missing or empty.
    fn mentioning_unread_files(&self, mut failure: BuildFailure) -> BuildFailure {
        for (name, why) in self.submission.unread().iter().take(3) {
            failure.advice +=
                &format!("\n{} was not read: {why}.", farnarkle_cc::listed([&**name]));
        }
        failure
    }
}

impl BuildFailure {
    pub(crate) fn new(
        cause: impl Into<String>,
        advice: impl Into<String>,
        log: &str,
    ) -> BuildFailure {
        BuildFailure { cause: cause.into(), advice: advice.into(), log: log.to_owned() }
    }

    pub(crate) fn compile_error(log: &str) -> BuildFailure {
        BuildFailure::new("does not compile", "Start with the compiler's first error.", log)
    }
}
