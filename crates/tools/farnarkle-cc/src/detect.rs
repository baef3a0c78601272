//! Finding the user's C compiler, and the flags that make its verdicts the same in every version.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use farnarkle_runner::Job;
use farnarkle_transcript::excerpt;
use lazy_regex::regex_is_match;

use crate::blame::log_of;
use crate::toolchain::{PROBE, QUICK_LINK};
use crate::{Sanitizers, Settings, Toolchain, sanitizers, write_file};

/// The language as it was when the lab was set: C17, with variables allowed in headers. The
/// warnings are the ones that explain a beginner's wrong answer.
/// A header of the folder is found even between angle brackets, but never in place of the system's.
const FLAGS: [&str; 7] = [
    "-std=gnu17",
    "-fcommon",
    "-iquote.",
    "-idirafter.",
    "-Wuninitialized",
    "-Wreturn-type",
    "-Wformat",
];

/// What is worth saying even of work that passes. A helper is unused in a build that sets its caller aside.
const MORE_WARNINGS: [&str; 6] = [
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wno-unused-parameter",
    "-Wno-unused-function",
    "-Wno-sign-compare",
];
/// For a condition such as `n < 1 && n > 8`.
const GCC_WARNING: &str = "-Wlogical-op";

/// Old compilers only warn about these, and new ones refuse.
const ONLY_WARNINGS: [&str; 5] = [
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "return-type",
];
/// More such warnings, whose names only some compilers know.
const NEWER_WARNINGS: [&str; 3] = [
    "return-mismatch",
    "declaration-missing-parameter-type",
    "incompatible-function-pointer-types",
];

/// gcc's shared library for undefined behaviour would load all of C++'s at the start of every run.
const QUICK_START: &str = "-static-libubsan";
const FILL: &[&str] = &["-ftrivial-auto-var-init=pattern"];
const TRAP_BAD_INDEX: &[&str] = &["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];

impl Toolchain {
    pub(crate) fn find(settings: &Settings) -> io::Result<Toolchain> {
        let (mut command, programs) = resolve(&settings.cc)?;
        // A linker takes nothing from a library that comes before the files that need it.
        let mut libraries: Vec<String> =
            command.extract_if(.., |word| regex_is_match!("^-l.", word)).collect();
        libraries.extend(settings.libraries.iter().cloned());
        let mut toolchain = Toolchain {
            libraries,
            is_asked_for_leaks: sanitizers::ask_for_leaks(&command),
            command,
            programs,
            is_dcc: false,
            fill: &[],
            trap: &[],
            links_quickly: false,
            sanitizers: Sanitizers::AsChosen,
            sanitize: Vec::new(),
            zero: OnceLock::new(),
            settings: settings.clone(),
            directory: farnarkle_runner::scratch()?,
            objects: Mutex::default(),
        };
        write_file(toolchain.directory.path(), "probe.c", PROBE)?;
        let version = toolchain.probe(&["--version"])?.unwrap_or_default();
        toolchain.is_dcc = version.starts_with("dcc ");
        let is_gcc = version.contains("Free Software Foundation");

        let mut ours: Vec<String> = FLAGS.map(str::to_owned).into();
        if !toolchain.command.iter().any(|it| it == "-Werror" || it == "-pedantic-errors") {
            ours.extend(ONLY_WARNINGS.map(|name| format!("-Wno-error={name}")));
            ours.extend(toolchain.newer_warnings()?);
            if !toolchain.is_dcc {
                ours.extend(MORE_WARNINGS.map(str::to_owned));
                ours.extend(is_gcc.then(|| GCC_WARNING.to_owned()));
            }
        }
        if version.contains("clang") && !toolchain.is_dcc {
            // The user's flags for the linker come along when a file is only compiled.
            ours.push("-Qunused-arguments".to_owned());
        }
        if !toolchain.is_dcc {
            ours.push("-O2".to_owned());
            toolchain.find_checks_and_linker(is_gcc)?;
        }
        ours.retain(|flag| !toolchain.has_a_word_on(flag));
        toolchain.command.extend(ours);
        Ok(toolchain)
    }

    /// The flags for those of [`NEWER_WARNINGS`] that it knows. A compiler names each one that it doesn't.
    fn newer_warnings(&self) -> io::Result<Vec<String>> {
        let flag = |name: &str| format!("-Wno-error={name}");
        let args = NEWER_WARNINGS.map(flag).into_iter().chain(["-c".into(), "probe.c".into()]);
        let said = log_of(&self.run_once(self.directory.path(), args)?);
        let (Ok(log) | Err(log)) = &said;
        let mut known = NEWER_WARNINGS.to_vec();
        known.retain(|name| !log.contains(name));
        let is_explained = said.is_ok() || known.len() < NEWER_WARNINGS.len();
        let mut flags = Vec::new();
        for flag in known.into_iter().map(flag) {
            if (is_explained && !self.is_dcc) || self.takes(&[&flag])? {
                flags.push(flag);
            }
        }
        Ok(flags)
    }

    /// Whether the user's own flags say anything on the subject of this one.
    fn has_a_word_on(&self, flag: &str) -> bool {
        self.command.iter().any(|theirs| subject(theirs) == subject(flag))
    }

    /// Most compilers can do it all, and one call shows that.
    fn find_checks_and_linker(&mut self, is_gcc: bool) -> io::Result<()> {
        write_file(self.directory.path(), "leaks.c", sanitizers::PROBE)?;
        let builds_with = |flags: &[&str]| {
            let said = self.probe(&[flags, &["leaks.c", "-o", "probe"]].concat())?;
            io::Result::Ok(said.is_ok_and(|log| log.is_empty()))
        };
        let is_only_for_compiling =
            |flag: &String| regex_is_match!(r"^-([DIO]|std=|W[^l]|pedantic|g$)", flag);
        let links_as_usual = self.command[self.programs.len()..].iter().all(is_only_for_compiling);
        let has_sanitizer = self.command.iter().any(|word| word.starts_with("-fsanitize="));
        let quick_start = if is_gcc { &[QUICK_START][..] } else { &[] };
        let everything = [FILL, sanitizers::FLAGS, quick_start, QUICK_LINK].concat();
        let does_all = links_as_usual && builds_with(&everything)?;
        self.links_quickly = does_all || (links_as_usual && builds_with(QUICK_LINK)?);
        if does_all || self.takes(FILL)? {
            self.fill = FILL;
        }
        if does_all || (!has_sanitizer && self.takes(TRAP_BAD_INDEX)?) {
            self.trap = TRAP_BAD_INDEX;
        }
        self.sanitize = self.sanitizer_flags(if does_all { quick_start } else { &[] });
        if !sanitizers::are_ruled_out(&self.command) {
            self.sanitizers = self.try_sanitizers(does_all)?;
        }
        Ok(())
    }

    fn sanitizer_flags(&self, extra: &[&str]) -> Vec<String> {
        // Optimising would remove some errors unseen, and a common variable gets no guard around it.
        let unless_chosen = ["-O0", "-fno-common"].into_iter().filter(|it| !self.has_a_word_on(it));
        let exceptions = self.command.iter().filter(|word| word.starts_with("-fno-sanitize="));
        let ours = [sanitizers::FLAGS, &["-g1"], extra].concat().into_iter().chain(unless_chosen);
        ours.map(str::to_owned).chain(exceptions.cloned()).collect()
    }

    fn try_sanitizers(&self, is_built: bool) -> io::Result<Sanitizers> {
        let args = [sanitizers::FLAGS, &["-w", "leaks.c", "-o", "probe"]].concat();
        if !is_built && let Err(log) = self.probe(&args)? {
            // It may be that nothing builds.
            self.build_correct_code()?;
            return Ok(Sanitizers::Missing(excerpt(log.as_bytes())));
        }
        let (folder, settings) = (self.directory.path(), &self.settings);
        sanitizers::try_out(|| {
            let job = Job::confined(folder.join("probe"), settings.limits.for_compiler())?;
            Ok(job.reading([folder]).reading(&settings.readable))
        })
    }
}

/// What the compiler says of its version, and the programs in `--cc`. This takes no probing.
pub(crate) fn version(settings: &Settings) -> io::Result<(String, Vec<PathBuf>)> {
    let (words, programs) = resolve(&settings.cc)?;
    let job = Job::trusted(&programs[0], settings.limits).args(&words[1..]).args(["--version"]);
    let said = job.run(b"").map(|outcome| outcome.stdout).unwrap_or_default();
    Ok((String::from_utf8_lossy(&said).into_owned(), programs))
}

/// The words of `--cc`, and the programs among them. In `ccache gcc` both words are programs, and
/// they are looked for now because the compiler will not have the user's `PATH`.
fn resolve(cc: &str) -> io::Result<(Vec<String>, Vec<PathBuf>)> {
    let is_one_word = Path::new(cc).is_file();
    let mut words =
        if is_one_word { vec![cc.to_owned()] } else { shlex::split(cc).unwrap_or_default() };
    let mut programs = Vec::new();
    for (i, word) in words.iter_mut().enumerate().take_while(|(_, word)| !word.starts_with('-')) {
        match which::which(&*word).ok().and_then(|path| std::path::absolute(path).ok()) {
            Some(path) => {
                *word = path.to_string_lossy().into_owned();
                programs.push(path);
            }
            None if i == 0 => break,
            None => {}
        }
    }
    if programs.is_empty() {
        return Err(io::Error::other(format!(
            "there is no C compiler called {cc:?}; install one, or name yours with --cc"
        )));
    }
    Ok((words, programs))
}

/// What a flag is about, so that the user's own word on that subject stands.
fn subject(flag: &str) -> &str {
    if flag.starts_with("-O") {
        return "-O";
    } else if flag.starts_with("-std=") || flag.starts_with("--std=") || flag == "-ansi" {
        return "-std";
    }
    let prefixes = ["-Wno-error=", "-Werror=", "-Wno-", "-W", "-fno-", "-f"];
    prefixes.iter().find_map(|prefix| flag.strip_prefix(prefix)).unwrap_or(flag)
}
