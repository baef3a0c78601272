//! What to write for each key of `lab.toml`, to end a message about a mistake in one.

use farnarkle_cc::is_a_slip_from;
use lazy_regex::regex_captures;

/// Each table, and an example of each of its keys. A key that several tables have stands once.
const EXAMPLES: [(&str, &[&str]); 5] = [
    (
        "at the top, above every [table]",
        &[
            "version = 1",
            "title = \"Shapes\"",
            "also_called = [\"lab05\"]",
            "compiler = \"cc -std=c11\"",
            "libraries = [\"-L/opt/course\", \"-lcourse\"]",
            "leaks = \"fail\"",
            "exact = true",
            "near_miss = 0.75",
        ],
    ),
    (
        "under a [[part]]",
        &[
            "file = \"area.c\"",
            "bonus = true",
            "defines = [\"area\"]",
            "reaches = [\"area\"]",
            "may_call = [\"malloc\", \"free\"]",
            "must_not_call = [\"strlen\"]",
            "fill_unset = false",
        ],
    ),
    ("under a [[part]] or [structure]", &["marks = 10"]),
    (
        "at the top, under a [[part]], or for one test",
        &["tolerance = 1e-5", "cpu_limit = 0.5", "wall_limit = 3"],
    ),
    ("under [structure]", &["examples = [\"square\"]", "allow = [\"total\"]"]),
];
const FOR_A_TEST: [&str; 4] =
    ["judged = \"lines\"", "weight = 3", "variant = \"big\"", "like = \"square\""];

/// `why` is the parser's own message about this `line`.
pub(super) fn with_an_example(why: &str, line: &str) -> String {
    let named = regex_captures!(r"^(?:unknown|missing) field `(\w+)`", why);
    let written = regex_captures!(r"^\s*(\w+)\s*=[^{]*$", line);
    let Some((_, key)) = named.or(written) else { return why.to_owned() };
    let is_for_it =
        |example: &&&str| example.split(' ').next().is_some_and(|it| is_a_slip_from(it, key));
    let in_a_table = EXAMPLES.iter().find_map(|(place, examples)| {
        Some(format!("{} {place}", examples.iter().find(is_for_it)?))
    });
    let for_a_test = FOR_A_TEST.iter().find(is_for_it);
    let example =
        in_a_table.or(for_a_test.map(|it| format!("tests.LABEL = {{ {it} }} under a [[part]]")));
    match (example, key) {
        (Some(example), _) => format!("{why}; for example, write {example}"),
        (None, "name") => format!("{why}; for example, write name = \"shapes\""),
        (None, "files") => format!("{why}; for example, write files = [\"area.c\", \"shapes.c\"]"),
        (None, _) => why.to_owned(),
    }
}
