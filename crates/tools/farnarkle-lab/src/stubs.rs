//! A starter's file, made from the solution's: its `#include` lines, and its shared functions with
//! nothing in them. Its comments, helpers and variables could give the answer away, so they go.

use farnarkle_cc::{File, Function, words_of};
use lazy_regex::regex;

const NUMBERS: [&str; 9] =
    ["int", "char", "long", "short", "unsigned", "float", "double", "bool", "size_t"];

/// `shared` are the names that other files need from this one.
pub(crate) fn stub(solution: &File, shared: &[&str]) -> String {
    let mut functions = String::new();
    for name in shared {
        functions += &match solution.outline.function(name) {
            Some(function) => format!("\n{}", empty_function(solution, function)),
            None => format!("\n// TODO: define {name}, which other files use.\n"),
        };
    }

    let mut top = String::new();
    for line in without_comments(&solution.text).lines() {
        let is_needed = match words_of(line.as_bytes())[..] {
            [b"#", b"include", ..] => true,
            // A parameter may be an array of this length.
            [b"#", b"define", name, _] => words_of(functions.as_bytes()).contains(&name),
            _ => false,
        };
        if is_needed {
            top += &format!("{}\n", line.trim());
        }
    }
    (top + &functions).trim_start().to_owned()
}

fn empty_function(file: &File, function: &Function) -> String {
    let head = without_comments(&file.text[function.head.clone()]);
    let before_name = regex!(r"\w+\s*\(").split(&head).next().unwrap_or_default();
    let returned = before_name.replace("extern ", "").replace("inline ", "");
    let returned = returned.trim();
    let statement = if returned == "void" {
        String::new()
    } else if returned.contains('*')
        || returned.split(' ').any(|word| NUMBERS.contains(&word))
        || returned.is_empty()
    {
        "    return 0;\n".to_owned()
    } else {
        format!("    return ({returned}){{0}};\n")
    };
    format!("{} {{\n    // TODO\n{statement}}}\n", head.trim())
}

fn without_comments(text: &[u8]) -> String {
    let text = farnarkle_transcript::text_of(text).replace("\r\n", "\n");
    let string_or_comment = regex!(r#"("(?:\\.|[^"\\\n])*")|//[^\n]*|/\*(?s:.*?)\*/"#);
    string_or_comment.replace_all(&text, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_other_files_need_is_left() {
        let solution = "#include <math.h> // sqrt is the trick\n#define N 3\n#define MAGIC 41\n\
                        int total;\nstatic int helper(void) { return MAGIC; }\n/* How it works. */\n\
                        struct point middle(struct point p[N] /* sorted */) { return p[1]; }\n\
                        void show(void) { helper(); }\nchar *name(int n)\n{ return \"x\"; }\n";
        let file = File::new("a.c".to_owned(), Ok(solution.into()));
        assert_eq!(
            stub(&file, &["middle", "show", "name", "total"]),
            "#include <math.h>\n#define N 3\n\n\
             struct point middle(struct point p[N] ) {\n    // TODO\n    return (struct point){0};\n}\n\n\
             void show(void) {\n    // TODO\n}\n\nchar *name(int n) {\n    // TODO\n    return 0;\n}\n\n\
             // TODO: define total, which other files use.\n"
        );
    }
}
