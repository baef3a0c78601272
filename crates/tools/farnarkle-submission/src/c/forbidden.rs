//! Holding a part to its lab's `may_call` and `must_not_call`.
//!
//! The part answers for its own files, and for the helpers that they reach in the student's others. It
//! does not answer for a function that is just as the starter has it, or for a `main` that the tests set aside.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use farnarkle_cc::{Call, Compiler, File, Function, Workbench, is_c, listed, words_of};
use farnarkle_lab::CSources;

use crate::BuildFailure;
use crate::recipe::Recipe;

/// A part that has been built from the files of these names, in this `directory`.
pub(super) fn check(
    compiler: &Compiler,
    recipe: &Recipe,
    sources: &CSources,
    directory: &Path,
    built: &[&str],
) -> io::Result<Option<BuildFailure>> {
    let (lab, part) = (recipe.lab(), recipe.part);
    if part.may_call.is_none() && part.must_not_call.is_empty() {
        return Ok(None);
    }
    let readable = sources.files().iter().filter(|file| file.unread.is_none());
    let staged = readable
        .map(|file| Ok(File::new(file.name.clone(), Ok(fs::read(directory.join(&file.name))?))));
    let staged: Vec<File> = staged.collect::<io::Result<_>>()?;
    let included = Vec::from_iter(staged.iter().flat_map(|file| file.may_include(&[])));
    let is_built = |file: &&File| built.contains(&&*file.name);
    let is_own = |file: &&File| {
        (is_built(file) || !is_c(&file.name) || included.contains(&file.name))
            && !lab.is_as_given(&file.name, file)
    };
    let judge = Judge::new(recipe, sources, staged.iter().filter(is_own).collect());

    let bench = Workbench::new(compiler, &staged)?;
    for file in judge.own.iter().copied().filter(is_built) {
        let calls = match bench.compile(file)? {
            Ok(unit) => unit.calls(&judge.own),
            Err(log) => return Ok(Some(BuildFailure::compile_error(&log))),
        };
        let forbidden =
            calls.iter().filter(|call| judge.answers_for(call) && judge.forbids(&call.name));
        if let Some(call) = forbidden.min_by_key(|call| &call.place) {
            return Ok(Some(judge.failure(call)));
        }
    }
    Ok(None)
}

struct Judge<'a> {
    recipe: &'a Recipe<'a>,
    sources: &'a CSources,
    /// The student's files in the program, and their headers.
    own: Vec<&'a File>,
    /// The file and the name of each function that the part answers for.
    functions: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Judge<'a> {
    fn new(recipe: &'a Recipe, sources: &'a CSources, own: Vec<&'a File>) -> Judge<'a> {
        let (lab, part) = (recipe.lab(), recipe.part);
        let mut judge = Judge { recipe, sources, own, functions: BTreeSet::new() };
        let mut others: Vec<(&File, &Function)> = Vec::new();
        for &file in &judge.own {
            others.extend(file.outline.functions.iter().map(|function| (file, function)));
        }
        others.retain(|&(file, function)| {
            let is_anothers = lab.owner_of(&function.name).is_some_and(|owner| owner != part);
            let is_set_aside = function.name == "main" && lab.has_another_main_for(part);
            !is_set_aside
                && !lab.is_supplied(file, function)
                && (judge.is_of_the_part(&file.name) || !is_anothers)
        });
        let mut waiting =
            Vec::from_iter(others.extract_if(.., |(file, _)| judge.is_of_the_part(&file.name)));
        while let Some((file, function)) = waiting.pop() {
            judge.functions.insert((&file.name, &function.name));
            let words = words_of(&file.text[function.body.clone()]);
            waiting
                .extend(others.extract_if(.., |(_, other)| words.contains(&other.name.as_bytes())));
        }
        judge
    }

    fn is_of_the_part(&self, file: &str) -> bool {
        self.sources.is_file_of(self.recipe.part, file)
    }

    fn answers_for(&self, Call { place, user, .. }: &Call) -> bool {
        let file = self.own.iter().find(|file| file.name == place.file);
        // A function that a macro makes is in no outline.
        match user.as_ref().filter(|user| file.is_some_and(|file| file.has_function(user))) {
            Some(user) => self.functions.contains(&(&*place.file, &**user)),
            None => self.is_of_the_part(&place.file),
        }
    }

    fn forbids(&self, name: &str) -> bool {
        let (lab, part) = (self.recipe.lab(), self.recipe.part);
        let is_the_labs = lab.owner_of(name).is_some_and(|owner| owner != part)
            || lab.solution.iter().any(|file| {
                !part.files.contains(&file.name) && lab.shared_names(file).contains(&name)
            });
        let is_their_own = self.own.iter().any(|file| file.seems_to_define(name));
        let is_among = |names: &[String]| names.iter().any(|other| other == name);
        match is_among(&part.must_not_call) {
            true => is_the_labs || !is_their_own,
            false => {
                !is_the_labs
                    && !is_their_own
                    && part.may_call.as_ref().is_some_and(|it| !is_among(it))
            }
        }
    }

    fn failure(&self, Call { name, place, .. }: &Call) -> BuildFailure {
        let part = self.recipe.part;
        let rule = match &part.may_call {
            _ if part.must_not_call.contains(name) => format!("must not call {name}"),
            Some(names) if !names.is_empty() => {
                format!("may call only {} from outside the lab", names.join(", "))
            }
            _ => "may call nothing from outside the lab".to_owned(),
        };
        let line =
            self.own.iter().find(|file| file.name == place.file).map(|file| file.line(place.line));
        let advice = format!(
            "This exercise {rule}, and earns nothing until it keeps to that. {} is used at {place}:\n    {}",
            listed([&**name]),
            line.unwrap_or_default()
        );
        BuildFailure::new(format!("calls {}, which is not allowed", listed([&**name])), advice, "")
    }
}
