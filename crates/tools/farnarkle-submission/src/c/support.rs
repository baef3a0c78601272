//! Our side of an exercise's program: a driver with its `main`, the lab's other functions, and the
//! *adapter* that goes at the end of the student's file for the driver to call.

use farnarkle_core::{MAX_TURNS, Rules};

use super::file::ONE_FILE_GAME;
use super::sources::HEADER;
use crate::Exercise;
use crate::starter::C_HEADER;

/// The file name that the compiler gives for a fault in the adapter.
pub(super) const ADAPTER: &str = "autotest_adapter";

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../farnarkle-lab/labs/farnarkle/", $name))
    };
}

/// Our solution to each exercise, in the lab's order.
pub(crate) const REFERENCE: [&str; 5] = [
    template!("solution/farnarkle_io.c"),
    template!("solution/count_farnarkles.c"),
    template!("solution/count_arkles.c"),
    template!("solution/play_farnarkle.c"),
    template!("solution/farnarkle_player.c"),
];

/// The source of everything but the adapter.
pub(super) fn source(exercise: Exercise, is_one_file: bool) -> String {
    let driver = match exercise {
        Exercise::Io => template!("drivers/io_driver.c"),
        Exercise::CountFarnarkles | Exercise::CountArkles => template!("drivers/count_driver.c"),
        Exercise::Play if is_one_file => template!("drivers/game_driver.c"),
        Exercise::Play => "",
        Exercise::Player => template!("drivers/player_driver.c"),
    };
    format!("#define TESTING_{}\n{}\n{driver}", exercise.name().to_uppercase(), neighbours())
}

fn neighbours() -> String {
    let solutions = REFERENCE[..3].concat().replace(&format!("#include \"{HEADER}\""), "");
    let neighbours = template!("drivers/neighbours.c").replace("// REFERENCE\n", &solutions);
    format!("#define AUTOTEST_MAX_TURNS {MAX_TURNS}\n{neighbours}")
}

/// What the student's own files are linked with to make the lab's program for `exercise`: our
/// functions for any that are missing, and the starter's `main`.
pub(crate) fn beside_their_own(exercise: Exercise, rules: Rules) -> [String; 2] {
    let main = match exercise {
        Exercise::Io => template!("starter/io_test.c"),
        Exercise::CountFarnarkles | Exercise::CountArkles => template!("starter/count_test.c"),
        Exercise::Play => "typedef int autotest_nothing;",
        Exercise::Player => template!("starter/player_test.c"),
    };
    [neighbours() + &board(rules), main.replace(&format!("#include \"{HEADER}\""), C_HEADER)]
}

fn board(rules: Rules) -> String {
    let (n_tiles, max_tile) = (rules.n_tiles(), rules.max_tile());
    format!("const int autotest_n_tiles = {n_tiles}, autotest_max_tile = {max_tile};\n")
}

/// Calls the student's `function` from inside their own file, where a wrong signature is an error.
pub(super) fn adapter(exercise: Exercise, function: &str, rules: Rules) -> String {
    calls(exercise, function) + &board(rules)
}

fn calls(exercise: Exercise, function: &str) -> String {
    let calls = match exercise {
        Exercise::Io => "int autotest_read(int *_t) { return read_tiles(_t); }\n\
                         void autotest_print(int *_t) { print_tiles(_t); }"
            .to_owned(),
        Exercise::CountFarnarkles | Exercise::CountArkles => {
            format!("int autotest_count(int *_a, int *_b) {{ return {function}(_a, _b); }}")
        }
        Exercise::Play if function == ONE_FILE_GAME => {
            format!("void autotest_game(int *_t) {{ {function}(_t); }}")
        }
        Exercise::Play => String::new(),
        Exercise::Player => format!(
            "void autotest_play(int _t, int *_p, int *_f, int *_a, int *_g) {{ {function}(_t, (void *)_p, _f, _a, _g); }}"
        ),
    };
    format!(
        "\n\n#line 1 \"{ADAPTER}\"\n\
         #pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
         #pragma GCC diagnostic error \"-Wint-conversion\"\n\
         #pragma GCC diagnostic ignored \"-Wmissing-prototypes\"\n\
         #pragma GCC diagnostic ignored \"-Wmissing-declarations\"\n{calls}\n"
    )
}

/// One C file which, compiled with a student's file for `exercise`, makes the program that autotest
/// would build. Defining `AUTOTEST_N_TILES` and `AUTOTEST_MAX_TILE` changes its board.
pub fn standalone_driver(exercise: Exercise, rules: Rules) -> String {
    let (n_tiles, max_tile) = (rules.n_tiles(), rules.max_tile());
    format!(
        "#define AUTOTEST_STANDALONE\n{}\n#include \"{HEADER}\"{}\
         #ifndef AUTOTEST_N_TILES\n#define AUTOTEST_N_TILES {n_tiles}\n#define AUTOTEST_MAX_TILE {max_tile}\n#endif\n\
         const int autotest_n_tiles = AUTOTEST_N_TILES, autotest_max_tile = AUTOTEST_MAX_TILE;\n",
        source(exercise, false),
        calls(exercise, exercise.functions()[0]),
    )
}
