//! A lab that is being put together, and the checks that several of its keys share.

use std::time::Duration;

use farnarkle_runner::TimeLimits;
use lazy_regex::regex_is_match;
use toml::Spanned;

use super::description::Description;
use crate::files::DESCRIPTION;
use crate::values::{self, line_at};
use crate::{Lab, LabError};

/// A shorter limit could not be measured well.
const LEAST_SECONDS: f64 = 0.1;
const MOST_SECONDS: f64 = 3600.0;

pub(super) type Checked<T> = Result<T, LabError>;

pub(super) struct Loader<'a> {
    pub(super) lab: Lab,
    /// Of `lab.toml`.
    pub(super) text: &'a str,
    pub(super) description: &'a Description,
}

/// Whether it is safe as a file's name, a label and a word of a command.
pub(crate) fn is_plain_name(name: &str) -> bool {
    name.len() <= 64 && regex_is_match!(r"^\w[\w.+-]*$", name)
}

impl Loader<'_> {
    /// A mistake in `lab.toml`, where this value stands.
    pub(super) fn at<T>(&self, value: &Spanned<T>, why: impl ToString) -> LabError {
        let line = line_at(self.text, value.span().start);
        LabError { line: Some(line), ..self.in_file(DESCRIPTION, why) }
    }

    /// A mistake in another of the lab's files.
    pub(super) fn in_file(&self, path: &str, why: impl ToString) -> LabError {
        LabError::new(self.lab.path_of(path), why)
    }

    pub(super) fn amount(&self, number: &Spanned<f64>) -> Checked<f64> {
        values::amount(number).map_err(|(_, why)| self.at(number, why))
    }

    /// The `cpu_limit` and `wall_limit` of one table.
    pub(super) fn times(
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
    pub(super) fn usual_times(&self) -> Checked<TimeLimits> {
        self.times(&self.description.cpu_limit, &self.description.wall_limit)
    }

    pub(super) fn tolerance(&self, value: &Option<Spanned<f64>>) -> Checked<Option<f64>> {
        let read = |number: &Spanned<f64>| match *number.get_ref() {
            value @ 0.0..1.0 => Ok(value),
            value => {
                let why = format!(
                    "expected a tolerance under 1, such as 1e-5, and not negative; found {value}"
                );
                Err(self.at(number, why))
            }
        };
        value.as_ref().map(read).transpose()
    }

    /// The one at the top of `lab.toml`.
    pub(super) fn usual_tolerance(&self) -> Checked<Option<f64>> {
        self.tolerance(&self.description.tolerance)
    }

    pub(super) fn plain_name(&self, name: &Spanned<String>) -> Checked<String> {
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
    pub(super) fn driver(&self, path: &Spanned<String>) -> Checked<String> {
        let name = path.get_ref();
        if !name.starts_with("drivers/") || self.lab.file(name).is_none() {
            return Err(self.at(path, format!("expected a file in drivers/, found {name:?}")));
        }
        Ok(name.clone())
    }

    /// The name of a `.c` file, which the solution must have.
    pub(super) fn c_file(&self, file: &Spanned<String>) -> Checked<String> {
        let name = file.get_ref();
        if !name.ends_with(".c") {
            return Err(self.at(file, format!("expected the name of a .c file, found {name:?}")));
        } else if self.lab.solution_file(name).is_none() && !self.lab.is_handout {
            return Err(self.at(file, format!("there is no solution/{name}")));
        }
        Ok(name.clone())
    }
}
