//! Reading a player's moves.

#[path = "../common/boards.rs"]
mod boards;
#[path = "../common/seeded.rs"]
mod seeded;

use farnarkle_core::Rules;
use farnarkle_runner::{Job, Limits};
use farnarkle_submission::{Foul, PlayerProcess, parse_move};
use proptest::prelude::*;

#[test]
fn an_endless_move_is_refused_at_its_limit() {
    let job = Job::confined("sh", Limits::DEFAULT)
        .unwrap()
        .args(["-c", "printf '1 2 3 4%300s' '' >&3; cat"]);
    let (guess, _) =
        PlayerProcess::start(job, Rules::new(4, 8).unwrap()).unwrap().answer(&[]).unwrap();
    assert_eq!(guess, Err(Foul::Invalid("a move can be at most 256 bytes".to_owned())));
}

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn any_guess_reads_back((rules, guess, _) in boards::board_and_pair(), ending in " ?\r?\n") {
        prop_assert_eq!(parse_move(format!("{guess}{ending}").as_bytes(), rules), Ok(guess));
    }

    #[test]
    fn any_line_is_tiles_of_the_board_or_a_printable_foul(line in "([0-9] |[-+x\x1b\0 ]){0,6}\n") {
        let rules = Rules::new(4, 8)?;
        match parse_move(line.as_bytes(), rules) {
            Ok(guess) => prop_assert!(rules.tiles(&guess).is_ok()),
            Err(foul) => prop_assert!(!foul.to_string().contains(char::is_control)),
        }
    }
}
