//! A file as the compiler sees it once its `#include`s are in, from `cc -E -dD -dI`. Only the
//! student's own files are kept, and each line remembers where it came from.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use lazy_regex::{Lazy, Regex, lazy_regex, regex, regex_captures};

use crate::names::joined;
use crate::outline::{Outline, code, start_a_body};
use crate::{Place, words_of};

static MARKER: Lazy<Regex> = lazy_regex!(r#"^# ([0-9]+) "(.*)"( 1)?"#);
static DIRECTIVE: Lazy<Regex> =
    lazy_regex!(r#"^#(?:define (?<macro>\w+)|include (?<open>[<"])(?<path>[^>"]+))"#);

#[derive(Debug, Default)]
pub(crate) struct Preprocessed {
    /// All that the compiler gave, with the system's headers.
    output: String,
    text: String,
    /// The offset in `text` at which each line starts, and its place.
    lines: Vec<(usize, Place)>,
    outline: Outline,
    /// The offsets of each word of `text`, once they have been wanted.
    words: OnceLock<HashMap<String, Vec<usize>>>,
    pub(crate) macros: Vec<(String, Place)>,
    pub(crate) includes: Vec<Include>,
}

#[derive(Debug)]
pub(crate) struct Include {
    pub(crate) path: String,
    pub(crate) has_angle_brackets: bool,
    pub(crate) place: Place,
    /// The file of the folder that this read, if it read one.
    pub(crate) found: Option<String>,
}

/// A `#define` that the compiler obeyed.
pub(crate) struct Macro<'a> {
    pub(crate) name: &'a str,
    pub(crate) has_parameters: bool,
    /// `None` for one of the system's.
    pub(crate) file: Option<String>,
    body: &'a str,
}

impl Macro<'_> {
    pub(crate) fn words(&self) -> Vec<&[u8]> {
        words_of(self.body.as_bytes())
    }
}

/// A use of a word that may name a function or a variable.
pub(crate) struct Mention<'a> {
    pub(crate) name: &'a str,
    pub(crate) has_arguments: bool,
    pub(crate) place: &'a Place,
    /// The function whose body it is in.
    pub(crate) user: Option<&'a str>,
}

impl Preprocessed {
    /// `output` is for the file called `name`.
    pub(crate) fn read(name: &str, output: &str) -> Preprocessed {
        let (mut unit, mut own_spelling) = (Preprocessed::default(), None);
        let (mut place, mut is_including) = (None::<Place>, false);
        for line in output.lines() {
            if let Some(found) = line.starts_with("# ").then(|| MARKER.captures(line)).flatten() {
                let path = found.get(2).map_or("", |path| path.as_str());
                let file = if *own_spelling.get_or_insert(path) == path {
                    name.to_owned()
                } else {
                    joined("", path)
                };
                let line = found[1].parse().unwrap_or(0);
                place = (!path.starts_with(['/', '<'])).then_some(Place { file, line });
                let enters_a_file = found.get(3).is_some();
                if enters_a_file
                    && std::mem::take(&mut is_including)
                    && let Some(include) = unit.includes.last_mut()
                {
                    include.found = place.as_ref().map(|place| place.file.clone());
                }
                continue;
            }
            let Some(place) = &mut place else { continue };
            match DIRECTIVE.captures(line) {
                Some(found) if found.name("macro").is_some() => {
                    unit.macros.push((found["macro"].to_owned(), place.clone()))
                }
                Some(found) => {
                    is_including = true;
                    unit.includes.push(Include {
                        path: found["path"].to_owned(),
                        has_angle_brackets: &found["open"] == "<",
                        place: place.clone(),
                        found: None,
                    });
                }
                None if line.starts_with('#') || line.is_empty() => {}
                None => {
                    unit.lines.push((unit.text.len(), place.clone()));
                    unit.text.extend([line, "\n"]);
                }
            }
            place.line += 1;
        }
        Preprocessed {
            outline: Outline::of(unit.text.as_bytes()),
            output: output.to_owned(),
            ..unit
        }
    }

    pub(crate) fn prototypes(&self) -> impl Iterator<Item = (&str, &Place)> {
        self.outline
            .prototypes
            .iter()
            .filter_map(|(name, at)| Some((name.as_str(), self.place(*at)?)))
    }

    pub(crate) fn definition(&self, name: &str) -> Option<&Place> {
        let function = self.outline.function(name).map(|function| function.start);
        let global =
            self.outline.globals.iter().find(|(other, _)| other == name).map(|&(_, at)| at);
        self.place(function.or(global).or_else(|| self.mentions(name).next())?)
    }

    pub(crate) fn is_inline(&self, name: &str) -> bool {
        let head = self.outline.function(name).map(|function| &self.text[function.head.clone()]);
        head.is_some_and(|head| head.split_whitespace().any(|word| word == "inline"))
    }

    /// Where a function first uses the name.
    pub(crate) fn first_use(&self, name: &str) -> Option<&Place> {
        let in_a_body = self.mentions(name).find(|&at| self.is_in_a_body(at));
        self.place(in_a_body.or_else(|| self.mentions(name).last())?)
    }

    /// Whether some function has the name in its body.
    pub(crate) fn is_used(&self, name: &str) -> bool {
        self.mentions(name).any(|at| self.is_in_a_body(at))
    }

    /// Everywhere that the name stands outside a function's body.
    pub(crate) fn declarations(&self, name: &str) -> Vec<&Place> {
        self.mentions(name)
            .filter(|&at| !self.is_in_a_body(at))
            .filter_map(|at| self.place(at))
            .collect()
    }

    fn is_in_a_body(&self, offset: usize) -> bool {
        self.outline.function_around(offset).is_some()
    }

    /// Where the name is given a value: as a macro, or as an `enum` or a `const`.
    pub(crate) fn constants(&self, name: &str) -> Vec<&Place> {
        let is_set = |&at: &usize| {
            let rest = self.text[at + name.len()..].trim_start();
            rest.starts_with('=') && !rest.starts_with("==")
        };
        let macros = self.macros.iter().filter(|(other, _)| other == name).map(|(_, place)| place);
        macros.chain(self.mentions(name).filter(is_set).filter_map(|at| self.place(at))).collect()
    }

    /// The files that have a function's body, or that are included between another file's braces.
    pub(crate) fn files_with_code(&self) -> BTreeSet<&str> {
        let text = self.text.as_bytes();
        let (mut files, mut openers, mut before) = (BTreeSet::new(), Vec::new(), &b""[..]);
        for token in code(text) {
            let Some(Place { file, .. }) = self.place(token.start) else { continue };
            let word = &text[token];
            if start_a_body(before, word) || openers.last().is_some_and(|&opener| opener != file) {
                files.insert(file.as_str());
            }
            match word {
                b"{" => openers.push(file),
                b"}" => _ = openers.pop(),
                _ => {}
            }
            before = word;
        }
        files
    }

    /// Every word that is used, but for a struct's members.
    pub(crate) fn names(&self) -> Vec<Mention<'_>> {
        let mut names = Vec::new();
        for token in code(self.text.as_bytes()) {
            let (before, after) =
                (self.text[..token.start].trim_end(), self.text[token.end..].trim_start());
            let is_a_member =
                before.ends_with('.') || (before.ends_with("->") && !before.ends_with("-->"));
            let has_arguments = after.starts_with('(');
            let user = self.outline.function_around(token.start).map(|it| it.name.as_str());
            let is_declared = has_arguments && user.is_none();
            if let Some(place) = self.place(token.start).filter(|_| !is_a_member && !is_declared) {
                names.push(Mention { name: &self.text[token], has_arguments, place, user });
            }
        }
        names
    }

    /// Whether anything of this line was compiled.
    pub(crate) fn has_line(&self, place: &Place) -> bool {
        self.lines.iter().any(|(_, other)| other == place)
    }

    pub(crate) fn all_macros(&self) -> Vec<Macro<'_>> {
        let read = |(file, line): (Option<&str>, _)| {
            let (_, name, open, body) = regex_captures!(r"^#define (\w+)(\(?)(.*)", line)?;
            Some(Macro {
                name,
                has_parameters: !open.is_empty(),
                file: file.map(|it| joined("", it)),
                body,
            })
        };
        self.all_lines().filter_map(read).collect()
    }

    /// The names that stand before a `(` in the headers from outside the folder.
    pub(crate) fn system_functions(&self) -> BTreeSet<&str> {
        let found = self.system_code().flat_map(|line| regex!(r"(\w+)\s*\(").captures_iter(line));
        found.filter_map(|found| Some(found.get(1)?.as_str())).collect()
    }

    /// Whether one of those headers declares this name.
    pub(crate) fn system_declares(&self, name: &str) -> bool {
        let declaration = Regex::new(&format!(r"\b{}\s*[(;\[]", regex::escape(name)));
        declaration
            .is_ok_and(|declaration| self.system_code().any(|line| declaration.is_match(line)))
    }

    fn system_code(&self) -> impl Iterator<Item = &str> {
        self.all_lines()
            .filter(|(file, line)| file.is_none() && !line.starts_with('#'))
            .map(|(_, line)| line)
    }

    /// Each line of the output, with its file unless that is outside the folder.
    fn all_lines(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        self.output.lines().scan(None, |file, line| {
            if let Some(path) = MARKER.captures(line).and_then(|found| found.get(2)) {
                *file = Some(path.as_str()).filter(|path| !path.starts_with(['/', '<']));
            }
            Some((*file, line))
        })
    }

    fn mentions(&self, name: &str) -> impl Iterator<Item = usize> {
        let index = || {
            let mut words: HashMap<String, Vec<usize>> = HashMap::new();
            for token in code(self.text.as_bytes()) {
                let word = String::from_utf8_lossy(&self.text.as_bytes()[token.clone()]);
                words.entry(word.into_owned()).or_default().push(token.start);
            }
            words
        };
        self.words.get_or_init(index).get(name).into_iter().flatten().copied()
    }

    fn place(&self, offset: usize) -> Option<&Place> {
        let line = self.lines.partition_point(|&(start, _)| start <= offset).checked_sub(1)?;
        Some(&self.lines[line].1)
    }
}
