//! Turning one part of a submission into a program, in whichever language it is written.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use farnarkle_cc::{
    Compiler, CompilerLog, Settings, Unset, Warning, check_fit, is_a_clash_of_names, listed,
};
use farnarkle_lab::{KnownFault, Language, Part, Sources, Submission, Variant};
use tempfile::TempDir;

use crate::failure::Built;
use crate::farnarkle::rust;
use crate::recipe::Recipe;
use crate::survey::Surveyed;
use crate::{BuildFailure, Inspection, MissingCheck, Program, c};

/// Another way to build a part, which may show why it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    /// With zero in every variable that is given no value.
    ZeroedVariables,
    /// With the student's own versions of the lab's other functions.
    OwnNeighbours,
    /// With each static variable inside a function made an ordinary one.
    FreshLocals,
}

/// Builds submissions. What is the same for every student is compiled only once.
#[derive(Debug)]
pub struct Builder {
    c: Compiler,
    rust: rust::Compiler,
}

/// One part of a submission, with one variant's constants. Its files are compiled once, however many
/// programs they are linked into.
pub struct Build<'a> {
    builder: &'a Builder,
    recipe: Recipe<'a>,
    /// Made by the first link.
    directory: Option<Arc<TempDir>>,
    /// What the compiler said of each of the student's files so far.
    compiled: HashMap<String, CompilerLog>,
}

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
        self.follow(Recipe::new(submission, part, variant.clone()))
    }

    pub(crate) fn follow<'a>(&'a self, recipe: Recipe<'a>) -> Build<'a> {
        Build { builder: self, recipe, directory: None, compiled: HashMap::new() }
    }

    /// Checks how a submission is split into files, or says why there is nothing to judge. Programs
    /// are linked only from the parts that are `worth_running`.
    pub fn survey(
        &self,
        submission: &Submission,
        worth_running: &dyn Fn(&Part) -> bool,
    ) -> Surveyed {
        if submission.attempts() == 0 {
            return Ok(Err("no exercise was attempted"));
        } else if let Some(why) = submission.edition().why_no_structure {
            return Ok(Err(why));
        }
        let survey = match submission.sources() {
            Sources::C(sources) => c::survey(&self.c, submission.lab(), sources, worth_running),
            Sources::Rust(sources) => {
                rust::survey(&self.rust, self.c.settings(), submission, sources, worth_running)
            }
        };
        match survey {
            Err(error) if is_a_clash_of_names(&error) => Ok(Err("its files cannot be copied")),
            survey => survey,
        }
    }

    /// What this machine cannot check of a submission, and another could.
    pub fn missing_check(&self, submission: &Submission) -> io::Result<Option<MissingCheck>> {
        if submission.language() != Language::C || submission.attempts() == 0 {
            return Ok(None);
        }
        Ok(c::missing_check(self.c.toolchain()?, submission.lab()))
    }

    /// A description of the settings and the tools, which changes when anything does that could change
    /// a build in this language.
    pub fn identity(&self, language: Language) -> io::Result<String> {
        let (version, mut programs) = match language {
            Language::Rust => rust::version(self.c.settings())?,
            Language::C => self.c.version()?,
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
}

impl Build<'_> {
    /// Builds with all that the student has written, as they would build it themselves.
    #[must_use]
    pub fn with_own_files(self) -> Self {
        Build { recipe: self.recipe.with_own_files(), ..self }
    }

    /// Another build of the same files, with sanitizers if they are in C and this machine has those.
    #[must_use]
    pub fn sanitized(&self) -> Self {
        let mut recipe = self.recipe.clone();
        recipe.safeguards.is_sanitized = true;
        self.builder.follow(recipe)
    }

    /// Makes the program on the lab's compile `line` of this number, perhaps with a fault in the
    /// solution's files. It takes the place of the last program that this build made. The outer error is
    /// ours, such as a missing compiler, and the inner one is the student's.
    pub fn link(&mut self, line: usize, fault: Option<&KnownFault>) -> Built<Program> {
        let settings = self.builder.c.settings().clone();
        let directory = match &self.directory {
            Some(directory) => Arc::clone(directory),
            None => {
                farnarkle_runner::make_room(settings.limits)?;
                Arc::clone(self.directory.insert(Arc::new(farnarkle_runner::scratch()?)))
            }
        };
        let Build { builder, recipe, compiled, .. } = self;
        let (line, place) = (&recipe.lab().lines[line], directory.path());
        let built = match recipe.submission.sources() {
            Sources::C(sources) => {
                c::build(&builder.c, recipe, sources, place, compiled, line, fault)
            }
            Sources::Rust(sources) => builder.rust.build(&settings, recipe, sources, place),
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
        Ok(Ok(Program { directory, product, settings }))
    }

    /// Links with the solution's files, or the fault's, compiled to other machine code that does the same.
    pub fn link_with_other_code(
        &mut self,
        line: usize,
        fault: Option<&KnownFault>,
    ) -> Built<Program> {
        self.recipe.has_other_code = true;
        let built = self.link(line, fault);
        self.recipe.has_other_code = false;
        built
    }

    /// Builds the same program another way, if that means anything for this submission and can be done.
    pub fn experiment(&self, line: usize, experiment: Experiment) -> io::Result<Option<Program>> {
        let mut recipe = self.recipe.clone();
        match (experiment, recipe.submission.language()) {
            (Experiment::ZeroedVariables, Language::C) => recipe.safeguards.unset = Unset::Zeroed,
            (Experiment::FreshLocals, Language::C) if recipe.has_static_locals() => {
                (recipe.has_fresh_locals, recipe.safeguards.unset) = (true, Unset::Zeroed);
            }
            (Experiment::OwnNeighbours, _) if recipe.theirs.is_empty() => {
                let Some(theirs) = recipe.own_neighbours(line) else { return Ok(None) };
                recipe.theirs = theirs;
            }
            _ => return Ok(None),
        }
        Ok(self.builder.follow(recipe).link(line, None)?.ok())
    }

    /// What the compiler said of the student's own C in a `program` of this build.
    pub fn warnings(&self, program: &Program) -> Vec<Warning> {
        match self.recipe.submission.sources() {
            Sources::C(sources) => c::warnings(&self.recipe, sources, &program.product),
            Sources::Rust(_) => Vec::new(),
        }
    }

    /// Compiles the student's files in a `program` of this build again, to see what more they show.
    pub fn inspection(&self, program: &Program) -> io::Result<Inspection> {
        match self.recipe.submission.sources() {
            Sources::C(sources) => {
                c::inspection(&self.builder.c, &self.recipe, sources, &program.product)
            }
            Sources::Rust(_) => Ok(Inspection::default()),
        }
    }

    /// To the compiler, a file that we could not read is missing or empty.
    fn mentioning_unread_files(&self, mut failure: BuildFailure) -> BuildFailure {
        for (name, why) in self.recipe.submission.unread().iter().take(3) {
            failure.advice += &format!("\n{} was not read: {why}.", listed([&**name]));
        }
        failure
    }
}
