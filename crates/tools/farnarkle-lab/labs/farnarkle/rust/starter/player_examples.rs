//! Step 5, on the lab's example game.

use farnarkle_core::Turn;
use farnarkle_player::farnarkle_player;

#[test]
fn the_only_sequence_that_fits_is_guessed() {
    let history = [
        Turn { guess: [2, 8, 6, 4], farnarkles: 0, arkles: 1 },
        Turn { guess: [7, 5, 3, 1], farnarkles: 1, arkles: 1 },
        Turn { guess: [4, 4, 5, 5], farnarkles: 1, arkles: 2 },
        Turn { guess: [5, 5, 5, 5], farnarkles: 2, arkles: 0 },
        Turn { guess: [8, 5, 4, 5], farnarkles: 3, arkles: 0 },
        Turn { guess: [1, 5, 4, 5], farnarkles: 3, arkles: 0 },
    ];
    assert_eq!(farnarkle_player(&history), [3, 5, 4, 5]);
}
