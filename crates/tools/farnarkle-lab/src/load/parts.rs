//! Reading the `[[part]]` tables of `lab.toml`. Their tests are read in `tests.rs`.

use farnarkle_cc::{File, is_c, words_of};

use toml::Spanned;

use super::description::{JudgedBy, PartEntry};
use super::loader::{Checked, Loader, is_plain_name};
use crate::names::stem_of;
use crate::shared::shared;
use crate::values::{OUT_OF_NOTHING, line_at};
use crate::{CompileLine, Harness, Part, STRUCTURE};

/// A scheme or a table of marks has its own use for these.
const RESERVED: [&str; 10] = [
    STRUCTURE,
    "version",
    "near_miss",
    "transcripts",
    "student",
    "passed",
    "mark",
    "out_of",
    "notes",
    "held",
];

impl Loader<'_> {
    pub(super) fn add_parts(&mut self) -> Checked<()> {
        let entries = &self.description.part;
        for entry in entries.get_ref() {
            let part = self.part(entry)?;
            self.check_starter(entry, &part)?;
            self.lab.parts.push(part);
        }
        if !self.lab.parts.iter().any(|part| part.marks > 0.0 && !part.is_bonus) {
            return Err(self.at(entries, OUT_OF_NOTHING));
        }
        self.check_mains()
    }

    fn part(&self, entry: &PartEntry) -> Checked<Part> {
        let (files, heading) = (self.files_of(entry)?, entry.heading());
        let name = match &entry.name {
            Some(name) => self.plain_name(name)?,
            None => stem_of(&files[0]).to_owned(),
        };
        if self.lab.parts.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            return Err(self.at(&heading, format!("another part is called {name}")));
        } else if RESERVED.contains(&name.as_str()) {
            let why = format!(
                "no part can be called {name}, as the marks use that word; give it another with name = \"my_{name}\""
            );
            return Err(self.at(&heading, why));
        }
        Ok(Part {
            marks: self.amount(&entry.marks)?,
            is_bonus: entry.bonus,
            tests: Vec::new(),
            defines: self.defines(entry, &files)?,
            other_names: Vec::new(),
            states_defines: entry.defines.is_some(),
            reaches: self.functions(&entry.reaches)?,
            may_call: entry.may_call.as_ref().map(|names| self.functions(names)).transpose()?,
            must_not_call: self.functions(&entry.must_not_call)?,
            fills_unset_variables: entry.fill_unset.unwrap_or(true),
            times: self.times(&entry.cpu_limit, &entry.wall_limit)?.or(self.usual_times()?),
            tolerance: self.tolerance(&entry.tolerance)?.or(self.usual_tolerance()?),
            harness: self.harness(entry)?,
            place: self.lab.parts.len(),
            written_at: line_at(self.text, heading.span().start),
            name,
            files,
        })
    }

    fn files_of(&self, entry: &PartEntry) -> Checked<Vec<String>> {
        let named: Vec<_> = match (&entry.file, &entry.name, &entry.files[..]) {
            (Some(file), _, []) => vec![file],
            (None, Some(_), files @ [_, ..]) => files.iter().collect(),
            _ => {
                let why = "a part needs either file = \"area.c\", or both name = \"area\" and files = [\"area.c\", \"utils.c\"]";
                return Err(self.at(&entry.heading(), why));
            }
        };
        let mut files: Vec<String> = Vec::new();
        for file in named {
            let name = self.c_file(file)?;
            let lines = || self.lab.lines.iter();
            let has_only_one = |line: &&CompileLine| {
                files
                    .first()
                    .is_some_and(|first| line.files.contains(first) != line.files.contains(&name))
            };
            let why = if !name.split('/').all(is_plain_name) {
                format!(
                    "expected a name of up to 64 letters, digits, dots, - and _, found {name:?}"
                )
            } else if files.contains(&name)
                || self.lab.parts.iter().any(|it| it.files.contains(&name))
            {
                format!("another part has {name}, or this one has it twice")
            } else if lines().all(|line| !line.files.contains(&name)) {
                format!("no [[program]] has {name} among its files")
            } else if let Some(line) = lines().find(has_only_one) {
                format!(
                    "{} and {name} are built together, so list both in the files of {}",
                    files[0], line.name
                )
            } else {
                files.push(name);
                continue;
            };
            return Err(self.at(file, why));
        }
        Ok(files)
    }

    fn defines(&self, entry: &PartEntry, files: &[String]) -> Checked<Vec<String>> {
        let solution = || files.iter().filter_map(|name| self.lab.solution_file(name));
        let Some(stated) = &entry.defines else {
            // A header may declare the helpers that several files share among themselves.
            let mut others = self.lab.neighbours_of(files);
            others.retain(|other| files.len() == 1 || is_c(&other.name));
            let names = solution().flat_map(|file| shared(file, others.iter().copied()));
            return Ok(names.map(str::to_owned).collect());
        };
        for name in stated {
            self.plain_name(name)?;
            if !solution().any(|file| file.seems_to_define(name.get_ref())) && !self.lab.is_handout
            {
                let (file, missing) = (files.join(" or "), name.get_ref());
                return Err(self.at(name, format!("solution/{file} does not define {missing}")));
            }
        }
        Ok(stated.iter().map(|name| name.get_ref().clone()).collect())
    }

    fn functions(&self, names: &[Spanned<String>]) -> Checked<Vec<String>> {
        names.iter().map(|name| self.plain_name(name)).collect()
    }

    fn harness(&self, entry: &PartEntry) -> Checked<Option<Harness>> {
        match (&entry.driver, &entry.adapter) {
            (None, None) => Ok(None),
            (None, Some(adapter)) => Err(self.at(adapter, "an adapter needs a driver")),
            (Some(driver), _) if entry.judged == JudgedBy::Faults => {
                Err(self.at(driver, "a part that is judged by faults cannot have a driver"))
            }
            (Some(driver), adapter) => Ok(Some(Harness {
                driver: self.driver(driver)?,
                adapter: adapter.as_ref().map(|text| text.get_ref().clone()).unwrap_or_default(),
                ..Harness::default()
            })),
        }
    }

    /// The starter is handed out, and work that is still the same as it counts as not attempted.
    fn check_starter(&self, entry: &PartEntry, part: &Part) -> Checked<()> {
        let Some(solution) = self.lab.solution_file(part.file()) else { return Ok(()) };
        // Of several files, one may well be finished.
        if self.lab.is_handout || part.files.len() > 1 {
            return Ok(());
        }
        let answer = words_of(&solution.text);
        for (name, text) in self.lab.files.under("starter/") {
            // This spares reading the words of big files of data. Only the solution has had its
            // byte-order mark dropped, so a copy may be that much longer.
            let may_be_a_copy = name.contains(&part.name)
                || text.len().abs_diff(solution.text.len()) <= '\u{feff}'.len_utf8();
            if may_be_a_copy && words_of(text) == answer {
                let why = format!("starter/{name} has the same code as solution/{}", part.file());
                return Err(self.at(&entry.heading(), why));
            }
        }
        Ok(())
    }

    /// A `main` that a macro makes is not seen, so only the linker can say that there is none. The parts'
    /// make way for that of a finished file.
    fn check_mains(&self) -> Checked<()> {
        for (entry, line) in self.description.program.iter().zip(&self.lab.lines) {
            let files = line.files.iter().filter_map(|name| self.lab.solution_file(name));
            let (finished, parts): (Vec<&File>, _) = files
                .filter(|file| file.has_function("main"))
                .partition(|file| self.lab.is_finished_file(&file.name));
            if let [first, second, ..] = if finished.is_empty() { parts } else { finished }[..] {
                let why = format!("{} and {} each have a main", first.name, second.name);
                return Err(self.at(&entry.name, why));
            }
        }
        Ok(())
    }
}
