//! The types and constants of a header. Two object files that were compiled with different versions of one
//! still link, and then disagree about where a field is or how long an array is.

use lazy_regex::bytes_regex;

use crate::outline::code;
use crate::{File, words_of};

/// One type, or one `#define` with a value.
#[derive(PartialEq)]
pub(crate) struct Shape<'a> {
    pub(crate) name: String,
    words: Vec<&'a [u8]>,
}

impl File {
    /// The names of this file's types and constants that `other` lacks, or has in another form. Comments
    /// and layout make no difference, and nor does anything that `other` adds.
    pub fn shapes_changed_in(&self, other: &File) -> Vec<String> {
        let others = other.shapes();
        let changed = self.shapes().into_iter().filter(|shape| !others.contains(shape));
        changed.map(|shape| shape.name).collect()
    }

    /// The functions that both files declare, and with different types.
    pub fn prototypes_changed_in(&self, other: &File) -> Vec<String> {
        let names = self.outline.prototypes.iter().map(|(name, _)| name);
        let differs = |name: &&String| {
            other.prototype(name).is_some_and(|it| Some(it) != self.prototype(name))
        };
        names.filter(differs).cloned().collect()
    }

    /// The words of a function's declaration, less the names of its parameters.
    pub fn prototype(&self, name: &str) -> Option<Vec<&[u8]>> {
        let declares =
            |words: &Vec<&[u8]>| words.windows(2).any(|pair| pair == [name.as_bytes(), b"("]);
        let words = self.declarations().into_iter().find(declares)?;
        let is_a_parameter = |i: usize| {
            matches!(words.get(i + 1).copied(), Some(b"," | b")" | b"["))
                && i > 0
                && !matches!(words[i - 1], b"(" | b"," | b"const" | b"struct" | b"enum")
                && !matches!(
                    words[i],
                    b"*" | b"]" | b")" | b"char" | b"short" | b"int" | b"long" | b"double"
                )
        };
        Some((0..words.len()).filter(|&i| !is_a_parameter(i)).map(|i| words[i]).collect())
    }

    pub(crate) fn shapes(&self) -> Vec<Shape<'_>> {
        let mut shapes = Vec::new();
        let define = bytes_regex!(r"(?m-u)^[ \t]*#[ \t]*define\b(?:\\\r?\n|[^\n])*");
        for line in define.find_iter(&self.text) {
            let words = words_of(line.as_bytes());
            if let [_, _, name, _, ..] = words[..] {
                shapes.push(Shape { name: String::from_utf8_lossy(name).into_owned(), words });
            }
        }
        for words in self.declarations() {
            if words.contains(&&b"typedef"[..]) || words.contains(&&b"{"[..]) {
                shapes.push(Shape { name: name_of_type(&words), words });
            }
        }
        shapes
    }

    /// The words of each declaration at the top level, leaving out the functions with bodies.
    fn declarations(&self) -> Vec<Vec<&[u8]>> {
        let (mut all, mut words, mut depth) = (Vec::new(), Vec::new(), 0);
        let mut functions = self.outline.functions.iter().peekable();
        for token in code(&self.text) {
            while functions.next_if(|function| function.body.end <= token.start).is_some() {}
            if functions.peek().is_some_and(|function| function.head.start <= token.start) {
                continue;
            }
            let word = &self.text[token];
            depth += i32::from(word == b"{") - i32::from(word == b"}");
            if word == b";" && depth == 0 {
                all.push(std::mem::take(&mut words));
            } else {
                words.push(word);
            }
        }
        all
    }
}

/// Such as `struct book`, or for a type with no tag, its last word.
fn name_of_type(words: &[&[u8]]) -> String {
    let is_tagged =
        |three: &&[&[u8]]| matches!(three[..], [b"struct" | b"union" | b"enum", _, b"{"]);
    let is_a_name = |word: &&&[u8]| word[0].is_ascii_alphabetic();
    let name = match words.windows(3).find(is_tagged) {
        Some(three) => three[..2].join(&b' '),
        None => words.iter().rfind(is_a_name).map(|word| word.to_vec()).unwrap_or_default(),
    };
    String::from_utf8_lossy(&name).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prototype_changes_with_its_types_and_not_its_names() {
        let file = |text: &str| File::new("a.h".to_owned(), Ok(text.into()));
        let ours = file("bool leap(unsigned int year, struct day *d);");
        assert!(
            ours.prototypes_changed_in(&file("bool leap(unsigned int, struct day *);")).is_empty()
        );
        assert!(ours.prototypes_changed_in(&file("int other(void);")).is_empty());
        assert_eq!(
            ours.prototypes_changed_in(&file("int leap(unsigned int y, struct day *d);")),
            ["leap"]
        );
    }

    #[test]
    fn a_byte_order_mark_hides_nothing_on_the_first_line() {
        let file = |text: &str| File::new("a.h".to_owned(), Ok(text.into()));
        let given = file("#define SIZE 20\n");
        assert!(given.shapes_changed_in(&file("\u{feff}#define SIZE 20\n")).is_empty());
        assert_eq!(file("\u{feff}#define SIZE 32\n").shapes_changed_in(&given), ["SIZE"]);
        assert_eq!(file("\u{feff}#include <b.h>\n").angled_includes(), ["b.h"]);
    }

    #[test]
    fn only_a_change_to_a_type_or_a_constant_counts() {
        let given = "#ifndef A_H\n#define A_H\n#define SIZE 20\nstruct book { int count, cap; };\n\
                     static inline int one(void) { return 1; }\ntypedef struct { int x; } Point;\n\
                     int load(struct book *b);\n#endif\n";
        let file = |text: &str| File::new("a.h".to_owned(), Ok(text.into()));
        let changed = |old, new| file(given).shapes_changed_in(&file(&given.replace(old, new)));
        assert_eq!(changed("SIZE 20", "SIZE 32"), ["SIZE"]);
        assert_eq!(changed("count, cap", "cap, count"), ["struct book"]);
        assert_eq!(changed("int x;", "int x; int y;"), ["Point"]);
        for (old, new) in [
            ("A_H", "MINE"),
            ("20\n", "20 // Letters.\r\n"),
            ("{ int count,", "{\n    int /* So far. */ count,"),
            ("*b);", "*book);\nstruct mine { int a; };\n#define MINE 1"),
        ] {
            assert!(changed(old, new).is_empty(), "{new}");
        }
    }
}
