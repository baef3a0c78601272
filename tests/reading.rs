//! `read_tiles` and `print_tiles`.

#[path = "common/boards.rs"]
mod boards;
#[path = "common/seeded.rs"]
mod seeded;

use std::io::{self, Read};

use farnarkle_core::Rules;
use farnarkle_io::{Input, print_tiles, read_tiles};
use proptest::prelude::*;

/// Each sequence that can be read, and then the error.
fn read_all(reader: impl Read) -> Vec<String> {
    let mut input = Input::new(reader);
    let mut results = Vec::new();
    loop {
        match read_tiles(&mut input, Rules::new(4, 8).unwrap()) {
            Ok(tiles) => results.push(tiles.to_string()),
            Err(error) => return [results, vec![error.to_string()]].concat(),
        }
    }
}

/// Delivers its input in pieces. An empty piece is a Ctrl-D, after which a terminal reads on.
struct Pieces<'a, I: Iterator<Item = &'a [u8]>>(I);

impl<'a, I: Iterator<Item = &'a [u8]>> Read for Pieces<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.next().unwrap_or_default().read(buffer)
    }
}

#[test]
fn numbers_are_read_as_scanf_reads_them() {
    for input in [
        &b"1 2 3 4"[..],
        b"+1 02 3 4x",
        b"1\r\n2\r\n\r\n3\t\x0b\x0c4\xff",
        b"1+2+3+4.5",
        b"0000000000000000000000000000001 2 3 4",
        b"\xef\xbb\xbf1 2 3 4",
    ] {
        assert_eq!(read_all(input)[0], "1 2 3 4");
        assert_eq!(read_all(Pieces(input.chunks(1)))[0], "1 2 3 4");
    }
}

#[test]
fn an_error_says_what_and_where() {
    for (input, found) in [
        (&b"1 2 three four"[..], r#"tile 3: found "three""#),
        (b"1 2 3", "tile 4: found the end of the input"),
        (b"0 1 2 3", r#"tile 1: found "0""#),
        (b"1 -2 3 4", r#"tile 2: found "-2""#),
        (b"1 + 2 3", r#"tile 2: found "+""#),
        (b"1,2,3,4", r#"tile 2: found ",2,3,4""#),
        (b"1 2 3 257", r#"tile 4: found "257""#),
        (b"4294967297 2 3 4", r#"tile 1: found "4294967297""#),
        (b"\x1b[A", r#"tile 1: found "\u{1b}[A""#),
        (b"1 2 3 4\n\xef\xbb\xbf1 2 3 4", r#"tile 1: found "\u{feff}1""#),
    ] {
        let error = read_all(input).pop().unwrap();
        assert_eq!(error, format!("{found}, expected a number from 1 to 8"));
    }
}

#[test]
fn an_endless_word_is_refused() {
    for byte in [b'1', b'x'] {
        let start = char::from(byte).to_string().repeat(20);
        assert!(read_all(io::repeat(byte))[0].contains(&format!("{start:?}")));
    }
}

#[test]
fn ended_input_stays_ended() {
    let results = read_all(Pieces([&b"1 2 3 4"[..], b"", b" 5 6 7 8\n"].into_iter()));
    assert_eq!(results.len(), 2);
    assert!(results[1].contains("the end of the input"));
}

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn what_is_printed_reads_back((rules, a, b) in boards::board_and_pair()) {
        let mut text = Vec::new();
        print_tiles(&mut text, &a)?;
        print_tiles(&mut text, &b)?;
        let mut input = Input::new(text.as_slice());
        prop_assert_eq!((read_tiles(&mut input, rules)?, read_tiles(&mut input, rules)?), (a, b));
        prop_assert_eq!(a.to_string().parse(), Ok(a));
    }

    #[test]
    fn how_the_input_arrives_does_not_change_the_tiles(text in "\u{feff}?([1-8][ \n]|[0-9+x -]){0,20}") {
        let (mut whole, mut dripped) = (read_all(text.as_bytes()), read_all(Pieces(text.as_bytes().chunks(1))));
        whole.pop();
        dripped.pop();
        prop_assert_eq!(whole, dripped);
    }
}
