//! When two spellings are the same name, the same id, or the same group.

use deunicode::deunicode_char;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::names;

/// A name has no more words than this, as far as their order goes.
pub(crate) const MOST_WORDS: usize = 8;

/// The words of a name, in lower case and without punctuation. Accents are kept.
pub(crate) fn words(text: &str) -> Vec<String> {
    let text = text.nfkc().collect::<String>().to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// `zoe` for `zoë`. Other alphabets are left alone: 王伟 and 王薇 sound alike, and are two names.
pub(crate) fn without_accents(word: &str) -> String {
    let mut plain = String::new();
    for letter in word.chars() {
        match letter {
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                plain += deunicode_char(letter).unwrap_or_default();
            }
            '\u{300}'..='\u{36f}' => {}
            _ => plain.push(letter),
        }
    }
    plain
}

/// The words run together, as Canvas has them, starting from each word in turn. Rosters put either
/// the surname or the given name first.
pub(crate) fn orders(words: &[String]) -> Vec<String> {
    (0..words.len().min(MOST_WORDS)).map(|i| words[i..].concat() + &words[..i].concat()).collect()
}

/// Spreadsheets drop the zeros from the front of a number, and people the letter from a zID.
pub(crate) fn id(text: &str) -> String {
    let is_number = text.chars().all(|c| c.is_ascii_digit());
    let text = if is_number { text.trim_start_matches('0') } else { text };
    match names::zid(text) {
        Some(zid) => zid[1..].trim_start_matches('0').to_owned(),
        None => text.nfc().collect::<String>().to_lowercase(),
    }
}

/// A group's name, less what Moodle changes or drops when it names a folder after it.
pub(crate) fn group(name: &str) -> String {
    let name = name.nfc().collect::<String>().replace("amp;", "").replace('_', " ");
    let kept = name.replace(|c: char| c.is_control() || "&<>\"`|':\\/*?".contains(c), "");
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}
