//! Building one exercise in C.
//!
//! A build starts with only the exercise's file. If the linker then misses a helper, the file that
//! defines it joins in and we try again. So a broken draft that nothing needs does no harm.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use farnarkle_transcript::excerpt;

use super::file::File;
use super::sources::Sources;
use super::toolchain::{Checks, Toolchain};
use super::{diagnose, stage, support};
use crate::builder::{Order, Product, once};
use crate::names::listed;
use crate::{BuildFailure, Exercise, Language, Settings, blame, files};

const PROGRAM: &str = "autotest_program";

#[derive(Debug, Default)]
pub(crate) struct Compiler {
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// The compiler inside dcc, if that is the user's.
    inner_toolchain: OnceLock<Result<Toolchain, String>>,
    /// Our own object files, by their toolchain's folder, flags and source. Each is compiled once.
    objects: Mutex<HashMap<String, PathBuf>>,
    /// Whether the C library has each name that has been asked about.
    pub(super) library: Mutex<HashMap<String, bool>>,
}

impl Compiler {
    pub(crate) fn build(
        &self,
        sources: &Sources,
        order: Order,
    ) -> io::Result<Result<Product, BuildFailure>> {
        let Order { exercise, directory, .. } = order;
        let toolchain = self.toolchain(order.settings)?;
        // The pattern is never a tile, so it would rescue a read_tiles that ignores a failed scanf.
        let is_unfilled = (exercise, order.checks) == (Exercise::Io, Checks::Steady);
        let checks = if is_unfilled { Checks::Unfilled } else { order.checks };
        let Some(flags) = toolchain.flags_for(checks)? else {
            return Ok(Err(BuildFailure::new("this compiler has no such check", "", "")));
        };
        let own = sources.file_for(exercise).map_err(|why| io::Error::other(why.reason.clone()))?;
        let is_one_file = own.is_one_file_edition();
        let our_flags = if checks == Checks::Sanitized { &flags[..] } else { &[] };
        let ours = self.object(toolchain, support::source(exercise, is_one_file), our_flags)?;
        let names = own.functions_for(exercise);
        let function = names.iter().find(|name| own.outline.function(name).is_some());
        let adapter = support::adapter(exercise, function.unwrap_or(&names[0]), order.rules);
        stage::write(sources, own, &adapter, order)?;

        let mut linked = vec![own];
        for neighbour in Exercise::ALL.into_iter().filter(|&it| order.neighbours.are_theirs(it)) {
            sources.file_for(neighbour).into_iter().for_each(|file| _ = add(&mut linked, file));
        }
        let log = loop {
            let mut args: Vec<String> = flags.iter().map(|&flag| flag.to_owned()).collect();
            args.extend(linked.iter().flat_map(|file| file.arguments()));
            args.extend([&ours.to_string_lossy(), "-o", PROGRAM, "-lm"].map(str::to_owned));
            let log = match toolchain.link(directory, &args)? {
                Ok(log) => {
                    let (path, notes) = (directory.join(PROGRAM), notes(exercise, &linked, &log));
                    return Ok(Ok(Product { path, notes, is_one_file }));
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
        if log.contains(&format!("{}:", support::ADAPTER))
            && diagnose::undefined_symbols(&log).next().is_none()
        {
            stage::write(sources, own, "", order)?;
            let args = ["-c".to_owned()].into_iter().chain(own.arguments());
            return Ok(Err(match toolchain.run(directory, args)? {
                Err(log) => diagnose::failure(exercise, &log),
                Ok(_) => diagnose::wrong_signature(exercise, ""),
            }));
        }
        Ok(Err(diagnose::failure(exercise, &log)))
    }

    /// dcc cannot show a file as it is, since it wraps it in code of its own. It is made of clang.
    pub(super) fn plain_toolchain(&self, settings: &Settings) -> io::Result<&Toolchain> {
        let toolchain = self.toolchain(settings)?;
        if !toolchain.is_dcc {
            return Ok(toolchain);
        }
        let cc = if which::which("clang").is_ok() { "clang" } else { "cc" }.to_owned();
        once(&self.inner_toolchain, || Toolchain::find(&Settings { cc, ..settings.clone() }))
    }

    fn toolchain(&self, settings: &Settings) -> io::Result<&Toolchain> {
        once(&self.toolchain, || Toolchain::find(settings))
    }

    /// Compiles some C of our own. The user's choice of standard and warnings is not for this.
    pub(super) fn object(
        &self,
        toolchain: &Toolchain,
        source: String,
        flags: &[&'static str],
    ) -> io::Result<PathBuf> {
        let mut objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let key = format!("{:?} {flags:?} {source}", toolchain.directory.path());
        if let Some(object) = objects.get(&key) {
            return Ok(object.clone());
        }
        let directory = toolchain.directory.path();
        let [file, object] =
            ["c", "o"].map(|ending| format!("autotest_{}.{ending}", objects.len()));
        files::write(directory, &file, source)?;
        let args = ["-std=gnu11", "-w", "-c", &file, "-o", &object];
        match toolchain.run(directory, flags.iter().copied().chain(args))? {
            Ok(_) if directory.join(&object).is_file() => {
                Ok(objects.entry(key).or_insert(directory.join(object)).clone())
            }
            Ok(log) | Err(log) => Err(blame::broken(Language::C, &log)),
        }
    }
}

fn notes(exercise: Exercise, linked: &[&File], log: &str) -> String {
    let names = listed(linked.iter().map(|file| file.name.as_str()));
    let mut notes = String::new();
    if names != format!("{exercise}.c") {
        notes += &format!("This was built from {names}.\n");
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

/// Returns whether the file was new.
fn add<'a>(linked: &mut Vec<&'a File>, file: &'a File) -> bool {
    let is_new = linked.iter().all(|other| other.name != file.name);
    linked.extend(is_new.then_some(file));
    is_new
}
