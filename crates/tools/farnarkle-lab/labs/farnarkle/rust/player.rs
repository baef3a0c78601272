use farnarkle_core::{MAX_TILE, Tiles, Turn};
use farnarkle_score::{count_arkles, count_farnarkles};

pub fn farnarkle_player(history: &[Turn]) -> Tiles {
    let base = MAX_TILE as u64;
    let tiles = |number: u64| std::array::from_fn(|i| (number / base.pow(i as u32) % base) as u8 + 1);
    let fits = |guess: &Tiles, turn: &Turn| {
        count_farnarkles(guess, &turn.guess) == turn.farnarkles && count_arkles(guess, &turn.guess) == turn.arkles
    };
    (0..).map(tiles).find(|guess| history.iter().all(|turn| fits(guess, turn))).unwrap()
}
