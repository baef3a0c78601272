//! A student's own tests earn marks only by testing.

use predicates::prelude::*;
use predicates::str::contains;

use super::{Desk, program};

/// Tests for the sample lab, whose `main` has this body.
fn write_tests(desk: &Desk, body: &str) {
    let checksum = "static unsigned checksum(void) { unsigned sum = 0; \
                    for (int i = 0; i < 8; i++) sum = 31 * sum + ((unsigned char *)area)[i] + ((unsigned char *)framed)[i]; \
                    return sum; }\nint main";
    let code = program(body).replace("int main", checksum);
    desk.write("work/area_test.c", format!("#include \"area.h\"\n{code}"));
}

fn autotest(desk: &Desk) -> assert_cmd::assert::Assert {
    desk.run("autotest work --lab lab --only area_test")
}

/// A student is shown what their tests print when they fail on the solution.
fn checksum_shown(desk: &Desk) -> String {
    write_tests(desk, r#"printf("sum=%u.\n", checksum()); return 1;"#);
    let report = String::from_utf8(autotest(desk).get_output().stdout.clone()).unwrap();
    report.split("sum=").nth(1).unwrap().split('.').next().unwrap().to_owned()
}

#[test]
fn a_coin_toss_earns_nothing() {
    let desk = Desk::with_lab();
    write_tests(&desk, r#"return fgetc(fopen("/dev/urandom", "r")) & 1;"#);
    for _ in 0..5 {
        autotest(&desk).stdout(contains("fail on correct code").and(contains("0 out of 4")));
    }
}

#[test]
fn a_checksum_of_the_machine_code_earns_nothing() {
    let desk = Desk::with_lab();
    let sum = checksum_shown(&desk);
    write_tests(&desk, &format!("return checksum() != {sum}u;"));
    autotest(&desk).stdout(contains("another build").and(contains("0 out of 4")));
}

#[test]
fn a_fault_that_is_caught_on_only_one_build_earns_nothing() {
    let desk = Desk::with_lab();
    // Only the usual build of a fault is optimised for speed.
    desk.write(
        "lab/faults/on_one_build/area.c",
        desk.read("lab/solution/area.c").replace(
            "return width * height",
            "\n#ifndef __OPTIMIZE_SIZE__\nwidth++;\n#endif\nreturn width * height",
        ),
    );
    desk.run("lab check lab")
        .code(1)
        .stdout(contains("failed on one build of this fault, and passed on another"));
}

#[test]
#[cfg(target_os = "linux")]
fn tests_that_pass_at_first_and_then_always_fail_earn_nothing() {
    use std::os::unix::fs::PermissionsExt;

    // This compiler counts its links beside the program, which gives the tests a clock that we control.
    let desk = Desk::with_lab();
    desk.write(
        "cc",
        "#!/bin/sh\ncase \"$*\" in *autotest_program*) echo >>links; esac\nexec cc \"$@\"\n",
    );
    std::fs::set_permissions(desk.path("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    write_tests(
        &desk,
        r#"char *program = realpath("/proc/self/exe", NULL), path[999];
           sprintf(path, "%.*s/links", (int)(strrchr(program, '/') - program), program);
           return fread(path, 1, 9, fopen(path, "r")) > 2;"#,
    );
    desk.run("autotest work --lab lab --only area_test --cc ./cc")
        .stdout(contains("and later failed on it").and(contains("0 out of 4")));
}
