//! Step 4. The hidden tiles are random, so this guesses every sequence in turn.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn a_game_is_won_in_the_end() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_play_farnarkle"));
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    let mut screen = BufReader::new(game.stdout.take().unwrap()).lines();

    for n in 0..4096 {
        writeln!(keyboard, "{} {} {} {}", n / 512 + 1, n / 64 % 8 + 1, n / 8 % 8 + 1, n % 8 + 1).unwrap();
        let line = screen.next().expect("the game ended before a win").unwrap();
        assert!(line.starts_with(&format!("Enter guess for turn {}: ", n + 1)), "it printed: {line}");
        if line.ends_with("4 farnarkles 0 arkles") {
            drop(keyboard);
            assert_eq!(screen.next().expect("it printed no last line").unwrap(), "You win");
            return;
        }
    }
    panic!("no guess scored 4 farnarkles 0 arkles");
}
