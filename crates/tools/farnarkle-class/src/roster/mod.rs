//! The list of people: a Moodle worksheet, a Canvas gradebook, or any table of ids and names.

mod column;
mod gradebook;
mod header;
mod person;
mod table;
#[cfg(test)]
mod tests;

pub use self::gradebook::{Filled, FilledCells, Gradebook};
pub(crate) use self::person::Person;
pub use self::table::Roster;
