//! Help for a person who is playing: reading what they type, advising on the next guess, finding a
//! mistyped score, and reviewing a game or a whole player.

mod coach;
mod fork;
mod gap;
mod history;
mod mistake;
mod notation;
mod openings;
mod optimum;
mod patterns;

pub use coach::{Advice, Coach, Cost, Hint, Review};
pub use fork::Fork;
pub use gap::{Gap, Slip};
pub use history::{GameReader, HistoryError};
pub use mistake::Conflict;
pub use notation::{Colour, Glimpse, Notation, parse_score};
pub use openings::opening_table;
pub use optimum::optimal_mean;
