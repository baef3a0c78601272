//! Putting results into English. Nothing here decides a verdict or a mark, and nothing reads what it writes.

mod advice;
pub(crate) mod caveat;
pub(crate) mod command;
mod diagnosis;
pub(crate) mod failure;
mod farnarkle;
mod lead;
pub(crate) mod log;
pub(crate) mod report;
mod run;
mod written;
