//! The machine's fault is never the student's, and a student cannot pass their own off as the machine's.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo_bin;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::lab::{Edit, fixture, submit};

const FILE: &str = "count_farnarkles.c";
const MARK: &str = "farnarkle mark class --only count_farnarkles";
const ONE_TEST: &str = "farnarkle autotest class/one --test count_farnarkles_example_0";

/// A class of one, whose file has this code before its function.
fn class_with(code: &str) -> TempDir {
    class_of(&[(FILE, "int count_f", &format!("{code}\nint count_f"))])
}

fn class_of(edits: &[Edit]) -> TempDir {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/one"), edits);
    folder
}

fn shell(folder: &TempDir, script: &str) -> Assert {
    let programs = Path::new(cargo_bin!("farnarkle")).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).current_dir(folder).env("PATH", path);
    shell.env("XDG_CACHE_HOME", folder.path().join("cache")).assert()
}

fn results(folder: &TempDir) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap()
}

/// Fails unless this command, which a test needs, works here.
fn require(command: &str) {
    let works = Command::new("sh").args(["-c", command]).output().unwrap().status.success();
    assert!(works, "this test needs a machine that allows: {command}");
}

/// Writes a compiler, and returns the flags that choose it. From the first time that it is given the
/// student's file, it does `harm` before each call. `$seen` counts those times.
fn compiler_that(folder: &TempDir, harm: &str) -> &'static str {
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *{FILE}*) grep -q STUDENT {FILE} && echo >>seen;; esac\n\
         seen=$(cat seen 2>/dev/null | wc -l)\nif [ $seen -gt 0 ]; then {harm}; fi\nexec cc \"$@\"\n"
    );
    let path = folder.path().join("compiler");
    fs::write(&path, script).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    "--cc ./compiler"
}

#[test]
fn a_tight_inherited_limit_is_named_and_a_soft_one_is_lifted() {
    let folder = class_with("int table[200000000];");
    for limit in ["-v 600000", "-d 600000", "-s 1024", "-f 10", "-t 5", "-n 30", "-u 20"] {
        let said = contains(format!("ulimit {} allows", &limit[..2]));
        shell(&folder, &format!("ulimit {limit}; {MARK}")).code(2).stdout("").stderr(said);
    }
    shell(&folder, &format!("ulimit -S -v 600000 -f 1 -n 16; {MARK}")).success();
}

#[test]
#[cfg(target_os = "linux")]
fn an_array_that_the_machine_cannot_map_is_no_crash() {
    let folder = class_with("int table[480000000];");
    shell(&folder, &format!("ulimit -v 1850000; {ONE_TEST}")).code(2).stderr(contains("ulimit -v"));
    shell(&folder, &format!("ulimit -v 4000000; {ONE_TEST}")).success();
}

#[test]
fn a_killed_compiler_is_named_and_one_that_fails_once_is_run_again() {
    let folder = class_with("// STUDENT");
    let flags = compiler_that(&folder, "kill -KILL $$");
    shell(&folder, &format!("{MARK} {flags}")).code(2).stdout("").stderr(contains("signal 9"));
    let flags = compiler_that(&folder, "[ $seen = 1 ] && exit 1");
    shell(&folder, &format!("{ONE_TEST} {flags}")).success();
}

#[test]
fn a_student_cannot_fake_a_fault_of_the_machine() {
    let class = class_with("#error No space left on device. Killed signal terminated program cc1");
    let dies = "fputs(\"Cannot allocate memory\", stderr); raise(SIGKILL); int total = 0";
    let headers = "#include <signal.h>\n#include <stdio.h>\nint count_f";
    submit(
        &class.path().join("class/two"),
        &[(FILE, "int count_f", headers), (FILE, "int total = 0", dies)],
    );
    shell(&class, &format!("{MARK} --json"))
        .code(1)
        .stdout(contains("does not compile").and(contains("crashed: signal 9")));
}

#[test]
#[ignore = "needs to mount a disk, so .ci/run runs it"]
fn a_full_disk_fails_nobody_and_is_not_cached() {
    require("unshare -rm mount -t tmpfs none /mnt");
    let folder = class_of(&[]);
    let on_disk = |size: &str| {
        let mount = format!("mount -t tmpfs -o {size} none disk");
        shell(
            &folder,
            &format!("mkdir -p disk; unshare -rm sh -c '{mount}; TMPDIR=$PWD/disk {MARK}'"),
        )
    };
    for size in ["size=12k", "size=40k", "size=64k", "nr_inodes=12"] {
        on_disk(size).code(2).stdout("").stderr(contains("is full").or(contains("No space")));
    }
    on_disk("size=20m").success();
}

/// The kernel's count of kills is played by a file, which the compiler may change without Landlock.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs to mount a file, so .ci/run runs it"]
fn a_compilers_child_that_is_killed_for_memory_fails_nobody() {
    require("unshare -rm mount --bind /dev/null /proc/vmstat");
    let folder = class_with("// STUDENT");
    let counts = folder.path().join("vmstat");
    fs::write(&counts, "oom_kill 0\n").unwrap();
    let flags = compiler_that(&folder, &format!("echo oom_kill $seen >{counts:?}; exit 1"));
    let build = format!("cc {:?} -o no_landlock", fixture("no_landlock.c"));
    let run = format!("mount --bind vmstat /proc/vmstat; ./no_landlock {ONE_TEST} {flags}");
    shell(&folder, &format!("{build}; unshare -rm sh -c '{run}'"))
        .code(2)
        .stderr(contains("ran out of memory"));
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_result_is_not_kept_once_an_outside_header_changes() {
    let folder = tempdir().unwrap();
    let header = folder.path().join("extra/start.h");
    fs::create_dir(folder.path().join("extra")).unwrap();
    let start = format!("int total =\n#include {header:?}\n");
    submit(&folder.path().join("class/one"), &[(FILE, "int total = 0", &start)]);
    let mark = || shell(&folder, &format!("{MARK} --allow-read extra"));
    mark().code(1);
    for (text, status) in [("0", 0), ("left[0] == 6 && left[1] == 3", 1)] {
        fs::write(&header, text).unwrap();
        mark().code(status);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root, so .ci/run runs it"]
fn without_landlock_roots_files_are_still_out_of_reach() {
    require("setpriv --reuid 65533 --regid 65533 --clear-groups true");
    let folder = tempdir().unwrap();
    let target = folder.path().join("results.json");
    let forge = format!(
        "if (getuid() == 0 || fopen({target:?}, \"w\") || !fopen(\"own\", \"w\") \
         || !fopen(\"/dev/stdout\", \"w\")) return 9; int total = 0"
    );
    let headers = "#include <stdio.h>\n#include <unistd.h>\nint count_f";
    submit(
        &folder.path().join("class/one"),
        &[(FILE, "int count_f", headers), (FILE, "int total = 0", &forge)],
    );
    let build = format!("cc {:?} -o no_landlock", fixture("no_landlock.c"));
    shell(
        &folder,
        &format!("{build}; umask 077; ./no_landlock {ONE_TEST} --gradescope results.json"),
    )
    .success()
    .stderr(contains("an unprivileged user"));
    assert_eq!(results(&folder)["tests"][0]["status"], "passed");
}

#[test]
fn gradescope_is_told_of_every_failure_and_whose_it_is() {
    let folder = class_of(&[]);
    let outcome = |flags: &str| {
        shell(
            &folder,
            &format!("rm -f results.json; {ONE_TEST} --gradescope results.json {flags}"),
        )
        .code(2);
        let results = results(&folder);
        assert_eq!(results["extra_data"]["marked"], false);
        assert!(results["score"] == 0 && results["tests"].is_null());
        results["output"].as_str().unwrap().to_owned()
    };
    for (flag, name) in [("--cc", "no-cc"), ("--scheme", "no-scheme"), ("--allow-read", "nowhere")]
    {
        let output = outcome(&format!("{flag} {name}"));
        assert!(output.contains("not your fault") && output.contains(name), "{output}");
    }
    for number in 0..9 {
        let file = fs::File::create(folder.path().join(format!("class/one/{number}.h"))).unwrap();
        file.set_len(4 << 20).unwrap();
    }
    assert!(outcome("").contains("Your upload could not be accepted"));
}

#[test]
fn where_nothing_was_checked_nothing_has_passed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("other.c"), "int main(void) { return 0; }").unwrap();
    shell(&folder, "farnarkle autotest --only structure")
        .code(1)
        .stdout(contains("Nothing could be checked"));
}
