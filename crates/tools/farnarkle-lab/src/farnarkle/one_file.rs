//! A later edition of the lab, whose one file comes with its own input, output, constants and `main`.
//! There the game is a function, and the player has another name.
//!
//! All that this changes is decided here, as the folder is read. It is passed on as an [`Edition`], and
//! in each part's [`Harness`].

use std::iter::zip;

use farnarkle_cc::{File, Function, is_c};

use super::exercises::{FARNARKLES, GAME, IO, PLAYER};
use crate::work::home::{Absence, Edition, Home};
use crate::{Harness, Lab, Part};

pub(super) const ONE_FILE: &str = "farnarkle.c";
pub(super) const ONE_FILE_PLAYER: &str = "farnarkle_ai";
pub(super) const RANDOM: &str = "create_random_tiles";

pub(super) fn is_one_file(file: &File) -> bool {
    let has = |name| file.has_function(name);
    has(ONE_FILE_PLAYER)
        || file.name.rsplit('/').next() == Some(ONE_FILE)
        || [GAME, FARNARKLES, "read_tiles"].into_iter().all(has) && file.name != "play_farnarkle.c"
}

/// The functions of a part that a file has, under the names that its edition gives them.
pub(super) fn functions_in<'a>(part: &Part, file: &'a File) -> Vec<&'a Function> {
    if part.name == GAME && is_one_file(file) {
        return Vec::from_iter(file.outline.function(GAME));
    }
    part.names().filter_map(|name| file.outline.function(name)).collect()
}

/// Suits each part's home to the edition that it follows.
pub(crate) fn decide_edition(
    lab: &'static Lab,
    files: &[File],
    homes: &mut [Result<Home, Absence>],
) -> Edition {
    let one_files: Vec<&File> = files.iter().filter(|file| is_one_file(file)).collect();
    for (part, home) in zip(&lab.parts, &mut *homes) {
        match home {
            Ok(Home { place, harness: Some(harness), .. }) => {
                adapt(harness, part, &files[*place], &one_files);
            }
            Err(absence) if files.iter().all(|file| file.name != *part.file()) => {
                explain(absence, part, &one_files);
            }
            _ => {}
        }
    }

    let used: Vec<&File> = homes.iter().flatten().map(|home| &files[home.place]).collect();
    let mut edition = Edition {
        self_contained: one_files.iter().map(|file| file.name.clone()).collect(),
        ..Edition::USUAL
    };
    // A player can have that edition's name for its function, and still be a file of its own.
    if used.iter().all(|file| is_one_file(file) && file.name != "farnarkle_player.c") {
        edition.why_no_structure = Some("the one-file edition has none to judge");
    }
    let supplied = lab.part(IO).filter(|io| homes[io.place].is_err());
    if used.iter().any(|file| is_one_file(file)) && supplied.is_some() {
        edition.supplies = supplied;
        edition.remark =
            Some("this is the one-file edition, which has no farnarkle_io or structure to mark");
        edition.doubt_if_rare =
            Some("it is the one-file edition, and most of the class did the five-file lab");
    }
    edition
}

fn adapt(harness: &mut Harness, part: &Part, own: &File, one_files: &[&File]) {
    for file in one_files {
        harness.replaces.push((file.name.clone(), "main"));
        if part.name != GAME || file.name != own.name {
            harness.replaces.push((file.name.clone(), GAME));
        }
    }
    if is_one_file(own) {
        // Its scores have a comma. We have not seen its text, so either form will do.
        harness.other_wording = Some(["farnarkles ", "farnarkles, "]);
    }
    if part.name == GAME {
        // In any edition, a game must draw the test's secret, even if it has a copy of this.
        harness.replaces.push((own.name.clone(), RANDOM));
        if is_one_file(own) {
            harness.driver = "drivers/game_driver.c".to_owned();
            harness.adapter = format!("void autotest_game(int *_t) {{ {GAME}(_t); }}");
            harness.prototype = Some("void play_farnarkle(int hidden_tiles[N_TILES]);");
        }
    } else if part.name == PLAYER && own.has_function(ONE_FILE_PLAYER) && !own.has_function(PLAYER)
    {
        harness.adapter = harness.adapter.replace(PLAYER, ONE_FILE_PLAYER);
    }
}

/// It would be no help to say that a part's own file is missing, in an edition that has no such file.
fn explain(absence: &mut Absence, part: &Part, one_files: &[&File]) {
    let mut one_files = one_files.iter().filter(|file| is_c(&file.name)).peekable();
    if part.name == IO && one_files.peek().is_some() {
        *absence = Absence::seeing("the one-file edition supplies it".to_owned(), []);
    } else if let Some((file, function)) =
        one_files.find_map(|file| Some((file, *functions_in(part, file).first()?)))
        && !absence.unused.contains(&file.name)
    {
        absence.reason = format!("{} is still the starter", function.name);
    }
}
