//! Gradescope: the results that it reads, and the autograder that a tutor uploads.

use std::path::Path;
use std::{env, fs, io};

use anyhow::{Context, ensure};
use farnarkle_autotest::{Assessment, PartMarks, Scheme};
use farnarkle_transcript::quote;
use serde_json::json;

use crate::output::{write_whole, zipped};

const STATIC_BUILD: &str = "RUSTFLAGS='-C target-feature=+crt-static' cargo build --release -p farnarkle --target x86_64-unknown-linux-gnu";

const SETUP: &str = "#!/usr/bin/env bash
set -eu
apt-get update
apt-get install -y gcc libc6-dev
chmod +x /autograder/source/farnarkle
";

pub(super) fn write_results(assessment: &Assessment, path: &Path) -> anyhow::Result<()> {
    let assessment = assessment.clone().for_student();
    let test = |part: &PartMarks| {
        json!({
            "name": part.name,
            "score": part.mark,
            "max_score": part.out_of,
            "status": if part.mark < part.out_of { "failed" } else { "passed" },
            "output": assessment.log_of(part.name),
            "visibility": "visible",
        })
    };
    let mut output = assessment.report.remarks().join("\n");
    output += &format!("\n{}", assessment.marks);
    let tests: Vec<_> = assessment.marks.parts.iter().map(test).collect();
    let results =
        json!({ "score": assessment.marks.mark, "output": output.trim_start(), "tests": tests });
    write_whole(path, |file| writeln!(file, "{results:#}"))
}

/// The autograder holds this very program, and calls it with the scheme and these `flags`.
pub(super) fn export(scheme: &Scheme, flags: &[String], path: &Path) -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64", target_feature = "crt-static")),
        "Gradescope needs a statically linked farnarkle for x86-64 Linux, and this is not one. \
         Build it in the project's folder, and export with that:\n    {STATIC_BUILD}"
    );
    let program = env::current_exe().and_then(fs::read).context("cannot read this program")?;
    let bytes = autograder(program, scheme, flags)?;
    write_whole(path, |file| file.write_all(&bytes))
}

fn autograder(program: Vec<u8>, scheme: &Scheme, flags: &[String]) -> io::Result<Vec<u8>> {
    let run = format!(
        "#!/usr/bin/env bash
cd \"${{AUTOGRADER:-/autograder}}\" || exit
source/farnarkle autotest submission --scheme source/scheme.toml --gradescope results/results.json {}
# Status 1 only means that a test failed.
[ $? -le 1 ]
",
        quote(flags.iter().map(String::as_str))
    );
    let programs =
        [("setup.sh", SETUP.into()), ("run_autograder", run.into_bytes()), ("farnarkle", program)];
    let data = scheme.portable().into_iter().map(|(name, text)| (name, text.into_bytes(), false));
    zipped(programs.into_iter().map(|(name, bytes)| (name.to_owned(), bytes, true)).chain(data))
}
