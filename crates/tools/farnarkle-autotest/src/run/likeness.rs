//! How close a wrong output is to the right one.

use farnarkle_transcript::Difference;

use crate::failure::symptom::Likeness;

/// Other symbols, such as `*` and `#`, are what some labs are about.
const PUNCTUATION: &str = ".,:;!?'\"-()";

pub(super) fn likeness(expected: &[u8], found: &[u8], difference: &Difference) -> Likeness {
    if is_near_miss(expected, found) {
        Likeness::Slip
    } else if has_only_extra_words(expected, found) {
        Likeness::Extra
    } else if is_misspelt(&difference.expected(), &difference.found()) {
        Likeness::Misspelt
    } else {
        Likeness::Unlike
    }
}

/// What a text says, whatever its spacing, letter case and punctuation.
#[derive(Default)]
struct Gist {
    letters: String,
    /// The places in `letters` where one number ends and the next begins.
    gaps: Vec<usize>,
}

impl Gist {
    fn of(text: &str) -> Gist {
        let (mut gist, characters) = (Gist::default(), text.chars().collect::<Vec<_>>());
        let is_digit = |i: usize| characters.get(i).is_some_and(char::is_ascii_digit);
        for (i, &character) in characters.iter().enumerate() {
            let follows_a_digit = i > 0 && is_digit(i - 1);
            let follows_a_word = i > 0 && characters[i - 1].is_alphanumeric();
            let is_in_a_number = is_digit(i + 1)
                && ((character == '-' && !follows_a_word) || (character == '.' && follows_a_digit));
            if !is_in_a_number && (character.is_whitespace() || PUNCTUATION.contains(character)) {
                continue;
            }
            if is_digit(i)
                && !follows_a_digit
                && gist.letters.ends_with(|c: char| c.is_ascii_digit())
            {
                gist.gaps.push(gist.letters.len());
            }
            gist.letters.extend(character.to_lowercase());
        }
        gist
    }
}

/// Whether two outputs differ only in spacing, letter case or punctuation. A sign or a decimal point is
/// part of its number. Numbers may run together, but `1 23` is not `12 3`. A line with no letter or digit
/// is a picture, in which everything counts.
pub(super) fn is_near_miss(expected: &[u8], found: &[u8]) -> bool {
    let [expected, found] = [expected, found].map(String::from_utf8_lossy);
    let (wanted, given) = (Gist::of(&expected), Gist::of(&found));
    let is_a_picture = |line: &&str| !line.is_empty() && !line.contains(char::is_alphanumeric);
    let mut pictures = expected.lines().map(str::trim_end).filter(is_a_picture);
    let mut lines = found.lines().map(str::trim_end);
    !wanted.letters.is_empty()
        && wanted.letters == given.letters
        && given.gaps.iter().all(|gap| wanted.gaps.binary_search(gap).is_ok())
        && pictures.all(|picture| lines.any(|line| line == picture))
}

/// Whether `found` is all of `expected`, word for word, with other words among them.
fn has_only_extra_words(expected: &[u8], found: &[u8]) -> bool {
    fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }
    let mut given = words(found);
    words(found).count() > words(expected).count()
        && words(expected).all(|word| given.any(|other| other == word))
}

/// Whether two lines have the same numbers, and only a few letters differ.
fn is_misspelt(expected: &str, found: &str) -> bool {
    let digits = |line: &str| line.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    expected.len().max(found.len()) < 200
        && digits(expected) == digits(found)
        && strsim::levenshtein(expected, found) <= (expected.len() / 2).min(6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_says_the_same() {
        let near =
            |expected: &str, found: &str| is_near_miss(expected.as_bytes(), found.as_bytes());
        for (expected, found) in [
            ("turn 1: 2 arkles\nYou win\n", "Turn 1:2 arkles.\n\nyou win!"),
            ("4 2 7 7\n", "4277\n"),
            ("4 2 7 7\n", "4, 2, 7, 7,\n"),
            ("Size:\n *\n**\n", "size\n *\n**\n"),
        ] {
            assert!(near(expected, found), "{found:?}");
        }
        for (expected, found) in [
            ("x is -5\n", "x is 5\n"),
            ("3.14\n", "31.4\n"),
            ("12 3\n", "1 23\n"),
            ("12\n", "1 2\n"),
            ("Size:\n *\n**\n", "Size:\n*\n**\n"),
            ("Size:\n---\n", "Size:\n--\n"),
            ("a + b\n", "a * b\n"),
            ("", "\n!\n"),
        ] {
            assert!(!near(expected, found), "{found:?}");
        }
    }
}
