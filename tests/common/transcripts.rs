//! Runs a program against a transcript that is written down: in `fixtures/transcripts`, or in the docs.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use farnarkle_transcript::Transcript;

/// Checks a file of `fixtures/transcripts`: through pipes, and then on a terminal, where a prompt that is
/// not shown in time would leave a person waiting.
pub(crate) fn check_transcript(program: &Path, name: &str) {
    let transcript = Transcript::load(&root().join("fixtures/transcripts").join(name)).unwrap();
    through_pipes(program, &transcript);
    #[cfg(unix)]
    on_a_terminal(program, &transcript);
}

/// Checks each of the program's `transcript` blocks in the README and in `docs/`.
pub(crate) fn check_docs(program: &Path) {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages.chain([root().join("README.md")]) {
        let text = String::from_utf8_lossy(&fs::read(&page).unwrap()).into_owned();
        for block in text.split("```transcript").skip(1) {
            let body = block.split("```").next().unwrap();
            let transcript: Transcript = format!("farnarkle transcript 1{body}").parse().unwrap();
            if *program.file_stem().unwrap() == *transcript.command()[0] {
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
        .args(&transcript.command()[1..])
        .write_stdin(transcript.stdin())
        .assert()
        .append_context("transcript", transcript.to_string())
        .stdout(transcript.stdout())
        .stderr(transcript.stderr())
        .code(i32::from(transcript.status()));
}

/// Types each line only once its prompt has appeared, as a person would.
#[cfg(unix)]
fn on_a_terminal(program: &Path, transcript: &Transcript) {
    let mut command = std::process::Command::new(program);
    command.args(&transcript.command()[1..]);
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for (source, bytes) in transcript.pieces() {
        let text = String::from_utf8_lossy(bytes);
        if *source == farnarkle_transcript::Source::Keyboard {
            terminal.send(&text).unwrap();
            terminal.flush().unwrap();
        } else {
            assert_eq!(terminal.exp_string(&text.replace('\n', "\r\n")).unwrap(), "");
        }
    }
    assert_eq!(terminal.exp_eof().unwrap(), "");
    let status = terminal.process().wait().unwrap();
    let expected = i32::from(transcript.status());
    assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, code) if code == expected));
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
