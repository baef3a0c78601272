//! Saving a class's uploads as each platform names them.

use std::fs;
use std::path::Path;

use crate::people::{Download, Person, Truth, Upload};

type Files = Vec<(String, Vec<u8>)>;

fn work(worth: u8) -> Files {
    let file = |name| {
        let text = format!("int {name}(int a[], int b[]) {{ return a[0]; }}\n// worth {worth}\n");
        (format!("{name}.c"), text.into_bytes())
    };
    ["count_farnarkles", "count_arkles"].map(file).into()
}

fn packed(name: &str, files: &[(String, Vec<u8>)]) -> Files {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    vec![(name.to_owned(), tar.into_inner().unwrap())]
}

fn files_of(person: &Person) -> Files {
    let (own, other) = (work(person.worth), work(99));
    let starter = b"int count_arkles(int a[], int b[]) { return 42; }\n";
    match person.upload {
        Upload::Nothing | Upload::Lost | Upload::TypedText => Vec::new(),
        Upload::Files => own,
        Upload::Archive => packed("lab.tar", &own),
        Upload::ArchiveBesideStarter => {
            [packed("lab.tar", &own), vec![("count_arkles.c".to_owned(), starter.into())]].concat()
        }
        Upload::ArchiveBesideSameFiles => [packed("lab.tar", &own), own].concat(),
        Upload::Unopenable => vec![("lab.7z".to_owned(), b"7z".into())],
        Upload::WebPage => vec![("lab.html".to_owned(), b"<!doctype html>".into())],
        Upload::RivalArchives => [packed("one.tar", &own), packed("two.tar", &other)].concat(),
        Upload::ArchiveBesideOtherFiles => [packed("lab.tar", &own), other].concat(),
        Upload::TwoHalves => {
            [packed("one.tar", &own[..1]), packed("two.tar", &other[1..])].concat()
        }
    }
}

/// Each file's path in the download.
fn placed(truth: &Truth, person: &Person, file_number: &mut usize) -> Files {
    let Person { number, group, zid, login, .. } = person;
    let mut files = files_of(person);
    let run_together = format!("{}{}", person.surname, person.given).to_lowercase();
    let late = if (truth.seed as usize + number).is_multiple_of(3) { "LATE_" } else { "" };
    let start = match truth.download {
        Download::FoldersByZid => format!("{zid}/"),
        Download::FoldersByName => format!("{}{}/", person.name(), " ".repeat(*group)),
        Download::Give => format!("tutorial {}/{zid}/", number % 2),
        Download::GitHub => format!("assignment-2-{login}/"),
        Download::Moodle => format!("{}_{number}_", person.name().replace('\'', "")),
        Download::MoodleBlind => format!("Participant_{number}_"),
        Download::MoodleGroups => format!("Pair {group}_{}_", group + 1),
        Download::Canvas => {
            format!("{}_{late}{number}_", run_together.replace(|c: char| !c.is_alphanumeric(), ""))
        }
        Download::CanvasGroups => format!("team_{group}_{late}{number}_"),
        Download::CanvasAnonymous => format!("{late}anon_aB{number:03}_"),
    };
    if truth.download == Download::Give && !files.is_empty() {
        files = packed("submission.tar", &files);
    }
    for (name, _) in &mut files {
        *file_number += 1;
        *name = if truth.is_from_moodle() {
            format!(
                "{start}assignsubmission_file{}{name}",
                ["/", "_/", "_"][truth.seed as usize % 3]
            )
        } else if truth.is_from_canvas() {
            let again = [".", "-2.", "-3f2b8c1e-7a4d-4e9b-b6a1-0c5d2e8f9a13."][number % 3];
            format!("{start}{file_number}_{}", name.replace('.', again))
        } else {
            format!("{start}{name}")
        };
    }
    if person.upload == Upload::TypedText {
        let end =
            if truth.is_from_moodle() { "assignsubmission_onlinetext/a.html" } else { "text.html" };
        files.push((format!("{start}{end}"), Vec::new()));
    }
    files
}

/// Gives the number of uploads.
pub(crate) fn save(truth: &Truth, folder: &Path) -> usize {
    let (mut uploaders, mut file_number, mut count) = (Vec::from_iter(&truth.people), 9000, 0);
    uploaders.dedup_by_key(|person| person.group);
    for person in uploaders {
        let files = placed(truth, person, &mut file_number);
        count += usize::from(!files.is_empty());
        for (name, bytes) in files {
            fs::create_dir_all(folder.join(&name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
    count
}
