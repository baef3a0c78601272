//! Boards, and their secrets.

use farnarkle_core::{Rules, RulesError, Tiles};

#[test]
fn secrets_are_listed_once_each_and_in_order() -> Result<(), RulesError> {
    let classic_moo = Rules::new(4, 10)?.without_repeats()?;
    for (rules, count) in [(Rules::new(4, 8)?, 4096), (Rules::new(16, 1)?, 1), (classic_moo, 5040)]
    {
        let secrets: Vec<Tiles> = rules.secrets().collect();
        assert_eq!((secrets.len(), rules.n_secrets()), (count, count as u128));
        assert!(secrets.is_sorted_by(|a, b| a < b));
        assert!(secrets.iter().all(|secret| rules.tiles(secret).is_ok()));
    }
    assert_eq!(Rules::new(16, 32)?.n_secrets(), 1 << 80);
    Ok(())
}

#[test]
fn impossible_boards_are_refused() -> Result<(), RulesError> {
    assert_eq!(Rules::new(0, 8), Err(RulesError::NTiles(0)));
    assert_eq!(Rules::new(17, 8), Err(RulesError::NTiles(17)));
    assert_eq!(Rules::new(4, 0), Err(RulesError::MaxTile(0)));
    assert_eq!(Rules::new(4, 264), Err(RulesError::MaxTile(264)));
    let eleven_digits = Rules::new(11, 10)?;
    assert_eq!(eleven_digits.without_repeats(), Err(RulesError::MustRepeat(eleven_digits)));
    Ok(())
}

#[test]
fn a_board_without_repeats_does_not_count_through_the_repeats() -> Result<(), RulesError> {
    let second = Rules::new(16, 16)?.without_repeats()?.secrets().nth(1).unwrap();
    assert_eq!(second.to_string(), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 16 15");
    Ok(())
}
