//! Compiling files one at a time, as they are, to learn what each defines and uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};
use std::{fs, io};

use tempfile::TempDir;

use crate::memory::{Compiled, digest_of_headers};
use crate::messages::{undeclared_functions, undefined_symbols};
use crate::names::steps_between;
use crate::preprocessed::Preprocessed;
use crate::types::{self, Type};
use crate::{Compiler, File, Place, Symbols, Toolchain, check_fit, is_draft, write_file};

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
    /// The flags with which its headers were found.
    search: Vec<String>,
    pub(crate) source: Preprocessed,
    /// The functions that it calls before any declaration of them.
    pub(crate) undeclared: BTreeSet<String>,
}

impl Unit {
    /// Whether it defines this name for other files to use.
    pub fn offers(&self, name: &str) -> bool {
        self.symbols.global(name).is_some()
    }

    /// Each `#include` that the compiler obeyed: its path as written, and the file of the folder that
    /// it read, if it read one.
    pub fn includes(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.source.includes.iter().map(|include| (&*include.path, include.found.as_deref()))
    }

    /// Those of its own file and the files that it includes which hold more than declarations.
    pub fn files_with_code(&self) -> BTreeSet<&str> {
        self.source.files_with_code()
    }

    pub(crate) fn definition(&self, name: &str) -> Place {
        self.or_top(self.source.definition(name))
    }

    pub(crate) fn first_use(&self, name: &str) -> Place {
        self.or_top(self.source.first_use(name))
    }

    /// Whether one of the system's headers declares this name for it.
    pub(crate) fn has_from_the_system(&self, name: &str) -> bool {
        self.source.system_declares(name)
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
    header_folders: BTreeSet<String>,
    /// A digest of the headers, if the compiler remembers files.
    headers: String,
}

impl<'a> Workbench<'a> {
    /// Copies the files. A header is found only from the top folder, or from the file that includes it.
    pub fn new(compiler: &'a Compiler, files: &[File]) -> io::Result<Workbench<'a>> {
        let directory = Arc::new(farnarkle_runner::scratch()?);
        for file in files.iter().filter(|file| file.unread.is_none()) {
            write_file(directory.path(), &file.name, &file.text)?;
        }
        let toolchain = compiler.plain_toolchain()?;
        let headers =
            compiler.memory.as_ref().map(|_| digest_of_headers(files)).unwrap_or_default();
        Ok(Workbench { compiler, toolchain, directory, header_folders: BTreeSet::new(), headers })
    }

    /// Lets every file include these headers by their own names, whatever folders they are in.
    pub(crate) fn find_headers_anywhere(&mut self, files: &[File]) {
        for header in files.iter().filter(|file| file.name.ends_with(".h")) {
            let folders =
                header.name.match_indices('/').map(|(end, _)| header.name[..=end].to_owned());
            self.header_folders.extend(folders);
        }
    }

    /// The flags that let a file find the headers of other folders, the nearest first.
    fn search_flags(&self, file: &str, flag: &str) -> Vec<String> {
        let mut folders = Vec::from_iter(&self.header_folders);
        folders.sort_by_key(|folder| {
            (is_draft(folder) && !is_draft(file), steps_between(file, folder))
        });
        folders.into_iter().map(|folder| format!("{flag}./{folder}")).collect()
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
        let mut search = self.search_flags(&file.name, "-iquote");
        let mut result = match &self.compiler.memory {
            Some(memory) => {
                memory.get_or_compile(file, &self.headers, || self.run(file, &search))?
            }
            None => self.run(file, &search)?,
        };
        // This finds a header between angle brackets too. Unlike -I, it never hides one of the system's.
        if result.is_err() && !search.is_empty() {
            search = self.search_flags(&file.name, "-idirafter");
            result = self.run(file, &search)?;
        }
        let Compiled { log, object: bytes, preprocessed } = match result {
            Ok(compiled) => compiled,
            Err(log) => return Ok(Err(log)),
        };
        let object = self.directory.path().join(format!("{}.o", file.name));
        if !object.exists() {
            fs::write(&object, bytes)?;
        }
        let symbols = Symbols::read(&object).ok_or_else(unreadable)?;
        let source = Preprocessed::read(&file.name, &String::from_utf8_lossy(&preprocessed));
        let undeclared = undeclared_functions(&log).map(str::to_owned).collect();
        Ok(Ok(Unit { name: file.name.clone(), object, search, symbols, source, undeclared }))
    }

    fn run(&self, file: &File, search: &[String]) -> io::Result<Result<Compiled, String>> {
        let directory = self.directory.path();
        let [object, text] = ["o", "i"].map(|ending| format!("./{}.{ending}", file.name));
        let run = |flags: &[&str]| {
            let args = flags.iter().map(|&flag| flag.to_owned()).chain(search.iter().cloned());
            self.toolchain.run(directory, args.chain(file.arguments()))
        };
        let log = match run(&[self.toolchain.fill, &FLAGS, &["-c", "-o", &object]].concat())? {
            Ok(log) => log,
            Err(log) => return Ok(Err(log)),
        };
        if let Err(log) = run(&["-E", "-dD", "-dI", "-o", &text])? {
            return Ok(Err(log));
        }
        let read = |name| fs::read(directory.join(name)).map_err(|_| unreadable());
        Ok(Ok(Compiled { log, object: read(object)?, preprocessed: read(text)? }))
    }

    /// The types that a file gives to these names. If the compiler will not say, there are none.
    pub(crate) fn types_of(
        &self,
        unit: &Unit,
        names: &[&str],
    ) -> io::Result<BTreeMap<String, Type>> {
        if names.is_empty() {
            return Ok(BTreeMap::new());
        }
        let (directory, file) = (self.directory.path(), format!("./{}", unit.name));
        write_file(directory, "autotest_types.c", types::probe(names))?;
        let flags = ["-w", "-O0", "-fno-lto", "-gdwarf-4", "-gz=none", "-include", &file];
        let args = flags.into_iter().chain(["-c", "autotest_types.c", "-o", "autotest_types.o"]);
        if self
            .toolchain
            .run(directory, args.map(str::to_owned).chain(unit.search.iter().cloned()))?
            .is_err()
        {
            return Ok(BTreeMap::new());
        }
        Ok(types::read(&fs::read(directory.join("autotest_types.o"))?).unwrap_or_default())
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
            let args =
                ["-w", "-fno-builtin", "-fno-lto", "autotest_probe.c", "-o", "autotest_probe"];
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
        args.extend([Path::new("-o"), &program].map(Path::to_owned));
        if self.toolchain.link(self.directory.path(), &args)?.is_err() {
            return Ok(None);
        }
        check_fit(&program, self.compiler.settings().limits)?;
        Ok(Some(program))
    }
}

fn unreadable() -> io::Error {
    io::Error::other(
        "the C compiler's object files are of a kind that cannot be read; try another --cc",
    )
}
