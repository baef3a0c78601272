//! The lines that may stand above a game's first turn.
//!
//! Passing over a line that was meant as a turn would give wrong advice with no warning. So a line
//! is a title only if nothing in it looks like a guess or a score.

use farnarkle_core::Rules;

use crate::typed::{is_number, parse_guess, words};

/// Whether the line names the columns. If it names them in another order, we would misread the
/// rows.
pub(crate) fn is_header(line: &str) -> Result<bool, String> {
    let names: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()).collect();
    let last = |stems: &[&str], letter: &str| {
        let has_initials = names.contains(&"f") && names.contains(&"a");
        names.iter().rposition(|name| {
            stems.iter().any(|stem| name.starts_with(stem)) || (has_initials && *name == letter)
        })
    };
    let (Some(farnarkles), Some(arkles)) =
        (last(&["farnarkle", "bull", "black"], "f"), last(&["arkle", "cow", "white"], "a"))
    else {
        return Ok(false);
    };
    if names[farnarkles.min(arkles)..].iter().any(|name| is_number(name)) {
        return Ok(false);
    }
    let guess = last(&["guess", "tile"], "g");
    if farnarkles < arkles
        && guess.is_none_or(|guess| guess < farnarkles)
        && !matches!(names[0], "turn" | "round")
    {
        return Ok(true);
    }
    Err("the columns must be the tiles, the farnarkles and the arkles, in that order".to_owned())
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
