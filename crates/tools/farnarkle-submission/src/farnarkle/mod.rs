//! What is built and run for Farnarkle alone: boards as variants, tournament entrants, the player
//! protocol, and drivers for the course's own autotest.

mod player;
pub(crate) mod rust;
mod standalone;

use std::io;

use farnarkle_core::Rules;
use farnarkle_lab::farnarkle::Exercise;
use farnarkle_lab::{Lab, Submission, Variant};

pub use self::player::{Foul, Game, Move, PlayerProcess, parse_move};
pub use self::standalone::standalone_driver;
use crate::builder::Built;
use crate::{Builder, Program};

/// The environment variable that holds the secret for a student's `play_farnarkle`.
pub const SECRET_VARIABLE: &str = "FARNARKLE_SECRET";

/// The board that a variant of the Farnarkle lab describes.
pub fn board_of(variant: &Variant) -> io::Result<Rules> {
    let [n_tiles, max_tile] =
        ["N_TILES", "MAX_TILE"].map(|name| variant.value(name).unwrap_or(0) as usize);
    Rules::new(n_tiles, max_tile).map_err(io::Error::other)
}

pub(crate) fn variant_for(rules: Rules) -> Variant {
    let usual = Lab::farnarkle().usual_variant().clone();
    usual.with("N_TILES", rules.n_tiles() as u32).with("MAX_TILE", rules.max_tile().into())
}

impl Builder {
    /// Builds the player for a tournament. The student's own counting functions are used if they
    /// build, and ours if not.
    pub fn build_entrant(&self, submission: &Submission, rules: Rules) -> Built<Program> {
        let player = Exercise::Player.part();
        let build_with = |counts: &[Exercise]| {
            let mut build = self.start(submission, player, &variant_for(rules));
            build.theirs = counts.iter().map(|count| count.part()).collect();
            build.forgives_main = true;
            build.link(Lab::farnarkle().first_line_with(player), None)
        };
        match build_with(&[Exercise::CountFarnarkles, Exercise::CountArkles])? {
            Ok(program) => Ok(Ok(program)),
            Err(_) => build_with(&[]),
        }
    }
}
