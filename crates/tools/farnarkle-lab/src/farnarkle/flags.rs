//! Farnarkle's boards and secrets, as its tests give them. The transcripts were recorded from our
//! programs, with flags such as `--hidden`. A student's program takes no flags, so a driver is told the
//! secret instead.

use std::io;
use std::path::Path;

use farnarkle_core::Rules;
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_transcript::Transcript;

use super::exercises::{FARNARKLES, GAME, PLAYER};
use crate::{Lab, Part, Variant};

/// The board that a variant describes.
pub fn board_of(variant: &Variant) -> io::Result<Rules> {
    let [n_tiles, max_tile] =
        ["N_TILES", "MAX_TILE"].map(|name| variant.value(name).unwrap_or(0) as usize);
    Rules::new(n_tiles, max_tile).map_err(io::Error::other)
}

/// A lab's usual constants, but for those of the board.
pub fn on_board(lab: &Lab, rules: Rules) -> Variant {
    let usual = lab.usual_variant().clone();
    usual.with("N_TILES", rules.n_tiles() as u32).with("MAX_TILE", rules.max_tile().into())
}

/// The secret that a transcript's arguments give, if that is all that they do.
pub fn secret_in(args: &[String], variant: &Variant) -> Result<Option<String>, String> {
    let rules = board_of(variant).map_err(|error| error.to_string())?;
    let words: Vec<&str> = args.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let tiles = match words[..] {
        ["--hidden", tiles] => rules.parse(tiles).map_err(|why| format!("--hidden: {why}"))?,
        ["--seed", seed] => {
            let seed = seed.parse().map_err(|_| format!("--seed: {seed:?} is not a number"))?;
            create_random_tiles(rules, &mut generator(Some(seed)))
        }
        _ => return Ok(None),
    };
    Ok(Some(tiles.to_string()))
}

/// Why a tutor's own transcript cannot test this part, if it cannot.
pub(crate) fn check_added(lab: &Lab, part: &Part, transcript: &Transcript) -> Result<(), String> {
    let (exercise, program) = (part.name.as_str(), &lab.lines[lab.first_line_with(part)].name);
    let (name, args) = (&transcript.command()[0], &transcript.command()[1..]);
    let shows_arkles = String::from_utf8_lossy(&transcript.stdout()).contains(" arkles");
    let why = match (exercise, args) {
        (PLAYER, _) => "a player chooses its own guesses, so no transcript can test it".to_owned(),
        _ if Path::new(name).file_name() != Some(program.as_ref()) => {
            format!("{exercise} is tested with {program}, and this transcript runs {name}")
        }
        (GAME, _) if secret_in(args, lab.usual_variant())?.is_some() => return Ok(()),
        (GAME, _) => "its command must give the secret, with --hidden or --seed and no other flag".to_owned(),
        (_, [flag, ..]) if exercise != FARNARKLES || args != ["--farnarkles-only"] => {
            format!("a student's {program} takes no flags, and this transcript has {flag}")
        }
        (FARNARKLES, _) if shows_arkles => {
            "this transcript shows arkles; record it with --farnarkles-only, or give it to count_arkles".to_owned()
        }
        _ => return Ok(()),
    };
    Err(why)
}
