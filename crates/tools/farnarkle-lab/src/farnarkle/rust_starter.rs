//! The files that a student starts from in Rust. Cargo leaves a folder with a manifest out of a
//! package, so the manifests are written here.

/// Each crate of the Rust starter, and the libraries that it uses.
pub(super) const CRATES: [(&str, &[&str]); 9] = [
    ("farnarkle-core", &[]),
    ("farnarkle-io", &["core"]),
    ("farnarkle-score", &["core"]),
    ("farnarkle-random", &["core"]),
    ("farnarkle-player", &["core", "score", "random"]),
    ("io_test", &["io"]),
    ("count_test", &["io", "score"]),
    ("play_farnarkle", &["core", "io", "score", "random"]),
    ("player_test", &["core", "io", "score", "random", "player"]),
];

const WORKSPACE: &str = "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"3\"\n";

macro_rules! rust_files {
    ($($path:literal => $template:literal,)*) => {
        [$((concat!("crates/", $path), include_str!(concat!("../../labs/farnarkle/rust/starter/", $template)))),*]
    };
}

pub(super) const RUST_SOURCES: [(&str, &str); 15] = rust_files! {
    "io_test/tests/examples.rs" => "io_examples.rs",
    "farnarkle-score/tests/examples.rs" => "score_examples.rs",
    "play_farnarkle/tests/examples.rs" => "play_examples.rs",
    "farnarkle-player/tests/examples.rs" => "player_examples.rs",
    "farnarkle-core/src/lib.rs" => "core.rs",
    "farnarkle-io/src/lib.rs" => "io.rs",
    "farnarkle-score/src/lib.rs" => "score.rs",
    "farnarkle-score/src/count_farnarkles.rs" => "count_farnarkles.rs",
    "farnarkle-score/src/count_arkles.rs" => "count_arkles.rs",
    "farnarkle-random/src/lib.rs" => "random.rs",
    "farnarkle-player/src/lib.rs" => "player.rs",
    "io_test/src/main.rs" => "io_test.rs",
    "count_test/src/main.rs" => "count_test.rs",
    "play_farnarkle/src/main.rs" => "play_farnarkle.rs",
    "player_test/src/main.rs" => "player_test.rs",
};

/// The path and text of each file of the Rust starter.
pub fn rust_starter() -> Vec<(String, String)> {
    let steps = include_str!("../../labs/farnarkle/rust/starter/STEPS.md");
    let mut files = owned(&[("STEPS.md", steps), ("Cargo.toml", WORKSPACE)]);
    files.extend(
        CRATES.map(|(name, uses)| (format!("crates/{name}/Cargo.toml"), manifest(name, uses))),
    );
    files.extend(owned(&RUST_SOURCES));
    files
}

fn manifest(name: &str, uses: &[&str]) -> String {
    let line = |library| format!("farnarkle-{library} = {{ path = \"../farnarkle-{library}\" }}\n");
    let dependencies: String = uses.iter().map(line).collect();
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{dependencies}")
}

fn owned(files: &[(&str, &str)]) -> Vec<(String, String)> {
    files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
}
