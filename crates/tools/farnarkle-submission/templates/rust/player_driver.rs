// Speaks the player protocol for a student's function.

use std::fs::File;
use std::io::Write;
use std::os::fd::FromRawFd;

use farnarkle_core::{N_TILES, Tiles, Turn};

fn main() {
    // SAFETY: the runner opened descriptor 3 for us, and nothing else here uses it.
    let mut moves = unsafe { File::from_raw_fd(3) };
    let mut history = Vec::new();
    while let Some(Ok(line)) = { std::io::stdin().lines().next() } {
        if let Some(rest) = line.strip_prefix("turn ") {
            let numbers: Vec<u8> = rest.split(' ').flat_map(str::parse).collect();
            let guess = numbers[..N_TILES].try_into().unwrap();
            let (farnarkles, arkles) = (numbers[N_TILES].into(), numbers[N_TILES + 1].into());
            history.push(Turn { guess, farnarkles, arkles });
        } else if line == "guess" {
            let guess: Tiles = farnarkle_player::farnarkle_player(&history);
            std::io::stdout().flush().unwrap();
            let line = guess.map(|tile| tile.to_string()).join(" ") + "\n";
            moves.write_all(line.as_bytes()).unwrap();
        }
    }
}
