//! The solver, the checker and the players. If `BASELINE` names another build of `farnarkle`, that
//! solves and checks the same boards, and the ratios are printed.

mod measure;

use std::env;
use std::process::Command;

use measure::{FARNARKLE, is_wanted, measure};
use tempfile::tempdir;

const BOARDS: [(&str, &str); 6] = [
    ("4x8", "--max-tile 8"),
    ("classic Moo", "--max-tile 10 --no-repeats"),
    ("4x9", "--max-tile 9"),
    ("4x10", "--max-tile 10"),
    ("5x6", "--tiles 5 --max-tile 6"),
    ("5x7", "--tiles 5 --max-tile 7"),
];

fn run(name: &str, program: &str, args: &str) -> Option<f64> {
    measure(name, &[program].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

/// Times `program` checking a certificate of its own.
fn check(name: &str, program: &str, flags: &str) -> Option<f64> {
    let folder = is_wanted(name).then(|| tempdir().unwrap())?;
    let [strategy, proof] = ["strategy", "proof"].map(|it| folder.path().join(it));
    let mut solve = Command::new(program);
    solve
        .arg("solve")
        .args(flags.split(' '))
        .arg("--out")
        .arg(&strategy)
        .arg("--proof")
        .arg(&proof);
    assert!(solve.output().unwrap().status.success());
    println!("{name:<36} {:8.2} MB of certificate", proof.metadata().unwrap().len() as f64 / 1e6);
    let [strategy, proof] = [strategy.to_str().unwrap(), proof.to_str().unwrap()];
    measure(name, &[program, "verify", strategy, "--proof", proof, "--threads", "1"])
}

fn beside_baseline(name: &str, time: impl Fn(&str, &str) -> Option<f64>) {
    let ours = time(name, FARNARKLE);
    let theirs = env::var("BASELINE").ok().and_then(|it| time(&format!("{name}, baseline"), &it));
    if let Some((ours, theirs)) = ours.zip(theirs) {
        println!("  baseline / ours = {:.1}", theirs / ours);
    }
}

fn main() {
    let farnarkle = |name: &str, args: &str| run(name, FARNARKLE, args);
    for (board, flags) in BOARDS {
        beside_baseline(&format!("solve {board}"), |name, program| {
            run(name, program, &format!("solve {flags} --threads 1"))
        });
        farnarkle(&format!("solve {board}, two threads"), &format!("solve {flags} --threads 2"));
        beside_baseline(&format!("check {board}"), |name, program| check(name, program, flags));
    }
    for strategy in ["knuth", "most-parts", "entropy", "best"] {
        farnarkle(
            &format!("evaluate 5x8, {strategy}"),
            &format!("evaluate --tiles 5 --threads 1 --strategy {strategy}"),
        );
    }
    for max_tile in [8, 12, 16] {
        let args = format!("evaluate --tiles 8 --max-tile {max_tile} --threads 1 --games 20");
        farnarkle(&format!("evaluate 8x{max_tile}, 20 games of best"), &args);
    }
}
