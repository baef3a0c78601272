// Behaves as the lab's io_test. With an argument, it does so twice.

fn main() {
    for _ in std::env::args() {
        print!("Enter sequence: ");
        let Some(tiles) = farnarkle_io::read_tiles() else {
            println!("Could not read tiles");
            continue;
        };
        print!("Sequence read was: ");
        farnarkle_io::print_tiles(&tiles);
    }
}
