use farnarkle_io::{prompt, read_tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

fn main() {
    let (hidden, mut turn) = (farnarkle_random::create_random_tiles(), 1);
    prompt("Enter guess for turn 1: ");
    while let Some(guess) = read_tiles() {
        let counts = [count_farnarkles, count_arkles].map(|count| count(&hidden, &guess));
        println!("{} farnarkles {} arkles", counts[0], counts[1]);
        if guess == hidden {
            return println!("You win");
        }
        turn += 1;
        prompt(&format!("Enter guess for turn {turn}: "));
    }
}
