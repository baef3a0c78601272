//! Compiling a student's files one at a time, as they are, to learn what each defines and uses.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, PoisonError};

use farnarkle_core::Rules;
use farnarkle_runner::Limits;
use regex::Regex;
use tempfile::TempDir;

use super::compiler::Compiler;
use super::file::File;
use super::preprocessed::Preprocessed;
use super::sources::Sources;
use super::toolchain::{Checks, Toolchain};
use super::{diagnose, stage};
use crate::structure::Place;
use crate::symbols::Symbols;
use crate::{Settings, blame, files, names};

/// Nothing is optimised away or merged, and each function has a section of its own.
const FLAGS: [&str; 8] = [
    "-O0",
    "-fno-common",
    "-fno-builtin",
    "-fno-lto",
    "-fno-sanitize=all",
    "-ffunction-sections",
    "-fdata-sections",
    "-Wimplicit-function-declaration",
];

/// How gcc and clang report a call to a function that has not been declared.
static UNDECLARED: LazyLock<Regex> = LazyLock::new(|| {
    let words = "implicit declaration of function|call to undeclared (?:library )?function|implicitly declaring library function";
    Regex::new(&format!("(?:{words}) '([0-9A-Za-z_]+)'")).expect("a fixed pattern")
});

/// One compiled file.
#[derive(Debug)]
pub(crate) struct Unit {
    pub(crate) name: String,
    pub(crate) object: PathBuf,
    pub(crate) symbols: Symbols,
    pub(crate) source: Preprocessed,
    /// The functions that it calls before any declaration of them.
    pub(crate) undeclared: BTreeSet<String>,
}

impl Unit {
    pub(crate) fn definition(&self, name: &str) -> Place {
        self.or_top(self.source.definition(name))
    }

    pub(crate) fn first_use(&self, name: &str) -> Place {
        self.or_top(self.source.first_use(name))
    }

    fn or_top(&self, place: Option<&Place>) -> Place {
        place.cloned().unwrap_or_else(|| Place { file: self.name.clone(), line: 1 })
    }
}

/// A scratch copy of a folder of C.
pub(crate) struct Workbench<'a> {
    compiler: &'a Compiler,
    toolchain: &'a Toolchain,
    limits: Limits,
    pub(crate) directory: Arc<TempDir>,
    /// Where headers are looked for, besides the top folder.
    includes: BTreeSet<String>,
}

impl<'a> Workbench<'a> {
    /// With a `board`, this is the lab: the header is given that board, and is looked for at the top.
    pub(crate) fn new(
        compiler: &'a Compiler,
        settings: &Settings,
        sources: &Sources,
        board: Option<Rules>,
    ) -> io::Result<Workbench<'a>> {
        let directory = Arc::new(farnarkle_runner::scratch()?);
        let mut includes = BTreeSet::new();
        for File { name, text, .. } in &sources.files {
            match board.filter(|_| !files::is_c(name)) {
                Some(rules) => {
                    files::write(directory.path(), name, stage::with_board(text, rules))?
                }
                None => files::write(directory.path(), name, text)?,
            }
            if board.is_none() && name.ends_with(".h") {
                includes.insert(format!("-I./{}", names::folder_of(name)));
            }
        }
        Ok(Workbench {
            compiler,
            toolchain: compiler.plain_toolchain(settings)?,
            limits: settings.limits,
            directory,
            includes,
        })
    }

    /// The compiled file, or what the compiler said about it.
    pub(crate) fn compile(&self, file: &File) -> io::Result<Result<Unit, String>> {
        let directory = self.directory.path();
        let [object, text] = ["o", "i"].map(|ending| format!("./{}.{ending}", file.name));
        let run = |flags: &[&str]| {
            let args =
                flags.iter().map(|&flag| flag.to_owned()).chain(self.includes.iter().cloned());
            self.toolchain.run(directory, args.chain(file.arguments()))
        };
        let fill = self.toolchain.flags_for(Checks::Steady)?.unwrap_or_default();
        let log = match run(&[&fill[..], &FLAGS, &["-c", "-o", &object]].concat())? {
            Ok(log) => log,
            Err(log) => return Ok(Err(log)),
        };
        if let Err(log) = run(&["-E", "-dD", "-dI", "-o", &text])? {
            return Ok(Err(log));
        }
        let object = directory.join(object);
        let (Some(symbols), Ok(text)) =
            (Symbols::read(&object), std::fs::read(directory.join(text)))
        else {
            return Err(io::Error::other(
                "the C compiler's object files are of a kind that cannot be read; try another --cc",
            ));
        };
        let source = Preprocessed::read(&file.name, &String::from_utf8_lossy(&text));
        let undeclared = UNDECLARED.captures_iter(&log).map(|found| found[1].to_owned()).collect();
        Ok(Ok(Unit { name: file.name.clone(), object, symbols, source, undeclared }))
    }

    /// Those of the names that the C library lacks. Each is asked of the linker only once.
    pub(crate) fn not_in_library(&self, names: BTreeSet<&str>) -> io::Result<BTreeSet<String>> {
        let mut known = self.compiler.library.lock().unwrap_or_else(PoisonError::into_inner);
        // Names that start with _ belong to the compiler.
        let names: Vec<&str> = names.into_iter().filter(|name| !name.starts_with('_')).collect();
        let new: Vec<&str> =
            names.iter().copied().filter(|&name| !known.contains_key(name)).collect();
        if !new.is_empty() {
            let uses = new
                .iter()
                .map(|name| format!("extern char {name}[]; char *autotest_{name} = {name};\n"));
            let probe = uses.collect::<String>() + "int main(void) { return 0; }\n";
            files::write(self.directory.path(), "autotest_probe.c", probe)?;
            let args = [
                "-w",
                "-fno-builtin",
                "-fno-lto",
                "autotest_probe.c",
                "-o",
                "autotest_probe",
                "-lm",
            ];
            let log = self.toolchain.run(self.directory.path(), args)?.err().unwrap_or_default();
            let missing: Vec<&str> = diagnose::undefined_symbols(&log).collect();
            known.extend(new.into_iter().map(|name| (name.to_owned(), !missing.contains(&name))));
        }
        Ok(names.into_iter().filter(|&name| !known[name]).map(str::to_owned).collect())
    }

    /// Links the units with some C of our own, and returns the program if that worked.
    pub(crate) fn link(
        &self,
        units: &[&Unit],
        ours: [String; 2],
        name: &str,
    ) -> io::Result<Option<PathBuf>> {
        let mut args: Vec<PathBuf> = units.iter().map(|unit| unit.object.clone()).collect();
        for source in ours {
            args.push(self.compiler.object(self.toolchain, source, &[])?);
        }
        let program = self.directory.path().join(format!("autotest_{name}"));
        args.extend([Path::new("-lm"), Path::new("-o"), &program].map(Path::to_owned));
        if self.toolchain.link(self.directory.path(), &args)?.is_err() {
            return Ok(None);
        }
        blame::check_fit(&program, self.limits)?;
        Ok(Some(program))
    }
}
