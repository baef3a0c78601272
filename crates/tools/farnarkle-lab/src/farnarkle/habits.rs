//! What real Farnarkle classes do. Many put both counts in one file, and about half follow a later
//! edition of the lab, whose one file comes with its own input, output and `main`.

use farnarkle_cc::{File, Function};

use super::Exercise;
use crate::{Habits, Harness, Lab, Part};

const ONE_FILE: &str = "farnarkle.c";
/// In that edition the game is a function, and the player has another name.
const ONE_FILE_GAME: &str = "play_farnarkle";
const ONE_FILE_PLAYER: &str = "farnarkle_ai";
const RANDOM: &str = "create_random_tiles";
const COUNTS: [&str; 2] = ["count_farnarkles", "count_arkles"];

const TYPE_WORDS: [&str; 12] = [
    "int", "char", "long", "short", "unsigned", "signed", "float", "double", "bool", "size_t",
    "static", "const",
];

pub(crate) struct RealClasses;

impl Habits for RealClasses {
    fn names_of<'a>(&self, part: &'a Part) -> Vec<&'a str> {
        let mut names: Vec<&str> = part.defines.iter().map(String::as_str).collect();
        if Exercise::of(part) == Some(Exercise::Player) {
            names.push(ONE_FILE_PLAYER);
        }
        names
    }

    fn names_in<'a>(&self, part: &'a Part, file: &File) -> Vec<&'a str> {
        match Exercise::of(part) {
            Some(Exercise::Play) if self.is_one_file_edition(file) => vec![ONE_FILE_GAME],
            _ => self.names_of(part),
        }
    }

    /// The course's starters differ from ours, so what counts is whether a function does anything.
    fn attempts(&self, _lab: &Lab, part: &Part, file: &File) -> bool {
        let names = self.names_in(part, file);
        let mut functions = names.iter().filter_map(|name| file.outline.function(name));
        functions
            .any(|function| !function.statements(&file.text).iter().all(|words| is_idle(words)))
    }

    fn may_be_meant_for(&self, _lab: &Lab, part: &Part, file: &File) -> bool {
        match Exercise::of(part) {
            Some(Exercise::Play) => {
                self.is_one_file_edition(file)
                    || String::from_utf8_lossy(&file.text).contains("You win")
            }
            _ => true,
        }
    }

    fn may_stand_in(&self, part: &Part, file: &File) -> bool {
        let has_player =
            ["farnarkle_player", ONE_FILE_PLAYER].iter().any(|name| file.has_function(name));
        let has_only_counts = COUNTS.iter().all(|name| file.has_function(name)) && !has_player;
        match Exercise::of(part) {
            Some(Exercise::Io) | None => false,
            Some(Exercise::Play | Exercise::Player) => self.is_one_file_edition(file),
            Some(_) => self.is_one_file_edition(file) || has_only_counts,
        }
    }

    fn parts_that_share_a_file(&self) -> Option<[&'static str; 2]> {
        Some(COUNTS)
    }

    fn last_challenge(&self) -> Option<&'static str> {
        Some("see how close your player is to the best possible, with `farnarkle evaluate .`")
    }

    fn one_file_edition(&self) -> Option<(&'static str, &'static str)> {
        Some((ONE_FILE, Exercise::Io.name()))
    }

    fn is_one_file_edition(&self, file: &File) -> bool {
        let has = |name| file.has_function(name);
        has(ONE_FILE_PLAYER)
            || file.name.rsplit('/').next() == Some(ONE_FILE)
            || [ONE_FILE_GAME, "count_farnarkles", "read_tiles"].into_iter().all(has)
                && file.name != "play_farnarkle.c"
    }

    fn harness(&self, part: &Part, file: &File) -> Option<Harness> {
        let usual = part.harness.clone()?;
        Some(match Exercise::of(part) {
            Some(Exercise::Play) if self.is_one_file_edition(file) => Harness {
                driver: "drivers/game_driver.c".to_owned(),
                adapter: format!("void autotest_game(int *_t) {{ {ONE_FILE_GAME}(_t); }}"),
                prototype: Some("void play_farnarkle(int hidden_tiles[N_TILES]);"),
            },
            Some(Exercise::Player)
                if file.has_function(ONE_FILE_PLAYER) && !file.has_function(&part.name) =>
            {
                Harness { adapter: usual.adapter.replace(&part.name, ONE_FILE_PLAYER), ..usual }
            }
            _ => usual,
        })
    }

    fn sets_aside(
        &self,
        part: &Part,
        file: &File,
        function: &Function,
        is_own: bool,
    ) -> Option<bool> {
        let is_the_game = is_own && Exercise::of(part) == Some(Exercise::Play);
        match function.name.as_str() {
            // A game must draw the test's secret, even if it has a copy of this.
            RANDOM if is_the_game => Some(true),
            "main" if self.is_one_file_edition(file) => Some(true),
            ONE_FILE_GAME if self.is_one_file_edition(file) => Some(!is_the_game),
            _ => None,
        }
    }
}

/// Whether a statement is a starter's own, or only gets variables ready.
fn is_idle(statement: &[String]) -> bool {
    let words: Vec<&str> = statement.iter().map(String::as_str).collect();
    match words[..] {
        [] | ["return"] | ["return", "0" | "42"] | ["return", "(", "0" | "42", ")"] => true,
        ["(", "void", ")", _] | [RANDOM, "(", _, ")"] => true,
        [first, ..] => TYPE_WORDS.contains(&first) && !words.contains(&"("),
    }
}
