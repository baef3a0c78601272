//! No files of a marking crate import each other in a circle, so each can be read after those that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use lazy_regex::{regex, regex_replace};
use walkdir::WalkDir;

/// The names from a crate's root down to a module, or to an item.
type Name = Vec<String>;

/// The text of each module, without its comments and its unit tests.
fn modules_of(package: &str) -> BTreeMap<Name, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(package).join("src");
    let mut modules = BTreeMap::new();
    for entry in
        WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file())
    {
        let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
        let mut name: Name = path.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        name.retain(|part| !["lib", "main", "mod"].contains(&part.as_str()));
        let text = fs::read_to_string(entry.path()).unwrap();
        let text = regex_replace!(r"(?s)#\[cfg\(test\)\]\nmod tests \{.*", &text, "");
        modules.insert(name, regex!("//.*").replace_all(&text, "").into_owned());
    }
    modules
}

/// The whole name of each thing of its own crate that a `module`'s text mentions.
fn names_in(modules: &BTreeMap<Name, String>, module: &Name, text: &str) -> Vec<Name> {
    let mut names = Vec::new();
    for found in regex!(r"\b(\w+)::((?:\w+::)*)(\w+|\{[^}]*\})").captures_iter(text) {
        let child = [&module[..], &[found[1].to_owned()]].concat();
        let start = match &found[1] {
            "crate" => &[][..],
            "self" => module,
            "super" => &module[..module.len() - 1],
            _ if modules.contains_key(&child) => &child,
            _ => continue,
        };
        for last in
            found[3].trim_matches(['{', '}']).split(',').map(str::trim).filter(|it| !it.is_empty())
        {
            let rest = format!("{}{last}", &found[2]);
            names.push(start.iter().cloned().chain(rest.split("::").map(str::to_owned)).collect());
        }
    }
    names
}

/// The module that defines a thing, which may be offered by another.
fn home_of(modules: &BTreeMap<Name, String>, name: &Name) -> Option<Name> {
    let depth = (0..=name.len()).rfind(|&depth| modules.contains_key(&name[..depth]))?;
    let module = name[..depth].to_vec();
    let (text, Some(item)) = (&modules[&module], name.get(depth)) else { return Some(module) };
    let offers = regex!(r"pub(?:\(\w+\))? use [^;]*").find_iter(text);
    let mut offered = offers.flat_map(|offer| names_in(modules, &module, offer.as_str()));
    if let Some(other) = offered.find(|other| other.last() == Some(item)) {
        return home_of(modules, &other);
    }
    let mut items =
        regex!(r"\b(?:const|enum|fn|static|struct|trait|type) (\w+)").captures_iter(text);
    items.any(|found| found[1] == **item).then_some(module)
}

/// The modules that are in a circle, or that use one.
fn tangled(modules: &BTreeMap<Name, String>) -> Vec<String> {
    let mut uses = BTreeMap::<&Name, BTreeSet<Name>>::new();
    for (module, text) in modules {
        let homes =
            names_in(modules, module, text).into_iter().filter_map(|name| home_of(modules, &name));
        uses.insert(module, homes.filter(|home| home != module).collect());
    }
    while let Some((&free, _)) =
        uses.iter().find(|(_, used)| used.iter().all(|it| !uses.contains_key(it)))
    {
        uses.remove(free);
    }
    let describe = |(module, used): (&&Name, &BTreeSet<Name>)| {
        let left: Vec<String> =
            used.iter().filter(|it| uses.contains_key(it)).map(|it| it.join("::")).collect();
        format!("{} uses {}", module.join("::"), left.join(", "))
    };
    uses.iter().map(describe).collect()
}

#[test]
fn no_marking_crate_has_a_circle() {
    let mut circles = Vec::new();
    for name in [
        "",
        "-autotest",
        "-cc",
        "-class",
        "-lab",
        "-runner",
        "-submission",
        "-tournament",
        "-transcript",
    ] {
        let tangled = tangled(&modules_of(&format!("farnarkle{name}")));
        circles.extend(tangled.iter().map(|uses| format!("farnarkle{name}: {uses}")));
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn a_circle_through_the_crates_root_is_found() {
    let modules = |b: &str| {
        let root = (Name::new(), "pub use a::A;".to_owned());
        let others = [("a", "use crate::b::{B, C}; struct A;"), ("b", b)];
        others
            .map(|(name, text)| (vec![name.to_owned()], text.to_owned()))
            .into_iter()
            .chain([root])
            .collect()
    };
    assert_eq!(tangled(&modules("use crate::A; struct B;")), [" uses a", "a uses b", "b uses a"]);
    assert!(tangled(&modules("struct B;")).is_empty());
}
