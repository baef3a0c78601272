//! Tries `count_farnarkles` and `count_arkles`. This file is finished.

use farnarkle_io::{prompt, read_tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    prompt("Enter hidden sequence: ");
    let Some(hidden) = read_tiles() else {
        println!("Could not read hidden sequence");
        std::process::exit(1);
    };
    prompt("Enter guess: ");
    let Some(guess) = read_tiles() else {
        println!("Could not read guess");
        std::process::exit(1);
    };
    println!("{} farnarkles", count_farnarkles(&hidden, &guess));

    // This flag lets you try step 2 before you have done step 3.
    let arguments: Vec<String> = std::env::args().collect();
    if !arguments.contains(&"--farnarkles-only".to_string()) {
        println!("{} arkles", count_arkles(&hidden, &guess));
    }
}
