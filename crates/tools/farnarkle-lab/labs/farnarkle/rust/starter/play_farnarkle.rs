// A game looks like this. If a guess cannot be read, say so and stop.
//
//     Enter guess for turn 1: 8 5 4 5
//     3 farnarkles 0 arkles
//     Enter guess for turn 2: 3 5 4 5
//     4 farnarkles 0 arkles
//     You win

use farnarkle_core::N_TILES;
use farnarkle_io::{prompt, read_tiles};
use farnarkle_random::create_random_tiles;
use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    let hidden = create_random_tiles();
    todo!()
}
