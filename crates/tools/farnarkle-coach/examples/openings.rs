//! Prints `openings.txt`:
//! `cargo run --release -p farnarkle-coach --example openings >
//! crates/tools/farnarkle-coach/openings.txt`

fn main() -> Result<(), farnarkle_solver::SolveError> {
    print!("{}", farnarkle_coach::opening_table()?);
    Ok(())
}
