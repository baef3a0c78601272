//! The suite's transcript tests, in the form that the course's own autotest reads.

use farnarkle_core::lab_board;
use farnarkle_submission::{Exercise, SECRET_VARIABLE, c_starter, standalone_driver};

use crate::suite::cases;

/// The name and text of each file: `tests.txt`, and the C files that it builds with.
pub fn course_suite() -> Vec<(String, String)> {
    let mut files: Vec<_> =
        c_starter().into_iter().filter(|(name, _)| name == "farnarkle.h").collect();
    let mut tests = "# Written by farnarkle autotest --export.\n".to_owned();
    for exercise in Exercise::ALL {
        let cases: Vec<_> = cases::cases(exercise, lab_board())
            .into_iter()
            .filter(|case| !case.open_ended)
            .collect();
        if cases.is_empty() {
            continue;
        }
        let (program, driver) = (exercise.program(), format!("autotest_{exercise}.c"));
        tests += &format!("\nfiles={exercise}.c\nprogram={program}\n");
        tests += &format!(
            "compiler_args=[\"-o\", \"{program}\", \"{exercise}.c\", \"{driver}\", \"-lm\"]\n"
        );
        for case in cases {
            let secret = case
                .secret
                .map(|secret| format!("{SECRET_VARIABLE}='{secret}' "))
                .unwrap_or_default();
            let command = format!("{secret}./{}", case.transcript.command_line());
            // Rust's escapes for ASCII are also Python's.
            tests += &format!(
                "{} command=\"{command}\" stdin=\"{}\" expected_stdout=\"{}\"\n",
                case.label,
                case.transcript.stdin().escape_ascii(),
                case.transcript.stdout().escape_ascii(),
            );
        }
        files.push((driver, standalone_driver(exercise, lab_board())));
    }
    files.push(("tests.txt".to_owned(), tests));
    files
}
