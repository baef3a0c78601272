//! Building one part in C.
//!
//! A build starts with only the part's own files. If the linker then misses a helper, the file that
//! defines it joins in and we try again. So a broken draft that nothing needs does no harm.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use farnarkle_cc::{
    Compiler, CompilerLog, File, Symbols, Toolchain, defined_twice, digest, is_draft,
    missing_semicolon, undefined_symbols, write_file,
};
use farnarkle_lab::{CSources, CompileLine, Harness, KnownFault, Lab};

use super::diagnose::{Diagnoser, unended_header};
use super::ours::{Ours, constants};
use super::{checks, forbidden, stage};
use crate::BuildFailure;
use crate::failure::Built;
use crate::program::{Leaks, Product};
use crate::recipe::Recipe;

const PROGRAM: &str = "autotest_program";
/// These change the machine code of every function, and leave it about as fast.
const OTHER_CODE: &[&str] = &["-Os", "-fstack-protector-all"];
/// The lab's files are known to be right, so they need only catch a bad pointer that they are given.
/// Optimising them would take longer than their few runs do.
const WATCHFUL: &[&str] = &["-fsanitize=address", "-fno-omit-frame-pointer", "-O0"];

/// All that one link needs.
struct Link<'a> {
    recipe: &'a Recipe<'a>,
    /// What the compiler said of each of the student's files that is in the directory already.
    compiled: &'a mut HashMap<String, CompilerLog>,
    lab: &'static Lab,
    sources: &'a CSources,
    directory: &'a Path,
    line: &'a CompileLine,
    toolchain: &'a Toolchain,
    flags: Vec<&'a str>,
    leaks: Leaks,
    /// The student's files so far. The first is the part's.
    files: Vec<&'a File>,
    harness: Option<&'a Harness>,
}

pub(crate) fn build(
    compiler: &Compiler,
    recipe: &Recipe,
    sources: &CSources,
    directory: &Path,
    compiled: &mut HashMap<String, CompilerLog>,
    line: &CompileLine,
    fault: Option<&KnownFault>,
) -> Built<Product> {
    let (lab, toolchain) = (recipe.lab(), compiler.toolchain()?);
    let Some(flags) = toolchain.flags_for(recipe.safeguards)? else {
        return Ok(Err(BuildFailure::new("this compiler has no such check", "", "")));
    };
    let why_absent =
        || io::Error::other(recipe.submission.why_absent(recipe.part).unwrap_or_default());
    let own = sources.home(recipe.part).ok_or_else(why_absent)?;
    if own.unread.is_some() {
        return Ok(Err(BuildFailure::new("its file cannot be read", "Mend that first.", "")));
    }
    let harness = sources.harness(recipe.part);
    if compiled.is_empty() {
        let ending = harness
            .as_ref()
            .map(|harness| stage::adapter(&harness.adapter) + &constants(&recipe.variant));
        stage::write(recipe, sources, own, &ending.unwrap_or_default(), directory)?;
    }

    let neighbours = recipe.theirs.iter().filter(|part| line.files.contains(part.file()));
    let files =
        [&recipe.part].into_iter().chain(neighbours).flat_map(|part| sources.files_of(part));
    let mut link = Link {
        recipe,
        compiled,
        lab,
        sources,
        directory,
        line,
        toolchain,
        flags,
        leaks: checks::leaks(toolchain, recipe, sources),
        files: vec![own],
        harness,
    };
    for file in files {
        link.add(file);
    }
    link.add_finished_files()?;
    let ours = link.our_objects(fault)?;
    loop {
        match link.run(&ours)? {
            Ok(_) if link.add_a_shadowed_helper() => {}
            Ok(log) => {
                let built = Vec::from_iter(link.files.iter().map(|file| file.name.as_str()));
                let failure = forbidden::check(compiler, recipe, sources, directory, &built)?;
                return Ok(failure.map_or_else(|| Ok(link.product(&log)), Err));
            }
            Err(log) if link.add_a_helper(&log) || link.let_variables_be_shared(&log) => {}
            Err(log) => return link.explain(&log).map(Err),
        }
    }
}

impl<'a> Link<'a> {
    /// Returns whether the file was new.
    fn add(&mut self, file: &'a File) -> bool {
        let is_new = self.files.iter().all(|other| other.name != file.name);
        if is_new {
            self.files.push(file);
        }
        is_new
    }

    /// With a header that the student has changed or written, the files that they were given are compiled afresh.
    fn add_finished_files(&mut self) -> io::Result<()> {
        // A handout has only the starter's headers, which may be the student's to finish.
        let is_edited = |ours: &File| {
            self.sources.files().iter().any(|it| it.name == ours.name && it.text != ours.text)
        };
        let is_changed = self.recipe.submission.changes_a_header()
            || (self.lab.is_handout && self.lab.headers().any(is_edited));
        // A macro that students must write is marked only by the files that use it.
        let is_theirs = self.harness.is_none()
            && self.sources.changed_headers().iter().any(|it| it.given.is_none());
        if !(is_theirs || (self.recipe.keeps_headers && is_changed)) {
            return Ok(());
        }
        for name in self.line.files.iter().filter(|name| self.lab.is_finished_file(name)) {
            if let Some(file) = self.lab.given_file(name) {
                write_file(self.directory, name, self.recipe.variant.apply(&file.text))?;
                self.add(file);
            }
        }
        Ok(())
    }

    /// Adds the file with some name that the linker missed, if that is not for the lab to supply.
    fn add_a_helper(&mut self, log: &str) -> bool {
        let (lab, sources) = (self.lab, self.sources);
        let helpers =
            undefined_symbols(log).filter(|&name| name != "main" && lab.owner_of(name).is_none());
        helpers.filter_map(|name| sources.file_defining(name)).any(|file| self.add(file))
    }

    /// The linker does not miss a helper that has the name of one of the C library's, such as `times`.
    fn add_a_shadowed_helper(&mut self) -> bool {
        let (lab, sources) = (self.lab, self.sources);
        let is_spare = |file: &&File| {
            !sources.is_home(file)
                && lab.solution_file(&file.name).is_none()
                && !is_draft(&file.name)
                && !file.has_function("main")
        };
        let spares: Vec<&File> = sources.c_files().filter(is_spare).collect();
        if spares.is_empty() {
            return false;
        }
        let objects = self.files.iter().map(|file| self.directory.join(object_of(file)));
        let objects: Vec<Symbols> = objects.filter_map(|path| Symbols::read(&path)).collect();
        let given = lab.given_names();
        let is_from_the_library = |name: &&String| {
            lab.owner_of(name).is_none()
                && !given.contains(&name.as_str())
                && objects.iter().all(|object| object.global(name).is_none())
        };
        let mut names =
            objects.iter().flat_map(|object| &object.undefined).filter(is_from_the_library);
        let helper = |name: &String| {
            let offers =
                |file: &&&File| file.outline.function(name).is_some_and(|it| !it.is_static);
            spares.iter().find(offers).copied()
        };
        names.any(|name| helper(name).is_some_and(|file| self.add(file)))
    }

    /// Two files may each define the same variable, as when it is in a header. A sanitizer cannot guard
    /// such a variable, so that is allowed only once it is seen to be needed.
    fn let_variables_be_shared(&mut self, log: &str) -> bool {
        let is_needed = defined_twice(log).next().is_some() && self.flags.contains(&"-fno-common");
        if is_needed {
            self.flags.retain(|&flag| flag != "-fno-common");
            self.compiled.clear();
        }
        is_needed
    }

    fn is_sanitized(&self) -> bool {
        self.toolchain.sanitizes(self.recipe.safeguards)
    }

    fn has_our_leak_check(&self) -> bool {
        self.is_sanitized() && self.leaks != Leaks::Unseen
    }

    fn our_objects(&self, fault: Option<&KnownFault>) -> io::Result<Vec<String>> {
        let Recipe { part, theirs, variant, .. } = self.recipe;
        let flags = &[
            if self.is_sanitized() { WATCHFUL } else { &[] },
            if self.recipe.has_other_code { OTHER_CODE } else { &[] },
        ]
        .concat();
        let ours = Ours { lab: self.lab, toolchain: self.toolchain, variant, fault, flags };
        let mut objects = vec![match self.is_sanitized() {
            true => ours.timers(self.sources.file_defining("time").is_some())?,
            false => ours.clock()?,
        }];
        if self.has_our_leak_check() {
            objects.push(ours.leak_check()?);
        }
        if let Some(harness) = &self.harness {
            objects.push(ours.driver(&harness.driver, Some(part))?);
        } else {
            let is_theirs = |name: &String| {
                theirs.iter().chain([part]).any(|part| part.files.contains(name))
                    || (self.lab.is_finished_file(name)
                        && self.files.iter().any(|file| file.name == *name))
            };
            for name in self.line.files.iter().filter(|name| !is_theirs(name)) {
                objects.extend(ours.file(name)?);
            }
        }
        Ok(objects.iter().map(|path| path.to_string_lossy().into_owned()).collect())
    }

    /// Compiles whatever has not been compiled, and links. All that was said is in the result.
    fn run(&mut self, ours: &[String]) -> io::Result<CompilerLog> {
        let mut args: Vec<String> = self.flags.iter().map(|&flag| flag.to_owned()).collect();
        let mut warnings = String::new();
        for file in self.files.clone() {
            if self.toolchain.is_dcc() {
                args.extend(file.arguments());
                continue;
            }
            match self.compile(file)? {
                Ok(log) => warnings += &log,
                failure => return Ok(failure),
            }
            args.push(object_of(file));
        }
        args.extend(ours.iter().cloned());
        if self.has_our_leak_check() {
            args.push("-Wl,--wrap=main".to_owned());
        } else if self.toolchain.is_dcc() && self.leaks == Leaks::Fail {
            args.push("--leak-check".to_owned());
        }
        args.extend(["-o", PROGRAM].map(str::to_owned));
        Ok(self.toolchain.link(self.directory, &args)?.map(|log| warnings + &log))
    }

    fn compile(&mut self, file: &File) -> io::Result<CompilerLog> {
        if let Some(said) = self.compiled.get(&file.name) {
            return Ok(said.clone());
        }
        let object = object_of(file);
        let args = self.flags.iter().copied().chain(["-c", "-o", &object]).map(str::to_owned);
        let said = self.toolchain.run(self.directory, args.chain(file.arguments()))?;
        self.compiled.insert(file.name.clone(), said.clone());
        Ok(said)
    }

    fn explain(&self, log: &str) -> io::Result<BuildFailure> {
        let (own, part) = (self.files[0], self.recipe.part);
        let has_compile_error =
            self.toolchain.is_dcc() || self.compiled.values().any(Result::is_err);
        if has_compile_error
            && let Some((header, place)) =
                missing_semicolon(self.toolchain, self.sources.files(), own)?
        {
            return Ok(unended_header(header, &place));
        }
        let prototype = self.harness.as_ref().and_then(|harness| harness.prototype);
        let diagnoser =
            Diagnoser { lab: self.lab, sources: self.sources, part, line: self.line, prototype };
        if !log.contains(&format!("{}:", stage::ADAPTER)) || undefined_symbols(log).next().is_some()
        {
            return Ok(diagnoser.failure(log));
        }
        // An error in the adapter may only be an unclosed brace running on into it.
        let bare = farnarkle_runner::scratch()?;
        stage::write(self.recipe, self.sources, own, "", bare.path())?;
        let args = ["-c".to_owned()].into_iter().chain(own.arguments());
        Ok(match self.toolchain.run(bare.path(), args)? {
            Err(log) => diagnoser.failure(&log),
            Ok(_) => diagnoser.wrong_signature(""),
        })
    }

    fn product(&self, log: &str) -> Product {
        let is_self_contained =
            self.recipe.submission.edition().is_self_contained(&self.files[0].name);
        Product {
            path: self.directory.join(PROGRAM),
            // dcc finds its own file by that name.
            name: (!self.toolchain.is_dcc()).then(|| format!("./{}", self.line.name)),
            files: self.files.iter().map(|file| file.name.clone()).collect(),
            log: log.to_owned(),
            is_from_dcc: self.toolchain.is_dcc(),
            is_sanitized: self.is_sanitized(),
            leaks: self.leaks,
            has_own_neighbours: is_self_contained || !self.recipe.theirs.is_empty(),
            other_wording: self.harness.and_then(|harness| harness.other_wording),
        }
    }
}

fn object_of(file: &File) -> String {
    format!("autotest_{}.o", &digest([file.name.as_bytes()])[..12])
}
