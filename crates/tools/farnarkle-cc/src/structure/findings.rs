//! The words of each finding about C: what was seen, why C works that way, and a command that shows
//! it. None says what code to write.

use super::Severity::{Error, Warning};
pub use super::commands::words;
use super::commands::{grep, nm, refuse_undeclared, sources};
use super::{Check, Finding};
use crate::types::Type;
use crate::{Kind, Place, Unit, is_a_slip_from, is_c, listed};

pub(super) fn defined_twice(name: &str, kind: Kind, units: &[&Unit]) -> Finding {
    let places: Vec<Place> = units.iter().map(|unit| unit.definition(name)).collect();
    let files = listed(units.iter().map(|unit| unit.name.as_str()));
    let mut place = places[places.len() - 1].clone();
    let rule = "The linker joins the files into one program, where a name can have only one definition, so it stops with \"multiple definition\".";
    let message = if places.iter().any(|other| *other != place) {
        let places: Vec<String> = places.iter().map(Place::to_string).collect();
        let why = match kind {
            _ if name == "main" => {
                "A program starts at its one main, and the file that tests a function brings its own."
            }
            Kind::Function => {
                "To call a function in another file, a file needs only its prototype, not a copy. A helper that is for one file alone should be static."
            }
            _ => {
                "A variable outside any function belongs to the whole program, unless it is static."
            }
        };
        format!("{name} is defined at {}. {rule} {why}", listed(places.iter().map(String::as_str)))
    } else if is_c(&place.file) {
        let mut includes = units.iter().flat_map(|unit| &unit.source.includes);
        let include = includes.find(|it| place.file.ends_with(it.path.trim_start_matches("./")));
        let definition = place.clone();
        place = include.map_or(place, |include| include.place.clone());
        format!(
            "The #include at {place} pastes in a whole .c file, so {name} ({definition}) is defined in {files}. {rule} \
             A .c file belongs on the compile line, and only headers are included."
        )
    } else {
        let why = match kind {
            Kind::Function => {
                "A header should only declare things, and leave the defining to one .c file."
            }
            _ => {
                "A variable belongs inside a function, which can pass it to others as a parameter."
            }
        };
        format!(
            "{name} is defined at {place}, and #include pastes that header into {files}, so each has its own copy. {rule} {why}"
        )
    };
    Finding::new(Check::DefinedTwice, Error, &place, message, nm(units, name))
        .about(name)
        .known_as(format!("{name} {place}"))
}

/// Points to a definition whose name is a slip away from this one.
fn misspelling(name: &str, units: &[&Unit]) -> Option<String> {
    let all =
        units.iter().flat_map(|unit| unit.symbols.defined.keys().map(move |other| (unit, other)));
    let (unit, other) = all.into_iter().find(|(_, other)| is_a_slip_from(name, other))?;
    Some(format!("{} defines {other}. Is one of the two misspelt?", unit.definition(other)))
}

/// For a function at this `place` that is `inline` and not `static`.
pub fn why_inline_is_missing(name: &str, place: &Place) -> String {
    format!(
        "{name}, at {place}, is inline and not static. That leaves the linker no copy of it, so the program \
         builds only if the compiler happens to paste in every call. Take inline away, or put static before it."
    )
}

/// `all` are the compiled files, in the program or not.
pub(super) fn defined_nowhere(name: &str, user: &Unit, program: &[&Unit], all: &[Unit]) -> Finding {
    let nearest_first: Vec<&Unit> = program.iter().copied().chain(all).collect();
    let private = nearest_first
        .iter()
        .copied()
        .find(|it| it.symbols.defined.contains_key(name) && !it.offers(name));
    let outside = all.iter().find(|unit| unit.offers(name));
    let place = user.first_use(name);
    let why = match (private, outside) {
        _ if user.source.is_inline(name) => why_inline_is_missing(name, &user.definition(name)),
        (Some(unit), _) => format!(
            "The one at {} is static, which keeps it for that file alone.",
            unit.definition(name)
        ),
        (None, Some(unit)) => format!(
            "The one at {} is no help, as that file is not on the compile line with {}.",
            unit.definition(name),
            listed(program.iter().map(|unit| unit.name.as_str()))
        ),
        (None, None) => misspelling(name, &nearest_first).unwrap_or(
            "Check its spelling, and that some file gives it a body or a value.".to_owned(),
        ),
    };
    let message = format!(
        "{name} is used at {place}, and no file of its program offers a definition of it. A prototype is only a promise to the \
         compiler, and when the linker finds nothing to keep it, it stops with \"undefined reference\". {why}"
    );
    let units: Vec<&Unit> = [user].into_iter().chain(private).collect();
    Finding::new(Check::DefinedNowhere, Error, &place, message, nm(&units, name))
        .about(name)
        .known_as(format!("no {name}"))
}

/// The file `home` should define `name` for the `program`, and does not.
pub fn not_offered(name: &str, home: &Unit, program: &str) -> Finding {
    let is_private = home.symbols.defined.contains_key(name);
    let place =
        if is_private { home.definition(name) } else { Place { file: home.name.clone(), line: 1 } };
    let why = if is_private {
        format!("The one at {place} is static, which keeps it for that file alone.")
    } else {
        misspelling(name, &[home]).unwrap_or(
            "The linker matches names letter for letter, so check the spelling.".to_owned(),
        )
    };
    let message = format!(
        "The lab's {program} calls {name}, and {} offers no definition of it, so the linker stops with \
         \"undefined reference\". {why}",
        home.name
    );
    Finding::new(Check::DefinedNowhere, Error, &place, message, nm(&[home], ".*"))
}

/// The file `home` has a `main`, and is linked with the `other` file, which has one too.
pub fn second_main(home: &Unit, other: &str) -> Finding {
    let place = home.definition("main");
    let message = format!(
        "main is defined at {place}, and the lab links this file with {other}, which has another. A program \
         starts at its one main, so the linker stops with \"multiple definition\"."
    );
    Finding::new(Check::DefinedTwice, Error, &place, message, nm(&[home], "main"))
}

pub(super) fn angle_brackets(path: &str, place: &Place) -> Finding {
    let message = format!(
        "{place} includes <{path}>. Angle brackets tell the compiler to look only among the system's headers, \
         so a compile line without -I stops with \"No such file\". Double quotes make it look in your own folder first."
    );
    Finding::new(
        Check::AngleBrackets,
        Error,
        place,
        message,
        format!("cc -E {} >/dev/null", words([&*place.file])),
    )
}

pub(super) fn missing_prototype(name: &str, caller: &Unit) -> Finding {
    let place = caller.first_use(name);
    let message = format!(
        "{name} is called at {place} and defined in another file, but no header has its prototype. The compiler \
         reads one .c file at a time, and the linker matches only names. So a prototype that both files \
         include is the only check that they agree on its parameters."
    );
    let command =
        if caller.undeclared.contains(name) { refuse_undeclared(caller) } else { grep('w', name) };
    Finding::new(Check::MissingPrototype, Error, &place, message, command)
        .about(name)
        .known_as(name.to_owned())
}

pub(super) fn header_not_included(name: &str, caller: &Unit, header: &str) -> Finding {
    let place = caller.first_use(name);
    let message = format!(
        "{name} is called at {place}, before that file has seen its prototype in {header}. The compiler reads one \
         .c file at a time, from the top, and knows only what has been included so far. Old compilers guessed \
         the parameters, and today's refuse."
    );
    let key = format!("{} without {header}", caller.name);
    Finding::new(Check::MissingPrototype, Error, &place, message, refuse_undeclared(caller))
        .about(name)
        .known_as(key)
}

pub(super) fn undeclared(name: &str, caller: &Unit) -> Finding {
    let place = caller.first_use(name);
    let message = format!(
        "{name} is called at {place} before it is declared. The compiler reads from the top, so a function needs \
         its #include or its prototype first. Old compilers guess, but gcc 14 and later refuse."
    );
    Finding::new(Check::Undeclared, Warning, &place, message, refuse_undeclared(caller))
}

pub(super) fn own_constant(name: &str, place: &Place) -> Finding {
    let message = format!(
        "{place} has its own {name}. Each .c file is compiled alone, so when the header's {name} changes this one \
         stays behind, and nothing warns that the files now disagree. A constant that files share belongs in the \
         header only."
    );
    Finding::new(
        Check::OwnConstant,
        Error,
        place,
        message,
        grep('E', &format!("define +{name}|{name} *=")),
    )
    .about(name)
}

pub(super) fn shared_variable(name: &str, kind: Kind, owner: &Unit, user: &Unit) -> Finding {
    let (definition, place) = (owner.definition(name), user.first_use(name));
    let seen = format!(
        "{name} is defined at {definition} and used at {place}, so the linker makes it one variable for both files."
    );
    let (severity, why) = match kind {
        Kind::Constant => {
            (Warning, "It cannot change, but neither file can now be used without the other.")
        }
        _ => (
            Error,
            "Either can then change what the other sees, and neither can be tested or replaced alone. Files should talk through parameters and return values.",
        ),
    };
    Finding::new(
        Check::SharedVariable,
        severity,
        &place,
        format!("{seen} {why}"),
        nm(&[owner, user], name),
    )
    .about(name)
}

/// Each file comes with the type that it gives to the name.
pub(super) fn types_disagree(
    name: &str,
    (user, used): (&Unit, &Type),
    (owner, defined): (&Unit, &Type),
) -> Finding {
    let (place, seen) = match user.source.declarations(name).first() {
        Some(&place) if !user.undeclared.contains(name) => (place.clone(), "declares"),
        _ => (user.first_use(name), "has seen no prototype, and so assumes"),
    };
    let message = format!(
        "{place} {seen} `{}`, and {} defines `{}`. The linker matches only names, so it joins them without a \
         word, and each file then reads the other's bytes as its own type. If both files included one header \
         that declares {name}, the compiler would compare them.",
        used.declaring(name),
        owner.definition(name),
        defined.declaring(name)
    );
    Finding::new(Check::TypesDisagree, Warning, &place, message, grep('w', name)).about(name)
}

pub(super) fn static_in_header(name: &str, place: &Place, users: &[&Unit]) -> Finding {
    let message = format!(
        "{name}, at {place}, is a static variable in a header. #include pastes it into {}, and static keeps \
         each copy for its own file. So the program links, but a change that one file makes is never seen by \
         another. Files should talk through parameters and return values.",
        listed(users.iter().map(|unit| unit.name.as_str()))
    );
    Finding::new(Check::StaticInHeader, Warning, place, message, nm(&users[..2], name))
        .about(name)
        .known_as(format!("static {name} {place}"))
}

pub(super) fn global(name: &str, unit: &Unit) -> Finding {
    let place = unit.definition(name);
    let message = format!(
        "{name}, at {place}, is a global variable that only this file uses. The linker still offers it to every \
         file, so another of the same name would clash. A parameter, or static, would keep it here."
    );
    Finding::new(Check::GlobalVariable, Warning, &place, message, nm(&[unit], name))
}

pub(super) fn could_be_static(name: &str, unit: &Unit) -> Finding {
    let place = unit.definition(name);
    let message = format!(
        "{name}, at {place}, is used by no other file. The linker still offers it to every file, so another of \
         the same name would clash. static would keep it here."
    );
    Finding::new(Check::CouldBeStatic, Warning, &place, message, nm(&[unit], name))
}

/// Two functions are in one file, where the lab has a file for each. `starter` is the other file, if it
/// is still as it was given.
pub fn in_one_file([first, second]: [&str; 2], unit: &Unit, starter: Option<&str>) -> Finding {
    let place = unit.definition(second);
    let why = match starter {
        Some(file) => format!(
            "{file} still has the starter's version, so the lab's compile lines stop with \"multiple definition\". Move yours there."
        ),
        None => "That links, but the lab's compile lines name a file for each.".to_owned(),
    };
    let message = format!(
        "{first} ({}) and {second} ({place}) are in one file. {why}",
        unit.definition(first)
    );
    Finding::new(
        Check::BothCounts,
        Warning,
        &place,
        message,
        nm(&[unit], &format!("{first}|{second}")),
    )
}

/// The function `start`, in this file, leads to no call of these others.
pub fn unreached(start: &str, names: &[&str], unit: &Unit) -> Finding {
    let place = unit.definition(start);
    let message = format!(
        "{start}, at {place}, never reaches a call of the lab's {}, itself or through anything that it calls. It \
         should leave that work to them: a second copy of a rule is checked by no test of the first.",
        listed(names.iter().copied())
    );
    let command = nm(&[unit], &format!("{start}|{}", names.join("|")));
    Finding::new(Check::UnusedFunction, Error, &place, message, command)
}

/// These files fail a test as one `program`. Its compile line has the `missing` files too.
pub fn fails_together(units: &[&Unit], program: &str, missing: &[&str]) -> Finding {
    let place = Place { file: units[0].name.clone(), line: 1 };
    let message = format!(
        "{} each pass with our versions of the others, but built together as {program} they fail the lab's \
         example. One of them relies on something that the lab does not promise, such as a variable's first \
         value or what another function leaves behind.",
        listed(units.iter().map(|unit| unit.name.as_str()))
    );
    let files = format!("{} {}", sources(units), words(missing.iter().copied()));
    let files = files.trim_end();
    Finding::new(
        Check::FailsTogether,
        Error,
        &place,
        message,
        format!("cc {files} -o {program} -lm && ./{program}"),
    )
}
