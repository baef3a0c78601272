//! The lab's side of a program: the solution's files or a driver, and a fixed clock. Each is compiled
//! once for a whole class, where no student's build can read its source.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use farnarkle_cc::{File, Toolchain, broken, from_first_error, is_c};
use farnarkle_lab::{KnownFault, Lab, Part, Variant};
use farnarkle_transcript::excerpt;

use super::stage::WEAK_MAIN;

pub(crate) const CLOCK: &str = include_str!("../../templates/clock.c");
/// Our own C is written to this standard, whatever the user's is.
const STANDARD: &str = "-std=gnu11";

/// Makes the object files for one build.
pub(super) struct Ours<'a> {
    pub(super) lab: &'a Lab,
    pub(super) toolchain: &'a Toolchain,
    pub(super) variant: &'a Variant,
    pub(super) fault: Option<&'a KnownFault>,
    pub(super) flags: &'a [&'static str],
}

impl Ours<'_> {
    pub(super) fn clock(&self) -> io::Result<PathBuf> {
        self.by_itself(CLOCK)
    }

    /// The clock and the stopwatch, for a sanitized program.
    pub(super) fn timers(&self, has_own_time: bool) -> io::Result<PathBuf> {
        let choice = if has_own_time { "" } else { "#define AUTOTEST_NO_OTHER_TIME\n" };
        self.by_itself(&[choice, include_str!("../../templates/stopwatch.c"), CLOCK].concat())
    }

    pub(super) fn leak_check(&self) -> io::Result<PathBuf> {
        self.by_itself(include_str!("../../templates/leak_check.c"))
    }

    /// The constants, for a driver that is linked with files that have no adapter to hold them.
    pub(super) fn constants(&self) -> io::Result<PathBuf> {
        self.by_itself(&constants(self.variant))
    }

    fn by_itself(&self, source: &str) -> io::Result<PathBuf> {
        let object = self.toolchain.shared_object(source, &BTreeMap::new(), &[STANDARD])?;
        object.map_err(|log| broken("C", &log))
    }

    /// A driver, which serves every variant. It may ask which part is being tested, with a macro such as
    /// `TESTING_COUNT_ARKLES`. If none does, one object file serves for any.
    pub(super) fn driver(&self, path: &str, part: Option<&Part>) -> io::Result<PathBuf> {
        let is_needed = |path: &str| path.starts_with("drivers/") || path.starts_with("solution/");
        let files = self.lab.files().filter(|(path, _)| is_needed(path));
        let files: BTreeMap<_, _> =
            files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect();
        let mut source = format!("#include \"{path}\"\n");
        if let Some(part) = part {
            let name = part.name.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "_");
            let name = format!("TESTING_{name}");
            if files.values().any(|text| String::from_utf8_lossy(text).contains(&name)) {
                source.insert_str(0, &format!("#define {name}\n"));
            }
        }
        self.compile(&source, &files, &[STANDARD])?.map_err(|log| self.broken(path, &log))
    }

    /// The lab's `files` are in `solution/`, and so are the folders that the compiler's flags name.
    fn compile(
        &self,
        source: &str,
        files: &BTreeMap<String, Vec<u8>>,
        extra: &[&str],
    ) -> io::Result<Result<PathBuf, String>> {
        let folders = self.toolchain.header_folders();
        let search = Vec::from_iter(folders.iter().map(|folder| format!("-Isolution/{folder}")));
        let mut flags = [self.flags, extra, &["-Isolution"]].concat();
        flags.extend(search.iter().map(String::as_str));
        self.toolchain.shared_object(source, files, &flags)
    }

    /// One file of the solution. What it offers to other files is weak, so a student's copy of that
    /// wins, and its other names are changed, so a student's helper cannot clash with one. In a handout
    /// it is the starter's file, and is `None` if that is missing or does not compile.
    pub(super) fn file(&self, name: &str) -> io::Result<Option<PathBuf>> {
        let Some(file) = self.solution().find(|file| file.name == name) else { return Ok(None) };
        let part = self.lab.part(name);
        let is_of_its_part = |other: &&File| {
            other.name == name || part.is_some_and(|part| part.files.contains(&other.name))
        };
        let mut source = String::new();
        for own in self.solution().filter(is_of_its_part) {
            let shared = self.lab.shared_names(own);
            for symbol in own.offered_names().filter(|&symbol| symbol != "main") {
                let is_a_stub = self.lab.is_handout && part.is_some();
                if !shared.contains(&symbol) && !is_a_stub {
                    source += &format!("#define {symbol} autotest_private_{symbol}\n");
                } else if own.name == name {
                    source += &format!("#pragma weak {symbol}\n");
                }
            }
        }
        source += &format!("#include \"solution/{name}\"\n");
        if file.has_function("main") && part.is_some_and(|part| self.lab.has_another_main_for(part))
        {
            source += WEAK_MAIN;
        }

        let text = String::from_utf8_lossy(&file.text);
        let may_be_read =
            |other: &&File| !is_c(&other.name) || other.name == name || text.contains(&other.name);
        let staged =
            |other: &File| (format!("solution/{}", other.name), self.variant.apply(&other.text));
        let files = self.solution().filter(may_be_read).map(staged).collect();
        match self.compile(&source, &files, &[])? {
            Ok(object) => Ok(Some(object)),
            Err(_) if self.lab.is_handout => Ok(None),
            Err(log) => Err(self.broken(&self.path_of(name), &log)),
        }
    }

    /// The solution's files, but the fault's where it has one.
    fn solution(&self) -> impl Iterator<Item = &File> {
        self.lab.solution.iter().map(|file| self.faulty(&file.name).unwrap_or(file))
    }

    fn faulty(&self, name: &str) -> Option<&File> {
        self.fault?.files.iter().find(|file| file.name == name)
    }

    fn path_of(&self, name: &str) -> String {
        match self.fault.filter(|_| self.faulty(name).is_some()) {
            Some(fault) => format!("faults/{}/{name}", fault.name),
            None => format!("solution/{name}"),
        }
    }

    fn broken(&self, path: &str, log: &str) -> io::Error {
        if self.lab.folder().is_none() {
            return broken("C", log);
        }
        let log = from_first_error(log).replace("./solution/", "").replace("solution/", "");
        let said = excerpt(log.as_bytes());
        io::Error::other(format!(
            "{} does not compile:\n{}",
            self.lab.path_of(path).display(),
            said.trim_end()
        ))
    }
}

/// A variable for each constant, such as `autotest_n_tiles`, from which a driver learns its value.
pub(super) fn constants(variant: &Variant) -> String {
    let variable = |(name, value): &(String, u32)| {
        format!("const int autotest_{} = {value};\n", name.to_lowercase())
    };
    variant.constants().iter().map(variable).collect()
}
