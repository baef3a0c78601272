//! Which of a file's names its neighbours use, as far as the text shows.

use farnarkle_cc::{File, is_c, words_of};

/// Those of a file's names that the `others` declare or call, and its `main`.
pub(crate) fn shared<'a, 'b>(
    file: &'a File,
    others: impl IntoIterator<Item = &'b File>,
) -> Vec<&'a str> {
    let others: Vec<(&File, Vec<&[u8]>)> = others
        .into_iter()
        .filter(|other| other.name != file.name)
        .map(|other| (other, words_of(&other.text)))
        .collect();
    let is_shared = |name: &&str| {
        let word = name.as_bytes();
        let uses = |(other, words): &(&File, Vec<&[u8]>)| {
            if file.has_function(name) {
                !other.has_function(name) && words.windows(2).any(|pair| pair == [word, b"("])
            } else {
                let mut statements = words.split(|&word| word == b";");
                statements.any(|statement| {
                    statement.contains(&word)
                        && (statement.contains(&&b"extern"[..])
                            || !is_c(&other.name) && other.seems_to_define(name))
                })
            }
        };
        *name == "main" || others.iter().any(uses)
    };
    let mut names: Vec<&str> = file.offered_names().filter(is_shared).collect();
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_shared_only_if_another_file_declares_or_calls_it() {
        let file = |name: &str, text: &str| File::new(name.to_owned(), Ok(text.into()));
        let own = file("a.c", "int total, spare; int max() {} int area() {} int twin() {}");
        let other = file("b.c", "extern int total; int twin() { int max, spare; area(); }");
        assert_eq!(shared(&own, &[own.clone(), other]), ["area", "total"]);
    }
}
