//! Compiling files one at a time, as they are, to learn what each defines and uses.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use tempfile::TempDir;

use crate::messages::{undeclared_functions, undefined_symbols};
use crate::preprocessed::Preprocessed;
use crate::{Checks, Compiler, File, Place, Symbols, Toolchain, check_fit, folder_of, write_file};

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

/// One compiled file.
#[derive(Debug)]
pub struct Unit {
    /// The source file's path in its folder.
    pub name: String,
    /// What its object file defines and uses.
    pub symbols: Symbols,
    object: PathBuf,
    pub(crate) source: Preprocessed,
    /// The functions that it calls before any declaration of them.
    pub(crate) undeclared: BTreeSet<String>,
}

impl Unit {
    /// Whether it defines this name for other files to use.
    pub fn offers(&self, name: &str) -> bool {
        self.symbols.global(name).is_some()
    }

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
pub struct Workbench<'a> {
    compiler: &'a Compiler,
    toolchain: &'a Toolchain,
    directory: Arc<TempDir>,
    /// Where headers are looked for, besides the top folder.
    includes: BTreeSet<String>,
}

impl<'a> Workbench<'a> {
    /// Copies the files. A header is found only from the top folder, or from the file that includes it.
    pub fn new(compiler: &'a Compiler, files: &[File]) -> io::Result<Workbench<'a>> {
        let directory = Arc::new(farnarkle_runner::scratch()?);
        for file in files.iter().filter(|file| file.unread.is_none()) {
            write_file(directory.path(), &file.name, &file.text)?;
        }
        let toolchain = compiler.plain_toolchain()?;
        Ok(Workbench { compiler, toolchain, directory, includes: BTreeSet::new() })
    }

    /// Lets every file include these headers by their own names, whatever folders they are in.
    pub(crate) fn find_headers_anywhere(&mut self, files: &[File]) {
        for header in files.iter().filter(|file| file.name.ends_with(".h")) {
            self.includes.insert(format!("-I./{}", folder_of(&header.name)));
        }
    }

    /// The compiler that it uses.
    pub fn toolchain(&self) -> &'a Toolchain {
        self.toolchain
    }

    /// Where its programs are. They last as long as this does.
    pub fn directory(&self) -> Arc<TempDir> {
        Arc::clone(&self.directory)
    }

    /// The compiled file, or what was said about it.
    pub fn compile(&self, file: &File) -> io::Result<Result<Unit, String>> {
        if let Some(why) = &file.unread {
            return Ok(Err(format!("it was not read: {why}")));
        }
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
        let undeclared = undeclared_functions(&log).map(str::to_owned).collect();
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
            write_file(self.directory.path(), "autotest_probe.c", probe)?;
            let args = [
                "-w",
                "-fno-builtin",
                "-fno-lto",
                "autotest_probe.c",
                "-o",
                "autotest_probe",
                "-lm",
            ];
            let log = self.toolchain.link_log(self.directory.path(), &args)?;
            let missing: Vec<&str> = undefined_symbols(&log).collect();
            known.extend(new.into_iter().map(|name| (name.to_owned(), !missing.contains(&name))));
        }
        Ok(names.into_iter().filter(|&name| !known[name]).map(str::to_owned).collect())
    }

    /// Links the units with some `other` object files, and returns the program if that worked.
    pub fn link(
        &self,
        units: &[&Unit],
        others: Vec<PathBuf>,
        name: &str,
    ) -> io::Result<Option<PathBuf>> {
        let mut args: Vec<PathBuf> = units.iter().map(|unit| unit.object.clone()).collect();
        let program = self.directory.path().join(format!("autotest_{name}"));
        args.extend(others);
        args.extend([Path::new("-lm"), Path::new("-o"), &program].map(Path::to_owned));
        if self.toolchain.link(self.directory.path(), &args)?.is_err() {
            return Ok(None);
        }
        check_fit(&program, self.compiler.settings().limits)?;
        Ok(Some(program))
    }
}
