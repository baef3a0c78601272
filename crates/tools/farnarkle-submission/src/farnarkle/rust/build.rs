//! Building one exercise in Rust, with a single run of rustc.
//!
//! Our own versions of the lab's libraries, and our drivers, are compiled once for each board. The
//! student's crate becomes a program by gaining an *adapter*: a `main` that hands its function to
//! our driver.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use farnarkle_cc::{Settings, once, write_file};
use farnarkle_core::Rules;
use farnarkle_lab::farnarkle::{
    ARKLES, CORE, FARNARKLES, IO, PLAYER, RustSources, board_of, crate_of, file_of, rust_solution,
};
use farnarkle_lab::{Lab, Part};
use lazy_regex::{Captures, regex};
use tempfile::TempDir;

use super::rustc::Rustc;
use crate::BuildFailure;
use crate::failure::Built;
use crate::program::Product;
use crate::recipe::Recipe;

const DRIVER: &str = "autotest-driver";
const ADAPTER: &str = "autotest_adapter.rs";
/// Each takes about a megabyte of the temporary folder.
const MOST_KITS: usize = 100;
const LIBRARIES: [&str; 4] = [CORE, "farnarkle-io", "farnarkle-score", "farnarkle-random"];

/// What a run of rustc made, or what it said when it failed.
type Made<T> = io::Result<Result<T, String>>;

#[derive(Debug, Default)]
pub(crate) struct Compiler {
    rustc: OnceLock<Result<Rustc, String>>,
    kits: Mutex<HashMap<(Rules, String), Arc<Kit>>>,
}

/// Our libraries for one board and one core. Each is compiled when it is first wanted.
#[derive(Debug)]
struct Kit {
    directory: TempDir,
    built: Mutex<HashMap<String, Result<PathBuf, String>>>,
}

/// A scratch directory in which some of the student's crates are built.
pub(crate) struct Crates<'a> {
    rustc: &'a Rustc,
    kit: Arc<Kit>,
    sources: &'a RustSources,
    directory: &'a Path,
    /// The student's libraries so far, which take the place of ours.
    own: BTreeMap<String, PathBuf>,
}

impl Compiler {
    pub(crate) fn build(
        &self,
        settings: &Settings,
        recipe: &Recipe,
        sources: &RustSources,
        directory: &Path,
    ) -> Built<Product> {
        let (part, rules) = (recipe.part, board_of(&recipe.variant)?);
        let mut build = self.start(sources, rules, settings, directory)?;
        let is_theirs = |other: &Part| {
            (other == part || recipe.theirs.contains(&other)) && recipe.submission.has(other)
        };
        let mut packages: Vec<&str> = recipe.theirs.iter().map(|other| crate_of(other)).collect();
        packages.dedup();
        for package in packages {
            if package != crate_of(part) {
                build.copy(package, is_theirs)?;
                let uses = sources.generous_dependencies(package);
                if let Err(log) = build.library(package, &uses, &["-Copt-level=2"])? {
                    return Ok(Err(BuildFailure::compile_error(&log)));
                }
            }
        }

        let package = crate_of(part);
        build.copy(package, is_theirs)?;
        let mut uses = sources.generous_dependencies(package);
        if let Some(adapter) = adapter(&part.name) {
            build.adapt(package, &adapter)?;
            uses.push(DRIVER.to_owned());
        }
        // Optimising takes longer than a few small tests do.
        let is_usual = recipe.variant == *recipe.lab().usual_variant();
        let works_hard =
            part.name == PLAYER || (is_usual && [FARNARKLES, ARKLES].contains(&&*part.name));
        let has_own_neighbours = !recipe.theirs.is_empty();
        let speed = if works_hard { "-Copt-level=2" } else { "-Copt-level=0" };
        Ok(match build.program(package, &uses, &[speed])? {
            Ok(path) => Ok(Product { path, has_own_neighbours, ..Product::default() }),
            Err(log)
                if log
                    .lines()
                    .find(|line| line.contains("--> "))
                    .is_some_and(|it| it.contains(ADAPTER)) =>
            {
                let advice = "Keep the starter's names, `pub`s, parameters and return types.";
                Err(BuildFailure::new("wrong signature", advice, &log))
            }
            Err(log) => Err(BuildFailure::compile_error(&log)),
        })
    }

    pub(crate) fn start<'a>(
        &'a self,
        sources: &'a RustSources,
        rules: Rules,
        settings: &Settings,
        directory: &'a Path,
    ) -> io::Result<Crates<'a>> {
        let rustc = once(&self.rustc, || Rustc::find(settings))?;
        let mut kits = self.kits.lock().unwrap_or_else(PoisonError::into_inner);
        if kits.len() > MOST_KITS {
            kits.retain(|_, kit| Arc::strong_count(kit) > 1);
        }
        let kit = Arc::clone(match kits.entry((rules, sources.core())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Kit::new(rules, sources.files_of(CORE))?),
        });
        Ok(Crates { rustc, kit, sources, directory, own: BTreeMap::new() })
    }
}

impl Kit {
    fn new<'a>(
        rules: Rules,
        own_core: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> io::Result<Arc<Kit>> {
        let directory = farnarkle_runner::scratch()?;
        let text = |path| {
            str::from_utf8(Lab::farnarkle().file(path).unwrap_or_default()).unwrap_or_default()
        };
        let ours = [
            ("crates/farnarkle-random/src/lib.rs", text("rust/random.rs")),
            ("crates/autotest-driver/src/lib.rs", text("rust/driver.rs")),
        ];
        let reference = rust_solution();
        let reference = reference.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        let own_core: Vec<_> = own_core.collect();
        for (path, text) in
            reference.chain(ours).chain(own_core).filter(|(path, _)| path.ends_with(".rs"))
        {
            let text = if path.contains(CORE) { with_board(text, rules) } else { text.to_owned() };
            write_file(directory.path(), path, text)?;
        }
        Ok(Arc::new(Kit { directory, built: Mutex::default() }))
    }

    fn library(&self, rustc: &Rustc, package: &str) -> Made<PathBuf> {
        let mut args = arguments(package, "lib.rs", &["--crate-type=rlib", "-Copt-level=2"]);
        if package != CORE {
            match self.library(rustc, CORE)? {
                Ok(core) => args.push(external(CORE, &core)),
                failure => return Ok(failure),
            }
        }
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if !built.contains_key(package) {
            let directory = self.directory.path();
            let made = rustc.run(directory, directory, args)?;
            built.insert(package.to_owned(), made.map(|_| directory.join(rlib(package))));
        }
        Ok(built[package].clone())
    }
}

impl Crates<'_> {
    /// Copies a crate: the student's files, but ours for each exercise that is not to be theirs.
    pub(crate) fn copy(&self, package: &str, is_theirs: impl Fn(&Part) -> bool) -> io::Result<()> {
        let is_used = |path: &str| {
            let owner = Lab::farnarkle().parts.iter().find(|part| file_of(part) == path);
            owner.is_none_or(&is_theirs)
        };
        for (path, text) in rust_solution() {
            if path.starts_with(&format!("crates/{package}/src/")) {
                write_file(self.directory, &path, text)?;
            }
        }
        let mut theirs = self.sources.files_of(package).filter(|(path, _)| is_used(path));
        theirs.try_for_each(|(path, text)| write_file(self.directory, path, text))
    }

    /// Compiles a library that has been copied. From now on it is used in place of ours.
    pub(crate) fn library(&mut self, package: &str, uses: &[String], flags: &[&str]) -> Made<()> {
        let flags = [flags, &["--crate-type=rlib", "-Cmetadata=own"]].concat();
        let made = self.compile(arguments(package, "lib.rs", &flags), package, uses)?;
        Ok(made
            .map(|()| _ = self.own.insert(package.to_owned(), self.directory.join(rlib(package)))))
    }

    /// Compiles a crate that has been copied, and has a `main`.
    pub(crate) fn program(&self, package: &str, uses: &[String], flags: &[&str]) -> Made<PathBuf> {
        let root = if package.starts_with("farnarkle-") { "lib.rs" } else { "main.rs" };
        let flags = [flags, &["--crate-type=bin", "-Cmetadata=own"]].concat();
        let made = self.compile(arguments(package, root, &flags), package, uses)?;
        Ok(made.map(|()| self.directory.join(package.replace('-', "_"))))
    }

    fn compile(&self, mut args: Vec<String>, package: &str, uses: &[String]) -> Made<()> {
        for name in LIBRARIES.into_iter().chain([DRIVER]).filter(|&name| name != package) {
            if uses.iter().any(|used| used == name) {
                let own = self.own.get(name).cloned();
                match own.map_or_else(|| self.kit.library(self.rustc, name), |path| Ok(Ok(path)))? {
                    Ok(path) => args.push(external(name, &path)),
                    Err(log) => return Ok(Err(log)),
                }
            }
        }
        Ok(self.rustc.run(self.directory, self.kit.directory.path(), args)?.map(drop))
    }

    /// A `main` that the student left in the library is given another name.
    fn adapt(&self, package: &str, adapter: &str) -> io::Result<()> {
        let root = format!("crates/{package}/src/lib.rs");
        let text = std::fs::read_to_string(self.directory.join(&root))?
            .replace("fn main(", "fn own_main(");
        write_file(self.directory, &root, format!("{text}\ninclude!(\"{ADAPTER}\");\n"))?;
        write_file(self.directory, &format!("crates/{package}/src/{ADAPTER}"), adapter)
    }
}

/// The `pub use` is refused unless the student's function is `pub`.
fn adapter(part: &str) -> Option<String> {
    // The loop over a row is compiled with the student's function, so that there is no call to pay for.
    let count = format!(
        "count({}, |a, b| {part}(a, b), |a, row, counts| {{ let mut i = 0; while i < row.len() {{ \
         let count: usize = {part}(a, &row[i]); counts[i] = if count < 100 {{ count as u8 }} else {{ 100 }}; i += 1 }} }})",
        part == ARKLES
    );
    let (names, call) = match part {
        IO => ("read_tiles, print_tiles", "io(|| read_tiles(), |tiles| print_tiles(tiles))"),
        FARNARKLES | ARKLES => (part, &*count),
        PLAYER => (part, "player(|history| farnarkle_player(history))"),
        // The game has a `main` of its own.
        _ => return None,
    };
    Some(format!(
        "pub mod autotest_names {{ pub use crate::{{{names}}}; }}\nfn main() {{ autotest_driver::{call} }}\n"
    ))
}

fn arguments(package: &str, root: &str, flags: &[&str]) -> Vec<String> {
    let named = [
        format!("--crate-name={}", package.replace('-', "_")),
        format!("crates/{package}/src/{root}"),
    ];
    flags.iter().map(|&flag| flag.to_owned()).chain(named).collect()
}

fn external(package: &str, path: &Path) -> String {
    format!("--extern={}={}", package.replace('-', "_"), path.display())
}

fn rlib(package: &str) -> String {
    format!("lib{}.rlib", package.replace('-', "_"))
}

fn with_board(text: &str, rules: Rules) -> String {
    let constant = regex!(r"(const\s+(N_TILES|MAX_TILE)\s*:[^=]*=\s*)[0-9]+");
    let with_value = |found: &Captures| {
        let value = if &found[2] == "N_TILES" { rules.n_tiles() } else { rules.max_tile().into() };
        format!("{}{value}", &found[1])
    };
    constant.replace_all(text, with_value).into_owned()
}
