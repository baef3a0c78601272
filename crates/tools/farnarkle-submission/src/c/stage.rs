//! Preparing the scratch copy of a student's files for one build.
//!
//! Three things change in the copy, and none of them moves a line. The board's constants get new
//! values. Functions that we supply are *set aside*: their bodies go, leaving prototypes. And the
//! exercise's file gains an *adapter* at its end, through which our driver calls it.

use std::io;
use std::sync::LazyLock;

use farnarkle_core::{MAX_TURNS, Rules};
use regex::bytes::{Captures, Regex};

use super::file::{File, ONE_FILE_GAME};
use super::outline::Function;
use super::sources::Sources;
use crate::builder::Order;
use crate::{Exercise, Neighbours, files};

static CONSTANT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)(#[ \t]*define[ \t]+(N_TILES|MAX_TILE|MAX_TURNS)[ \t(]+|\b(N_TILES|MAX_TILE|MAX_TURNS)[ \t]*=[ \t]*)\d+")
        .expect("a fixed pattern")
});
static INCLUDES_HEADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m-u)^\W?\s*#\s*include\s*["<]farnarkle\.h"#).expect("a fixed pattern")
});

/// Writes the copy. `own` is the exercise's file, and `ending` is added to it.
pub(super) fn write(sources: &Sources, own: &File, ending: &str, order: Order) -> io::Result<()> {
    for file in &sources.files {
        let mut text = file.text.clone();
        for function in file.outline.functions.iter().rev() {
            if sets_aside(sources, own, file, function, order) {
                text.splice(function.body.clone(), hollowed(&file.text[function.body.clone()]));
            }
        }
        // A file that includes the header and then defines its own 4 has hard-coded it.
        if !files::is_c(&file.name)
            || file.is_one_file_edition()
            || !INCLUDES_HEADER.is_match(&text)
        {
            text = with_board(&text, order.rules);
        }
        if file.name == own.name {
            text.extend(ending.as_bytes());
        }
        files::write(order.directory, &file.name, text)?;
    }
    Ok(())
}

fn sets_aside(
    sources: &Sources,
    own: &File,
    file: &File,
    function: &Function,
    order: Order,
) -> bool {
    let is_own = file.name == own.name;
    if function.is_static {
        return false;
    }
    if function.name == "create_random_tiles" {
        return !is_own || order.exercise == Exercise::Play;
    }
    if file.is_one_file_edition() && ["main", ONE_FILE_GAME].contains(&function.name.as_str()) {
        return function.name == "main" || order.exercise != Exercise::Play || !is_own;
    }
    let Some(owner) = Exercise::owning(&function.name) else { return false };
    let is_home = sources.file_for(owner).is_ok_and(|home| home.name == file.name);
    match (owner, order.neighbours) {
        _ if owner == order.exercise => {
            !is_own && files::is_c(&file.name) && is_defined_in(own, function)
        }
        // In the lab's own edition, a second `main` is a fault that autotest must report.
        (Exercise::Play, _) => !is_own || order.forgives_main,
        // A private copy in the exercise's own file stays, since it may mean something else.
        (_, Neighbours::Ours) => !is_own || is_home,
        _ => !is_own && !is_home,
    }
}

fn is_defined_in(file: &File, function: &Function) -> bool {
    file.outline.function(&function.name).is_some()
}

/// A `;` in place of a body, with the body's newlines and directives kept.
fn hollowed(body: &[u8]) -> Vec<u8> {
    let kept = |line: &'_ [u8]| {
        if line.trim_ascii_start().starts_with(b"#") { line.to_vec() } else { Vec::new() }
    };
    let lines: Vec<Vec<u8>> = body.split(|&byte| byte == b'\n').map(kept).collect();
    [b";".to_vec(), lines.join(&b'\n')].concat()
}

pub(super) fn with_board(text: &[u8], rules: Rules) -> Vec<u8> {
    let replacement = |found: &Captures| {
        let value = match found.get(2).or(found.get(3)).map_or(&b""[..], |name| name.as_bytes()) {
            b"N_TILES" => rules.n_tiles(),
            b"MAX_TILE" => rules.max_tile().into(),
            _ => MAX_TURNS,
        };
        [&found[1], value.to_string().as_bytes()].concat()
    };
    CONSTANT.replace_all(text, replacement).into_owned()
}
