//! Shows `farnarkle_player` playing one game. This file is finished.

use farnarkle_core::{MAX_TURNS, Turn};
use farnarkle_io::print_tiles;
use farnarkle_player::farnarkle_player;
use farnarkle_random::create_random_tiles;
use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    let hidden = create_random_tiles();
    print!("Hidden guess is: ");
    print_tiles(&hidden);

    let mut history = Vec::new();
    for turn in 1..=MAX_TURNS {
        let guess = farnarkle_player(&history);
        let farnarkles = count_farnarkles(&hidden, &guess);
        let arkles = count_arkles(&hidden, &guess);
        history.push(Turn { guess, farnarkles, arkles });

        print!("Player guess for turn {turn}: ");
        print_tiles(&guess);
        println!("{farnarkles} farnarkles {arkles} arkles");
        if guess == hidden {
            println!("Player took {turn} turns to guess code.");
            return;
        }
    }
    println!("Player did not guess code in {MAX_TURNS} turns.");
    std::process::exit(1);
}
