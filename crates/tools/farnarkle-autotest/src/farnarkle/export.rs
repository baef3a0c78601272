//! The suite, in the form that the course's own autotest reads.
//!
//! That tool compares only text. So each test here is a shell command that turns whatever else
//! matters, such as a crash or an answer on descriptor 3, into text.

use std::fmt::Write;

use farnarkle_core::{Rules, Turn, lab_board};
use farnarkle_submission::{Exercise, SECRET_VARIABLE, c_starter, standalone_driver};

use crate::suite::cases::{Case, Judged};
use crate::suite::player::secrets;
use crate::suite::tests::{Check, Stage, stages};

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
    // Files that come with the tests win over a student's, so our header has another name.
    let header = c_starter().into_iter().filter(|(name, _)| name == "farnarkle.h");
    let mut files: Vec<_> = header.map(|(name, text)| (format!("autotest_{name}"), text)).collect();
    let script = include_str!("../../templates/autotest_build.sh");
    files.push(("autotest_build.sh".to_owned(), script.to_owned()));

    let mut text = HEAD.to_owned();
    for exercise in Exercise::ALL {
        files.push((format!("autotest_{exercise}.c"), standalone_driver(exercise, lab_board())));
        for Stage { rules, tests } in stages(exercise) {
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
                let run = run(&test.check, &program, rules);
                let [command, stdin, stdout] = run.each_ref().map(|text| text.escape_ascii());
                let (label, description) = (test.label, test.command);
                let _ = writeln!(
                    text,
                    "{label} description=\"{description}\" command=\"{command}\" stdin=\"{stdin}\" expected_stdout=\"{stdout}\""
                );
            }
        }
    }
    files.push(("tests.txt".to_owned(), text));
    files
}

fn run(check: &Check, program: &str, rules: Rules) -> Run {
    // Each line of the input is the whole conversation with one fresh player.
    let player = format!(
        "while read -r line; do echo \"$line\" | ./{program} 3>&1 >/dev/null 2>&1 || exit; done"
    );
    match check {
        Check::Own(_) => unreachable!("only a scheme adds these"),
        Check::Run(case) => run_case(case, program),
        Check::Pairs(_) => [
            &format!("./{program} pairs 10000 || echo \"exit status $?\""),
            "",
            "Every count was right.\n",
        ]
        .map(Vec::from),
        Check::OneSecretLeft(puzzles) => {
            let turn = |Turn { guess, score }: &Turn| {
                format!("turn {guess} {} {} ", score.farnarkles, score.arkles)
            };
            let ask = |(_, history): &(_, Vec<Turn>)| {
                history.iter().map(turn).collect::<String>() + "guess\n"
            };
            let answers = puzzles.all().iter().map(|(secret, _)| format!("{secret} \n"));
            [player, puzzles.all().iter().map(ask).collect(), answers.collect()].map(Vec::from)
        }
        Check::WholeGames => {
            let games: Vec<String> =
                secrets(rules).iter().map(|it| format!("secret {it}\n")).collect();
            [player, games.concat(), "won\n".repeat(games.len())].map(Vec::from)
        }
    }
}

fn run_case(case: &Case, program: &str) -> Run {
    let secret = case.secret.map(|it| format!("{SECRET_VARIABLE}='{it}' ")).unwrap_or_default();
    let call = format!(
        "{secret}./{}",
        [&[program.to_owned()], &case.transcript.command[1..]].concat().join(" ")
    );
    let crashed = "test $? -lt 128 || echo 'It crashed, or never stopped.'";
    let command = match case.judged {
        Judged::Whole => format!("{call} || echo \"exit status $?\""),
        Judged::AllButTheStatus => format!("{call}; {crashed}"),
        Judged::UpToTheStop => format!(
            "{call} >output 2>/dev/null; {crashed}; head -n 50 output | grep -e ' arkles' -e 'You win'; true"
        ),
        Judged::OnlyTheEnding => format!("{call} >/dev/null; {crashed}"),
    };
    [command.into(), case.transcript.stdin(), case.transcript.stdout()]
}
