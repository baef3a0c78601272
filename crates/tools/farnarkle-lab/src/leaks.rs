//! Looking for a part's answer in what students are given.
//!
//! A part's *answer* is each function of its solution that its own starter does not supply as it stands.
//! Its body is looked for in every file, whatever the file or the function is called there, and in
//! comments too.

use farnarkle_cc::{File, Function, is_c, words_of};
use farnarkle_transcript::text_of;
use lazy_regex::{bytes_regex, regex};

use crate::files::WRITTEN;
use crate::{Lab, Part};

/// A shorter body, such as `return 0;`, could be in any file.
const FEWEST_WORDS: usize = 5;

impl Lab {
    /// Each way in which the handout would give an answer away, as far as its text shows.
    pub fn leaks(&self) -> Vec<String> {
        let mut leaks = Vec::new();
        for header in self.headers().filter(|header| header.has_code()) {
            if self.file(&format!("starter/{}", header.name)).is_none() {
                leaks.push(format!(
                    "the starter includes solution/{}, which defines a function; if students may have it, copy it to starter/",
                    header.name
                ));
            }
        }
        // It may be that of a test which has been hidden since.
        let handed_out = self.handed_out();
        let outputs = handed_out.iter().filter(|(path, _)| path.starts_with("tests/"));
        for (label, _) in outputs.filter_map(|(path, _)| path.split_once(WRITTEN)) {
            let leak = format!(
                "{label}{WRITTEN} has no transcript beside it; move it with its test, or take it out"
            );
            leaks.extend((!leaks.contains(&leak)).then_some(leak));
        }
        let answers: Vec<_> = self.parts.iter().flat_map(|part| self.answers(part)).collect();
        for (path, bytes) in handed_out {
            let (code, all) = (spaced(&words_of(bytes).join(&b' ')), spaced(bytes));
            for (about, body) in &answers {
                if code.contains(body) || all.contains(body) {
                    leaks.push(format!("{path} holds the code of {about}; take it out"));
                }
            }
        }
        leaks
    }

    /// The path and text of each other file that students get, and that has the functions of this part.
    /// Those are no longer `static` or `inline`, so that the text can be tried in the part's place.
    pub fn other_versions(&self, part: &Part) -> Vec<(String, Vec<u8>)> {
        let mut versions = Vec::new();
        for (path, bytes) in self.handed_out() {
            let name = path.split_once('/').map_or("", |(_, name)| name);
            let file = File::new(name.to_owned(), Ok(bytes.to_vec()));
            let functions: Vec<&Function> =
                part.defines.iter().filter_map(|name| file.outline.function(name)).collect();
            if functions.is_empty() || self.part(name).is_some() || self.is_finished_file(name) {
                continue;
            }
            let mut text = file.text.clone();
            for head in functions.iter().map(|function| function.head.clone()) {
                for word in
                    bytes_regex!(r"(?-u)\b(static|inline)\b").find_iter(&file.text[head.clone()])
                {
                    text[head.clone()][word.range()].fill(b' ');
                }
            }
            versions.push((path, text));
        }
        versions
    }

    /// The functions that a part's starter has just as the solution does.
    pub fn supplied_functions(&self, part: &Part) -> Vec<&str> {
        let supplied =
            self.functions_of(part).filter(|(file, function)| self.is_supplied(file, function));
        supplied.map(|(_, function)| function.name.as_str()).collect()
    }

    /// Whether the starter's file of the same name has this function just so.
    pub fn is_supplied(&self, file: &File, function: &Function) -> bool {
        let given = self.given_file(&file.name);
        given.is_some_and(|given| has_copy(given, &function.name, &body_of(file, function)))
    }

    /// Those of its solution, each with its file.
    fn functions_of(&self, part: &Part) -> impl Iterator<Item = (&File, &Function)> {
        let files = self.solution.iter().filter(|file| part.files.contains(&file.name));
        let files = Vec::from_iter(files).into_iter();
        files.flat_map(|file| file.outline.functions.iter().map(move |function| (file, function)))
    }

    /// What to call each function that students must write, and its body.
    fn answers(&self, part: &Part) -> Vec<(String, String)> {
        let mut answers = Vec::new();
        for (solution, function) in self.functions_of(part) {
            let (name, body) = (&function.name, body_of(solution, function));
            // Several files may each have their own copy of a small helper.
            let is_common = !part.defines.contains(name)
                && self.given.iter().any(|file| {
                    is_c(&file.name)
                        && self.solution_file(&file.name).is_some()
                        && has_copy(file, name, &body)
                });
            if body.split_whitespace().count() >= FEWEST_WORDS
                && !self.is_supplied(solution, function)
                && !is_common
            {
                answers.push((format!("{name}, from solution/{}", solution.name), body));
            }
        }
        answers
    }

    /// The path in the lab, and the bytes, of the starter and of the data of the tests that are not hidden.
    fn handed_out(&self) -> Vec<(String, &[u8])> {
        let mut paths = Vec::new();
        for (name, _) in self.starter() {
            let own = format!("starter/{name}");
            paths.push(if self.file(&own).is_some() { own } else { format!("solution/{name}") });
        }
        let tests = self.parts.iter().flat_map(|part| &part.tests).chain(&self.structure.tests);
        paths.extend(
            tests
                .filter(|test| !test.is_hidden)
                .flat_map(|test| &test.data)
                .map(|(_, path)| path.clone()),
        );
        paths.sort();
        paths.dedup();
        paths.into_iter().filter_map(|path| self.file(&path).map(|bytes| (path, bytes))).collect()
    }
}

fn has_copy(file: &File, name: &str, body: &str) -> bool {
    file.outline.function(name).is_some_and(|function| body_of(file, function).contains(body))
}

/// What stands between its braces, without comments.
fn body_of(file: &File, function: &Function) -> String {
    let words = words_of(&file.text[function.body.clone()]);
    spaced(&words.get(1..words.len() - 1).unwrap_or_default().join(&b' '))
}

/// A text's words and symbols, each between spaces. The marks of a comment go, and what it says stays.
fn spaced(bytes: &[u8]) -> String {
    let text = text_of(bytes);
    let text = regex!(r"(?m)//+|/\*+|\*+/|^[ \t]*\*[ \t]").replace_all(&text, " ");
    let words: Vec<&str> = regex!(r"\w+|\S").find_iter(&text).map(|word| word.as_str()).collect();
    format!(" {} ", words.join(" "))
}
