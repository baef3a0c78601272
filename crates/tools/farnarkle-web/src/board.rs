//! Boards and turns as the page holds them. They come from links and saved games, so each is checked.

use std::cell::RefCell;
use std::rc::Rc;

use farnarkle_coach::{Coach, Notation, parse_score};
use farnarkle_core::{MAX_TILE_LIMIT, MAX_TURNS, Rules, Score, Tiles, Turn};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Answer;

/// The command line's flags. `symbols`, unless it is empty, takes the place of `max_tile`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    tiles: usize,
    max_tile: usize,
    symbols: String,
    repeats: bool,
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct Row {
    guess: Vec<u8>,
    farnarkles: usize,
    arkles: usize,
}

#[derive(Deserialize, Tsify)]
pub struct Game {
    pub(crate) board: Board,
    rows: Vec<Row>,
}

#[derive(Serialize, Tsify)]
pub struct Layout {
    description: String,
    /// The board's symbols, spelt in the one way that stands for all. Empty if its tiles are numbers.
    symbols: String,
    /// For tile 1, tile 2 and so on.
    names: Vec<String>,
    /// The colour of each tile, if the names are those of colours.
    colours: Option<Vec<String>>,
}

pub fn describe(board: &Board) -> Answer<Layout> {
    let notation = board.notation()?;
    board.coach()?;
    let lower = |colour| format!("{colour:?}").to_lowercase();
    Ok(Layout {
        description: notation.describe(),
        symbols: notation.symbols().unwrap_or_default(),
        names: (1..=notation.rules().max_tile()).map(|tile| notation.name(tile)).collect(),
        colours: notation.colours().map(|colours| colours.into_iter().map(lower).collect()),
    })
}

impl Board {
    pub(crate) fn notation(&self) -> Answer<Notation> {
        let is_named = !self.symbols.is_empty();
        let rules =
            Rules::new(self.tiles, if is_named { MAX_TILE_LIMIT.into() } else { self.max_tile })?;
        let rules = if self.repeats { rules } else { rules.without_repeats()? };
        Ok(if is_named { Notation::named(rules, &self.symbols)? } else { rules.into() })
    }

    /// The last board's coach is kept, since it remembers what it has solved.
    pub(crate) fn coach(&self) -> Answer<Rc<Coach>> {
        thread_local!(static LAST: RefCell<Option<(Rules, Rc<Coach>)>> = RefCell::default());
        let rules = self.notation()?.rules();
        LAST.with_borrow_mut(|last| match last {
            Some((old, coach)) if *old == rules => Ok(Rc::clone(coach)),
            _ => Ok(Rc::clone(&last.insert((rules, Rc::new(Coach::new(rules)?))).1)),
        })
    }
}

impl Game {
    pub(crate) fn turns(&self) -> Answer<Vec<Turn>> {
        let notation = self.board.notation()?;
        let turn = |Row { guess, farnarkles, arkles }: &Row| {
            let score = parse_score(notation.rules(), &format!("{farnarkles} {arkles}"))?;
            Ok(Turn { guess: checked(&notation, guess)?, score })
        };
        within_the_limit(&self.rows)?.iter().map(turn).collect()
    }
}

impl From<&Turn> for Row {
    fn from(&Turn { guess, score: Score { farnarkles, arkles } }: &Turn) -> Row {
        Row { guess: guess.to_vec(), farnarkles, arkles }
    }
}

/// Goes by way of the tiles' names, so that a complaint uses them.
pub(crate) fn checked(notation: &Notation, guess: &[u8]) -> Answer<Tiles> {
    Ok(notation.guess(&notation.spell(&Tiles::new(guess)?))?)
}

pub(crate) fn within_the_limit<T>(turns: &[T]) -> Answer<&[T]> {
    if turns.len() > MAX_TURNS {
        return Err(format!("a game can have at most {MAX_TURNS} turns").into());
    }
    Ok(turns)
}
