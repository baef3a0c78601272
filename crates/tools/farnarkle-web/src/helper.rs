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
}

#[derive(Serialize, Tsify)]
pub struct Read {
    /// The game's own, and then the text's.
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
    Conflict { turns: Vec<usize>, corrections: Vec<(usize, Row)> },
}

pub fn read(Paste { game, text }: &Paste) -> Answer<Read> {
    let mut notes = Vec::new();
    let on_title =
        |line, title: &str| notes.push(format!("Line {line}, {title}, was taken for a title."));
    let mut reader = GameReader::new(game.board.notation()?);
    let turns = reader.read(&game.turns()?, text.as_bytes(), on_title);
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
    Ok(Read { rows: turns.iter().map(Row::from).collect(), notes })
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
        coach::Advice::Conflict(conflict) => Advice::Conflict {
            turns: conflict.turns.iter().map(|(number, _)| *number).collect(),
            corrections: conflict
                .likely_corrections(game.board.notation()?.rules(), &turns)
                .into_iter()
                .map(|(number, score)| (number, Row::from(&Turn { score, ..turns[number - 1] })))
                .collect(),
        },
    })
}
