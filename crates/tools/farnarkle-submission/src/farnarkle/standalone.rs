//! A test driver joined into one C file, for the course's own autotest, which has none of our other
//! files.

use farnarkle_core::Rules;
use farnarkle_lab::{Lab, Part};

use crate::c::{CLOCK, adapter};

/// One C file which, compiled with a student's file for this part, makes the program that autotest
/// would build. Defining `AUTOTEST_N_TILES` and `AUTOTEST_MAX_TILE` changes its board.
pub fn standalone_driver(part: &Part, rules: Rules) -> String {
    let harness = part.harness.as_ref().expect("each of its parts has a driver");
    let (n_tiles, max_tile) = (rules.n_tiles(), rules.max_tile());
    format!(
        "#define AUTOTEST_STANDALONE\n#define TESTING_{}\n{}\n{CLOCK}\n#include \"farnarkle.h\"{}\
         #ifndef AUTOTEST_N_TILES\n#define AUTOTEST_N_TILES {n_tiles}\n#define AUTOTEST_MAX_TILE {max_tile}\n#endif\n\
         const int autotest_n_tiles = AUTOTEST_N_TILES, autotest_max_tile = AUTOTEST_MAX_TILE;\n",
        part.name.to_uppercase(),
        with_includes_pasted(&harness.driver),
        adapter(&harness.adapter),
    )
}

/// A file of the lab, with each `.c` file that it includes in place. Its header is left out.
fn with_includes_pasted(path: &str) -> String {
    let text = String::from_utf8_lossy(Lab::farnarkle().file(path).unwrap_or_default());
    let paste =
        |line: &str| match line.strip_prefix("#include \"").and_then(|rest| rest.strip_suffix('"'))
        {
            None => format!("{line}\n"),
            Some(name) if name.ends_with(".h") => String::new(),
            Some(name) => {
                with_includes_pasted(name.strip_prefix("../").unwrap_or(&format!("drivers/{name}")))
            }
        };
    text.lines().map(paste).collect()
}
