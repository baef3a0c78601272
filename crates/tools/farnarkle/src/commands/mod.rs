//! One module for each subcommand. Its `run` returns whether what it checked was good.

pub(crate) mod autotest;
pub(crate) mod completions;
pub(crate) mod drill;
pub(crate) mod evaluate;
pub(crate) mod hint;
pub(crate) mod init;
pub(crate) mod lab;
pub(crate) mod links;
pub(crate) mod mark;
pub(crate) mod play;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod solve;
pub(crate) mod tournament;
pub(crate) mod verify;
