//! Submissions that began as the Rust starter.
//!
//! A build is a fresh copy of the starter, filled in with our solutions, and then with the
//! student's `.rs` files for the exercise. Their manifests are never used, so no build script runs
//! and nothing is downloaded.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use farnarkle_core::Rules;
use farnarkle_runner::Job;
use regex::{Captures, Regex};

use crate::builder::{Order, Product, log_of, once};
use crate::files::Folder;
use crate::starter::{RUST_SOURCES, rust_starter};
use crate::{Absence, BuildFailure, Exercise, files, names};

const CORE: &str = "crates/farnarkle-core/src/";

/// A panic becomes a crash, and an overflow a panic, as in the student's own debug build.
const PROFILE: &str =
    "[profile.dev]\nopt-level = 2\ndebug = false\nincremental = false\npanic = \"abort\"\n";

/// Our solution to each exercise, in the lab's order.
const REFERENCE: [&str; 5] = [
    include_str!("../templates/rust/io.rs"),
    include_str!("../templates/rust/count_farnarkles.rs"),
    include_str!("../templates/rust/count_arkles.rs"),
    include_str!("../templates/rust/play_farnarkle.rs"),
    include_str!("../templates/rust/player.rs"),
];

static CONSTANT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(const\s+(N_TILES|MAX_TILE)\s*:[^=]*=\s*)[0-9]+").expect("a fixed pattern")
});

/// Comments, and lines that only bring in a name or get a variable ready.
static IDLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"//.*|/\*(?s:.*?)\*/|\buse\s[^;]*;|\blet\s(?:[^;(\[]|\[[^\](]*\])*;|#!?\[allow.*\]")
        .expect("a fixed pattern")
});

#[derive(Debug)]
pub(crate) struct Sources(BTreeMap<String, String>);

impl Sources {
    /// `None` unless the folder began as the starter.
    pub(crate) fn new(folder: &Folder) -> Option<Sources> {
        let text = |text: &Result<Vec<u8>, String>| match text {
            Ok(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Err(why) => format!("compile_error!(\"not read: {why}\");"),
        };
        let files = folder.sources.iter();
        let files = files.filter(|(name, _)| name.ends_with(".rs") || name.ends_with(".toml"));
        let files: BTreeMap<_, _> = files.map(|(name, file)| (name.clone(), text(file))).collect();
        let has_crates = files.keys().any(|name| name.starts_with("crates/"));
        (has_crates && files.contains_key("Cargo.toml")).then_some(Sources(files))
    }

    pub(crate) fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect()
    }

    pub(crate) fn source(&self, exercise: Exercise) -> Option<&[u8]> {
        self.0.get(file_of(exercise)).map(String::as_bytes)
    }

    pub(crate) fn absence(&self, exercise: Exercise) -> Option<Absence> {
        let name = file_of(exercise);
        let reason = match self.0.get(name).map(|text| working_code(text)) {
            None => format!("there is no {name}"),
            Some(code) if code.is_empty() || code == starter_code(name) => {
                format!("{name} is still the starter")
            }
            Some(_) => return None,
        };
        let is_stray = |path: &&String| {
            path.ends_with(".rs")
                && *path != name
                && names::nearest_exercise(path) == Some(exercise)
        };
        Some(Absence::seeing(reason, self.0.keys().filter(is_stray).map(String::as_str).collect()))
    }

    /// Whether the student's file at `path` belongs in this build.
    fn is_used(&self, path: &str, order: Order) -> bool {
        let in_crate_of = |exercise| {
            file_of(exercise).rsplit_once('/').is_some_and(|(src, _)| path.starts_with(src))
        };
        let owner = Exercise::ALL.into_iter().find(|&exercise| file_of(exercise) == path);
        let are_theirs =
            |exercise| order.neighbours.are_theirs(exercise) && self.absence(exercise).is_none();
        match owner {
            _ if !path.ends_with(".rs") => false,
            Some(owner) if owner != order.exercise => are_theirs(owner),
            _ => {
                path.starts_with(CORE)
                    || in_crate_of(order.exercise)
                    || Exercise::ALL
                        .into_iter()
                        .any(|other| are_theirs(other) && in_crate_of(other))
            }
        }
    }
}

/// The Rust toolchain's folder, found when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Cargo(OnceLock<Result<PathBuf, String>>);

impl Cargo {
    pub(crate) fn build(
        &self,
        sources: &Sources,
        order: Order,
    ) -> io::Result<Result<Product, BuildFailure>> {
        let sysroot = once(&self.0, sysroot)?;
        write_workspace(sources, order)?;
        let tool = |name: &str| {
            Some(sysroot.join("bin").join(name))
                .filter(|path| path.is_file())
                .unwrap_or(name.into())
        };
        let program = order.exercise.program();
        let job = Job::compiler(order.directory, tool("cargo"), order.settings.limits)
            .moving_files()
            .reading([sysroot])
            .reading(&order.settings.readable)
            .env("RUSTC", tool("rustc"))
            .env("RUSTFLAGS", "--allow=warnings")
            .args(["build", "--offline", "--quiet", "--jobs=1", "--package", program]);
        Ok(match log_of(&job.run(b"")?) {
            Ok(_) => Ok(Product {
                path: order.directory.join("target/debug").join(program),
                notes: String::new(),
                is_one_file: false,
            }),
            Err(log)
                if order.exercise != Exercise::Play
                    && log.contains(&format!("compile `{program}`")) =>
            {
                let advice = "Keep the starter's names, `pub`s, parameters and return types.";
                Err(BuildFailure::new("wrong signature", advice, &log))
            }
            Err(log) => Err(BuildFailure::compile_error(&log)),
        })
    }
}

/// rustup's `cargo` is only a go-between that reads the home folder, so we ask for the real one.
fn sysroot() -> io::Result<PathBuf> {
    let output = Command::new("rustc").args(["--print", "sysroot"]).current_dir("/").output();
    let output = output.ok().filter(|output| output.status.success());
    let output = output.ok_or_else(|| {
        io::Error::other("a submission is in Rust, and there is no rustc to build it")
    })?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn write_workspace(sources: &Sources, order: Order) -> io::Result<()> {
    let mut workspace: BTreeMap<String, String> = rust_starter().into_iter().collect();
    workspace.extend(ours(order.exercise).map(|(path, text)| (path.to_owned(), text.to_owned())));
    workspace
        .extend(sources.0.clone().into_iter().filter(|(path, _)| sources.is_used(path, order)));
    for (path, text) in workspace {
        let text = match path.as_str() {
            "Cargo.toml" => text + PROFILE,
            _ if path.starts_with(CORE) => with_board(&text, order.rules),
            _ => text,
        };
        files::write(order.directory, &path, text)?;
    }
    Ok(())
}

/// Our neighbours and drivers, and where each goes in the starter.
fn ours(exercise: Exercise) -> impl Iterator<Item = (&'static str, &'static str)> {
    let count_driver = match exercise {
        Exercise::CountArkles => concat!(
            "const ARKLES: bool = true;\n",
            include_str!("../templates/rust/count_driver.rs")
        ),
        _ => concat!(
            "const ARKLES: bool = false;\n",
            include_str!("../templates/rust/count_driver.rs")
        ),
    };
    [
        (file_of(Exercise::Io), REFERENCE[0]),
        (file_of(Exercise::CountFarnarkles), REFERENCE[1]),
        (file_of(Exercise::CountArkles), REFERENCE[2]),
        ("crates/farnarkle-random/src/lib.rs", include_str!("../templates/rust/random.rs")),
        ("crates/io_test/src/main.rs", include_str!("../templates/rust/io_driver.rs")),
        ("crates/count_test/src/main.rs", count_driver),
        ("crates/player_test/src/main.rs", include_str!("../templates/rust/player_driver.rs")),
    ]
    .into_iter()
}

fn file_of(exercise: Exercise) -> &'static str {
    match exercise {
        Exercise::Io => "crates/farnarkle-io/src/lib.rs",
        Exercise::CountFarnarkles => "crates/farnarkle-score/src/count_farnarkles.rs",
        Exercise::CountArkles => "crates/farnarkle-score/src/count_arkles.rs",
        Exercise::Play => "crates/play_farnarkle/src/main.rs",
        Exercise::Player => "crates/farnarkle-player/src/lib.rs",
    }
}

fn with_board(text: &str, rules: Rules) -> String {
    let replacement = |found: &Captures| {
        let value = if &found[2] == "N_TILES" { rules.n_tiles() } else { rules.max_tile().into() };
        format!("{}{value}", &found[1])
    };
    CONSTANT.replace_all(text, replacement).into_owned()
}

fn working_code(text: &str) -> String {
    IDLE.replace_all(text.trim_start_matches('\u{feff}'), "").split_whitespace().collect()
}

fn starter_code(name: &str) -> String {
    let found = RUST_SOURCES.iter().find(|&&(path, _)| path == name);
    found.map(|(_, text)| working_code(text)).unwrap_or_default()
}

/// The starter, with every exercise done.
pub(crate) fn reference() -> Vec<(String, String)> {
    let solutions = std::iter::zip(Exercise::ALL, REFERENCE);
    let solutions = solutions.map(|(it, text)| (file_of(it).to_owned(), text.to_owned()));
    rust_starter().into_iter().chain(solutions).collect()
}
