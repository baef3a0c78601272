//! From a lab's files to a [`Lab`]. Every mistake that can be seen without a compiler is refused here.

mod description;
mod faults;
mod parts;
mod structure;
mod tests;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use farnarkle_runner::TimeLimits;
use farnarkle_transcript::text_of;
use lazy_regex::{regex_is_match, regex_replace};
use toml::Spanned;

use self::description::{Description, Version, in_order};
use crate::files::Files;
use crate::{CompileLine, Lab, LabError, StructureRules, Variant, farnarkle, handout};

pub(crate) const DESCRIPTION: &str = "lab.toml";
const VERSION: i64 = 1;
const MOST_MARKS: f64 = 1e6;
/// A shorter limit could not be measured well.
const LEAST_SECONDS: f64 = 0.1;
const MOST_SECONDS: f64 = 3600.0;
const LARGEST_KB: usize = 256;

type Checked<T> = Result<T, LabError>;

/// A lab that is being put together, and the text that it comes from.
struct Loader<'a> {
    lab: Lab,
    text: &'a str,
    description: &'a Description,
}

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
        structure: StructureRules::default(),
        near_miss: description.near_miss.as_ref().map_or(0.0, |share| *share.get_ref()),
        faults: Vec::new(),
        variants: Vec::new(),
        solution: files.source_under(if description.handout { "starter/" } else { "solution/" }),
        is_handout: description.handout,
        is_farnarkle: description.builtin.is_some(),
        given: Vec::new(),
        other_names: description.also_called.iter().map(|name| name.get_ref().clone()).collect(),
        files,
        folder,
    };
    let mut loader = Loader { lab, text: &text, description: &description };
    loader.check_names()?;
    if let Some(share) =
        description.near_miss.as_ref().filter(|it| !(0.0..=1.0).contains(it.get_ref()))
    {
        return Err(loader.at(share, "expected a share from 0 to 1"));
    }
    loader.check_encodings()?;
    loader.add_variants()?;
    loader.add_lines()?;
    loader.add_parts()?;
    loader.check_builtin()?;
    loader.add_faults()?;
    loader.add_tests()?;
    loader.lab.given = handout::given_source(&loader.lab);
    loader.add_structure()?;
    Ok(loader.lab)
}

fn parse(text: &str) -> Result<Description, (Range<usize>, String)> {
    let mistake = |error: toml::de::Error| {
        // A lecturer need not know Rust's names for numbers.
        let why =
            regex_replace!(r"expected [fiu]\d+$", error.message().trim_end(), "expected a number");
        (error.span().unwrap_or_default(), why.into_owned())
    };
    let Version { version } = toml::from_str(text).map_err(mistake)?;
    if *version.get_ref() != VERSION {
        return Err((version.span(), format!("this farnarkle reads labs of version {VERSION}")));
    }
    toml::from_str(text).map_err(mistake)
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Whether it is safe as a file's name, a label and a word of a command.
pub(crate) fn is_plain_name(name: &str) -> bool {
    name.len() <= 64 && regex_is_match!(r"^\w[\w.+-]*$", name)
}

impl Loader<'_> {
    /// A mistake in `lab.toml`, where this value stands.
    fn at<T>(&self, value: &Spanned<T>, why: impl ToString) -> LabError {
        let line = line_at(self.text, value.span().start);
        LabError { line: Some(line), ..self.in_file(DESCRIPTION, why) }
    }

    /// A mistake in another of the lab's files.
    fn in_file(&self, path: &str, why: impl ToString) -> LabError {
        LabError::new(self.lab.path_of(path), why)
    }

    fn amount(&self, number: &Spanned<f64>) -> Checked<f64> {
        match *number.get_ref() {
            value @ 0.0..=MOST_MARKS => Ok(value),
            value => {
                Err(self
                    .at(number, format!("expected a number from 0 to {MOST_MARKS}, found {value}")))
            }
        }
    }

    /// The `cpu_limit` and `wall_limit` of one table.
    fn times(
        &self,
        cpu: &Option<Spanned<f64>>,
        wall: &Option<Spanned<f64>>,
    ) -> Checked<TimeLimits> {
        let time = |seconds: &Spanned<f64>| match *seconds.get_ref() {
            value @ LEAST_SECONDS..=MOST_SECONDS => Ok(Duration::from_secs_f64(value)),
            value => {
                let why = format!(
                    "expected from {LEAST_SECONDS} to {MOST_SECONDS} seconds, found {value}"
                );
                Err(self.at(seconds, why))
            }
        };
        Ok(TimeLimits {
            cpu: cpu.as_ref().map(time).transpose()?,
            wall: wall.as_ref().map(time).transpose()?,
        })
    }

    /// Those at the top of `lab.toml`.
    fn usual_times(&self) -> Checked<TimeLimits> {
        self.times(&self.description.cpu_limit, &self.description.wall_limit)
    }

    fn plain_name(&self, name: &Spanned<String>) -> Checked<String> {
        if !is_plain_name(name.get_ref()) {
            let why = format!(
                "expected a name of up to 64 letters, digits, dots, - and _, found {:?}",
                name.get_ref()
            );
            return Err(self.at(name, why));
        }
        Ok(name.get_ref().clone())
    }

    /// The path of a driver, which must be there.
    fn driver(&self, path: &Spanned<String>) -> Checked<String> {
        let name = path.get_ref();
        if !name.starts_with("drivers/") || self.lab.file(name).is_none() {
            return Err(self.at(path, format!("expected a file in drivers/, found {name:?}")));
        }
        Ok(name.clone())
    }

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

    fn add_variants(&mut self) -> Checked<()> {
        let mut usual = Variant::default();
        for (name, &value) in in_order(&self.description.constants) {
            let with = |value| Variant {
                name: String::new(),
                constants: vec![(name.get_ref().clone(), value)],
            };
            let changes = |variant: Variant| {
                self.lab.solution.iter().any(|file| variant.apply(&file.text) != file.text)
            };
            if !self.lab.is_handout && (changes(with(value)) || !changes(with(value ^ 1))) {
                let why = format!("the solution does not define {} as {value}", name.get_ref());
                return Err(self.at(name, why));
            }
            usual.constants.extend(with(value).constants);
        }

        self.lab.variants.push(usual.clone());
        for (name, values) in in_order(&self.description.variants) {
            let mut variant = Variant { name: self.plain_name(name)?, ..usual.clone() };
            for (constant, &value) in values {
                if usual.value(constant.get_ref()).is_none() {
                    let why = format!("{} is not listed in [constants]", constant.get_ref());
                    return Err(self.at(constant, why));
                }
                variant = variant.with(constant.get_ref(), value);
            }
            if variant.constants == usual.constants {
                return Err(self.at(name, "this variant changes no constant"));
            }
            self.lab.variants.push(variant);
        }
        Ok(())
    }

    fn add_lines(&mut self) -> Checked<()> {
        for entry in &self.description.program {
            let name = self.plain_name(&entry.name)?;
            if self.lab.line_named(&name).is_some() {
                return Err(self.at(&entry.name, format!("another program is called {name}")));
            } else if entry.files.is_empty() {
                return Err(self.at(&entry.name, format!("{name} has no files")));
            }
            let mut files = Vec::new();
            for file in &entry.files {
                let name = self.c_file(file)?;
                if files.contains(&name) {
                    return Err(self.at(file, format!("{name} is on this line twice")));
                }
                files.push(name);
            }
            self.lab.lines.push(CompileLine { name, files });
        }
        Ok(())
    }

    /// The name of a `.c` file, which the solution must have.
    fn c_file(&self, file: &Spanned<String>) -> Checked<String> {
        let name = file.get_ref();
        if !name.ends_with(".c") {
            return Err(self.at(file, format!("expected the name of a .c file, found {name:?}")));
        } else if self.lab.solution_file(name).is_none() && !self.lab.is_handout {
            return Err(self.at(file, format!("there is no solution/{name}")));
        }
        Ok(name.clone())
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
