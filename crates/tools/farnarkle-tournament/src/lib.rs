//! A tournament of players: every [`Entrant`] plays the same [`Round`]s under one [`Referee`], a
//! [`Journal`] keeps each result as it comes, and [`standings`] ranks them. A [`Contestant`] is one
//! player, measured alone against every secret.

mod entrant;
mod journal;
mod lines;
mod measure;
mod plan;
mod referee;
mod result;
mod standings;

pub use entrant::{Entrant, pseudonyms};
pub use journal::{Journal, Record};
pub use measure::{Contestant, Otherwise, Quirk, Unmeasured};
pub use plan::{Boards, Plan, Round};
pub use referee::Referee;
pub use result::{GameResult, Loss};
pub use standings::{Standing, Unranked, standings};
