//! A folder of C files, and which of them holds each exercise.
//!
//! The file that the lab names comes first. Next is a file where real classes put the work: both
//! counts in one file, or the later edition's single `farnarkle.c`. Last is a file with nearly the
//! right name, or in a sub-folder, if it has no rival. Anything else is named, and not used.

use super::file::File;
use crate::files::{Folder, is_c};
use crate::names::{self, listed};
use crate::starter::C_HEADER;
use crate::{Absence, Exercise};

pub(crate) const HEADER: &str = "farnarkle.h";

#[derive(Debug)]
pub(crate) struct Sources {
    pub(crate) files: Vec<File>,
    /// The name that the header was handed in under. Without one, `files` has ours.
    pub(crate) own_header: Option<String>,
    /// For each exercise, its place in `files`.
    homes: Vec<Result<usize, Absence>>,
    /// The name of each file that could not be read, and why.
    unread: Vec<(String, String)>,
}

impl Sources {
    pub(crate) fn new(folder: &Folder) -> Sources {
        let mut texts = folder.sources.clone();
        texts.retain(|name, _| {
            !name.ends_with(".rs") && !name.ends_with(".toml") && !name.starts_with("farnarkle.h/")
        });
        // The header is not one of the files that students hand in.
        let own_header = header_in(folder).map(str::to_owned);
        let header = own_header.as_ref().and_then(|name| folder.sources[name].clone().ok());
        texts.insert(HEADER.to_owned(), Ok(header.unwrap_or(C_HEADER.into())));

        let files = texts.into_iter().map(|(name, text)| File::new(name, text)).collect();
        let unread = folder.sources.iter();
        let unread = unread.filter_map(|(name, text)| Some((name.clone(), text.clone().err()?)));
        let mut sources =
            Sources { files, own_header, homes: Vec::new(), unread: unread.collect() };
        sources.homes = Exercise::ALL.map(|exercise| sources.find(exercise, &folder.others)).into();
        sources
    }

    /// The student's own files. Our header may change from one release to the next.
    pub(crate) fn own_files(&self) -> Vec<(&str, &[u8])> {
        let is_own = |file: &&File| file.name != HEADER || self.own_header.is_some();
        self.files.iter().filter(is_own).map(|file| (&file.name[..], &file.text[..])).collect()
    }

    /// The file that holds `exercise`, or why it was not attempted.
    pub(crate) fn file_for(&self, exercise: Exercise) -> Result<&File, &Absence> {
        self.homes[exercise as usize].as_ref().map(|&home| &self.files[home])
    }

    pub(crate) fn has_work_at_the_top(&self) -> bool {
        Exercise::ALL.into_iter().flat_map(|it| self.file_for(it)).any(File::is_at_the_top)
    }

    pub(crate) fn is_one_file_edition(&self) -> bool {
        let mut homes = Exercise::ALL.into_iter().flat_map(|exercise| self.file_for(exercise));
        self.file_for(Exercise::Io).is_err() && homes.any(File::is_one_file_edition)
    }

    /// Each file that was used under a name that is not quite its own.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let renamed = |exercise: Exercise| {
            let file = self.file_for(exercise).ok()?;
            let is_usual = file.is_at_the_top() && file.may_stand_in(exercise);
            (!is_usual).then(|| (&file.name, format!("{exercise}.c")))
        };
        let header = self.own_header.as_ref().map(|name| (name, HEADER.to_owned()));
        let all = Exercise::ALL.into_iter().filter_map(renamed).chain(header);
        let edition =
            "this is the one-file edition, which has no farnarkle_io or structure to mark";
        all.filter(|(name, usual)| *name != usual)
            .map(|(name, usual)| {
                format!(
                    "{} was taken for {usual}, which is the name that the lab uses",
                    listed([name.as_str()])
                )
            })
            .chain(self.is_one_file_edition().then(|| edition.to_owned()))
            .collect()
    }

    /// Each file that may be needed and was not read, and each that was used in place of the lab's
    /// own name though another could have been.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let unread = self.unread.iter().filter(|(name, _)| !names::is_draft(name));
        let mut doubts: Vec<String> = unread
            .map(|(name, why)| format!("{} was not read: {why}", listed([&**name])))
            .collect();
        for exercise in Exercise::ALL {
            let Ok(home) = self.file_for(exercise) else { continue };
            if home.name == format!("{exercise}.c") || home.name == "farnarkle.c" {
                continue;
            }
            let is_rival = |file: &&File| {
                file.may_stand_in(exercise)
                    && file.attempts(exercise)
                    && file.text != home.text
                    && !names::is_draft(&file.name)
            };
            let rivals = listed(self.c_files().filter(is_rival).map(|file| file.name.as_str()));
            let doubt = format!(
                "{} was tested, and there is other work in {rivals}",
                listed([&*home.name])
            );
            if !rivals.is_empty() && !doubts.contains(&doubt) {
                doubts.push(doubt);
            }
        }
        doubts
    }

    /// The file most likely to be meant as the home of a helper function or variable.
    pub(crate) fn file_defining(&self, symbol: &str) -> Option<&File> {
        let rank = |file: &&File| {
            let has_main = file.outline.function("main").is_some();
            (!self.is_home(file), file.draftiness(), has_main, file.name.len())
        };
        self.c_files().filter(|file| file.seems_to_define(symbol)).min_by_key(rank)
    }

    pub(crate) fn is_home(&self, file: &File) -> bool {
        Exercise::ALL.into_iter().flat_map(|it| self.file_for(it)).any(|it| it.name == file.name)
    }

    pub(crate) fn c_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| is_c(&file.name))
    }

    fn find(&self, exercise: Exercise, others: &[String]) -> Result<usize, Absence> {
        let name = format!("{exercise}.c");
        let place = |file: &File| self.files.partition_point(|other| other.name < file.name);
        let is_named_for_it = |path: &str| names::nearest_exercise(path) == Some(exercise);
        // Code without the right function in it is an attempt, and its build will say why not.
        let has_other_code = |file: &File| !file.outline.is_empty && !file.defines(exercise);

        let named = self.c_files().find(|file| file.name == name);
        if let Some(file) = named.filter(|file| file.attempts(exercise)) {
            return Ok(place(file));
        }
        // Every test program has a `main`, and the one-file edition comes with its input and output.
        let seen: Vec<&File> = self
            .c_files()
            .filter(|file| file.attempts(exercise) && file.name != name)
            .filter(|file| match exercise {
                Exercise::Play => {
                    is_named_for_it(&file.name) || file.is_one_file_edition() || is_a_game(file)
                }
                Exercise::Io => !file.is_one_file_edition(),
                _ => true,
            })
            .collect();
        let stand_in = seen
            .iter()
            .filter(|file| file.may_stand_in(exercise) && file.is_at_the_top())
            .min_by_key(|file| {
                (file.draftiness(), !file.name.starts_with("count"), file.name.len())
            });
        if let Some(file) = stand_in.copied().or(named.filter(|file| has_other_code(file))) {
            return Ok(place(file));
        }
        let rivals: Vec<&&File> = seen
            .iter()
            .filter(|file| is_named_for_it(&file.name) || file.may_stand_in(exercise))
            .filter(|file| !names::is_draft(&file.name))
            .collect();
        if let Some(first) = rivals.first()
            && rivals.iter().all(|file| file.text == first.text)
        {
            return Ok(place(first));
        }

        if exercise == Exercise::Io
            && named.is_none()
            && self.c_files().any(File::is_one_file_edition)
        {
            return Err(Absence::plain("the one-file edition supplies it".to_owned()));
        }
        let one_file =
            self.c_files().find(|file| file.is_one_file_edition() && file.defines(exercise));
        let reason = match (named, one_file.filter(|file| !file.attempts(exercise))) {
            (Some(_), _) => format!("{name} is still the starter"),
            (None, Some(_)) => format!("{} is still the starter", one_file_name(exercise)),
            (None, None) => format!("there is no {name}"),
        };
        let unfit =
            self.c_files().filter(|file| is_named_for_it(&file.name) && has_other_code(file));
        // A program or an object file is no sign of work that we have missed.
        let is_built =
            |path: &str| !path.contains('.') || path.ends_with(".o") || path.ends_with(".exe");
        let unread = others.iter().filter(|path| is_named_for_it(path) && !is_built(path));
        let unused = seen.into_iter().chain(unfit).map(|file| &file.name).chain(unread);
        Err(Absence::seeing(reason, unused.map(String::as_str).collect()))
    }
}

fn one_file_name(exercise: Exercise) -> &'static str {
    if exercise == Exercise::Player { "farnarkle_ai" } else { exercise.name() }
}

fn is_a_game(file: &File) -> bool {
    String::from_utf8_lossy(&file.text).contains("You win")
}

/// The sub-folder at `place`, with the header from outside it if it has none of its own.
pub(crate) fn with_outer_header(folder: &Folder, place: &str) -> Folder {
    let mut inner = folder.within(place);
    if let (None, Some(outer)) = (header_in(&inner), header_in(folder)) {
        inner.sources.insert(HEADER.to_owned(), folder.sources[outer].clone());
    }
    inner
}

/// `farnarkle.h`, or else the one file that can be meant for it.
fn header_in(folder: &Folder) -> Option<&str> {
    let is_header =
        |name: &&String| name.to_lowercase().ends_with(".h") && names::letters(name) == "farnarkle";
    let readable = folder.sources.iter().filter(|(_, text)| text.is_ok()).map(|(name, _)| name);
    let found: Vec<&String> =
        readable.filter(is_header).filter(|name| !names::is_draft(name)).collect();
    let only = found.first().filter(|_| found.len() == 1);
    found.iter().find(|name| **name == HEADER).or(only).map(|name| name.as_str())
}
