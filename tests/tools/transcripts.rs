//! The transcript format.

#[path = "../common/seeded.rs"]
mod seeded;

use farnarkle_transcript::{Source, Transcript};
use proptest::prelude::*;

const SAMPLE: &str =
    "farnarkle transcript 1\n$ game --hidden '1 2'\n> <<1\\t2>>\n\n# no\\\n[stderr] oh\n[exit 3]\n";

#[test]
fn each_part_is_read() {
    let transcript: Transcript = SAMPLE.parse().unwrap();
    assert_eq!(transcript.command(), ["game", "--hidden", "1 2"]);
    assert_eq!(transcript.stdin(), b"1\t2\n");
    assert_eq!(transcript.stdout(), b"> \n# no");
    assert_eq!((transcript.stderr(), transcript.status()), (b"oh\n".to_vec(), 3));
    assert_eq!(transcript.to_string(), SAMPLE);
}

#[test]
fn windows_habits_and_comments_change_nothing() {
    let saved = format!("\u{feff}# A note\n\n{SAMPLE}\n# Another").replace('\n', "\r\n");
    assert_eq!(saved.parse::<Transcript>().unwrap(), SAMPLE.parse().unwrap());
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (good, bad, error) in [
        ("transcript 1", "transcript 3", "line 1: expected \"farnarkle transcript 1\""),
        ("'1 2'", "'1 2", "line 2: expected \"$ \" and a command"),
        ("2>>", "2", "line 3: typed input must end"),
        ("\\t", "\\q", "line 3: unknown escape"),
        ("\\t", "\\x+1", "line 3: unknown escape"),
        ("[exit 3]", "[exit 256]", "line 7: expected an exit status"),
        ("[exit 3]\n", "", "line 6: expected a last line"),
        ("[exit 3]", "[exit 3]\nmore", "line 8: expected nothing after"),
    ] {
        let found = SAMPLE.replace(good, bad).parse::<Transcript>().unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

/// Bytes that are rich in the format's own marks.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let marks =
        r"(<<|>>|\[exit 0\]|\[stderr\] |[\\ \n\r\t#$ax<é]){0,8}".prop_map(String::into_bytes);
    prop_oneof![marks, prop::collection::vec(any::<u8>(), 0..12)]
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn any_recording_keeps_its_order_even_after_an_editor_trims_it(
        pieces in prop::collection::vec((0..3_usize, awkward_bytes()), 0..6),
    ) {
        let mut run = Transcript::on_terminal(vec!["game".to_owned()]);
        for (source, text) in pieces {
            run.push([Source::Stdout, Source::Stderr, Source::Keyboard][source], &text);
        }
        let saved: String = run.to_string().lines().map(|line| format!("{}\r\n", line.trim_end_matches([' ', '\t']))).collect();
        prop_assert_eq!(saved.parse::<Transcript>()?, run);
    }

    #[test]
    fn any_run_through_pipes_survives_being_written_and_read(
        pieces in prop::collection::vec((0..3_usize, awkward_bytes()), 0..6),
        command in prop::collection::vec("[ -~]{0,6}", 1..4),
        status: u8,
    ) {
        let line = farnarkle_transcript::quote(command.iter().map(String::as_str));
        let mut run: Transcript = format!("farnarkle transcript 1\n$ {line}\n[exit {status}]\n").parse()?;
        for (source, text) in pieces {
            run.push([Source::Stdout, Source::Stderr, Source::Keyboard][source], &text);
        }
        let read: Transcript = run.to_string().parse()?;
        prop_assert_eq!((read.stdin(), read.stdout(), read.stderr()), (run.stdin(), run.stdout(), run.stderr()));
        prop_assert_eq!((read.command(), read.status()), (&command[..], status));
    }
}
