//! What `builtin = "farnarkle"` demands of a lab, and what it adds.

use super::exercises::{ARKLES, COUNTS, FARNARKLES, GAME, IO, PLAYER};
use super::one_file::{ONE_FILE, ONE_FILE_PLAYER};
use crate::{Lab, Part};

/// Why a lab cannot ask for what is built in, if it cannot.
pub(crate) fn check_fits(lab: &Lab) -> Result<(), String> {
    let names = [IO, FARNARKLES, ARKLES, GAME, PLAYER];
    if !lab.parts.iter().map(|part| &part.name).eq(names) {
        return Err(format!("its parts must be {}, in that order", names.join(", ")));
    } else if lab.parts.iter().any(|part| part.harness.is_none()) || lab.is_handout {
        return Err("each of its parts must have a driver".to_owned());
    }
    match ["N_TILES", "MAX_TILE"].iter().find(|name| lab.usual_variant().value(name).is_none()) {
        Some(name) => Err(format!("{name} must be listed in [constants]")),
        None => Ok(()),
    }
}

/// Sets what `lab.toml` has no key for.
pub(crate) fn complete(lab: &mut Lab) {
    lab.last_challenge =
        Some("see how close your player is to the best possible, with `farnarkle evaluate .`");
    lab.whole_file = Some(ONE_FILE);
    lab.structure.may_share_a_file = Some(COUNTS);
    for player in lab.parts.iter_mut().filter(|part| part.name == PLAYER) {
        player.other_names.push(ONE_FILE_PLAYER.to_owned());
    }
}

/// The player's part, in a lab that has what is built in.
pub fn player(lab: &Lab) -> &Part {
    lab.part(PLAYER).expect("the lab was checked as it was loaded")
}
