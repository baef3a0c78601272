//! Fuzzes the parser that `PARSER` names. None may panic, and what each accepts must make sense.
#![no_main]

use std::sync::LazyLock;

use farnarkle_transcript::{Transcript};
use farnarkle_core::Rules;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("tiles") => tiles,
    Ok("transcript") => transcript,
    Ok("strategy") => strategy,
    Ok("certificate") => certificate,
    Ok("hint") => hint,
    Ok("protocol") => protocol,
    _ => panic!("set PARSER to tiles, transcript, strategy, certificate, hint or protocol"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

fn boards() -> [Rules; 3] {
    [Rules::new(4, 8), Rules::new(1, 32), Rules::new(5, 12).and_then(Rules::without_repeats)]
        .map(Result::unwrap)
}

fn tiles(bytes: &[u8]) {
    for rules in boards() {
        let mut input = farnarkle_io::Input::new(bytes);
        while let Ok(tiles) = farnarkle_io::read_tiles(&mut input, rules) {
            assert_eq!(rules.parse(&tiles.to_string()), Ok(tiles));
        }
    }
}

fn transcript(bytes: &[u8]) {
    if let Ok(first) = String::from_utf8_lossy(bytes).parse::<Transcript>() {
        let again: Transcript = first.to_string().parse().unwrap();
        assert_eq!((again.stdin(), again.stdout()), (first.stdin(), first.stdout()));
        assert_eq!(
            (again.command, again.stderr, again.status),
            (first.command, first.stderr, first.status)
        );
    }
}

fn strategy(bytes: &[u8]) {
    if let Ok(played) = farnarkle_proof::play_strategy(bytes) {
        assert!(u128::from(played.total) >= 2 * played.rules.n_secrets() - 1);
    }
}

fn certificate(bytes: &[u8]) {
    let bound = farnarkle_proof::check_certificate(bytes, Rules::new(3, 4).unwrap(), |_| {});
    assert!(bound.unwrap_or(0) <= 206);
}

fn hint(bytes: &[u8]) {
    for rules in boards() {
        for turn in farnarkle_coach::read_history(bytes, rules).unwrap_or_default() {
            assert!(rules.tiles(&turn.guess).is_ok() && turn.score.farnarkles <= rules.n_tiles());
        }
    }
}

fn protocol(bytes: &[u8]) {
    for rules in boards() {
        match farnarkle_submission::parse_move(bytes, rules) {
            Ok(guess) => assert!(rules.tiles(&guess).is_ok()),
            Err(foul) => assert!(!foul.to_string().contains(char::is_control)),
        }
    }
}
