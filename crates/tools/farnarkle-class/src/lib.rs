//! Reading a class's submissions as they were downloaded, and matching them with the people on a
//! roster.
//!
//! A [`Class`] is the work: one folder for each [`Member`], whatever the download looked like. A
//! [`Roster`] is the people. [`register`] puts the two together, and says whose work each person is
//! marked on. Where the evidence does not settle that, the person is *held*, and gets no mark until
//! the tutor's [`Decisions`] do. The class's lab says which file names
//! mean work, and nothing here knows how a mark is earned.

mod archive;
mod canvas;
mod class;
mod decisions;
mod delivery;
mod download;
mod handin;
mod lab_pair;
mod layout;
mod matching;
mod names;
mod register;
mod reports;
mod roster;
mod sheet;
mod spelling;
mod unpacking;

pub use class::{Class, Member, PassedOver};
pub use decisions::Decisions;
pub use lab_pair::{LabPair, lab_pair};
pub use layout::Layout;
pub use register::entry::Entry;
pub use register::register;
pub use roster::{Filled, FilledCells, Gradebook, Roster};
