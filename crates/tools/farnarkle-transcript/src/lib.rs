//! One run of a program, written down the way it looks on a terminal.
//!
//! ```text
//! farnarkle transcript 1
//! $ io_test
//! Enter sequence: <<4 2 7 7>>
//! Sequence read was: 4 2 7 7
//! [exit 0]
//! ```
//!
//! This crate reads and writes a [`Transcript`] of such a run, finds the [`first_difference`] between two texts,
//! and makes anyone's text [`printable`]. It runs nothing, so it builds on any system.

mod difference;
mod excerpt;
mod file;
mod parse;
mod previous;
mod reading;
mod text;
mod transcript;
mod write;

pub use difference::{Difference, first_difference, lines};
pub use excerpt::{Excerpt, excerpt};
pub use file::{SIZE_LIMIT, TranscriptError, is_transcript, starts_as_a_transcript};
pub use previous::keep_previous;
pub use reading::{read_limited, start_of};
pub use text::{check_source, decode, printable, text_of};
pub use transcript::{Source, Transcript};
pub use write::{quote, with_comments_of};
