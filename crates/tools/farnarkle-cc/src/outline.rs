//! Which functions a C file defines, and where.
//!
//! A compiler cannot tell us, because the files that matter most are the ones that don't compile.
//! So this only matches brackets: a name, a parameter list and a `{` at the top level are a
//! function.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let comment = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\z)";
    let directive = r"\#(?:\\\r?\n|/\*(?s:.*?)\*/|[^\n])*";
    let literal = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(r"(?-u){comment}|{directive}|{literal}|\w+|[!-~]"))
        .expect("a fixed pattern")
});

/// What a file seems to define and declare.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In order.
    pub functions: Vec<Function>,
    /// Names that may be variables which other files can use.
    pub(crate) globals: Vec<(String, usize)>,
    /// Functions that are declared here with no body. Like the globals, each has its offset.
    pub(crate) prototypes: Vec<(String, usize)>,
    /// Whether the file has nothing but comments and directives.
    pub is_empty: bool,
}

/// A function that has a body.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// Whether it is kept from other files.
    pub is_static: bool,
    /// From the first word of its return type to the `)` after its parameters.
    pub head: Range<usize>,
    /// The offset of its name.
    pub(crate) start: usize,
    /// From the `{` to just past its `}`.
    pub body: Range<usize>,
}

impl Outline {
    pub(crate) fn of(text: &[u8]) -> Outline {
        let tokens = code(text);
        let word = |i: usize| tokens.get(i).map_or(&b""[..], |range| &text[range.clone()]);
        let name = |i| String::from_utf8_lossy(word(i)).into_owned();
        // The index of the bracket that closes the one at `open`, or of the last token.
        let closing = |open: usize, close: &[u8]| {
            let mut depth = 0;
            let closes = |&i: &usize| {
                depth += i32::from(word(i) == word(open)) - i32::from(word(i) == close);
                depth == 0
            };
            (open..tokens.len()).find(closes).unwrap_or(tokens.len() - 1)
        };

        let mut outline = Outline { is_empty: tokens.is_empty(), ..Outline::default() };
        let (mut i, mut is_static, mut is_extern) = (0, false, false);
        // The first token of the declaration that is being read.
        let mut first = 0;
        while i < tokens.len() {
            match word(i) {
                b"static" => is_static = true,
                b"extern" | b"typedef" => is_extern = true,
                b";" => (is_static, is_extern, first) = (false, false, i + 1),
                b"{" => i = closing(i, b"}"),
                // What follows is a value, and no new name.
                b"=" if !matches!(word(i + 1), b"{" | b";") => i += 1,
                _ if word(i + 1) == b"(" => {
                    let (name, start, open) = (name(i), tokens[i].start, closing(i + 1, b")") + 1);
                    i = open - 1;
                    if word(open) == b"{" {
                        i = closing(open, b"}");
                        let body = tokens[open].start..tokens[i].end;
                        let head = tokens[first].start..tokens[open - 1].end;
                        outline.functions.push(Function { name, is_static, head, start, body });
                        (is_static, is_extern, first) = (false, false, i + 1);
                    } else {
                        outline.prototypes.push((name, start));
                    }
                }
                _ if !is_static
                    && !is_extern
                    && word(i)
                        .first()
                        .is_some_and(|&first| first == b'_' || first.is_ascii_alphabetic())
                    && matches!(word(i + 1), b";" | b"=" | b"[" | b",") =>
                {
                    outline.globals.push((name(i), tokens[i].start));
                }
                _ => {}
            }
            i += 1;
        }
        outline
    }

    /// The function whose body has this offset.
    pub(crate) fn function_around(&self, offset: usize) -> Option<&Function> {
        self.functions.iter().find(|function| function.body.contains(&offset))
    }

    /// The function of this name, if it has a body here.
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }
}

impl Function {
    /// The tokens of its body, cut at each `;`. `text` is that of its file.
    pub fn statements(&self, text: &[u8]) -> Vec<Vec<String>> {
        let body = &text[self.body.clone()];
        let word = |range: Range<usize>| String::from_utf8_lossy(&body[range]).into_owned();
        let words: Vec<String> = code(body).into_iter().skip(1).map(word).collect();
        let inside = words.strip_suffix(&["}".to_owned()]).unwrap_or(&words);
        inside.split(|word| word == ";").map(<[String]>::to_vec).collect()
    }
}

/// Every token but the comments. A directive is its `#`, and then its own tokens.
pub fn words_of(text: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    for token in TOKEN.find_iter(text) {
        match token.as_bytes() {
            [b'/', b'/' | b'*', ..] => {}
            [b'#', directive @ ..] => {
                words.push(&b"#"[..]);
                let pieces = directive.split(|&byte| byte == b'#');
                words.extend(pieces.flat_map(words_of));
            }
            word => words.push(word),
        }
    }
    words
}

/// Whether these two tokens start a function's body or a block in one. An old-style function's follows a `;`.
pub(crate) fn start_a_body(before: &[u8], token: &[u8]) -> bool {
    token == b"{" && matches!(before, b")" | b";")
}

/// Where the tokens are, leaving out comments, directives and whatever `#if 0` hides.
pub(crate) fn code(text: &[u8]) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    // How many conditionals deep we are inside an `#if 0`.
    let mut hidden = 0;
    for token in TOKEN.find_iter(text) {
        match token.as_bytes() {
            [b'/', b'/' | b'*', ..] => {}
            [b'#', directive @ ..] => {
                let mut words = directive
                    .split(|byte| !byte.is_ascii_alphanumeric())
                    .filter(|word| !word.is_empty());
                match (words.next().unwrap_or_default(), words.next(), hidden) {
                    (b"if", Some(b"0"), 0) | (b"if" | b"ifdef" | b"ifndef", _, 1..) => hidden += 1,
                    (b"endif", _, 1..) | (b"else" | b"elif", _, 1) => hidden -= 1,
                    _ => {}
                }
            }
            _ if hidden == 0 => tokens.push(token.range()),
            _ => {}
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<String> {
        Outline::of(text.as_bytes()).functions.into_iter().map(|function| function.name).collect()
    }

    #[test]
    fn only_real_definitions_are_found() {
        let text = "int a(void);\n// int b() {}\n/* int c() {} */\n#if 0\n#ifdef X\n#endif\nint d() {}\n#endif\n\
                    #define E(x) { \\\n int e() {}\nint f(int (*g)(int)) { if (1) { puts(\"}\"); } return '}'; }\n\
                    int table[] = {1, 2};\nstatic int h()\n{}";
        assert_eq!(names(text), ["f", "h"]);
        assert!(Outline::of(text.as_bytes()).globals.iter().any(|(name, _)| name == "table"));
    }

    #[test]
    fn every_unfinished_file_has_an_outline() {
        let text = "int f(int a[2]) { /* c */ return \"s\"[0]; }";
        for end in 0..text.len() {
            assert_eq!(names(&text[..end]).len(), usize::from(text[..end].contains('{')));
        }
    }
}
