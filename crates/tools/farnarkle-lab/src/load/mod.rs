//! From a lab's files to a [`Lab`]. Every mistake that can be seen without a compiler is refused here.

mod description;
mod examples;
mod faults;
mod loader;
mod parts;
mod programs;
mod structure;
mod tests;
mod variants;

use std::path::PathBuf;

use farnarkle_transcript::text_of;
use lazy_regex::regex_replace;
use toml::Spanned;

use self::description::{Description, Leaks};
use self::examples::with_an_example;
pub(crate) use self::loader::is_plain_name;
use self::loader::{Checked, Loader};
use crate::files::{DESCRIPTION, Files};
use crate::given::given_source;
use crate::values::{self, LARGEST_KB, Mistake, line_at};
use crate::{Lab, LabError, StructureRules, farnarkle};

pub(crate) fn load(files: Files, folder: Option<PathBuf>) -> Checked<Lab> {
    let path = folder.clone().unwrap_or_default().join(DESCRIPTION);
    let bytes = files.0.get(DESCRIPTION).ok_or_else(|| LabError::new(&path, "it is not a file"))?;
    if bytes.len() > LARGEST_KB << 10 {
        return Err(LabError::new(path, format!("it can be at most {LARGEST_KB} KB")));
    }
    let text = text_of(bytes).into_owned();
    let description = parse(&text).map_err(|(span, why)| LabError {
        file: path,
        line: Some(line_at(&text, span.start)),
        why,
    })?;

    let name = description.name.get_ref().clone();
    let lab = Lab {
        title: description.title.as_ref().map_or(&name, Spanned::get_ref).clone(),
        name,
        parts: Vec::new(),
        lines: Vec::new(),
        compiler: None,
        libraries: Vec::new(),
        structure: StructureRules::default(),
        near_miss: 0.0,
        fails_leaks: description.leaks == Some(Leaks::Fail),
        is_exact: description.exact,
        faults: Vec::new(),
        variants: Vec::new(),
        solution: files.source_under(if description.handout { "starter/" } else { "solution/" }),
        is_handout: description.handout,
        is_farnarkle: description.builtin.is_some(),
        last_challenge: None,
        whole_file: None,
        scheme: None,
        given: files.source_under("starter/"),
        other_names: description.also_called.iter().map(|name| name.get_ref().clone()).collect(),
        files,
        folder,
    };
    let mut loader = Loader { lab, text: &text, description: &description };
    loader.check_names()?;
    if let Some(share) = &description.near_miss {
        loader.lab.near_miss = values::share(share).map_err(|(_, why)| loader.at(share, why))?;
    }
    loader.check_encodings()?;
    loader.add_variants()?;
    loader.add_build()?;
    loader.add_lines()?;
    loader.add_parts()?;
    loader.check_builtin()?;
    loader.add_faults()?;
    loader.add_tests()?;
    loader.lab.given = given_source(&loader.lab);
    loader.add_structure()?;
    if loader.lab.is_farnarkle {
        farnarkle::complete(&mut loader.lab);
    }
    Ok(loader.lab)
}

fn parse(text: &str) -> Result<Description, Mistake> {
    let read = || {
        values::check_version(text, "labs")?;
        toml::from_str(text).map_err(values::mistake)
    };
    read().map_err(|(span, why): Mistake| {
        // A lecturer need not know Rust's names for numbers.
        let why = regex_replace!(r"expected [fiu]\d+$", why.trim_end(), "expected a number");
        let line = text.lines().nth(line_at(text, span.start) - 1).unwrap_or_default();
        (span, with_an_example(&why.replace("a sequence", "a list"), line))
    })
}

impl Loader<'_> {
    fn check_names(&self) -> Checked<()> {
        let Description { name, title, also_called, .. } = self.description;
        for name in [name].into_iter().chain(title).chain(also_called) {
            let text = name.get_ref();
            if text.trim().is_empty() || text.len() > 100 || text.contains(char::is_control) {
                return Err(self.at(name, "expected one line of up to 100 letters"));
            }
        }
        Ok(())
    }

    fn check_encodings(&self) -> Checked<()> {
        for (path, bytes) in self.lab.files().filter(|(path, _)| farnarkle_cc::is_source(path)) {
            farnarkle_transcript::check_source(bytes).map_err(|why| self.in_file(path, why))?;
        }
        Ok(())
    }

    fn check_builtin(&self) -> Checked<()> {
        let Some(builtin) = &self.description.builtin else { return Ok(()) };
        if builtin.get_ref() != "farnarkle" {
            let why = format!("expected \"farnarkle\", found {:?}", builtin.get_ref());
            return Err(self.at(builtin, why));
        }
        farnarkle::check_fits(&self.lab).map_err(|why| self.at(builtin, why))
    }
}
