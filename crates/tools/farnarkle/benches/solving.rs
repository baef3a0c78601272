//! The solver and the players. To compare with another exact solver in the same run, set `BASELINE`
//! to a program that takes the largest tile, and then `distinct` for a board without repeats.

mod measure;

use measure::{FARNARKLE, measure};

fn main() {
    let farnarkle = |name: &str, args: &str| {
        measure(name, &[FARNARKLE].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
    };
    for (board, flags, baseline_args) in [
        ("4x8", "--max-tile 8", &["8"][..]),
        ("classic Moo", "--max-tile 10 --no-repeats", &["10", "distinct"]),
    ] {
        if let Ok(baseline) = std::env::var("BASELINE") {
            measure(
                &format!("solve {board}, baseline"),
                &[&[baseline.as_str()], baseline_args].concat(),
            );
        }
        for threads in [1, 2] {
            farnarkle(
                &format!("solve {board}, threads {threads}"),
                &format!("solve {flags} --threads {threads}"),
            );
        }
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
