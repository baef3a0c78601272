//! A made-up class: who is in it, what each really handed in, and how it is delivered.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

/// Given names and surnames. The first eight are all plainly different.
const NAMES: [(&str, &str); 16] = [
    ("Ada", "Ant"),
    ("Bo", "Bee"),
    ("Mary Ada", "O'Cat"),
    ("Zoë", "Dog"),
    ("Wei", "Zhang"),
    ("伟", "王"),
    ("薇", "王"),
    ("Jean-Luc", "van Elk"),
    ("Wei", "Zhang"),
    ("Wei", "Zhang"),
    ("Zhang", "Wei"),
    ("Zoe", "Dog"),
    ("Ada", "Ant"),
    ("Pair", "One"),
    ("A", "Daant"),
    ("伟", "王"),
];
const LOGINS: [&str; 8] = ["ada", "mary-ada", "bo", "2-bo", "cy99", "d", "elk-1", "lab"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Download {
    FoldersByZid,
    FoldersByName,
    Give,
    GitHub,
    Moodle,
    MoodleBlind,
    MoodleGroups,
    Canvas,
    CanvasGroups,
    CanvasAnonymous,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Zids,
    NamesOnly,
    /// Its ids are small numbers, which collide with the platforms'.
    Numbered,
    GitHub,
    Moodle,
    MoodleInGerman,
    Canvas,
    CanvasWithSplitNames,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Upload {
    Nothing,
    Files,
    Archive,
    ArchiveBesideStarter,
    ArchiveBesideSameFiles,
    // From here on, nobody can say what the true mark is.
    Unopenable,
    WebPage,
    RivalArchives,
    ArchiveBesideOtherFiles,
    TwoHalves,
    TypedText,
    /// The worksheet says that it was handed in, and the download lacks it.
    Lost,
}

#[derive(Debug)]
pub(crate) struct Person {
    pub(crate) given: &'static str,
    pub(crate) surname: &'static str,
    pub(crate) zid: String,
    pub(crate) login: &'static str,
    /// On Moodle or Canvas.
    pub(crate) number: usize,
    /// With groups, this is the number of theirs. Otherwise everyone has their own.
    pub(crate) group: usize,
    pub(crate) upload: Upload,
    pub(crate) worth: u8,
    pub(crate) old_cell: &'static str,
}

#[derive(Debug)]
pub(crate) struct Truth {
    pub(crate) people: Vec<Person>,
    pub(crate) download: Download,
    pub(crate) form: Form,
    /// Decides the details that should make no difference.
    pub(crate) seed: u64,
}

impl Person {
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.given, self.surname)
    }

    pub(crate) fn true_mark(&self) -> Option<u8> {
        match self.upload {
            Upload::Nothing => None,
            _ => (self.upload as u8 <= Upload::ArchiveBesideSameFiles as u8).then_some(self.worth),
        }
    }
}

impl Truth {
    pub(crate) fn any(seed: u64) -> Truth {
        Truth::draw(seed, true)
    }

    /// With no odd uploads, and so more often plain.
    pub(crate) fn ordinary(seed: u64) -> Truth {
        Truth::draw(seed, false)
    }

    fn draw(seed: u64, has_odd_uploads: bool) -> Truth {
        use {Download as D, Form as F, Upload as U};
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        #[rustfmt::skip]
        let download = *[
            D::FoldersByZid, D::FoldersByName, D::Give, D::GitHub, D::Moodle, D::MoodleBlind,
            D::MoodleGroups, D::Canvas, D::CanvasGroups, D::CanvasAnonymous,
        ].choose(rng).unwrap();
        #[rustfmt::skip]
        let form = *[
            F::Zids, F::NamesOnly, F::Numbered, F::GitHub, F::Moodle, F::MoodleInGerman, F::Canvas,
            F::CanvasWithSplitNames,
        ].choose(rng).unwrap();
        let mut truth = Truth { people: Vec::new(), download, form, seed };

        let mut uploads = vec![U::Nothing, U::Nothing, U::Files, U::Files, U::Files, U::Archive];
        uploads.extend([U::ArchiveBesideStarter, U::ArchiveBesideSameFiles]);
        if has_odd_uploads {
            uploads.extend([U::Unopenable, U::WebPage, U::RivalArchives, U::TwoHalves]);
            uploads.push(U::ArchiveBesideOtherFiles);
            uploads
                .extend((truth.is_from_moodle() || truth.is_from_canvas()).then_some(U::TypedText));
            uploads.extend((truth.is_from_moodle() && truth.has_worksheet()).then_some(U::Lost));
        }
        let size = rng.random_range(4..=LOGINS.len());
        let names = &NAMES[..if rng.random() { 8 } else { NAMES.len() }];
        let numbers = (1..=size + 2).sample(rng, size);
        let logins: Vec<&&str> = LOGINS.sample(rng, size).collect();
        let has_groups = matches!(download, D::MoodleGroups | D::CanvasGroups);
        for (i, &(given, surname)) in names.sample(rng, size).enumerate() {
            let mut person = Person {
                given,
                surname,
                zid: format!("z100000{i}"),
                login: logins[i],
                number: numbers[(i + seed as usize % size) % size],
                group: if has_groups { i / 2 + 1 } else { i + 1 },
                upload: if i < 3 { U::Files } else { *uploads.choose(rng).unwrap() },
                worth: 10 * (i as u8 + 1),
                old_cell: ["", "", "", "", "3.3", "EX"].choose(rng).unwrap(),
            };
            if let Some(partner) = truth.people.iter().find(|other| other.group == person.group) {
                (person.upload, person.worth) = (partner.upload, partner.worth);
            }
            truth.people.push(person);
        }
        truth
    }

    pub(crate) fn replaces_marks(&self) -> bool {
        self.seed.is_multiple_of(2)
    }

    pub(crate) fn is_from_moodle(&self) -> bool {
        matches!(self.download, Download::Moodle | Download::MoodleBlind | Download::MoodleGroups)
    }

    pub(crate) fn is_from_canvas(&self) -> bool {
        use Download::{Canvas, CanvasAnonymous, CanvasGroups};
        matches!(self.download, Canvas | CanvasGroups | CanvasAnonymous)
    }

    fn has_worksheet(&self) -> bool {
        matches!(self.form, Form::Moodle | Form::MoodleInGerman)
    }

    /// Whether the download and the roster are enough to give everyone their mark.
    pub(crate) fn is_plain(&self) -> bool {
        let has_gradebook = matches!(self.form, Form::Canvas | Form::CanvasWithSplitNames);
        let is_distinct = |person: &Person| {
            let name = (person.given, person.surname);
            NAMES[..8].contains(&name)
                && self.people.iter().filter(|it| (it.given, it.surname) == name).count() == 1
        };
        let names_suffice = self.people.iter().all(is_distinct);
        let shows_owners = match self.download {
            Download::FoldersByZid | Download::Give => {
                !matches!(self.form, Form::NamesOnly | Form::Numbered)
            }
            Download::FoldersByName => names_suffice,
            Download::GitHub => self.form == Form::GitHub,
            Download::Moodle => self.has_worksheet() || names_suffice,
            Download::MoodleBlind | Download::MoodleGroups => self.has_worksheet(),
            Download::Canvas => has_gradebook || names_suffice,
            Download::CanvasGroups | Download::CanvasAnonymous => false,
        };
        let is_clear = |it: &Person| it.upload == Upload::Nothing || it.true_mark().is_some();
        shows_owners && self.people.iter().all(is_clear)
    }
}
