//! Runs one program's transcripts: those in `fixtures/transcripts`, and those quoted in the docs.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use farnarkle_transcript::Transcript;

/// Checks the program's transcripts in `fixtures/`, of which there must be `count`, through pipes
/// and on a terminal.
pub(crate) fn check_fixtures(program: &Path, count: usize) {
    let all =
        files_in("fixtures/transcripts").into_iter().map(|path| Transcript::load(&path).unwrap());
    let transcripts: Vec<Transcript> = all.filter(|transcript| runs(transcript, program)).collect();
    assert_eq!(transcripts.len(), count);
    for transcript in &transcripts {
        through_pipes(program, transcript);
        #[cfg(unix)]
        on_a_terminal(program, transcript);
    }
}

/// Checks each of the program's `transcript` blocks in the README and in `docs/`.
pub(crate) fn check_docs(program: &Path) {
    let mut checked = 0;
    for page in files_in("docs").into_iter().chain([root().join("README.md")]) {
        let text = String::from_utf8_lossy(&fs::read(&page).unwrap()).into_owned();
        for block in text.split("```transcript").skip(1) {
            let body = block.split("```").next().unwrap();
            let transcript = format!("farnarkle transcript 1{body}").parse().unwrap();
            if runs(&transcript, program) {
                through_pipes(program, &transcript);
                checked += 1;
            }
        }
    }
    assert!(checked > 0, "the docs never show {program:?}");
}

fn through_pipes(program: &Path, transcript: &Transcript) {
    Command::new(program)
        .current_dir(root())
        .args(&transcript.command[1..])
        .write_stdin(transcript.stdin())
        .assert()
        .append_context("transcript", transcript.to_string())
        .stdout(transcript.stdout())
        .stderr(transcript.stderr.clone())
        .code(i32::from(transcript.status));
}

/// Types each line only once its prompt has appeared, as a person would.
#[cfg(unix)]
fn on_a_terminal(program: &Path, transcript: &Transcript) {
    use farnarkle_transcript::Step;

    let mut command = std::process::Command::new(program);
    command.args(&transcript.command[1..]);
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for step in &transcript.steps {
        match step {
            Step::Printed(bytes) => {
                let text = String::from_utf8_lossy(bytes).replace('\n', "\r\n");
                assert_eq!(terminal.exp_string(&text).unwrap(), "");
            }
            Step::Typed(bytes) => {
                terminal.send(&String::from_utf8_lossy(bytes)).unwrap();
                terminal.flush().unwrap();
            }
        }
    }
    assert_eq!(terminal.exp_eof().unwrap(), "");
    let status = terminal.process().wait().unwrap();
    let expected = i32::from(transcript.status);
    assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, code) if code == expected));
}

fn runs(transcript: &Transcript, program: &Path) -> bool {
    program.file_stem().is_some_and(|name| *name == *transcript.command[0])
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
