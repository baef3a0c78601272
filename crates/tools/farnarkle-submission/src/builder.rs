//! Turning one exercise of a submission into a program, in whichever language it is written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use farnarkle_core::Rules;
use farnarkle_runner::{Job, Limits};
use tempfile::TempDir;

use crate::c::Checks;
use crate::submission::Sources;
use crate::{Exercise, Language, Submission, blame, c, rust, surroundings};

/// How students' code is built and run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The C compiler, with any flags of its own.
    pub cc: String,
    /// The limits on each run.
    pub limits: Limits,
    /// Places that compilers and programs may read, besides the system's own.
    pub readable: Vec<PathBuf>,
}

/// Whose code stands beside the exercise that is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbours {
    /// Ours, so that the exercise is judged alone.
    Ours,
    /// The student's counting functions, where they wrote them.
    TheirCounts,
    /// Those, and their input and output.
    Theirs,
}

impl Neighbours {
    pub(crate) fn are_theirs(self, exercise: Exercise) -> bool {
        match self {
            Neighbours::Ours => false,
            Neighbours::TheirCounts => exercise.is_count(),
            Neighbours::Theirs => exercise.is_count() || exercise == Exercise::Io,
        }
    }
}

/// Another way to build an exercise, which may show why it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Experiment {
    /// With zero in every variable that is given no value.
    ZeroedVariables,
    /// With sanitizers, which name the line of a memory error.
    Sanitizers,
    /// With the student's own versions of the lab's other functions.
    OwnNeighbours,
}

/// Builds submissions. What is the same for every student is compiled only once.
#[derive(Debug)]
pub struct Builder {
    pub(crate) settings: Settings,
    pub(crate) c: c::Compiler,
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

/// A program that can be run any number of times, each in a fresh scratch directory.
#[derive(Debug)]
pub struct Program {
    directory: Arc<TempDir>,
    product: Product,
    /// Whether `read_tiles` is the student's.
    reads_by_itself: bool,
    settings: Settings,
}

type Built = io::Result<Result<Program, BuildFailure>>;

/// What a build that succeeded made.
#[derive(Debug)]
pub(crate) struct Product {
    pub(crate) path: PathBuf,
    pub(crate) notes: String,
    pub(crate) is_one_file: bool,
}

impl Builder {
    /// Compilers are looked for when they are first needed.
    pub fn new(settings: Settings) -> Builder {
        Builder { settings, c: c::Compiler::default(), rust: rust::Compiler::default() }
    }

    /// Builds `exercise` for a board. The outer error is ours, such as a missing compiler, and the
    /// inner one is the student's.
    pub fn build(&self, submission: &Submission, exercise: Exercise, rules: Rules) -> Built {
        self.build_with(submission, exercise, rules, Style::PLAIN)
    }

    /// Builds the player for a tournament. The student's own counting functions are used if they
    /// build, and ours if not.
    pub fn build_entrant(&self, submission: &Submission, rules: Rules) -> Built {
        let build = |neighbours| {
            let style = Style { neighbours, forgives_main: true, ..Style::PLAIN };
            self.build_with(submission, Exercise::Player, rules, style)
        };
        build(Neighbours::TheirCounts)?
            .map_or_else(|_| build(Neighbours::Ours), |program| Ok(Ok(program)))
    }

    /// Builds `exercise` another way, if that means anything for this submission and can be done.
    pub fn rebuild(
        &self,
        submission: &Submission,
        exercise: Exercise,
        rules: Rules,
        experiment: Experiment,
    ) -> io::Result<Option<Program>> {
        let style = match (experiment, submission.language()) {
            (Experiment::OwnNeighbours, _) if submission.leans_on_own_work(exercise) => {
                Style { neighbours: Neighbours::Theirs, ..Style::PLAIN }
            }
            (Experiment::ZeroedVariables, Language::C) => {
                Style { checks: Checks::Zeroed, ..Style::PLAIN }
            }
            (Experiment::Sanitizers, Language::C) => {
                Style { checks: Checks::Sanitized, ..Style::PLAIN }
            }
            _ => return Ok(None),
        };
        Ok(self.build_with(submission, exercise, rules, style)?.ok())
    }

    /// A description of the settings and the tools, which changes when anything does that could change
    /// a build in this language.
    pub fn identity(&self, language: Language) -> io::Result<String> {
        let (version, mut programs) = match language {
            Language::C => c::version(&self.settings)?,
            Language::Rust => rust::version(&self.settings)?,
        };
        programs.extend(["cc", "clang", "as", "ld"].into_iter().flat_map(which::which));
        programs.push(std::env::current_exe()?);
        let stamp = |path: &PathBuf| path.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        let stamps: Vec<_> = programs.iter().map(stamp).collect();
        Ok(format!(
            "{:?} {version} {stamps:?} {} {:?} {:?}",
            self.settings,
            surroundings::stamp(&self.settings),
            farnarkle_runner::sandbox_gap(),
            farnarkle_runner::address_space(),
        ))
    }

    /// A program that was linked from the student's own files.
    pub(crate) fn joint_program(&self, directory: &Arc<TempDir>, path: PathBuf) -> Program {
        let product = Product { path, notes: String::new(), is_one_file: false };
        Program {
            directory: Arc::clone(directory),
            product,
            reads_by_itself: true,
            settings: self.settings.clone(),
        }
    }

    fn build_with(
        &self,
        submission: &Submission,
        exercise: Exercise,
        rules: Rules,
        Style { neighbours, forgives_main, checks }: Style,
    ) -> Built {
        farnarkle_runner::make_room(self.settings.limits)?;
        let directory = Arc::new(farnarkle_runner::scratch()?);
        let order = Order {
            exercise,
            rules,
            neighbours,
            forgives_main,
            checks,
            settings: &self.settings,
            directory: directory.path(),
        };
        let built = match &submission.sources {
            Sources::C(sources) => self.c.build(sources, order),
            Sources::Rust(sources) => self.rust.build(sources, order),
        };
        let built = match built {
            Err(error) if is_a_clash_of_names(&error) => Err(BuildFailure::new(
                "its files cannot be copied",
                format!(
                    "A folder has the name of a file, or a name is too long: {}.",
                    error.kind()
                ),
                "",
            )),
            built => built?,
        };
        if let Ok(product) = &built {
            blame::check_fit(&product.path, self.settings.limits)?;
        }
        Ok(built.map(|product| {
            let reads_by_itself = product.is_one_file || neighbours == Neighbours::Theirs;
            Program { directory, product, reads_by_itself, settings: self.settings.clone() }
        }))
    }
}

/// Whether the student's own choice of names is why a copy failed.
pub(crate) fn is_a_clash_of_names(error: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(error.kind(), AlreadyExists | InvalidFilename | IsADirectory | NotADirectory)
}

#[derive(Clone, Copy)]
struct Style {
    neighbours: Neighbours,
    forgives_main: bool,
    checks: Checks,
}

impl Style {
    const PLAIN: Style =
        Style { neighbours: Neighbours::Ours, forgives_main: false, checks: Checks::Steady };
}

/// One build to be done.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub(crate) exercise: Exercise,
    pub(crate) rules: Rules,
    pub(crate) neighbours: Neighbours,
    /// Whether a `main` in the exercise's own file is set aside, and not a fault.
    pub(crate) forgives_main: bool,
    pub(crate) checks: Checks,
    pub(crate) settings: &'a Settings,
    pub(crate) directory: &'a Path,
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

/// Makes a value the first time that it is wanted, and remembers a failure too.
pub(crate) fn once<T>(
    cell: &OnceLock<Result<T, String>>,
    make: impl FnOnce() -> io::Result<T>,
) -> io::Result<&T> {
    let made = cell.get_or_init(|| make().map_err(|error| error.to_string()));
    made.as_ref().map_err(|message| io::Error::other(message.clone()))
}

impl Program {
    /// Lines that may explain a failure: which files were used, and the compiler's warnings.
    pub fn notes(&self) -> &str {
        &self.product.notes
    }

    /// Whether it came from the later edition of the lab, which has one file.
    pub fn is_one_file_edition(&self) -> bool {
        self.product.is_one_file
    }

    /// One confined run of the program.
    pub fn job(&self) -> io::Result<Job> {
        let job = Job::confined(&self.product.path, self.settings.limits)?
            .reading([self.directory.path()])
            .reading(&self.settings.readable)
            // With dcc or a sanitizer, make an error a crash, and don't count a leak as one.
            .env("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0:allow_addr2line=1")
            .env("UBSAN_OPTIONS", "abort_on_error=1");
        Ok(if self.reads_by_itself { job.env("AUTOTEST_ONCE", "1") } else { job })
    }
}
