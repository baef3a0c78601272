//! Running the user's C compiler.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fs, io};

use farnarkle_flags::in_words;
use farnarkle_runner::{Ending, Job, Outcome};
use lazy_regex::regex;
use tempfile::TempDir;

use crate::blame::{self, CompilerLog, log_of};
use crate::{Sanitizers, Settings, digest, header_folders, write_file};

pub(crate) const PROBE: &str = "int main(void) { return 0; }\n";

/// Takes a third less time than the usual linker, where it is installed.
pub(crate) const QUICK_LINK: &[&str] = &[
    "-fuse-ld=gold",
    "-fno-use-linker-plugin",
    "-Wl,--build-id=none,--no-mmap-output-file,--no-posix-fallocate",
];

/// Before version 16, clang needs the second flag too.
const ZERO: [&[&str]; 2] = [
    &["-ftrivial-auto-var-init=zero"],
    &[
        "-ftrivial-auto-var-init=zero",
        "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
    ],
];

/// Puts words in place of each number that came from a variable with no value, if there is one.
pub fn without_filler(text: &str) -> Option<String> {
    // What an `int` with no value holds in our builds, by gcc's pattern or by clang's, give or take some counting.
    let filler = regex!(r"-(?:1684[23][0-9]{3}|143165[56][0-9]{3})");
    filler.is_match(text).then(|| filler.replace_all(text, "(no value)").into_owned())
}

/// What a build does about a beginner's undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Safeguards {
    /// What a variable with no value holds.
    pub unset: Unset,
    /// Whether it has [our sanitizers](Sanitizers::Ours), if those work. Any other build is *plain*: it is
    /// optimised, and only an index past the end of an array traps.
    pub is_sanitized: bool,
}

/// What a variable holds until it is given a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unset {
    /// A pattern that is the same on every run, and that [`without_filler`] knows.
    Filled,
    /// Whatever was in that memory.
    Untouched,
    /// Zero.
    Zeroed,
}

/// An object file, or what the compiler said about its source.
type Object = OnceLock<Result<Result<PathBuf, String>, String>>;

/// A C compiler that has been found, and what it can do.
#[derive(Debug)]
pub struct Toolchain {
    /// The user's words, and then our flags.
    pub(crate) command: Vec<String>,
    /// What follows the files in a link.
    pub(crate) libraries: Vec<String>,
    /// The programs among those words.
    pub(crate) programs: Vec<PathBuf>,
    /// dcc has checks of its own, and optimising would hide the values that it shows.
    pub(crate) is_dcc: bool,
    pub(crate) fill: &'static [&'static str],
    pub(crate) trap: &'static [&'static str],
    pub(crate) links_quickly: bool,
    pub(crate) sanitizers: Sanitizers,
    /// The flags for our sanitizers, which leave the user's own choices standing.
    pub(crate) sanitize: Vec<String>,
    pub(crate) is_asked_for_leaks: bool,
    /// Looked for when first wanted.
    pub(crate) zero: OnceLock<Option<&'static [&'static str]>>,
    pub(crate) settings: Settings,
    /// Holds what is compiled once for every student.
    pub(crate) directory: TempDir,
    /// The objects there, each known by a digest of its flags and its source.
    pub(crate) objects: Mutex<HashMap<String, Arc<Object>>>,
}

impl Toolchain {
    /// Whether it is the course's dcc, which must compile and link in one call to explain a fault.
    pub fn is_dcc(&self) -> bool {
        self.is_dcc
    }

    /// The folders of headers that its flags name inside the folder that it compiles.
    pub fn header_folders(&self) -> Vec<String> {
        header_folders(&self.settings.cc)
    }

    /// What can check its programs for memory errors.
    pub fn sanitizers(&self) -> &Sanitizers {
        &self.sanitizers
    }

    /// Whether the user's own flags ask for a check of leaks.
    pub fn is_asked_for_leaks(&self) -> bool {
        self.is_asked_for_leaks
    }

    /// Whether a build with these safeguards has our sanitizers.
    pub fn sanitizes(&self, safeguards: Safeguards) -> bool {
        safeguards.is_sanitized && matches!(self.sanitizers, Sanitizers::Ours { .. })
    }

    /// The flags for these safeguards, or `None` if they need zeros and this compiler cannot give those.
    pub fn flags_for(&self, safeguards: Safeguards) -> io::Result<Option<Vec<&str>>> {
        let unset = match safeguards.unset {
            Unset::Filled => Some(self.fill),
            Unset::Untouched => Some(&[][..]),
            Unset::Zeroed if self.is_dcc => None,
            Unset::Zeroed => self.zero()?,
        };
        let checks = match self.sanitizes(safeguards) {
            true => self.sanitize.iter().map(String::as_str).collect(),
            false => self.trap.to_vec(),
        };
        Ok(unset.map(|unset| [unset, &checks].concat()))
    }

    /// Runs the compiler in `directory`. A failure is the fault of the code, and not of the machine.
    pub fn run(
        &self,
        directory: &Path,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> io::Result<CompilerLog> {
        let args: Vec<_> = args.into_iter().collect();
        blame::confirmed(|| self.run_once(directory, &args), || self.build_correct_code())
    }

    /// Compiles some C that is the same for everyone, the first time that it is asked for. `source` may
    /// include the `others`. No other run can read any of them, and every run can link the result.
    pub fn shared_object(
        &self,
        source: &str,
        others: &BTreeMap<String, Vec<u8>>,
        flags: &[&str],
    ) -> io::Result<Result<PathBuf, String>> {
        let texts = others.iter().flat_map(|(name, text)| [name.as_bytes(), text]);
        let key = digest(texts.chain([source].iter().chain(flags).map(|word| word.as_bytes())));
        let mut objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let object = Arc::clone(objects.entry(key.clone()).or_default());
        drop(objects);

        let compile = || {
            let private = farnarkle_runner::scratch()?;
            write_file(private.path(), "autotest.c", source)?;
            others.iter().try_for_each(|(name, text)| write_file(private.path(), name, text))?;
            // The user's choice of warnings is for students' code.
            let args = [flags, &["-w", "-c", "autotest.c", "-o", "autotest.o"]].concat();
            let compile = || self.finish(self.job(private.path(), &args).as_ourselves());
            if let Err(log) = blame::confirmed(compile, || self.build_correct_code())? {
                return Ok(Err(log));
            }
            let path = self.directory.path().join(format!("autotest_{}.o", &key[..16]));
            fs::copy(private.path().join("autotest.o"), &path).map_err(|error| {
                blame::broken("C", &format!("no object file: {}", in_words(&error)))
            })?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o644))?;
            Ok(Ok(path))
        };
        let made = object.get_or_init(|| compile().map_err(|error: io::Error| in_words(&error)));
        made.clone().map_err(|why| {
            // A fault of the machine may pass, so it is not remembered.
            self.objects.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
            io::Error::other(why)
        })
    }

    /// Asks the compiler something to which it may well say no.
    pub(crate) fn probe(&self, args: &[&str]) -> io::Result<CompilerLog> {
        blame::confirmed(|| self.run_once(self.directory.path(), args), || Ok(()))
    }

    fn zero(&self) -> io::Result<Option<&'static [&'static str]>> {
        if let Some(&known) = self.zero.get() {
            return Ok(known);
        }
        for flags in ZERO {
            if self.takes(flags)? {
                return Ok(*self.zero.get_or_init(|| Some(flags)));
            }
        }
        Ok(*self.zero.get_or_init(|| None))
    }

    /// clang only warns of a flag that it does not know.
    pub(crate) fn takes(&self, flags: &[&str]) -> io::Result<bool> {
        let said = self.probe(&[flags, &["-c", "probe.c"]].concat())?;
        Ok(said.is_ok_and(|log| !log.contains("unknown warning") && !log.contains("unrecognized")))
    }

    pub(crate) fn build_correct_code(&self) -> io::Result<()> {
        let directory = farnarkle_runner::scratch()?;
        write_file(directory.path(), "probe.c", PROBE)?;
        let outcome = self.run_once(
            directory.path(),
            ["probe.c", "-o", "probe"].into_iter().chain(self.libraries()),
        )?;
        log_of(&outcome).map(drop).map_err(|log| blame::broken("C", &log))
    }

    pub(crate) fn run_once(
        &self,
        directory: &Path,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> io::Result<Outcome> {
        self.finish(self.job(directory, args))
    }

    fn libraries(&self) -> impl Iterator<Item = &str> + Clone {
        self.libraries.iter().map(String::as_str)
    }

    fn job(&self, directory: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Job {
        Job::compiler(directory, &self.programs[0], self.settings.limits)
            .reading(self.programs.iter().chain(&self.settings.readable))
            .reading([self.directory.path()])
            .args(&self.command[1..])
            .args(args)
    }

    fn finish(&self, job: Job) -> io::Result<Outcome> {
        job.run(b"").map_err(|error| {
            io::Error::other(format!(
                "cannot run the C compiler {:?}: {}",
                self.programs[0],
                in_words(&error)
            ))
        })
    }

    /// Like [`run`](Self::run), for a call that makes a program, with the libraries. Whatever a linker has to say is
    /// said by the usual one, as it would be to the student.
    pub fn link(&self, directory: &Path, args: &[impl AsRef<OsStr>]) -> io::Result<CompilerLog> {
        let args = args.iter().map(AsRef::as_ref).chain(self.libraries().map(OsStr::new));
        let args = args.chain([OsStr::new("-lm")]);
        if self.links_quickly {
            // Few programs need libm, and reading it is a fifth of the work.
            let needed = args.clone().filter(|&it| it != "-lm");
            let outcome =
                self.run_once(directory, needed.chain(QUICK_LINK.iter().map(OsStr::new)))?;
            if matches!(outcome.ending, Ending::Exited(0) | Ending::Over(_)) {
                return Ok(log_of(&outcome));
            }
        }
        self.run(directory, args)
    }

    /// What the linker says of a program that may well use names that nothing defines.
    pub(crate) fn link_log(&self, directory: &Path, args: &[&str]) -> io::Result<String> {
        // A link that goes through needs no second try to be believed.
        let lenient: &[&str] = &["-Wl,--warn-unresolved-symbols"];
        let extra = if self.links_quickly { [QUICK_LINK, lenient].concat() } else { Vec::new() };
        let args = args.iter().copied().chain(self.libraries()).chain(["-lm"]).chain(extra);
        let (Ok(log) | Err(log)) = self.run(directory, args)?;
        Ok(log)
    }
}
