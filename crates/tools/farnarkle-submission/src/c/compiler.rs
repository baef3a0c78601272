//! Running the C compiler.
//!
//! A build starts with only the exercise's file. If the linker then misses a helper, the file that
//! defines it joins in and we try again. So a broken draft that nothing needs does no harm.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use farnarkle_runner::Job;
use farnarkle_transcript::{excerpt, printable};
use tempfile::TempDir;

use super::sources::{File, Sources};
use super::{diagnose, stage};
use crate::builder::{Order, Product, log_of, once};
use crate::{BuildFailure, Exercise, Neighbours, Settings, files};

const PROGRAM: &str = "autotest_program";

/// `-fcommon` allows a variable to be defined in a header, as compilers did when the lab was set.
/// The warnings are the ones that explain a beginner's wrong answer.
const FLAGS: [&str; 6] = ["-O2", "-fcommon", "-I.", "-Wuninitialized", "-Wreturn-type", "-Wformat"];

const FILL_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";

/// Each makes a beginner's undefined behaviour the same on every run, and is used if the compiler
/// takes it. dcc has such checks of its own.
const STEADYING_FLAGS: [&[&str]; 2] =
    [&[FILL_VARIABLES], &["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"]];

#[derive(Debug, Default)]
pub(crate) struct Compiler {
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// Our side of each exercise's program, compiled once.
    support: [OnceLock<Result<PathBuf, String>>; Exercise::ALL.len()],
}

#[derive(Debug)]
struct Toolchain {
    program: PathBuf,
    flags: Vec<String>,
    directory: TempDir,
}

impl Compiler {
    pub(crate) fn build(
        &self,
        sources: &Sources,
        order: Order,
    ) -> io::Result<Result<Product, BuildFailure>> {
        let Order { exercise, settings, directory, .. } = order;
        let toolchain = once(&self.toolchain, || Toolchain::find(settings))?;
        let support =
            once(&self.support[exercise as usize], || toolchain.support(exercise, settings))?;
        let own = sources.file_for(exercise).map_err(io::Error::other)?;
        let player = exercise.functions().iter().find(|name| own.outline.function(name).is_some());
        let adapter = stage::adapter(exercise, player.unwrap_or(&exercise.name()), order.rules);
        stage::write(sources, own, &adapter, order)?;

        let mut linked = vec![own];
        if order.neighbours == Neighbours::Theirs {
            let counts = Exercise::ALL.into_iter().filter(|other| other.is_count());
            counts
                .filter_map(|count| sources.file_for(count).ok())
                .for_each(|file| _ = add(&mut linked, file));
        }
        let log = loop {
            let mut args: Vec<String> = linked.iter().map(|file| argument(file)).collect();
            args.extend([&support.to_string_lossy(), "-o", PROGRAM, "-lm"].map(str::to_owned));
            // The pattern is never a tile, so it would rescue a read_tiles that ignores a failed
            // scanf.
            if exercise == Exercise::Io && toolchain.flags.iter().any(|flag| flag == FILL_VARIABLES)
            {
                args.push("-ftrivial-auto-var-init=uninitialized".to_owned());
            }
            let log = match toolchain.run(directory, &args, settings)? {
                Ok(log) => {
                    return Ok(Ok(Product {
                        path: directory.join(PROGRAM),
                        notes: notes(exercise, &linked, &log),
                    }));
                }
                Err(log) => log,
            };
            let is_helper = |symbol: &&str| Exercise::owning(symbol).is_none();
            let helpers = diagnose::undefined_symbols(&log).filter(is_helper);
            if !helpers
                .filter_map(|symbol| sources.file_defining(symbol))
                .any(|file| add(&mut linked, file))
            {
                break log;
            }
        };

        // An error in the adapter may only be an unclosed brace running on into it.
        if log.contains(&format!("{}:", stage::ADAPTER))
            && diagnose::undefined_symbols(&log).next().is_none()
        {
            stage::write(sources, own, "", order)?;
            return Ok(Err(
                match toolchain.run(directory, &["-c".to_owned(), argument(own)], settings)? {
                    Err(log) => diagnose::failure(exercise, &log),
                    Ok(_) => diagnose::wrong_signature(exercise, ""),
                },
            ));
        }
        Ok(Err(diagnose::failure(exercise, &log)))
    }
}

impl Toolchain {
    fn find(settings: &Settings) -> io::Result<Toolchain> {
        let cc = &settings.cc;
        let mut words = if Path::new(cc).is_file() {
            vec![cc.clone()]
        } else {
            shlex::split(cc).unwrap_or_default()
        }
        .into_iter();
        let program = which::which(words.next().unwrap_or_default()).map_err(|_| {
            io::Error::other(format!(
                "there is no C compiler called {cc:?}; install one, or name yours with --cc"
            ))
        })?;
        let flags = FLAGS.map(str::to_owned).into_iter().chain(words).collect();
        let mut toolchain = Toolchain {
            program: std::path::absolute(program)?,
            flags,
            directory: farnarkle_runner::scratch()?,
        };

        let directory = toolchain.directory.path().to_owned();
        files::write(&directory, "probe.c", "int main(void) { return 0; }\n")?;
        for flags in STEADYING_FLAGS.into_iter().filter(|_| !toolchain.program.ends_with("dcc")) {
            let args: Vec<String> =
                flags.iter().chain(&["-c", "probe.c"]).map(|&arg| arg.to_owned()).collect();
            if toolchain.run(&directory, &args, settings)?.is_ok() {
                toolchain.flags.extend_from_slice(&args[..flags.len()]);
            }
        }
        Ok(toolchain)
    }

    fn support(&self, exercise: Exercise, settings: &Settings) -> io::Result<PathBuf> {
        let (directory, source) = (self.directory.path(), format!("{exercise}_support.c"));
        let object = format!("{exercise}_support.o");
        files::write(directory, &source, stage::support(exercise))?;
        match self.run(
            directory,
            &["-c".to_owned(), source, "-o".to_owned(), object.clone()],
            settings,
        )? {
            Ok(_) if directory.join(&object).is_file() => Ok(directory.join(object)),
            Ok(log) | Err(log) => Err(io::Error::other(format!(
                "{} cannot compile a correct C file; if it needs files outside the system's folders, \
                 name them with --allow-read. It said:\n{}",
                self.program.display(),
                excerpt(log.as_bytes()).trim_end(),
            ))),
        }
    }

    /// Runs the compiler in `directory`, and returns what it said.
    fn run(
        &self,
        directory: &Path,
        args: &[String],
        settings: &Settings,
    ) -> io::Result<Result<String, String>> {
        let job = Job::compiler(directory, &self.program, settings.limits)
            .reading([&self.program, self.directory.path()])
            .reading(&settings.readable)
            .args(self.flags.iter().chain(args));
        let outcome = job
            .run(b"")
            .map_err(|error| io::Error::other(format!("{}: {error}", self.program.display())))?;
        Ok(log_of(&outcome))
    }
}

fn notes(exercise: Exercise, linked: &[&File], log: &str) -> String {
    let names = linked.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(" and ");
    let mut notes = String::new();
    if names != format!("{exercise}.c") {
        notes += &format!("This was built from {}.\n", printable(names.as_bytes()));
    }
    // dcc has warnings about how we call it, which are not the student's concern.
    let warnings: String = log
        .split_inclusive('\n')
        .filter(|line| line.contains(": warning:") && line.contains(".c:"))
        .collect();
    if !warnings.is_empty() {
        notes += &format!("The compiler warned:\n{}", excerpt(warnings.as_bytes()));
    }
    notes
}

/// A file name that the compiler cannot take for a flag.
fn argument(file: &File) -> String {
    let plain = file.name.starts_with(|first: char| first.is_ascii_alphanumeric());
    if plain { file.name.clone() } else { format!("./{}", file.name) }
}

/// Returns whether the file was new.
fn add<'a>(linked: &mut Vec<&'a File>, file: &'a File) -> bool {
    let is_new = linked.iter().all(|other| other.name != file.name);
    linked.extend(is_new.then_some(file));
    is_new
}
