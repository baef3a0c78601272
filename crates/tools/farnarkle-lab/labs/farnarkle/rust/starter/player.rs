// For the tournament, put your own zids in the next line, and keep its spacing.
// lab pair: z0000000  z0000000

use farnarkle_core::{MAX_TILE, N_TILES, Tiles, Turn};
use farnarkle_score::{count_arkles, count_farnarkles};

/// The next guess, given the turns so far.
/// When only one sequence could have given all their scores, guess it.
pub fn farnarkle_player(history: &[Turn]) -> Tiles {
    todo!()
}
