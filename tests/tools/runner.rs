//! The runner's limits and guards, tried on files and a listener that each test makes for itself.

#[path = "common/guards.rs"]
mod guards;

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::process::Command;
use std::time::Duration;

use farnarkle_runner::{Ending, Guard, Job, Limit, Limits, Outcome, scratch};

const SECOND: Duration = Duration::from_secs(1);
const TIGHT: Limits =
    Limits { cpu: SECOND, wall: Duration::from_secs(60), memory_mb: 100, output_mb: 1, file_mb: 1 };

fn bash(script: &str, limits: Limits) -> Outcome {
    Job::confined("/bin/bash", limits).unwrap().args(["-c", script]).run(b"").unwrap()
}

#[test]
fn the_streams_are_kept_apart_and_never_jam() {
    let input = vec![b'x'; 500_000];
    let job = Job::confined("/bin/sh", TIGHT)
        .unwrap()
        .args(["-c", "cat; echo e >&2; echo c >&3; exit 7"]);
    let outcome = job.run(&input).unwrap();
    assert_eq!((outcome.ending, outcome.stdout), (Ending::Exited(7), input.clone()));
    assert_eq!((outcome.stderr, outcome.channel), (b"e\n".to_vec(), b"c\n".to_vec()));
    assert_eq!(
        Job::confined("true", TIGHT).unwrap().run(&input).unwrap().ending,
        Ending::Exited(0)
    );
}

#[test]
fn a_terminal_passes_on_every_byte_and_its_input_stays_ended() {
    let input: Vec<u8> = (0..=255).cycle().take(3000).chain([b'x'; 9000]).collect();
    let script = "test -t 0 -a -t 1 -a -t 2 && cat && cat && echo done >&2";
    let job = Job::trusted("/bin/sh", TIGHT).args(["-c", script]).on_terminal();
    let outcome = job.run(&input).unwrap();
    assert_eq!((outcome.stdout, outcome.stderr), (input, b"done\n".to_vec()));
}

#[test]
fn each_limit_is_enforced_and_named() {
    assert_eq!(bash("while :; do :; done", TIGHT).ending, Ending::Over(Limit::Cpu(SECOND)));
    assert_eq!(
        bash("sleep 100", Limits { wall: SECOND, ..TIGHT }).ending,
        Ending::Over(Limit::Wall(SECOND))
    );
    assert_eq!(bash("yes", TIGHT).ending, Ending::Over(Limit::Output(1)));
    assert_eq!(bash("exec yes >file", TIGHT).ending, Ending::Over(Limit::File(1)));
    let roomy = Limits { cpu: 20 * SECOND, ..TIGHT };
    assert_eq!(
        bash("dd if=/dev/zero of=/dev/null bs=200M count=1", roomy).ending,
        Ending::Over(Limit::Memory(100))
    );
    if cfg!(target_os = "linux") {
        let many = bash(
            "for i in {1..80}; do sleep 100 & done; wait",
            Limits { memory_mb: 2000, ..roomy },
        );
        assert_eq!(many.ending, Ending::Over(Limit::Processes));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_is_ready_to_run_is_not_waiting() {
    // Four that share one core each spend most of their time in its queue.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core = cores.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let limits = Limits { cpu: SECOND / 4, wall: SECOND / 5, ..TIGHT };
    let spin = || {
        let job =
            Job::trusted("taskset", limits).args(["-c", core, "sh", "-c", "while :; do :; done"]);
        assert_eq!(job.run(b"").unwrap().ending, Ending::Over(Limit::Cpu(limits.cpu)));
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(spin))));
}

#[test]
fn a_program_that_pauses_again_and_again_is_waiting() {
    let limits = Limits { cpu: 20 * SECOND, wall: SECOND / 4, ..TIGHT };
    let ending = bash("while :; do echo; sleep 0.02; done", limits).ending;
    assert_eq!(ending, Ending::Over(Limit::Wall(limits.wall)));
}

#[test]
fn the_environment_is_clean_and_the_scratch_directory_goes() {
    let outcome = bash("echo -n $CARGO_MANIFEST_DIR; echo >here && echo -n $PWD", TIGHT);
    let directory = String::from_utf8(outcome.stdout).unwrap();
    assert!(directory.contains("farnarkle-") && !directory.contains("crates"), "{directory}");
    assert!(!fs::exists(directory).unwrap());
}

#[test]
#[cfg(target_os = "linux")]
fn a_confined_program_has_the_same_addresses_on_every_run() {
    let stack = || {
        let job =
            Job::confined("/bin/grep", TIGHT).unwrap().args(["-F", "[stack]", "/proc/self/maps"]);
        String::from_utf8(job.run(b"").unwrap().stdout).unwrap()
    };
    let first = stack();
    assert!(first.contains("[stack]"), "{first}");
    assert_eq!(stack(), first);
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let leave = if guards::can_test(Guard::SystemCalls, "setsid") { "setsid" } else { "" };
    let outcome =
        bash(&format!("sleep 100 & echo $!; {leave} sleep 100 & echo $!; sleep 0.2"), TIGHT);
    let pids = String::from_utf8(outcome.stdout).unwrap();
    assert_eq!(pids.lines().count(), 2);
    for pid in pids.lines() {
        let is_alive = || {
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
        };
        let dies = (0..500).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            !is_alive()
        });
        assert!(dies, "{pid} is still running");
    }
}

#[test]
fn a_confined_program_reaches_no_other_file_and_no_socket() {
    let folder = scratch().unwrap();
    let other = folder.path().join("other");
    fs::write(&other, "private").unwrap();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());

    // Truncating by name opens nothing, and no standard command does it that way, or sets an attribute.
    let (source, truncate) = (folder.path().join("truncate.c"), folder.path().join("truncate"));
    let code = "#include <errno.h>\n#include <sys/xattr.h>\n#include <unistd.h>\n\
                int main(int n, char **args) {\n#ifdef __linux__\n\
                if (n > 2) return setxattr(args[1], args[2], \"\", 0, 0) && errno == EPERM;\n#endif\n\
                return !!truncate(args[1], 7); }";
    fs::write(&source, code).unwrap();
    assert!(Command::new("cc").arg(source).arg("-o").arg(&truncate).status().unwrap().success());

    for (guard, attempt) in [
        (Guard::Files, format!("cat {other:?}")),
        (Guard::Files, format!("ls {:?}", folder.path())),
        (Guard::Files, format!("echo >>{other:?}")),
        (Guard::Files, format!("echo >{:?}", folder.path().join("new"))),
        (Guard::Files, "cat /proc/$PPID/cmdline".to_owned()),
        (Guard::SystemCalls, format!("chmod 600 {other:?}")),
        (Guard::SystemCalls, format!("echo >/dev/tcp/127.0.0.1/{tcp_port}")),
        (Guard::SystemCalls, format!("echo >/dev/udp/127.0.0.1/{udp_port}")),
        (Guard::SystemCalls, format!("{truncate:?} {other:?} user.note")),
        (Guard::Truncation, format!("{truncate:?} {other:?}")),
        (Guard::Signals, "kill -0 $PPID".to_owned()),
    ] {
        if !guards::can_test(guard, &attempt) {
            continue;
        }
        let job = Job::confined("/bin/bash", TIGHT).unwrap().reading([&truncate]);
        let confined = job.args(["-c", &attempt]).run(b"").unwrap();
        assert!(matches!(confined.ending, Ending::Exited(1 | 2)), "confined: {attempt}");
        let trusted = Job::trusted("/bin/bash", TIGHT).args(["-c", &attempt]).run(b"").unwrap();
        assert_eq!(trusted.ending, Ending::Exited(0), "trusted: {attempt}");
    }
    let allowed =
        Job::confined("cat", TIGHT).unwrap().reading([&other]).args([&other]).run(b"").unwrap();
    assert!(allowed.stdout.starts_with(b"private"));
}
