// Behaves as the lab's io_test. With the argument "twice" it does so twice, and with "survive" it
// prints nothing.

fn main() {
    if std::env::args().any(|word| word == "survive") {
        farnarkle_io::read_tiles();
        return;
    }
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
