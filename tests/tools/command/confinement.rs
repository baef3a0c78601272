//! Other people's code runs confined or not at all, on kernels that offer less than this one may.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo_bin;
use farnarkle_runner::Guard;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

use crate::guards;
use crate::lab::{fixture, submit};

/// Root can confine code with no Landlock, so under root the tutor is this user.
const TUTOR: u32 = 12345;
const COUNT: &str = "count_farnarkles.c";

/// A tutor's folder, with a file `notes`, on a pretend kernel.
struct Machine {
    folder: TempDir,
    user: Option<u32>,
    program: PathBuf,
}

impl Machine {
    fn with_first_landlock() -> Machine {
        Machine::new(&[])
    }

    fn without_landlock() -> Machine {
        let mut machine = Machine::new(&["-DNO_LANDLOCK"]);
        if rustix::process::geteuid().is_root() {
            machine.user = Some(TUTOR);
            machine.program = machine.path("farnarkle");
            fs::copy(cargo_bin!("farnarkle"), &machine.program).unwrap();
            chown(&machine.folder, machine.user, None).unwrap();
        }
        machine
    }

    fn new(flags: &[&str]) -> Machine {
        let folder = tempdir().unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        fs::write(folder.path().join("notes"), "mine").unwrap();
        let mut cc = Command::new("cc");
        cc.args(flags)
            .arg(fixture("first_landlock.c"))
            .args(["-shared", "-fPIC", "-o", "shim.so", "-ldl"]);
        cc.current_dir(&folder).assert().success();
        Machine { folder, user: None, program: cargo_bin!("farnarkle").to_owned() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A student's `count_farnarkles` starts with these statements, in which `NOTES` is the tutor's file.
    fn submit(&self, statements: &str) {
        let statements = statements.replace("NOTES", &format!("{:?}", self.path("notes")));
        let top = "#include <fcntl.h>\n#include <unistd.h>\nint count_f";
        submit(
            &self.path("class/ada"),
            &[
                (COUNT, "int count_f", top),
                (COUNT, "int total = 0;", &format!("{statements} int total = 0;")),
            ],
        );
    }

    fn run(&self, args: &str) -> Assert {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).args(args.split(' '));
        command.env("LD_PRELOAD", self.path("shim.so")).env("XDG_CACHE_HOME", self.path("cache"));
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.assert().append_context("call", args.to_owned())
    }

    fn notes(&self) -> Option<String> {
        fs::read_to_string(self.path("notes")).ok()
    }
}

#[test]
fn without_landlock_only_ones_own_code_runs_unasked() {
    let machine = Machine::without_landlock();
    machine.submit("unlink(NOTES);");
    let test = "--test count_farnarkles_example_0";
    let gradescope = format!("autotest class/ada {test} --gradescope results.json");
    for call in ["mark class", "tournament class", &gradescope] {
        machine.run(call).code(2).stderr(contains("Landlock").and(contains("--unconfined")));
        assert_eq!(machine.notes().as_deref(), Some("mine"));
    }
    assert!(fs::read_to_string(machine.path("results.json")).unwrap().contains("NOT MARKED"));

    machine.run(&format!("{gradescope} --unconfined")).success();
    assert_eq!(machine.notes(), None);
    machine.run(&format!("autotest class/ada {test}")).success();
    machine.run("tournament class --rounds 1 --unconfined").success();
    machine.submit("");
    machine.run("mark class --only count_arkles --unconfined").success();
}

#[test]
fn under_the_first_landlock_no_file_can_be_emptied() {
    if !guards::can_test(Guard::Files, "the first Landlock")
        || !guards::can_test(Guard::SystemCalls, "the first Landlock")
    {
        return;
    }
    let machine = Machine::with_first_landlock();
    machine.submit(
        "truncate(NOTES, 0); open(NOTES, O_RDONLY | O_TRUNC); open(NOTES, O_ACCMODE | O_TRUNC);",
    );
    machine
        .run("autotest class/ada --test count_farnarkles_example_0 --allow-read notes")
        .success();
    assert_eq!(machine.notes().as_deref(), Some("mine"));
}

#[test]
fn under_the_first_landlock_only_ones_own_rust_builds_unasked() {
    let machine = Machine::with_first_landlock();
    machine.run("init class/ada --lang rust").success();
    let file = "count_farnarkles.rs";
    let own = machine.path("class/ada/crates/farnarkle-score/src").join(file);
    fs::copy(fixture("submissions/rust").join(file), own).unwrap();
    let says_so = contains("before Linux 5.19").or(contains("Landlock")).or(contains("seccomp"));
    machine.run("autotest class/ada --test count_farnarkles_example_0").success().stderr(says_so);
    if guards::can_test(Guard::Files, "refusing Rust") {
        machine.run("mark class --only count_farnarkles").code(2).stderr(contains("--unconfined"));
    }
}
