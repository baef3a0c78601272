//! The tests that are transcripts: the lab's examples, and the inputs that those leave out.

use std::io;

use farnarkle_core::{Rules, Tiles, lab_board};
use farnarkle_runner::Outcome;
use farnarkle_score::score;
use farnarkle_submission::{Exercise, SECRET_VARIABLE};
use farnarkle_transcript::{Step, Transcript, first_difference};

use super::advice::Hint;
use super::tests::{Subject, sample};
use crate::compare::{abnormal_ending, compare, evidence};
use crate::report::{Failure, Fault};

const ENDLESS: &str = "An endless loop at the end of the input: once read_tiles has failed, asking again cannot help.";

/// How much of a run the lab decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judged {
    /// All of it.
    Whole,
    /// All but the exit status, which has a test of its own.
    AllButTheStatus,
    /// The lab doesn't say what to print when a game's input runs out. Such a test wants only the
    /// turns before that, and then a stop that is neither a score nor a win.
    UpToTheStop,
    /// The input may fairly be taken or refused, so the run must only end well.
    OnlyTheEnding,
}

pub(crate) struct Case {
    pub(crate) label: String,
    pub(crate) transcript: Transcript,
    pub(crate) secret: Option<Tiles>,
    pub(crate) judged: Judged,
    hint: Hint,
}

pub(crate) fn cases(exercise: Exercise, rules: Rules) -> Vec<Case> {
    match exercise {
        Exercise::Io => io_cases(rules),
        Exercise::CountFarnarkles => count_cases(exercise, rules, ["1 2 3 4", "6 1 1 1"]),
        Exercise::CountArkles => count_cases(exercise, rules, ["1 2 3 4", "1 3 4 5"]),
        Exercise::Play => play_cases(rules),
        Exercise::Player => Vec::new(),
    }
}

impl Case {
    fn new(label: &str, exercise: Exercise, hint: Hint) -> Case {
        let transcript = Transcript::new(vec![exercise.program().to_owned()]);
        Case { label: label.to_owned(), transcript, secret: None, judged: Judged::Whole, hint }
    }

    fn exchange(mut self, prompt: &str, typed: &str, reply: &str) -> Case {
        self.transcript.push(Step::Printed(prompt.into()));
        self.transcript.push(Step::Typed(typed.into()));
        self.transcript.push(Step::Printed(reply.into()));
        self
    }

    pub(super) fn check(&self, subject: Subject) -> io::Result<Option<Failure>> {
        let mut job = subject.job()?.args(&self.transcript.command[1..]);
        if let Some(secret) = self.secret {
            job = job.env(SECRET_VARIABLE, secret.to_string());
        }
        let outcome = job.run(&self.transcript.stdin())?;
        Ok(self.judge(&outcome, subject).map(|mut failure| {
            if let Some(secret) = self.secret {
                failure.details.insert_str(0, &format!("In this test, the secret is {secret}.\n"));
            }
            match failure.fault {
                Fault::Endless | Fault::Flood if self.judged == Judged::UpToTheStop => {
                    failure.hint(ENDLESS)
                }
                Fault::Answer => failure.hint(self.hint.in_language(subject.language)),
                _ => failure,
            }
        }))
    }

    fn judge(&self, outcome: &Outcome, subject: Subject) -> Option<Failure> {
        let mut expected = self.transcript.clone();
        // The later edition's scores have a comma. We have not seen its text, so either form will do.
        let has_commas = String::from_utf8_lossy(&outcome.stdout).contains("farnarkles,");
        if subject.program.is_one_file_edition() && self.secret.is_some() && has_commas {
            for step in &mut expected.steps {
                if let Step::Printed(text) = step {
                    *text =
                        String::from_utf8_lossy(text).replace("farnarkles ", "farnarkles, ").into();
                }
            }
        }
        match self.judged {
            Judged::Whole => compare(&expected, outcome, subject.exact),
            Judged::AllButTheStatus => {
                compare(&expected, outcome, subject.exact).filter(|it| it.fault != Fault::Status)
            }
            Judged::UpToTheStop => Case::check_stop(&expected, outcome, subject.exact),
            Judged::OnlyTheEnding => abnormal_ending(&expected.stdin(), outcome),
        }
    }

    fn check_stop(expected: &Transcript, outcome: &Outcome, exact: bool) -> Option<Failure> {
        let (stdin, expected) = (expected.stdin(), expected.stdout());
        if let Some(failure) = abnormal_ending(&stdin, outcome) {
            return Some(failure);
        }
        let turns = expected.iter().filter(|&&byte| byte == b'\n').count();
        let end = outcome
            .stdout
            .split_inclusive(|&byte| byte == b'\n')
            .take(turns)
            .map(<[u8]>::len)
            .sum();
        let (played, rest) = outcome.stdout.split_at(end);
        let rest = String::from_utf8_lossy(rest);
        if let Some(difference) = first_difference(&expected, played, exact) {
            Some(Failure::new("incorrect output", evidence(&stdin, outcome) + &difference))
        } else if rest.contains(" arkles") || rest.contains("You win") {
            Some(Failure::new("played on after a failed read", evidence(&stdin, outcome)))
        } else {
            None
        }
    }
}

fn io_cases(rules: Rules) -> Vec<Case> {
    const FORMAT: Hint = Hint::both(
        "Every number from 1 to MAX_TILE is a tile. read_tiles prints nothing, and print_tiles prints one line.",
    );
    const SPACING: Hint = Hint(
        "Any number of spaces or tabs can stand around a tile. scanf(\"%d\") skips them for you.",
        "Any number of spaces or tabs can stand around a tile. split_whitespace skips them for you.",
    );
    const RANGE: Hint = Hint(
        "Which numbers can be on a tile? read_tiles must return 0 for any other, wherever it stands.",
        "Which numbers can be on a tile? read_tiles must return None for any other, wherever it stands.",
    );
    const MISSING: Hint = Hint(
        "How does read_tiles find out that a number was really there? See what scanf returns.",
        "read_tiles must return None when a number is missing, or when parse gives an error.",
    );
    let accept = |case: Case, tiles: &str| {
        case.exchange(
            "Enter sequence: ",
            &format!("{tiles}\n"),
            &format!("Sequence read was: {tiles}\n"),
        )
    };
    let good = |label, tiles: &str| accept(Case::new(label, Exercise::Io, FORMAT), tiles);
    let bad = |label, typed: &str, hint| {
        Case::new(label, Exercise::Io, hint).exchange(
            "Enter sequence: ",
            typed,
            "Could not read tiles\n",
        )
    };

    let spaced = |label, typed: &str| {
        let case = Case::new(label, Exercise::Io, SPACING);
        case.exchange("Enter sequence: ", typed, "Sequence read was: 4 2 7 7\n")
    };
    let odd = |label, typed: &str| {
        let mut case = Case::new(label, Exercise::Io, FORMAT).exchange("", typed, "");
        case.transcript.command.push("survive".to_owned());
        Case { judged: Judged::OnlyTheEnding, ..case }
    };

    let [lowest, highest, mixed] = [0, 1, 2].map(|i| sample(rules, 3)[i].to_string());
    let (ones, too_big) = ("1 ".repeat(rules.n_tiles() - 1), rules.max_tile() + 1);
    let mut twice = accept(good("io_two_sequences", &mixed), &highest);
    twice.transcript.command.push("twice".to_owned());
    let mut cases = vec![
        twice,
        bad("io_too_big_last", &format!("{ones}{too_big}\n"), RANGE),
        bad("io_too_few", &format!("{ones}\n"), MISSING),
    ];
    if rules == lab_board() {
        cases.splice(
            0..0,
            [good("io_example_0", "4 2 7 7"), bad("io_example_1", "1 2 three four\n", MISSING)],
        );
        cases.extend([
            good("io_lowest", &lowest),
            spaced("io_spaces", "4  2   7 7\n"),
            spaced("io_spaces_around", "  4 2 7 7 \n"),
            spaced("io_tabs", "4\t2\t7\t7\n"),
            odd("io_too_many", "1 2 3 4 5\n"),
            odd("io_long_line", &format!("{}\n", "1 ".repeat(300))),
            odd("io_many_lines", "\n4\n2\n7\n7\n"),
            odd("io_no_newline", "4 2 7 7"),
            bad("io_big_number", "1 2 3 257\n", RANGE),
            bad("io_too_big_first", "9 1 1 1\n", RANGE),
            bad("io_two_digits", "1 12 3 4\n", RANGE),
            bad("io_zero_first", "0 1 1 1\n", RANGE),
            bad("io_zero_second", "1 0 1 1\n", RANGE),
            bad("io_zero_last", "1 1 1 0\n", RANGE),
            bad("io_negative", "1 1 -3 1\n", RANGE),
            bad("io_word_last", "1 2 3 x\n", MISSING),
            bad("io_no_input", "", MISSING),
            short_second_read(good("io_second_too_few", "4 2 7 7"), MISSING),
        ]);
    }
    cases
}

fn short_second_read(case: Case, hint: Hint) -> Case {
    let mut case = case.exchange("Enter sequence: ", "1 2\n", "Could not read tiles\n");
    case.transcript.command.push("twice".to_owned());
    Case { hint, ..case }
}

fn count_cases(exercise: Exercise, rules: Rules, guesses: [&str; 2]) -> Vec<Case> {
    const HINT: Hint = Hint::both(
        "Score this pair on paper, then follow your code with it. The function itself should print nothing.",
    );
    let case = |(i, guess): (usize, &str)| {
        let score = score(&rules.parse("6 3 6 1").ok()?, &rules.parse(guess).ok()?);
        let mut reply = format!("{} farnarkles\n", score.farnarkles);
        if exercise == Exercise::CountArkles {
            reply += &format!("{} arkles\n", score.arkles);
        }
        let case = Case::new(&format!("{exercise}_example_{i}"), exercise, HINT);
        Some(case.exchange("Enter hidden sequence: ", "6 3 6 1\n", "").exchange(
            "Enter guess: ",
            &format!("{guess}\n"),
            &reply,
        ))
    };
    guesses.into_iter().enumerate().filter_map(case).collect()
}

fn play_cases(rules: Rules) -> Vec<Case> {
    let some = sample(rules, 120);
    let wrong = |secret: Tiles, count| {
        some.iter().copied().filter(move |&guess| guess != secret).take(count)
    };
    let secret = some[2];
    // Every number of farnarkles short of a win, so that a hard-coded 4 wins too soon.
    let near_misses = (1..rules.n_tiles()).filter_map(|kept| {
        let change =
            |(i, &tile): (usize, &u8)| if i < kept { tile } else { tile % rules.max_tile() + 1 };
        rules.tiles(&secret.iter().enumerate().map(change).collect::<Vec<_>>()).ok()
    });
    let mut cases = vec![game("play_near_misses", secret, near_misses.chain([secret]))];
    if rules == lab_board() {
        let example = ["2 8 6 4", "7 5 3 1", "4 4 5 5", "5 5 5 5", "8 5 4 5", "3 5 4 5"];
        let example: Vec<Tiles> = example.iter().flat_map(|tiles| rules.parse(tiles)).collect();
        cases.insert(0, game("play_example", example[5], example));
        cases.extend([
            game("play_first_turn_win", some[1], [some[1]]),
            game("play_long_game", secret, wrong(secret, 40).chain([secret])),
            Case {
                judged: Judged::Whole,
                ..game("play_exit_status", secret, wrong(secret, 1).chain([secret]))
            },
            game("play_end_of_input", secret, wrong(secret, 2)),
            game("play_no_input", secret, []),
            game("play_bad_guess", secret, wrong(secret, 1)).exchange("", "1 2 three four\n", ""),
        ]);
    }
    cases
}

/// A game that stops after `guesses`, won or not.
fn game(label: &str, secret: Tiles, guesses: impl IntoIterator<Item = Tiles>) -> Case {
    const HINT: Hint = Hint::both(
        "Match the lab's example to the letter, and keep one secret for the whole game.",
    );
    const UNREAD: Hint = Hint(
        "When read_tiles fails there is no guess to score, and the game should stop.",
        "When read_tiles returns None there is no guess to score, and the game should stop.",
    );
    let mut case = Case { secret: Some(secret), ..Case::new(label, Exercise::Play, HINT) };
    for (turn, guess) in (1..).zip(guesses) {
        let prompt = format!("Enter guess for turn {turn}: ");
        case =
            case.exchange(&prompt, &format!("{guess}\n"), &format!("{}\n", score(&secret, &guess)));
        if guess == secret {
            return Case { judged: Judged::AllButTheStatus, ..case.exchange("", "", "You win\n") };
        }
    }
    Case { judged: Judged::UpToTheStop, hint: UNREAD, ..case }
}
