//! A student's player, built to compete.

use farnarkle_core::Rules;
use farnarkle_lab::Submission;
use farnarkle_lab::farnarkle::{ARKLES, FARNARKLES, on_board, player};

use crate::failure::Built;
use crate::recipe::Recipe;
use crate::{Builder, Program};

impl Builder {
    /// Builds the player for a tournament. The student's own counting functions are used if they
    /// build, and ours if not.
    pub fn build_entrant(&self, submission: &Submission, rules: Rules) -> Built<Program> {
        let lab = submission.lab();
        let build_with = |counts: &[&str]| {
            let recipe = Recipe {
                theirs: counts.iter().filter_map(|name| lab.part(name)).collect(),
                forgives_main: true,
                ..Recipe::new(submission, player(lab), on_board(lab, rules))
            };
            self.follow(recipe).link(lab.first_line_with(player(lab)), None)
        };
        match build_with(&[FARNARKLES, ARKLES])? {
            Ok(program) => Ok(Ok(program)),
            Err(_) => build_with(&[]),
        }
    }
}
