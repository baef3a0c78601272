//! A lab that has been read and checked: its parts, compile lines, solution and starter.

use std::ops::Range;
use std::path::{Path, PathBuf};

use farnarkle_cc::{File, digest, is_c};
use lazy_regex::regex_captures;

use crate::files::{DESCRIPTION, Files};
use crate::shared::shared;
use crate::{LabError, Part, Test, TestKind, Variant};

/// A lab's description and all its files. One lasts as long as the program does.
#[derive(Clone, Debug)]
pub struct Lab {
    /// A short name, such as `moo`.
    pub name: String,
    /// What to call it in a heading.
    pub title: String,
    /// The files that the student writes, in the lab's order.
    pub parts: Vec<Part>,
    /// How its programs are built.
    pub lines: Vec<CompileLine>,
    /// The command that compiles it, unless the user names another.
    pub compiler: Option<String>,
    /// Flags for the linker, which come after the object files.
    pub libraries: Vec<String>,
    /// How the split into files is judged.
    pub structure: StructureRules,
    /// The share of its marks that a test keeps if its output differs only in spacing, case or punctuation.
    pub near_miss: f64,
    /// Whether memory that is never freed fails a test. Otherwise it is only reported.
    pub fails_leaks: bool,
    /// Whether white space at the end of a line counts.
    pub is_exact: bool,
    /// In order of name.
    pub faults: Vec<KnownFault>,
    /// The usual one, and then the others.
    pub variants: Vec<Variant>,
    /// The source of a correct lab. In a handout, this is only the starter's.
    pub solution: Vec<File>,
    /// Whether this is only what students are given, with no solution, fault or hidden test.
    pub is_handout: bool,
    /// Whether Farnarkle's own checks, editions and languages apply.
    pub is_farnarkle: bool,
    /// What a student can go on to once everything passes.
    pub last_challenge: Option<&'static str>,
    /// The name of a file that students may hand in with every part in it.
    pub whole_file: Option<&'static str>,
    /// The scheme that has been laid over it, if one has.
    pub scheme: Option<Scheme>,
    /// The source files that students are given.
    pub(crate) given: Vec<File>,
    pub(crate) other_names: Vec<String>,
    pub(crate) files: Files,
    /// `None` for a lab that is shipped.
    pub(crate) folder: Option<PathBuf>,
}

/// Where a lab's marks and weights came from, when they are not its own.
#[derive(Clone, Debug)]
pub struct Scheme {
    /// The scheme's file, and then the transcripts that it adds.
    pub paths: Vec<PathBuf>,
    /// The labels of the tests that had a weight, and have none now although their part counts.
    pub dropped: Vec<String>,
    pub(crate) text: String,
    /// The label of each test that it adds, and where its text names that test's file.
    pub(crate) added: Vec<(String, Range<usize>)>,
}

/// The files that make one program.
#[derive(Clone, Debug)]
pub struct CompileLine {
    /// What a transcript's `$` line calls the program.
    pub name: String,
    /// Each is a `.c` file of the solution.
    pub files: Vec<String>,
}

/// What the structure verdict looks for, beyond what it does in any program.
#[derive(Clone, Debug, Default)]
pub struct StructureRules {
    /// What it is worth. If that is nothing, it is not judged.
    pub marks: f64,
    /// Whether it adds to a mark without adding to what the mark is out of.
    pub is_bonus: bool,
    /// Run on programs that are made of the student's own files together.
    pub tests: Vec<Test>,
    /// The path of a file that stands in for every file of those programs that is not the student's,
    /// except the one with `main`.
    pub driver: Option<String>,
    /// The constants that only a header may define.
    pub constants: Vec<String>,
    /// Names about which nothing is reported, such as a variable that the lab's files do share.
    pub allowed: Vec<String>,
    /// Two parts that get only a warning for being in one file.
    pub may_share_a_file: Option<[&'static str; 2]>,
}

/// A wrong answer that the lab knows of.
#[derive(Clone, Debug)]
pub struct KnownFault {
    /// Its folder's name.
    pub name: String,
    /// What is wrong, in words that a student may read. It may be empty.
    pub description: String,
    /// The files that differ from the solution's.
    pub files: Vec<File>,
}

impl Lab {
    /// The part with this name, or with a file at this path.
    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts
            .iter()
            .find(|part| part.name == name || part.files.iter().any(|file| file == name))
    }

    /// The names of its parts, for a message.
    pub fn part_names(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.name.as_str())).join(", ")
    }

    /// The names of its programs, for a message.
    pub fn program_names(&self) -> String {
        Vec::from_iter(self.lines.iter().map(|line| line.name.as_str())).join(", ")
    }

    /// The constants as the lab's own headers have them.
    pub fn usual_variant(&self) -> &Variant {
        &self.variants[0]
    }

    /// The place of the first compile line that has this part's file.
    pub fn first_line_with(&self, part: &Part) -> usize {
        self.lines.iter().position(|line| line.files.contains(part.file())).unwrap_or(0)
    }

    /// The place of the first compile line that has this part's file, and is not for a student's own tests.
    /// One that has another `main` for the part comes first.
    pub fn line_to_record(&self, part: &Part) -> usize {
        let suits = |line: &CompileLine| {
            line.files.contains(part.file())
                && !self.parts_on(line).iter().any(|part| part.is_own_tests())
        };
        let has_its_main =
            |line| self.main_of(line).is_some_and(|main| self.part(main) == Some(part));
        let places = (0..self.lines.len()).filter(|&place| suits(&self.lines[place]));
        places
            .min_by_key(|&place| has_its_main(&self.lines[place]))
            .unwrap_or(self.first_line_with(part))
    }

    /// The place of the compile line for the program that a command's first word names.
    pub fn line_named(&self, program: &str) -> Option<usize> {
        let name = Path::new(program).file_name()?;
        self.lines.iter().position(|line| name == line.name.as_str())
    }

    /// The parts whose files are on a compile line, in the lab's order.
    pub fn parts_on(&self, line: &CompileLine) -> Vec<&Part> {
        self.parts.iter().filter(|part| line.files.contains(part.file())).collect()
    }

    /// The file of a compile line that has its `main`. A finished file's comes before a part's.
    pub fn main_of<'a>(&self, line: &'a CompileLine) -> Option<&'a str> {
        let has_main = |name: &&String| match self.part(name) {
            Some(part) if part.files.len() == 1 => part.has_main(),
            _ => self.solution_file(name).is_some_and(|file| file.has_function("main")),
        };
        let mains = line.files.iter().filter(has_main);
        mains.min_by_key(|name| self.part(name).is_some()).map(String::as_str)
    }

    /// Whether this part's `main` makes way, in some program, for that of a finished file. If neither its
    /// solution nor its starter has one, a student's is a mistake.
    pub fn has_another_main_for(&self, part: &Part) -> bool {
        let lines = self.lines.iter().filter(|line| line.files.contains(part.file()));
        let mut starters = part.files.iter().filter_map(|name| self.given_file(name));
        (part.has_main() || starters.any(|file| file.has_function("main")))
            && lines.filter_map(|line| self.main_of(line)).any(|it| self.part(it).is_none())
    }

    /// Whether both are files of the lab, and no program has the two together.
    pub fn keeps_apart(&self, one: &str, other: &str) -> bool {
        let is_on = |line: &CompileLine, name: &str| line.files.iter().any(|file| file == name);
        [one, other].iter().all(|name| self.lines.iter().any(|line| is_on(line, name)))
            && !self.lines.iter().any(|line| is_on(line, one) && is_on(line, other))
    }

    /// The part that defines a function or a variable for the others. Nothing owns `main`.
    pub fn owner_of(&self, name: &str) -> Option<&Part> {
        let defines = |part: &&Part| part.names().any(|own| own == name);
        self.parts.iter().find(defines).filter(|_| name != "main")
    }

    /// The names, other than `main`, that the finished files of the lab define for the others.
    pub fn given_names(&self) -> Vec<&str> {
        let finished = self.solution.iter().filter(|file| self.is_finished_file(&file.name));
        let names = finished.flat_map(|file| self.shared_names(file));
        names.filter(|&name| name != "main").collect()
    }

    /// Those of a file's names that files outside its part declare or call, and its `main`.
    pub fn shared_names<'a>(&self, file: &'a File) -> Vec<&'a str> {
        let own = self.part(&file.name).map(|part| &part.files[..]);
        shared(file, self.neighbours_of(own.unwrap_or_default()))
    }

    /// The solution's other files. A header is as students get it, since the solution's may also
    /// declare helpers of its own.
    pub(crate) fn neighbours_of(&self, own: &[String]) -> Vec<&File> {
        let others = self.solution.iter().filter(|file| !own.contains(&file.name));
        others.map(|file| self.headers().find(|it| it.name == file.name).unwrap_or(file)).collect()
    }

    /// Whether this is a `.c` file of the lab that the student does not write.
    pub fn is_finished_file(&self, name: &str) -> bool {
        self.part(name).is_none()
            && self.lines.iter().any(|line| line.files.iter().any(|file| file == name))
    }

    /// One file of the solution.
    pub fn solution_file(&self, name: &str) -> Option<&File> {
        self.solution.iter().find(|file| file.name == name)
    }

    /// The headers that students are given.
    pub fn headers(&self) -> impl Iterator<Item = &File> {
        self.given.iter().filter(|file| !is_c(&file.name))
    }

    /// One of the source files that students are given.
    pub fn given_file(&self, name: &str) -> Option<&File> {
        self.given.iter().find(|file| file.name == name)
    }

    /// Whether a file has the same code as the one of this name that students are given.
    pub fn is_as_given(&self, name: &str, file: &File) -> bool {
        self.given_file(name).is_some_and(|given| file.has_the_code_of(given))
    }

    /// The path and bytes of every file, `lab.toml` included.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.0.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]))
    }

    /// The bytes of the file at this path in the lab.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.0.get(path).map(Vec::as_slice)
    }

    /// Changes when any of its files does.
    pub fn digest(&self) -> String {
        digest(self.files().flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
    }

    /// Where it was read from, unless it is shipped.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// How to name one of its files to the person who wrote it.
    pub fn path_of(&self, path: &str) -> PathBuf {
        self.folder().unwrap_or(Path::new(&self.name)).join(path)
    }

    /// Its name, its title, and what else the course calls it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.title].into_iter().chain(&self.other_names).map(String::as_str)
    }

    /// The 5, if one of those names is like `lab05`.
    pub fn week(&self) -> Option<u32> {
        let week = |name| regex_captures!(r"(?i)^(?:lab|week|wk)[ _-]*([0-9]{1,2})\b", name);
        self.names().find_map(|name| week(name)?.1.parse().ok())
    }

    /// The fault that a test's program is built with, if any.
    pub fn fault_of(&self, test: &Test) -> Option<&KnownFault> {
        match test.kind {
            TestKind::OwnTestsCatch(place) => Some(&self.faults[place]),
            _ => None,
        }
    }

    /// Fails if a part has no test yet. Until then, the lab is good only for recording some.
    pub fn check_has_tests(&self) -> Result<(), LabError> {
        let untested = self.parts.iter().find(|part| part.tests.is_empty());
        let Some(part) = untested.filter(|_| !self.is_handout) else { return Ok(()) };
        let why = format!(
            "{0} has no tests; record some with `farnarkle record --lab {1} {1}/tests/{0}/first.transcript -- {2}`",
            part.name,
            self.path_of("").display().to_string().trim_end_matches('/'),
            self.lines[self.line_to_record(part)].name,
        );
        Err(LabError { file: self.path_of(DESCRIPTION), line: Some(part.written_at), why })
    }
}
