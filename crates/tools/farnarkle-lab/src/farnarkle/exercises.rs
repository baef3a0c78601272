//! The five things that a student hands in.

use std::fmt;
use std::str::FromStr;

use crate::{Lab, Part};

/// One exercise of the lab, named after its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exercise {
    /// `read_tiles` and `print_tiles`.
    Io,
    /// `count_farnarkles`.
    CountFarnarkles,
    /// `count_arkles`.
    CountArkles,
    /// The game's `main`.
    Play,
    /// `farnarkle_player`.
    Player,
}

impl Exercise {
    /// The exercises in the lab's order.
    pub const ALL: [Exercise; 5] = [
        Exercise::Io,
        Exercise::CountFarnarkles,
        Exercise::CountArkles,
        Exercise::Play,
        Exercise::Player,
    ];

    /// The file's name, without `.c`.
    pub fn name(self) -> &'static str {
        match self {
            Exercise::Io => "farnarkle_io",
            Exercise::CountFarnarkles => "count_farnarkles",
            Exercise::CountArkles => "count_arkles",
            Exercise::Play => "play_farnarkle",
            Exercise::Player => "farnarkle_player",
        }
    }

    /// The lab's name for the program that tries the exercise.
    pub fn program(self) -> &'static str {
        match self {
            Exercise::Io => "io_test",
            Exercise::CountFarnarkles | Exercise::CountArkles => "count_test",
            Exercise::Play => "play_farnarkle",
            Exercise::Player => "player_test",
        }
    }

    /// The exercise that a part of the Farnarkle lab is.
    pub fn of(part: &Part) -> Option<Exercise> {
        part.name.parse().ok()
    }

    /// Its part in the Farnarkle lab.
    pub fn part(self) -> &'static Part {
        &Lab::farnarkle().parts[self as usize]
    }

    /// Whether it is one of the two counting functions.
    pub fn is_count(self) -> bool {
        matches!(self, Exercise::CountFarnarkles | Exercise::CountArkles)
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Exercise {
    type Err = String;

    fn from_str(text: &str) -> Result<Exercise, String> {
        let name = text.strip_suffix(".c").unwrap_or(text);
        let found = Exercise::ALL.into_iter().find(|exercise| exercise.name() == name);
        found.ok_or_else(|| {
            format!("expected one of {}", Exercise::ALL.map(Exercise::name).join(", "))
        })
    }
}
