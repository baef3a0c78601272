//! The shipped labs are part of the program, so it is built again when a file is added to one.

fn main() {
    println!("cargo::rerun-if-changed=labs");
}
