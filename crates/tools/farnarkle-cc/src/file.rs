//! One file of C, or of something that C includes.

use std::ops::Range;

use farnarkle_transcript::printable;
use lazy_regex::{bytes_regex, regex};

use crate::names::joined;
use crate::outline::{code, start_a_body};
use crate::{Outline, Place, folder_of, words_of};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const LONGEST_QUOTE: usize = 200;
/// Finding a string's line takes a pass over the file, so a huge one is not searched to its end.
const MOST_TOKENS: usize = 20_000;

/// A file's name and text, and what can be told from the text alone.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path in its folder.
    pub name: String,
    /// Empty if it was not read. It has no byte-order mark, so its first line is like any other.
    pub text: Vec<u8>,
    /// Its functions and variables.
    pub outline: Outline,
    /// Why it was not read, if it was not.
    pub unread: Option<String>,
}

impl File {
    /// A file with this text, or with the reason why it has none.
    pub fn new(name: String, text: Result<Vec<u8>, String>) -> File {
        let unread = text.as_ref().err().cloned();
        let mut text = text.unwrap_or_default();
        if text.starts_with(BYTE_ORDER_MARK) {
            text.drain(..BYTE_ORDER_MARK.len());
        }
        File { name, outline: Outline::of(&text), text, unread }
    }

    /// What to give a compiler for it: never something that looks like a flag, or like C++.
    pub fn arguments(&self) -> Vec<String> {
        let plain = self.name.starts_with(|first: char| first.is_ascii_alphanumeric());
        let path = if plain { self.name.clone() } else { format!("./{}", self.name) };
        if path.ends_with(".c") {
            vec![path]
        } else {
            ["-x", "c", &path, "-x", "none"].map(str::to_owned).into()
        }
    }

    /// The line that the byte at this offset is on.
    pub fn place_of(&self, offset: usize) -> Place {
        let line = self.text[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
        Place { file: self.name.clone(), line }
    }

    /// The line of this number, ready to be quoted. It is empty if there is none.
    pub fn line(&self, number: usize) -> String {
        let mut lines = self.text.split(|&byte| byte == b'\n');
        let line = number
            .checked_sub(1)
            .and_then(|index| lines.nth(index))
            .unwrap_or_default()
            .trim_ascii();
        printable(&line[..line.len().min(LONGEST_QUOTE)])
    }

    /// Whether the two differ only in their comments and spacing.
    pub fn has_the_code_of(&self, other: &File) -> bool {
        words_of(&self.text) == words_of(&other.text)
    }

    /// The path in each of its `#include "..."` lines, whether or not the compiler would obey that line.
    pub fn quoted_includes(&self) -> Vec<String> {
        let words = words_of(&self.text);
        let paths = words.windows(2).filter(|pair| pair[0] == b"include");
        let paths = paths.filter_map(|pair| pair[1].strip_prefix(b"\"")?.strip_suffix(b"\""));
        paths.map(|path| String::from_utf8_lossy(path).into_owned()).collect()
    }

    /// The path in each of its `#include <...>` lines.
    pub fn angled_includes(&self) -> Vec<String> {
        let lines =
            bytes_regex!(r"(?m-u)^[ \t]*#[ \t]*include[ \t]*<([^>\n]+)>").captures_iter(&self.text);
        lines.map(|found| String::from_utf8_lossy(&found[1]).into_owned()).collect()
    }

    /// Every path from the top that one of its `#include`s could mean, with these `folders` of headers.
    pub fn may_include(&self, folders: &[String]) -> Vec<String> {
        let folders = || folders.iter().map(String::as_str).chain(["", folder_of(&self.name)]);
        let paths = [self.quoted_includes(), self.angled_includes()].concat();
        paths.iter().flat_map(|path| folders().map(|folder| joined(folder, path))).collect()
    }

    /// Where a function's body first has this word, outside its comments and strings.
    pub fn first_use(&self, word: &str) -> Option<Place> {
        let is_in_a_body = |at: usize| self.outline.function_around(at).is_some();
        let mut tokens = code(&self.text).into_iter();
        let found = tokens.find(|token| {
            self.text[token.clone()] == *word.as_bytes() && is_in_a_body(token.start)
        })?;
        Some(self.place_of(found.start))
    }

    /// Each string, as the pieces of it that `printf` would print as they stand.
    pub fn strings(&self) -> Vec<(Place, Vec<String>)> {
        let mut strings = Vec::new();
        for token in code(&self.text).into_iter().take(MOST_TOKENS) {
            if let [b'"', inside @ .., b'"'] = &self.text[token.clone()] {
                let inside = String::from_utf8_lossy(inside);
                let pieces = regex!(r"%[-+ #0-9.*lhz]*[a-zA-Z%]|\\.").split(&inside);
                strings.push((
                    self.place_of(token.start),
                    pieces.map(|piece| piece.trim().to_owned()).collect(),
                ));
            }
        }
        strings
    }

    /// Where the word `static` stands inside a function, unless `const` follows it.
    pub fn static_locals(&self) -> Vec<Range<usize>> {
        let is_in_a_body = |at: usize| self.outline.function_around(at).is_some();
        let is_static_local = |pair: &&[Range<usize>]| {
            let [first, second] = [0, 1].map(|i| &self.text[pair[i].clone()]);
            first == b"static" && second != b"const" && is_in_a_body(pair[0].start)
        };
        code(&self.text).windows(2).filter(is_static_local).map(|pair| pair[0].clone()).collect()
    }

    /// The offset after each top-level word that ends a line and could end a declaration, where no `;`
    /// or function body follows.
    pub(crate) fn unended_declarations(&self) -> Vec<usize> {
        let (tokens, mut depth, mut ends) = (code(&self.text), 0, Vec::new());
        for (i, token) in tokens.iter().enumerate() {
            let word = &self.text[token.clone()];
            depth +=
                i32::from(matches!(word, b"(" | b"{")) - i32::from(matches!(word, b")" | b"}"));
            let next = tokens.get(i + 1).map(|next| next.start);
            let ends_a_line = next.is_none_or(|next| self.text[token.end..next].contains(&b'\n'));
            let goes_on = next.is_some_and(|next| b";{,".contains(&self.text[next]));
            let ends_a_body =
                self.outline.functions.iter().any(|function| function.body.end == token.end);
            if depth == 0 && ends_a_line && !goes_on && !ends_a_body && !matches!(word, b";" | b",")
            {
                ends.push(token.end);
            }
        }
        ends
    }

    /// Where a function is defined with `inline` alone, which gives the linker no copy of it.
    pub fn plain_inline(&self, name: &str) -> Option<Place> {
        let function = self.outline.function(name).filter(|function| !function.is_static)?;
        let is_inline = words_of(&self.text[function.head.clone()]).contains(&&b"inline"[..]);
        is_inline.then(|| self.place_of(function.start))
    }

    /// Whether it has a function of this name with a body.
    pub fn has_function(&self, name: &str) -> bool {
        self.outline.function(name).is_some()
    }

    /// Whether it has the body of any function, even one that the outline does not understand.
    pub fn has_code(&self) -> bool {
        let word = |token: &Range<usize>| &self.text[token.clone()];
        code(&self.text).windows(2).any(|pair| start_a_body(word(&pair[0]), word(&pair[1])))
    }

    /// The functions and variables that it seems to offer to other files.
    pub fn offered_names(&self) -> impl Iterator<Item = &str> {
        let functions = self.outline.functions.iter().filter(|function| !function.is_static);
        let functions = functions.map(|function| function.name.as_str());
        functions.chain(self.outline.globals.iter().map(|(name, _)| name.as_str()))
    }

    /// Whether this is one of those names.
    pub fn seems_to_define(&self, name: &str) -> bool {
        self.offered_names().any(|offered| offered == name)
    }
}
