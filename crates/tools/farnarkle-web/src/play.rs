//! Scoring a person's guesses, and reviewing them.

use std::iter::zip;

use farnarkle_core::{MAX_TURNS, Turn};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::score;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Answer;
use crate::board::{Board, Game, Row, checked, within_the_limit};

#[derive(Deserialize, Tsify)]
pub struct Attempt {
    board: Board,
    /// As text, since JavaScript's numbers cannot hold every seed.
    seed: String,
    guesses: Vec<Vec<u8>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judged {
    secret: Vec<u8>,
    rows: Vec<Row>,
    won: bool,
    out_of_turns: bool,
}

#[derive(Serialize, Tsify)]
pub struct Review {
    turns: Vec<Reviewed>,
}

#[derive(Serialize, Tsify)]
pub struct Reviewed {
    row: Row,
    before: u64,
    after: u64,
    cost: Option<Cost>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    extra_turns: f64,
    best: Vec<u8>,
    exact: bool,
}

pub fn judge(Attempt { board, seed, guesses }: &Attempt) -> Answer<Judged> {
    let notation = board.notation()?;
    let seed =
        seed.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))?;
    let secret = create_random_tiles(notation.rules(), &mut generator(Some(seed)));
    let mut turns = Vec::new();
    for guess in within_the_limit(guesses)? {
        let guess = checked(&notation, guess)?;
        turns.push(Turn { guess, score: score(&secret, &guess) });
    }
    Ok(Judged {
        secret: secret.to_vec(),
        rows: turns.iter().map(Row::from).collect(),
        won: turns.iter().any(Turn::wins),
        out_of_turns: turns.len() == MAX_TURNS,
    })
}

pub fn review(game: &Game) -> Answer<Review> {
    let turns = game.turns()?;
    let reviewed = zip(&turns, game.board.coach()?.review(&turns)).map(|(turn, it)| Reviewed {
        row: turn.into(),
        before: it.before,
        after: it.after,
        cost: it.cost.map(|it| Cost {
            extra_turns: it.extra_turns,
            best: it.best.to_vec(),
            exact: it.exact,
        }),
    });
    Ok(Review { turns: reviewed.collect() })
}
