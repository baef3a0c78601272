//! Gradescope: the results that it reads, and the autograder that a tutor uploads.

use std::{env, fs, io};

use anyhow::{Context, ensure};
use farnarkle_autotest::{PartReport, StudentView};
use farnarkle_cc::{Settings, listed};
use farnarkle_flags::in_words;
use farnarkle_lab::Lab;
use farnarkle_transcript::{printable, quote};
use serde_json::{Value, json};

use crate::output::{Output, warn, zipped};

const STATIC_BUILD: &str = "RUSTFLAGS='-C target-feature=+crt-static' cargo build --release -p farnarkle --target x86_64-unknown-linux-gnu";

const SETUP: &str = "#!/usr/bin/env bash
set -eu
apt-get update
apt-get install -y @PACKAGES@
chmod +x /autograder/source/farnarkle
";

const RUN: &str = r#"#!/usr/bin/env bash
cd "${AUTOGRADER:-/autograder}" || exit
mkdir -p results
# Students' code runs as another user, who has no business in these.
chmod go= results source
# This stands if farnarkle is killed, or never starts.
cat >results/results.json <<'END'
@UNFINISHED@
END
source/farnarkle autotest submission --scheme source/scheme.toml --gradescope results/finished.json @FLAGS@
status=$?
mv results/finished.json results/results.json
# Status 1 only means that a test failed.
[ $status -le 1 ]
"#;

const UNFINISHED: &str = "The autograder was stopped before it finished, perhaps for want of time or memory. \
                          It had not found your work to be at fault.";

pub(super) fn write_results(report: &StudentView, file: &Output) -> anyhow::Result<()> {
    let report = report.clone().without_paths();
    let test = |part: &PartReport| {
        json!({
            "name": part.name,
            "score": part.mark,
            "max_score": part.out_of,
            "status": if part.mark < part.out_of { "failed" } else { "passed" },
            "output": part.log(),
            "visibility": "visible",
        })
    };
    let mut output = report.remarks.join("\n");
    output += &format!("\n{}", report.marks_line());
    // A part that the student's edition lacks is out of 0, and would be shown as passed.
    let parts = report.parts.iter().filter(|part| part.out_of > 0.0);
    let tests: Vec<_> = parts.map(test).collect();
    let results = json!({ "score": report.mark, "output": output.trim_start(), "tests": tests, "stdout_visibility": "hidden" });
    file.write_bytes(format!("{results:#}\n"))
}

/// For work that `mark` would hold, for this `reason`.
pub(super) fn write_hold(reason: &str, file: &Output) -> anyhow::Result<()> {
    let reason = printable(reason.as_bytes());
    let results = unmarked(&format!("It is not clear which of your files to mark: {reason}."));
    file.write_bytes(format!("{results:#}\n"))
}

/// For an upload that cannot be read, for this `reason`.
pub(super) fn write_refusal(reason: &str, file: &Output) -> anyhow::Result<()> {
    let results = unmarked(&format!("Your upload could not be accepted.\n\nThe cause: {reason}"));
    file.write_bytes(format!("{results:#}\n"))
}

/// Tells the student that `error` kept their work from being marked. The caller reports that error,
/// so one from this file is only a warning.
pub(super) fn write_failure(error: &anyhow::Error, file: &Output) {
    let blame = "The autograder itself failed. This is not your fault.";
    let results = unmarked(&format!("{blame}\n\nThe cause: {}", in_words(error.as_ref())));
    if let Err(error) = file.write_bytes(format!("{results:#}\n")) {
        warn(in_words(error.as_ref()));
    }
}

/// Gradescope's format demands a score, and has no way to say that there is none.
fn unmarked(why: &str) -> Value {
    let output = format!(
        "NOT MARKED. The 0 here only holds a place, and is not a mark for your work. \
         Submit again, and tell your tutor if you still see this.\n\n{why}"
    );
    json!({ "score": 0, "output": output, "extra_data": { "marked": false }, "stdout_visibility": "hidden" })
}

pub(super) fn check_can_export() -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64", target_feature = "crt-static")),
        "Gradescope needs a statically linked farnarkle for x86-64 Linux, and this is not one. \
         Build it in the project's folder, and export with that:\n    {STATIC_BUILD}"
    );
    Ok(())
}

/// The autograder holds this very program and any lab of the tutor's, and calls it with the scheme and these `flags`.
pub(super) fn export(
    lab: &Lab,
    settings: &Settings,
    flags: &[String],
    file: &Output,
) -> anyhow::Result<()> {
    let program = env::current_exe().and_then(fs::read).context("cannot read this program")?;
    let (setup, lacking) = setup(settings);
    if !lacking.is_empty() {
        let lacking = listed(lacking.iter().map(String::as_str));
        warn(format_args!("the build needs {lacking}; see that the zip's setup.sh installs that"));
    }
    file.write_bytes(autograder(program, setup, lab, flags)?)
}

/// The script that installs the compiler, and whatever else the build names.
fn setup(settings: &Settings) -> (String, Vec<String>) {
    let mut words = settings.cc.split_whitespace();
    let (packages, other_compiler) = match words.next() {
        Some("cc" | "gcc") => ("gcc libc6-dev", None),
        Some("clang") => ("gcc libc6-dev clang", None),
        other => ("gcc libc6-dev", other),
    };
    let words = words.chain(settings.libraries.iter().map(String::as_str));
    let libraries =
        words.filter(|word| word.starts_with("-l") && !["-lm", "-lpthread"].contains(word));
    let mut lacking: Vec<String> =
        other_compiler.into_iter().chain(libraries).map(str::to_owned).collect();
    lacking.extend(settings.named_paths().iter().map(|path| path.display().to_string()));
    lacking.dedup();
    (SETUP.replace("@PACKAGES@", packages), lacking)
}

fn autograder(program: Vec<u8>, setup: String, lab: &Lab, flags: &[String]) -> io::Result<Vec<u8>> {
    // A submission's own word on which lab it is for is never taken.
    let place = if lab.folder().is_some() { "source/lab" } else { &lab.name };
    let run = run_autograder(&[flags, &["--lab".to_owned(), place.to_owned()]].concat());
    let lab_files = lab.files().filter(|_| lab.folder().is_some());
    let lab_files = lab_files.map(|(path, bytes)| (format!("lab/{path}"), bytes.to_vec(), false));
    let programs = [
        ("setup.sh", setup.into_bytes()),
        ("run_autograder", run.into_bytes()),
        ("farnarkle", program),
    ];
    let data =
        lab.portable_scheme().into_iter().map(|(name, text)| (name, text.into_bytes(), false));
    zipped(
        programs
            .into_iter()
            .map(|(name, bytes)| (name.to_owned(), bytes, true))
            .chain(data)
            .chain(lab_files),
    )
}

fn run_autograder(flags: &[String]) -> String {
    RUN.replace("@UNFINISHED@", &format!("{:#}", unmarked(UNFINISHED)))
        .replace("@FLAGS@", &quote(flags.iter().map(String::as_str)))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use farnarkle_runner::{Limits, TimeLimits};

    use super::*;

    #[test]
    fn the_compiler_is_installed_or_else_named() {
        let setup_for = |cc: &str, library: &str| {
            let (limits, chosen_times) = (Limits::DEFAULT, TimeLimits::default());
            setup(&Settings {
                cc: cc.to_owned(),
                libraries: vec![library.to_owned()],
                limits,
                chosen_times,
                readable: Vec::new(),
            })
        };
        let (script, lacking) = setup_for("clang -Iinclude", "-lm");
        assert!(script.contains("libc6-dev clang\n") && lacking.is_empty());
        assert_eq!(
            setup_for("dcc -I/opt/course", "-lcourse").1,
            ["dcc", "-lcourse", "/opt/course"]
        );
    }

    #[test]
    fn there_are_results_even_if_the_program_is_killed() {
        let folder = tempfile::tempdir().unwrap();
        let set_up =
            "mkdir source; echo 'kill -KILL $$' >source/farnarkle; chmod +x source/farnarkle";
        let mut bash = Command::new("bash");
        bash.arg("-c").arg(format!("{set_up}\n{}", run_autograder(&[])));
        let output = bash.current_dir(&folder).env("AUTOGRADER", folder.path()).output().unwrap();
        assert!(!output.status.success());
        let results = fs::read(folder.path().join("results/results.json")).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&results).unwrap(), unmarked(UNFINISHED));
    }
}
