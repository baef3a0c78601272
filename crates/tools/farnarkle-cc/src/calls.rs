//! The functions from other files that a file uses, as its author wrote them.
//!
//! No one view of the file shows that:
//!
//! ```text
//! its text                  misses a name that a macro makes, and has lines that #if leaves out
//! its preprocessed text     has lost isdigit, which a header turns into something else
//! its object file           has a memcpy that nobody wrote, and calls scanf __isoc99_scanf
//! ```
//!
//! So a function counts if the last two both have it, and a system's macro if a line that was compiled does.

use std::collections::BTreeSet;

use crate::outline::code;
use crate::preprocessed::Macro;
use crate::{File, Place, Unit, words_of};

/// One use of a function.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function's name.
    pub name: String,
    /// Where it is used.
    pub place: Place,
    /// The function whose body that is in.
    pub user: Option<String>,
}

impl Unit {
    /// Each use. `own` are the files that its author wrote. What the macros of any other
    /// file call is not the author's doing.
    pub fn calls(&self, own: &[&File]) -> Vec<Call> {
        let macros = self.source.all_macros();
        [self.function_calls(own, &macros), self.macro_calls(own, &macros)].concat()
    }

    fn function_calls(&self, own: &[&File], macros: &[Macro]) -> Vec<Call> {
        let written: BTreeSet<&[u8]> = own.iter().flat_map(|file| words_of(&file.text)).collect();
        let in_macros: BTreeSet<&[u8]> = macros.iter().flat_map(Macro::words).collect();
        let (library, mut calls) = (self.source.system_functions(), Vec::new());
        for mention in self.source.names() {
            let word = mention.name.as_bytes();
            let name = mention.name.trim_start_matches("__builtin_");
            let is_a_function = library.contains(name);
            let is_linked = self.symbols.undefined.iter().any(|symbol| {
                (symbol == name && (is_a_function || mention.has_arguments))
                    || (is_a_function && is_an_alias(symbol, name))
            });
            // A compiler may do the work of a built-in function itself.
            let is_built_in = is_a_function && name != mention.name;
            if (is_linked || is_built_in) && (written.contains(word) || !in_macros.contains(word)) {
                let (place, user) = (mention.place.clone(), mention.user.map(str::to_owned));
                calls.push(Call { name: name.to_owned(), place, user });
            }
        }
        calls
    }

    /// One in capitals is not taken for a function.
    fn macro_calls(&self, own: &[&File], macros: &[Macro]) -> Vec<Call> {
        let is_own = |it: &&Macro| own.iter().any(|file| it.file.as_ref() == Some(&file.name));
        let is_like_a_function = |it: &&Macro| {
            it.file.is_none() && it.has_parameters && it.name.starts_with(char::is_lowercase)
        };
        let wanted =
            |filter: &dyn Fn(&&Macro) -> bool| Vec::from_iter(macros.iter().filter(filter));
        let (authors, systems) = (wanted(&is_own), wanted(&is_like_a_function));
        let mut calls = Vec::new();
        for file in own {
            let tokens = code(&file.text);
            for pair in tokens.windows(2) {
                let [word, next] = [0, 1].map(|i| &file.text[pair[i].clone()]);
                let mut words = with_what_it_stands_for(word, &authors);
                if next != b"(" {
                    words.remove(word);
                }
                for used in systems.iter().filter(|it| words.contains(it.name.as_bytes())) {
                    let place = file.place_of(pair[0].start);
                    let user =
                        file.outline.function_around(pair[0].start).map(|it| it.name.clone());
                    if self.source.has_line(&place) {
                        calls.push(Call { name: used.name.to_owned(), place, user });
                    }
                }
            }
        }
        calls
    }
}

/// A word, and every word that these `macros` turn it into.
fn with_what_it_stands_for<'a>(word: &'a [u8], macros: &[&'a Macro]) -> BTreeSet<&'a [u8]> {
    let (mut words, mut waiting) = (BTreeSet::new(), vec![word]);
    while let Some(word) = waiting.pop() {
        if words.insert(word) {
            waiting.extend(
                macros.iter().filter(|it| it.name.as_bytes() == word).flat_map(|it| it.words()),
            );
        }
    }
    words
}

/// Such as `__isoc99_scanf`, `fopen64`, or on a Mac `fopen$DARWIN_EXTSN`.
fn is_an_alias(symbol: &str, name: &str) -> bool {
    match symbol.strip_prefix(name) {
        Some(rest) => rest == "64" || rest.starts_with('$'),
        None => {
            symbol.starts_with("__")
                && symbol.strip_suffix(name).is_some_and(|it| it.ends_with('_'))
        }
    }
}
