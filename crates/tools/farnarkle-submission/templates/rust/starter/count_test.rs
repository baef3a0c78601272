//! Tries `count_farnarkles` and `count_arkles`. This file is finished.

use farnarkle_io::{prompt, read_tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    let [hidden, guess] = ["hidden sequence", "guess"].map(|what| {
        prompt(&format!("Enter {what}: "));
        read_tiles().unwrap_or_else(|| {
            println!("Could not read {what}");
            std::process::exit(1)
        })
    });
    println!("{} farnarkles", count_farnarkles(&hidden, &guess));
    println!("{} arkles", count_arkles(&hidden, &guess));
}
