//! A starter's file, made from the solution's: its `#include` lines, and its shared functions with
//! nothing in them. Its comments, helpers and variables could give the answer away, so they go.

use farnarkle_cc::{File, Function, included_by, words_of};
use farnarkle_transcript::text_of;
use lazy_regex::regex;

const NUMBERS: [&str; 9] =
    ["int", "char", "long", "short", "unsigned", "float", "double", "bool", "size_t"];

/// `shared` are the names that other files need from this one, and `keeps` chooses among its `#include`s.
pub(crate) fn stub(
    solution: &File,
    shared: &[&str],
    files: &[File],
    keeps: impl Fn(&str) -> bool,
) -> String {
    let mut functions = String::new();
    for name in shared {
        functions += &match solution.outline.function(name) {
            Some(function) => {
                let (returned, rest) = head_of(solution, function);
                format!("\n{returned}{} {}\n", rest.trim_end(), empty_body(&returned))
            }
            None => match declaration_of(name, files) {
                Some(variable) => format!("\n{variable}; // TODO\n"),
                None => format!("\n// TODO: define {name}.\n"),
            },
        };
    }

    let mut top = String::new();
    for line in without_comments(&solution.text).lines() {
        let is_needed = match words_of(line.as_bytes())[..] {
            [b"#", b"include", ..] => included_by(line).is_some_and(&keeps),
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

/// What follows `extern` where some file declares this variable alone. It has no value to give away.
fn declaration_of(name: &str, files: &[File]) -> Option<String> {
    files.iter().find_map(|file| {
        let text = without_comments(&file.text);
        let mut found =
            regex!(r"\bextern\s+([^;,=(){}]*?(\w+)\s*(?:\[[^\];]*\]\s*)*);").captures_iter(&text);
        found.find(|found| &found[2] == name).map(|found| found[1].to_owned())
    })
}

/// The whole file, but with those functions emptied. It is a fault that still links, and no starter.
pub(crate) fn emptied(solution: &File, shared: &[&str]) -> Vec<u8> {
    let mut text = solution.text.clone();
    for function in solution.outline.functions.iter().rev() {
        if shared.contains(&function.name.as_str()) {
            let (returned, _) = head_of(solution, function);
            text.splice(function.body.clone(), empty_body(&returned).into_bytes());
        }
    }
    text
}

/// The return type, and then the name with the parameters. Code that the outline did not understand, such
/// as a macro's call or an old-style function, can stand before the type, and is cut off.
fn head_of(file: &File, function: &Function) -> (String, String) {
    let head = without_comments(&file.text[function.head.clone()]);
    let calls = regex!(r"(\w+)\s*\(").captures_iter(&head);
    let name =
        calls.flat_map(|call| call.get(1)).filter(|name| name.as_str() == function.name).last();
    let (before, rest) = head.split_at(name.map_or(0, |name| name.start()));
    let returned = regex!(r"(?m)[)};]|^\s*#.*").split(before).last().unwrap_or_default();
    (returned.trim_start().to_owned(), rest.to_owned())
}

fn empty_body(returned: &str) -> String {
    let returned = returned.replace("extern ", "").replace("inline ", "");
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
    format!("{{\n    // TODO\n{statement}}}")
}

fn without_comments(text: &[u8]) -> String {
    let text = text_of(text).replace("\r\n", "\n");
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
        let header =
            File::new("a.h".to_owned(), Ok("extern int subtotal;\nextern int total;".into()));
        assert_eq!(
            stub(&file, &["middle", "show", "name", "total"], &[header], |_| true),
            "#include <math.h>\n#define N 3\n\n\
             struct point middle(struct point p[N] ) {\n    // TODO\n    return (struct point){0};\n}\n\n\
             void show(void) {\n    // TODO\n}\n\nchar *name(int n) {\n    // TODO\n    return 0;\n}\n\n\
             int total; // TODO\n"
        );
    }

    #[test]
    fn code_that_is_not_understood_is_left_out() {
        let solution = "DEFINE(add, +)\nint one(void) { return 1; }\nint old(a) int a; { return a * 42; }\n\
                        #if 0\nint dead(void) { return 43; }\n#endif\n#ifdef FAST\nP make(int x) { return p; }\n#endif\n";
        let file = File::new("a.c".to_owned(), Ok(solution.into()));
        assert_eq!(
            stub(&file, &["one", "old", "make"], &[], |_| true),
            "int one(void) {\n    // TODO\n    return 0;\n}\n\n// TODO: define old.\n\n\
             P make(int x) {\n    // TODO\n    return (P){0};\n}\n"
        );
    }
}
