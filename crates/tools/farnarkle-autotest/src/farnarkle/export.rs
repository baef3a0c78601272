//! The suite, in the form that the course's own autotest reads.
//!
//! That tool compares only text. So each test here is a shell command that turns whatever else
//! matters, such as a crash or an answer on descriptor 3, into text.

use std::fmt::Write;
use std::io;

use farnarkle_core::{Rules, Turn};
use farnarkle_lab::farnarkle::{BuiltInCheck, board_of};
use farnarkle_lab::{Judged, Lab, Test, TestKind};
use farnarkle_space::lab_board;
use farnarkle_submission::standalone_driver;
use farnarkle_transcript::{Transcript, decode, quote};

use super::player::{puzzles, secrets};
use crate::run::call::{Call, SECRET_VARIABLE};
use crate::suite::plan::Plan;
use crate::words::command::what_runs;

const HEAD: &str = "\
# Written by farnarkle autotest --export.
optional_files=[\"*.c\", \"*.h\"]
max_cpu_seconds=20
max_rss_bytes=512000000
dcc_output_checking=False
";

/// A shell command, its input, and its output.
type Run = [Vec<u8>; 3];

/// The name and text of each file: `tests.txt`, and the files that it builds with.
pub fn course_suite() -> Vec<(String, String)> {
    files().expect("a test exports the shipped lab")
}

fn files() -> io::Result<Vec<(String, String)>> {
    let lab = Lab::farnarkle();
    // Files that come with the tests win over a student's, so our header has another name.
    let headers = lab.headers().map(|file| (format!("autotest_{}", file.name), decode(&file.text)));
    let mut files: Vec<_> = headers.collect();
    let script = include_str!("../../templates/autotest_build.sh");
    files.push(("autotest_build.sh".to_owned(), script.to_owned()));

    let mut text = HEAD.to_owned();
    for part in &lab.parts {
        let exercise = &part.name;
        files.push((format!("autotest_{exercise}.c"), standalone_driver(part, lab_board())));
        for tests in Plan::of(lab, part).stages {
            let rules = board_of(&tests[0].variant)?;
            let program = format!("{exercise}_{rules}");
            let build = format!(
                "sh autotest_build.sh {exercise} {program} {} {}",
                rules.n_tiles(),
                rules.max_tile()
            );
            text += &format!(
                "\nfiles={exercise}.c\nprogram={program}\ncompile_commands=[\"{build}\"]\n"
            );
            for test in tests {
                // Rust's escapes for ASCII are also Python's.
                let run = run(test, &program, rules)?;
                let [command, stdin, stdout] = run.each_ref().map(|text| text.escape_ascii());
                let (label, description) = (&test.label, what_runs(lab, part, test, None)?);
                let _ = writeln!(
                    text,
                    "{label} description=\"{description}\" command=\"{command}\" stdin=\"{stdin}\" expected_stdout=\"{stdout}\""
                );
            }
        }
    }
    files.push(("tests.txt".to_owned(), text));
    Ok(files)
}

fn run(test: &Test, program: &str, rules: Rules) -> io::Result<Run> {
    // Each line of the input is the whole conversation with one fresh player.
    let player = format!(
        "while read -r line; do echo \"$line\" | ./{program} 3>&1 >/dev/null 2>&1 || exit; done"
    );
    Ok(match &test.kind {
        TestKind::Transcript(transcript) => run_transcript(test, transcript, program)?,
        TestKind::BuiltIn(BuiltInCheck::Pairs) => [
            &format!("./{program} pairs 10000 || echo \"exit status $?\""),
            "",
            "Every count was right.\n",
        ]
        .map(Vec::from),
        TestKind::BuiltIn(BuiltInCheck::LastGuess) => {
            let puzzles = puzzles(rules);
            let turn = |Turn { guess, score }: &Turn| {
                format!("turn {guess} {} {} ", score.farnarkles, score.arkles)
            };
            let ask = |(_, history): &(_, Vec<Turn>)| {
                history.iter().map(turn).collect::<String>() + "guess\n"
            };
            let answers = puzzles.iter().map(|(secret, _)| format!("{secret} \n"));
            [player, puzzles.iter().map(ask).collect(), answers.collect()].map(Vec::from)
        }
        TestKind::BuiltIn(BuiltInCheck::Games) => {
            let games: Vec<String> =
                secrets(rules).iter().map(|it| format!("secret {it}\n")).collect();
            [player, games.concat(), "won\n".repeat(games.len())].map(Vec::from)
        }
        _ => return Err(io::ErrorKind::Unsupported.into()),
    })
}

fn run_transcript(test: &Test, transcript: &Transcript, program: &str) -> io::Result<Run> {
    let call = Call::of(Lab::farnarkle(), test)?;
    let variables: String =
        call.secret.iter().map(|secret| format!("{SECRET_VARIABLE}='{secret}' ")).collect();
    let call =
        format!("{variables}./{}", [&[program.to_owned()], &call.args[..]].concat().join(" "));
    let crashed = "test $? -lt 128 || echo 'It crashed, or never stopped.'";
    let command = match test.judged {
        Judged::Output => format!("{call}; {crashed}"),
        Judged::Start => {
            let patterns = quote(test.never.iter().flat_map(|text| ["-e", text]));
            format!(
                "{call} >output 2>/dev/null; {crashed}; head -n 50 output | grep {patterns}; true"
            )
        }
        Judged::Ending => format!("{call} >/dev/null; {crashed}"),
        _ => format!("{call} || echo \"exit status $?\""),
    };
    Ok([command.into(), transcript.stdin(), transcript.stdout()])
}
