//! The lines that may stand above a game's first turn.
//!
//! Passing over a line that was meant as a turn would give wrong advice with no warning. So a line
//! is a title only if nothing in it looks like a guess or a score, and even then the
//! caller is told of it.

use farnarkle_core::Rules;

use crate::notation::{is_number, parse_guess, words};

pub(crate) const WRONG_ORDER: &str =
    "the columns must be the tiles, the farnarkles and the arkles, in that order";

const COLOURS: [&str; 10] =
    ["red", "green", "blue", "yellow", "orange", "purple", "pink", "brown", "grey", "violet"];

/// What a header may call the farnarkles and the arkles.
const NAMES: [[&str; 2]; 3] = [["farnarkle", "arkle"], ["bull", "cow"], ["black", "white"]];
const INITIALS: [[&str; 2]; 3] = [["f", "a"], ["b", "c"], ["b", "w"]];

/// Whether the line names the columns. If it names them in another order, or in words that we don't
/// know, we might misread the rows.
pub(crate) fn is_header(line: &str) -> Result<bool, String> {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()).collect();
    let count = |wanted: &[&str]| words.iter().filter(|word| wanted.contains(word)).count();
    if count(&COLOURS) > 1 || count(&["black", "white"]) + count(&COLOURS) > 2 {
        return Err("tiles are numbers here, so give each colour a number".to_owned());
    }
    let last = |stem: &str| words.iter().rposition(|word| word.starts_with(stem));
    let named = |column: usize| NAMES.iter().filter_map(|pair| last(pair[column])).max();
    let initial = |letter: &str| words.iter().rposition(|word| *word == letter);
    let initialled =
        || INITIALS.iter().find_map(|[first, second]| initial(first).zip(initial(second)));
    let guess = last("guess").max(last("tile")).max(initial("g"));

    let Some((farnarkles, arkles)) = named(0).zip(named(1)).or_else(initialled) else {
        let cells = line.split([',', ';', '|']).filter(|cell| !cell.trim().is_empty()).count();
        let has_numbers = words.last().is_some_and(|word| is_number(word));
        return if !has_numbers && (cells >= 3 || (guess == Some(0) && words.len() >= 3)) {
            Err("this looks like a header, but its columns are not clear; call them guess, farnarkles, arkles".to_owned())
        } else {
            Ok(false)
        };
    };
    if words[farnarkles.min(arkles)..].iter().any(|word| is_number(word)) {
        return Ok(false);
    }
    if farnarkles < arkles
        && guess.is_none_or(|guess| guess < farnarkles)
        && !matches!(words[0], "turn" | "round")
    {
        return Ok(true);
    }
    Err(WRONG_ORDER.to_owned())
}

pub(crate) fn is_title(line: &str, rules: Rules) -> bool {
    let pieces: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    let numbers: Vec<&str> = pieces.iter().copied().filter(|piece| is_number(piece)).collect();
    let is_mistyped_guess = |piece: &&str| {
        piece.len() == rules.n_tiles()
            && piece.chars().filter(|c| !c.is_ascii_digit()).count() == 1
            && piece.len() > 2
    };
    let has_guess = numbers.iter().any(|number| parse_guess(rules, number).is_ok())
        || numbers.windows(rules.n_tiles()).any(|tiles| rules.parse(&tiles.join(" ")).is_ok())
        || pieces.iter().any(is_mistyped_guess);

    let (words, is_count) = (words(line), |word: &&str| is_number(word) && word.len() == 1);
    let has_score = words.last_chunk::<2>().is_some_and(|pair| pair.iter().all(is_count))
        || words.windows(2).any(|pair| is_count(&pair[0]) && pair[1].ends_with("arkles"));
    // "25 December" may start a title, and "2" or "286" may not.
    let starts_like_a_row =
        is_number(words[0]) && (words[0].len() != 2 || words.iter().all(|word| is_number(word)));
    !has_guess && !has_score && !starts_like_a_row
}
