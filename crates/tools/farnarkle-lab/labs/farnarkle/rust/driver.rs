//! The counterparts of io_driver.c, count_driver.c and player_driver.c.

use std::fs::File;
use std::io::{Write, stdin, stdout};
use std::os::fd::FromRawFd;

use farnarkle_core::{MAX_TILE, N_TILES, Tiles, Turn};

pub fn io(read_tiles: fn() -> Option<Tiles>, print_tiles: fn(&Tiles)) {
    if std::env::args().any(|word| word == "survive") {
        read_tiles();
        return;
    }
    for _ in std::env::args() {
        print!("Enter sequence: ");
        stdout().flush().unwrap();
        let Some(tiles) = read_tiles() else {
            println!("Could not read tiles");
            continue;
        };
        print!("Sequence read was: ");
        print_tiles(&tiles);
    }
}

// The standard library cannot read CPU time. POSIX has C's `clock` give it in microseconds.
unsafe extern "C" {
    safe fn clock() -> std::ffi::c_long;
}

type CountRow = fn(&Tiles, &[Tiles], &mut [u8]);

pub fn count(is_arkles: bool, count: fn(&Tiles, &Tiles) -> usize, count_row: CountRow) {
    let Some(milliseconds) = std::env::args().nth(2) else {
        let [a, b] = ["hidden sequence", "guess"].map(ask);
        if is_arkles {
            println!("{} farnarkles", (0..N_TILES).filter(|&i| a[i] == b[i]).count());
        }
        return println!("{} {}", count(&a, &b), if is_arkles { "arkles" } else { "farnarkles" });
    };

    let numbers = numbers(&std::io::read_to_string(stdin()).unwrap());
    let sequences: Vec<Tiles> = numbers[2..].chunks(N_TILES).map(tiles).collect();
    let (rows, columns) = sequences.split_at(numbers[0]);
    let mut channel = channel();
    for a in rows {
        for batch in columns.chunks(if rows.len() == 1 { 1 } else { columns.len() }) {
            let mut counts = vec![0; batch.len()];
            count_row(a, batch, &mut counts);
            channel.write_all(&counts).unwrap();
        }
        if clock() / 1000 > milliseconds.parse().unwrap() {
            break;
        }
    }
}

pub fn player(farnarkle_player: fn(&[Turn]) -> Tiles) {
    let (mut moves, mut history) = (channel(), Vec::new());
    while let Some(Ok(line)) = { stdin().lines().next() } {
        if line.starts_with("turn ") {
            let numbers = numbers(&line);
            let (farnarkles, arkles) = (numbers[N_TILES], numbers[N_TILES + 1]);
            history.push(Turn { guess: tiles(&numbers), farnarkles, arkles });
        } else if line == "guess" {
            let guess = farnarkle_player(&history);
            stdout().flush().unwrap();
            let line = guess.map(|tile| tile.to_string()).join(" ") + "\n";
            moves.write_all(line.as_bytes()).unwrap();
        }
    }
}

fn ask(what: &str) -> Tiles {
    print!("Enter {what}: ");
    stdout().flush().unwrap();
    let numbers = numbers(&stdin().lines().next().and_then(Result::ok).unwrap_or_default());
    if numbers.len() < N_TILES || numbers.iter().any(|&tile| tile < 1 || tile > MAX_TILE as usize) {
        println!("Could not read {what}");
        std::process::exit(1);
    }
    tiles(&numbers)
}

fn channel() -> File {
    // SAFETY: the runner opened descriptor 3 for us, and nothing else here uses it.
    unsafe { File::from_raw_fd(3) }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().flat_map(str::parse).collect()
}

fn tiles(numbers: &[usize]) -> Tiles {
    std::array::from_fn(|i| numbers[i] as _)
}
