//! Runs someone else's program, or a compiler on someone else's code, without letting it take the
//! machine with it.
//!
//! A [`Job`] says what to run and under which [`Limits`]. Starting it gives a [`Process`] to talk
//! to, and that ends in an [`Outcome`]. The program gets a process group of its own, which is
//! killed as a whole however the run ends.
//!
//! An [`Outcome`] is the program's own doing. Where the machine is seen to be at fault, the run is an
//! error instead.

#[cfg(not(unix))]
compile_error!("running other people's programs needs Unix; on Windows, use WSL");

mod child;
mod guard;
mod inherited;
mod interrupt;
mod job;
mod left;
mod limits;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_unix.rs")]
mod platform;
mod process;
mod sandbox;
mod scratch;
mod shortage;
mod streams;
mod terminal;
mod user;

pub use guard::{is_open_to_all, require_confinement, sandbox_gap};
pub use inherited::{address_space, make_room};
pub use interrupt::{catch_interrupts, interrupted, is_cancelled, set_cancelled, uncancelled};
pub use job::{Job, why_it_cannot_start};
pub use left::{Left, MOST_LEFT_MB};
pub use limits::{Ending, Limit, Limits, TimeLimits};
pub use process::{Outcome, Process};
pub use sandbox::Guard;
pub use scratch::scratch;
pub use shortage::is_the_machines_fault;
