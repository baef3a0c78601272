//! What is built and run for Farnarkle alone: the Rust track, tournament entrants, the player
//! protocol, and drivers for the course's own autotest.

mod entrant;
mod player;
pub(crate) mod rust;
mod standalone;

pub use self::player::{Foul, Game, Move, PlayerProcess, parse_move};
pub use self::standalone::standalone_driver;
