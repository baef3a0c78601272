// The counterpart of count_driver.c. The builder defines ARKLES.

use std::io::Write;
use std::os::fd::FromRawFd;

use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    if std::env::args().len() > 1 {
        return count_pairs();
    }
    print!("Enter hidden sequence: Enter guess: ");
    let [a, b] = [(); 2].map(|()| farnarkle_io::read_tiles().unwrap());
    println!("{} farnarkles", count_farnarkles(&a, &b));
    if ARKLES {
        println!("{} arkles", count_arkles(&a, &b));
    }
}

fn count_pairs() {
    let sizes = std::io::stdin().lines().next().unwrap().unwrap();
    let n_rows = sizes.split(' ').next().unwrap().parse().unwrap();
    let sequences: Vec<_> = std::iter::from_fn(farnarkle_io::read_tiles).collect();
    let (rows, columns) = sequences.split_at(n_rows);
    // SAFETY: the runner opened descriptor 3 for us, and nothing else here uses it.
    let mut channel = unsafe { std::fs::File::from_raw_fd(3) };
    // Time on the clock stands in for CPU time, which the standard library cannot read.
    let (start, milliseconds) = (std::time::Instant::now(), std::env::args().nth(2).unwrap().parse().unwrap());
    for a in rows {
        for batch in columns.chunks(if n_rows == 1 { 1 } else { columns.len() }) {
            let count = |b| -> usize { if ARKLES { count_arkles(a, b) } else { count_farnarkles(a, b) } };
            let counts: Vec<u8> = batch.iter().map(|b| count(b).min(100) as u8).collect();
            channel.write_all(&counts).unwrap();
        }
        if start.elapsed().as_millis() > milliseconds {
            break;
        }
    }
}
