//! Reading a game so far, and advising on it.

use farnarkle_coach::{self as coach, GameReader};
use farnarkle_core::Turn;
use farnarkle_space::Candidates;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Answer;
use crate::board::{Game, Row};

/// The most secrets that are listed, and how many stand for more than that.
const MOST_LISTED: u64 = 120;
const SAMPLE: u64 = 12;

/// The coach's advice names flags, where the page has a form.
const REWORDED: [(&str, &str); 6] = [
    ("these flags give", "this board has"),
    ("give the same --tiles, --max-tile, --symbols and --no-repeats", "choose the same board"),
    ("give --symbols", "choose a board with the symbols"),
    ("unless --symbols names", "unless the board names"),
    ("as in --symbols", "with symbols such as"),
    ("or --symbols", "or"),
];

#[derive(Deserialize, Tsify)]
pub struct Paste {
    game: Game,
    text: String,
    /// The place of the row that the text is to change, if it is not to add rows.
    #[tsify(optional)]
    editing: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Glimpse {
    /// A tile of 0 is an empty place.
    tiles: Vec<u8>,
    /// The farnarkles and then the arkles, as far as they go.
    counts: Vec<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Read {
    /// The game's own, as the text changes them or adds to them.
    rows: Vec<Row>,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Fitting {
    count: u64,
    /// All of them, or a few that are evenly spread.
    secrets: Vec<Vec<u8>>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Advice {
    #[serde(rename_all = "camelCase")]
    Hint { candidates: u64, guess: Vec<u8>, can_win: bool, won: bool },
    /// Turns are numbered from 1. The likeliest correction comes first.
    #[serde(rename_all = "camelCase")]
    Conflict { turns: Vec<usize>, corrections: Vec<(usize, Row)>, has_more: bool },
}

pub fn read(paste: &Paste) -> Answer<Read> {
    let (turns, notes) = turns_after(paste)?;
    Ok(Read { rows: turns.iter().map(Row::from).collect(), notes })
}

/// The row as it will be saved, or else as much of it as there is.
pub fn glimpse(paste: &Paste) -> Answer<Glimpse> {
    let place = paste.editing.unwrap_or(paste.game.turns()?.len());
    if let Some(Turn { guess, score }) =
        turns_after(paste).ok().and_then(|it| it.0.get(place).copied())
    {
        return Ok(Glimpse { tiles: guess.to_vec(), counts: vec![score.farnarkles, score.arkles] });
    }
    let coach::Glimpse { tiles, counts } = paste.game.board.notation()?.glimpse(&paste.text);
    Ok(Glimpse { tiles: tiles.into_iter().map(Option::unwrap_or_default).collect(), counts })
}

/// With any notes on how the text was read.
fn turns_after(Paste { game, text, editing }: &Paste) -> Answer<(Vec<Turn>, Vec<String>)> {
    let (mut reader, mut turns) = (GameReader::new(game.board.notation()?), game.turns()?);
    if let Some(place) = *editing {
        let turn = turns.get_mut(place).ok_or("that row is gone")?;
        *turn = reader.amend(*turn, text)?;
        return Ok((turns, Vec::new()));
    }
    let mut notes = Vec::new();
    let on_title =
        |line, title: &str| notes.push(format!("Line {line}, {title}, was taken for a title."));
    let turns = reader.read(&turns, text.as_bytes(), on_title);
    let reword = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    let turns = turns.map_err(|error| REWORDED.iter().fold(error.to_string(), reword))?;
    // Each text gets a fresh reader, so a header is forgotten.
    if turns
        .first()
        .is_some_and(|&turn| reader.amend(turn, "0 1").is_ok_and(|it| it.score.arkles == 0))
    {
        notes.push(
            "Its header put the arkles first, which does not hold for later rows.".to_owned(),
        );
    }
    Ok((turns, notes))
}

pub fn fitting(game: &Game) -> Answer<Fitting> {
    // This refuses a board that is too big to count.
    game.board.coach()?;
    let candidates = Candidates::new(game.board.notation()?.rules(), &game.turns()?);
    let count = candidates.count();
    let secrets = if count <= MOST_LISTED { candidates.list() } else { candidates.spread(SAMPLE) };
    Ok(Fitting { count, secrets: secrets.iter().map(|secret| secret.to_vec()).collect() })
}

pub fn advise(game: &Game) -> Answer<Advice> {
    let turns = game.turns()?;
    Ok(match game.board.coach()?.advise(&turns)? {
        coach::Advice::Hint(coach::Hint { candidates, guess, can_win, won, .. }) => {
            Advice::Hint { candidates, guess: guess.to_vec(), can_win, won }
        }
        coach::Advice::Conflict(conflict) => {
            let (likely, has_more) =
                conflict.likely_corrections(game.board.notation()?.rules(), &turns);
            let row = |(number, score): (usize, _)| {
                (number, Row::from(&Turn { score, ..turns[number - 1] }))
            };
            Advice::Conflict {
                turns: conflict.turns.iter().map(|(number, _)| *number).collect(),
                corrections: likely.into_iter().map(row).collect(),
                has_more,
            }
        }
    })
}
