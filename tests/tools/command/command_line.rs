//! What every subcommand of `farnarkle` shares.

use std::fs;
use std::process::{Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::function::function;
use predicates::str::contains;

use crate::lab;
use crate::pipe;

fn subcommands() -> Vec<String> {
    let help =
        String::from_utf8(cargo_bin_cmd!("farnarkle").arg("--help").unwrap().stdout).unwrap();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    lines
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_help_has_an_example_and_every_command_completes() {
    let names = subcommands();
    assert!(names.len() >= 12, "{names:?}");
    for name in names {
        let help =
            String::from_utf8(cargo_bin_cmd!("farnarkle").args([&name, "--help"]).unwrap().stdout)
                .unwrap();
        assert!(
            help.split_once("\nExample")
                .is_some_and(|(_, example)| example.contains(&format!("farnarkle {name}"))),
            "{name}"
        );

        let complete = "source <(\"$0\" completions bash); COMP_WORDS=(farnarkle \"$1\"); COMP_CWORD=1; \
                        _farnarkle farnarkle \"$1\" farnarkle; echo \"${COMPREPLY[@]}\"";
        Command::new("bash")
            .args(["-c", complete])
            .arg(cargo_bin!("farnarkle"))
            .arg(&name[..3])
            .assert()
            .stdout(contains(name));
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_closed_pipe_ends_any_command_quietly() {
    let folder = tempfile::tempdir().unwrap();
    lab::submit(&folder.path().join("class/one"), &[]);
    fs::copy(lab::fixture("formats/3x4-v1.strategy"), folder.path().join("strategy")).unwrap();
    fs::create_dir(folder.path().join("answer")).unwrap();
    fs::write(folder.path().join("answer/a.c"), "int main(void) { return 1; }").unwrap();
    let calls = [
        "--help",
        "completions zsh",
        "play",
        "hint",
        "init lab",
        "lab new own --from answer",
        "links class/one",
        "drill drills",
        "autotest class/one --test io_example_0",
        "mark class --no-cache --only farnarkle_io",
        "tournament class --rounds 1 --seed 1",
        "record run -- echo hello",
        "replay run",
        "evaluate --tiles 2",
        "solve --tiles 2 --json",
        "verify strategy",
    ];
    for name in subcommands() {
        assert!(calls.iter().any(|call| call.starts_with(&name)), "{name} is not tried");
    }
    let warning = farnarkle_runner::sandbox_gap().map(|gap| format!("warning: {gap}\n"));
    let quiet = [String::new(), warning.unwrap_or_default()];
    for call in calls {
        Command::new(cargo_bin!("farnarkle"))
            .args(call.split(' '))
            .current_dir(&folder)
            .stdin(Stdio::null())
            .stdout(pipe::closed())
            .assert()
            .append_context("call", call)
            .code(0)
            .stderr(function(|text: &str| quiet.contains(&text.to_owned())));
    }
}

/// Follows each page from its top, in an empty folder. A block of C or TOML whose first line is a comment with a
/// path is saved there, and each command of a `console` block must print what stands under it.
#[test]
fn the_docs_console_examples_are_true() {
    let programs = cargo_bin!("farnarkle").parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut checked = 0;
    for page in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs")).unwrap() {
        let (text, folder) =
            (fs::read(page.unwrap().path()).unwrap(), tempfile::tempdir().unwrap());
        for block in String::from_utf8_lossy(&text).split("```").skip(1).step_by(2) {
            let file = block
                .strip_prefix("c\n// ")
                .or(block.strip_prefix("toml\n# "))
                .and_then(|rest| rest.split_once('\n'));
            if let Some((name, source)) = file.filter(|(name, _)| name.contains('/')) {
                let file = folder.path().join(name);
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, source).unwrap();
            }
            let Some(calls) = block.strip_prefix("console\n$ ") else { continue };
            for call in calls.replace("\n$ ", "\n\0").split('\0') {
                let (command, output) = call.split_once('\n').unwrap();
                let mut shell = Command::new("sh");
                shell.args(["-c", command]).current_dir(&folder);
                shell.env("PATH", &path).env("XDG_CACHE_HOME", folder.path().join("cache"));
                shell.assert().append_context("call", command.to_owned()).stdout(output.to_owned());
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
