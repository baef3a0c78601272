//! Reading the `[[part]]` tables of `lab.toml`. Their tests are read in `tests.rs`.

use farnarkle_cc::words_of;

use super::description::{JudgedBy, PartEntry};
use super::loader::{Checked, Loader};
use crate::values::{OUT_OF_NOTHING, line_at};
use crate::{Harness, Part, STRUCTURE};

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
        self.c_file(&entry.file)?;
        let file = self.plain_name(&entry.file)?;
        let name = file.strip_suffix(".c").unwrap_or(&file).to_owned();
        if self.lab.parts.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            return Err(self.at(&entry.file, format!("another part is called {name}")));
        } else if RESERVED.contains(&name.as_str()) {
            let why = format!("no part can be called {name}, as the marks use that word");
            return Err(self.at(&entry.file, why));
        } else if !self.lab.lines.iter().any(|line| line.files.contains(&file)) {
            return Err(self.at(&entry.file, format!("no [[program]] has {file} among its files")));
        }
        Ok(Part {
            marks: self.amount(&entry.marks)?,
            is_bonus: entry.bonus,
            tests: Vec::new(),
            defines: self.defines(entry)?,
            other_names: Vec::new(),
            states_defines: entry.defines.is_some(),
            reaches: self.reaches(entry)?,
            fills_unset_variables: entry.fill_unset.unwrap_or(true),
            times: self.times(&entry.cpu_limit, &entry.wall_limit)?.or(self.usual_times()?),
            tolerance: self.tolerance(&entry.tolerance)?.or(self.usual_tolerance()?),
            harness: self.harness(entry)?,
            place: self.lab.parts.len(),
            written_at: line_at(self.text, entry.file.span().start),
            name,
            file,
        })
    }

    fn defines(&self, entry: &PartEntry) -> Checked<Vec<String>> {
        let solution = self.lab.solution_file(entry.file.get_ref());
        let Some(stated) = &entry.defines else {
            let names = solution.map(|file| self.lab.shared_names(file)).unwrap_or_default();
            return Ok(names.into_iter().map(str::to_owned).collect());
        };
        for name in stated {
            self.plain_name(name)?;
            let is_there = solution.is_some_and(|file| file.seems_to_define(name.get_ref()));
            if !is_there && !self.lab.is_handout {
                let (file, missing) = (entry.file.get_ref(), name.get_ref());
                return Err(self.at(name, format!("solution/{file} does not define {missing}")));
            }
        }
        Ok(stated.iter().map(|name| name.get_ref().clone()).collect())
    }

    fn reaches(&self, entry: &PartEntry) -> Checked<Vec<String>> {
        entry.reaches.iter().map(|name| self.plain_name(name)).collect()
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
        let Some(solution) = self.lab.solution_file(&part.file).filter(|_| !self.lab.is_handout)
        else {
            return Ok(());
        };
        let answer = words_of(&solution.text);
        for (name, text) in self.lab.files.under("starter/") {
            // This spares reading the words of big files of data.
            let may_be_a_copy = name.contains(&part.name) || text.len() == solution.text.len();
            if may_be_a_copy && words_of(text) == answer {
                let why = format!("starter/{name} has the same code as solution/{}", part.file);
                return Err(self.at(&entry.file, why));
            }
        }
        Ok(())
    }

    /// A `main` that a macro makes is not seen, so only the linker can say that there is none.
    fn check_mains(&self) -> Checked<()> {
        for (entry, line) in self.description.program.iter().zip(&self.lab.lines) {
            let files = line.files.iter().filter_map(|name| self.lab.solution_file(name));
            let mut mains = files.filter(|file| file.has_function("main"));
            if let (Some(first), Some(second)) = (mains.next(), mains.next()) {
                let why = format!("{} and {} each have a main", first.name, second.name);
                return Err(self.at(&entry.name, why));
            }
        }
        Ok(())
    }
}
