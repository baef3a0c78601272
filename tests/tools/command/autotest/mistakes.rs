//! The table of beginners' mistakes in `fixtures/mistakes.toml`. To try only some and print their reports, set
//! `MISTAKES` to some words of their names.

use std::env;

use farnarkle_lab::Lab;
use serde::Deserialize;

use super::*;

const ONE_IN: usize = 20;

#[derive(Deserialize)]
struct Table {
    mistake: Vec<Mistake>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistake {
    name: String,
    lab: Option<String>,
    file: String,
    edits: Vec<Vec<String>>,
    #[serde(default)]
    first: Vec<String>,
    #[serde(default)]
    says: Vec<String>,
    never: Vec<String>,
}

fn mistakes() -> Vec<Mistake> {
    toml::from_str::<Table>(&fs::read_to_string(fixture("mistakes.toml")).unwrap()).unwrap().mistake
}

impl Mistake {
    fn report(&self) -> String {
        let (folder, name) = (tempdir().unwrap(), self.lab.as_deref().unwrap_or("farnarkle"));
        let lab = Lab::open(Path::new(name)).unwrap();
        for file in lab.solution.iter().chain(lab.headers()) {
            fs::write(folder.path().join(&file.name), &file.text).unwrap();
        }
        if self.lab.is_none() {
            submit(folder.path(), &[]);
        }
        for edit in &self.edits {
            let path = folder.path().join(edit.get(2).unwrap_or(&self.file));
            let text = fs::read_to_string(&path).unwrap();
            assert!(text.contains(&edit[0]), "{}: there is no {:?}", self.name, edit[0]);
            fs::write(path, text.replacen(&edit[0], &edit[1], 1)).unwrap();
        }
        let mut command = cargo_bin_cmd!("farnarkle");
        command.args(["autotest", "--lab", name, "--only", &self.file, "--cpu-limit", "1"]);
        let result = command
            .current_dir(&folder)
            .assert()
            .append_context("mistake", self.name.clone())
            .code(1);
        String::from_utf8(result.get_output().stdout.clone()).unwrap()
    }

    fn complaints_about(&self, report: &str) -> Vec<String> {
        let first = &report
            [report.find(" - failed").unwrap()..report.find("To run this test again").unwrap()];
        let unsaid = self.first.iter().filter(|&text| !first.contains(text));
        let unsaid = unsaid.chain(self.says.iter().filter(|&text| !report.contains(text)));
        let untrue = self.never.iter().filter(|&text| report.contains(text));
        let unsaid = unsaid.map(|text| format!("{}: does not say {text:?}", self.name));
        unsaid.chain(untrue.map(|text| format!("{}: says {text:?}", self.name))).collect()
    }
}

/// The table is tried in two halves, so that they run side by side.
fn check_half(half: usize) {
    let wanted = env::var("MISTAKES").ok();
    let mut complaints = Vec::new();
    let all = mistakes();
    let half = all.iter().skip(half).step_by(2);
    let chosen: Vec<&Mistake> = match &wanted {
        Some(words) => half.filter(|mistake| mistake.name.contains(words)).collect(),
        None => sample(half, ONE_IN).collect(),
    };
    for mistake in chosen {
        let report = mistake.report();
        complaints.extend(mistake.complaints_about(&report));
        println!("==== {}\n{report}", mistake.name);
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn each_mistake_in_one_half_is_explained() {
    check_half(0);
}

#[test]
fn each_mistake_in_the_other_half_is_explained() {
    check_half(1);
}

/// `UPDATE_REPORTS=1` writes these afresh.
#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_few_whole_reports_are_pinned() {
    let names =
        ["a semicolon after an if", "a print before a crash", "a missing space in the prompt"];
    for name in names {
        let report = mistakes().iter().find(|mistake| mistake.name == name).unwrap().report();
        // A compiler's words differ between its versions.
        let is_ours = |line: &&str| !line.contains("warning: ") && !line.contains(" | ");
        let report: String = report.split_inclusive('\n').filter(is_ours).collect();
        let path = fixture(&format!("reports/{}.txt", name.replace(' ', "_")));
        if env::var_os("UPDATE_REPORTS").is_some() {
            fs::write(&path, &report).unwrap();
        }
        assert_eq!(report, fs::read_to_string(path).unwrap());
    }
}
