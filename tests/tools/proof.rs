//! The checker accepts true proofs, and nothing else.

#[path = "../common/seeded.rs"]
mod seeded;

use std::io::{self, BufReader, Read};
use std::sync::LazyLock;

use farnarkle_core::{MAX_TURNS, Rules};
use farnarkle_proof::{Certificate, Refusal, check_certificate, play_strategy};
use farnarkle_solver::{Settings, SolveError, Solver};
use proptest::prelude::*;

const STRATEGY: &str = include_str!("../../fixtures/formats/3x4-v1.strategy");
const CERTIFICATE: &str = include_str!("../../fixtures/formats/3x4-v1.proof");
const LONG_CERTIFICATES: [&str; 2] = [
    include_str!("../../fixtures/formats/4x6-v1.proof"),
    include_str!("../../fixtures/formats/4x6-v2.proof"),
];

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn prove(rules: Rules) -> (u64, String) {
    let settings = Settings { prove: true, ..Settings::EXACT };
    let solution = Solver::new(rules, settings).unwrap().solve(&|_| {}).unwrap();
    let mut file = Vec::new();
    solution.certificate.unwrap().write(&mut file).unwrap();
    (solution.total.into(), String::from_utf8(file).unwrap())
}

fn check(text: &str, rules: Rules) -> Result<u64, Refusal> {
    check_certificate(text.as_bytes(), rules, |_| {})
}

fn refusal(text: &str, rules: Rules) -> String {
    check(text, rules).unwrap_err().to_string()
}

#[test]
fn the_solvers_certificates_are_accepted() {
    for rules in [
        board(1, 1),
        board(1, 9),
        board(2, 9),
        board(4, 6),
        board(5, 3),
        board(8, 2),
        board(2, 20),
        board(3, 10),
        board(6, 3),
        board(4, 7).without_repeats().unwrap(),
    ] {
        let (total, certificate) = prove(rules);
        assert_eq!(check(&certificate, rules).unwrap(), total, "{rules}");
    }
}

#[test]
fn any_bound_up_to_the_least_total_can_be_proved_and_no_higher_one() {
    let boards = [(board(1, 1), 1), (board(3, 4), 206), (board(5, 3), 816), (board(4, 6), 5625)];
    for (rules, least) in boards {
        let at_least = |bound| {
            let settings = Settings { prove: true, ..Settings::EXACT };
            Solver::new(rules, settings).unwrap().prove_at_least(bound, &|_| {})
        };
        for bound in [0, least * 9 / 10, least * 99 / 100, least - 1, least] {
            let mut file = Vec::new();
            at_least(bound).unwrap().write(&mut file).unwrap();
            let file = String::from_utf8(file).unwrap();
            assert_eq!(check(&file, rules).unwrap(), u64::from(bound), "{rules}");
        }
        for bound in [least + 1, u32::MAX] {
            assert_eq!(at_least(bound).unwrap_err(), SolveError::BoundIsBeaten(least), "{rules}");
        }
    }
}

#[test]
fn stored_files_still_open_however_they_were_saved() {
    for saved in [str::to_owned, |text: &str| format!("\u{feff}{}\n", text.replace('\n', " \r\n"))]
    {
        assert_eq!(play_strategy(saved(STRATEGY).as_bytes()).unwrap().total, 206);
        assert_eq!(check(&saved(CERTIFICATE), board(3, 4)).unwrap(), 206);
        for certificate in LONG_CERTIFICATES {
            assert_eq!(check(&saved(certificate), board(4, 6)).unwrap(), 5625);
        }
    }
}

#[test]
fn the_claim_that_the_docs_work_through_holds_and_is_tight() {
    let docs = include_str!("../../docs/proof.md");
    let claim = docs.lines().find(|line| line.starts_with("23; after")).unwrap();
    let alone =
        |claim: &str| format!("farnarkle certificate 2\nboard 4 8\nbound 1\n{claim}\nend\n");
    assert!(check(&alone(claim), board(4, 8)).is_ok());
    assert!(refusal(&alone(&claim.replacen("23", "24", 1)), board(4, 8)).contains("is not shown"));
}

#[test]
fn an_inflated_bound_is_refused() {
    let (rules, (_, certificate)) = (board(4, 5), prove(board(4, 5)));
    assert!(
        refusal(&certificate.replace("bound 2463", "bound 2464"), rules).contains("give only 2463")
    );
    assert!(
        refusal(&certificate.replace("2463", "2464"), rules)
            .contains("2464 is not shown for the guess")
    );
}

#[test]
fn a_missing_case_is_refused() {
    let lines = LONG_CERTIFICATES[0].lines();
    let kept: Vec<&str> = lines.filter(|line| !line.contains("; after 1 2 3 4")).collect();
    assert!(refusal(&kept.join("\n"), board(4, 6)).contains("is not shown for the guess 1 2 3 4"));
}

#[test]
fn a_false_claim_fails_its_own_check_and_no_other() {
    let text = "farnarkle certificate 2\nboard 1 5\nbound 15\n15\n11; after 1 = 0 0\nend\n";
    let (certificate, bound) = Certificate::read(text.as_bytes(), board(1, 5)).unwrap();
    assert_eq!((certificate.claims(), bound), (2, 15));
    assert!(certificate.check(&[0], |claim| assert_eq!(claim, 0)).is_ok());
    let refusal = certificate.check(&[1], |_| panic!("a false claim passed")).unwrap_err();
    assert!(refusal.to_string().starts_with("line 5: the bound 11"));
}

/// Five tiles have their own compiled loops, and bags that fill several blocks.
#[test]
fn an_inflated_bound_on_five_tiles_is_refused() {
    for rules in [board(5, 4), board(5, 5), board(5, 5).without_repeats().unwrap()] {
        let (total, certificate) = prove(rules);
        assert_eq!(check(&certificate, rules).unwrap(), total, "{rules}");
        let inflated = certificate.replace("\nend", &format!("\n{}\nend", total + 1));
        assert!(refusal(&inflated, rules).contains("is not shown for the guess"), "{rules}");
    }
}

#[test]
fn a_score_that_no_secret_gives_is_refused() {
    for score in ["2 1", "4 0", "0 4", "255 1", &format!("{} 1", usize::MAX)] {
        let text =
            format!("farnarkle certificate 2\nboard 3 4\nbound 1\n1; after 1 2 3 = {score}\nend");
        assert!(refusal(&text, board(3, 4)).contains("no secret fits"), "{score}");
    }
}

#[test]
fn a_false_symmetry_is_refused() {
    for (claim, reason) in [
        ("1; after 1 1 1 = 0 0; symmetry 1 2 3 = 2 1 3 4", "does not map the set onto itself"),
        ("1; after 1 1 2 = 2 0; symmetry 3 2 1 = 1 2 3 4", "does not map the set onto itself"),
        ("1; after 1 1 1 = 0 0; swap 1 2", "does not map the set onto itself"),
        ("1; swap 4 5", "expected two tiles"),
        ("1; swap 0 1", "expected two tiles"),
        ("1; after 1 1 1 = 0 0\n2; same; swap 1 3", "does not map the set onto itself"),
        ("1; after 1 1 1 = 0 0\n1; same; same", "a turn of the line before"),
        ("1; symmetry 1 2 3 = 1 1 3 4", "each number from 1 to 4 once"),
        ("1; symmetry 1 2 3 = 1 2 3 3", "each number from 1 to 4 once"),
        ("1; symmetry 1 2 3 = 2 2 3 4", "each number from 1 to 4 once"),
        ("1; symmetry 1 2 3 = 1 2 3 4 1", "each number from 1 to 4 once"),
        ("1; symmetry 1 1 1 = 1 2 3 4", "each number from 1 to 3 once"),
    ] {
        let text = format!("farnarkle certificate 1\nboard 3 4\nbound 1\n{claim}\nend\n");
        assert!(refusal(&text, board(3, 4)).contains(reason), "{claim}");
    }
}

#[test]
fn another_boards_certificate_is_refused() {
    let distinct = board(3, 4).without_repeats().unwrap();
    for other in [board(4, 3), board(4, 4), board(3, 5), distinct] {
        assert!(refusal(CERTIFICATE, other).contains("is for 3x4"), "{other}");
    }
    assert!(check(&CERTIFICATE.replace("board 3 4", "board 3 4 no-repeats"), distinct).is_err());
}

#[test]
fn a_truncated_file_is_refused() {
    for end in 0..CERTIFICATE.trim_end().len() {
        assert!(check(&CERTIFICATE[..end], board(3, 4)).is_err());
    }
    for end in 0..STRATEGY.trim_end().len() {
        assert!(play_strategy(&STRATEGY.as_bytes()[..end]).is_err());
    }
}

#[test]
fn a_strategy_that_misses_a_secret_is_refused() {
    let lines: Vec<&str> = STRATEGY.lines().collect();
    let text = [&lines[..lines.len() - 2], &["end"]].concat().join("\n");
    assert!(matches!(play_strategy(text.as_bytes()), Err(Refusal::Untrue(_))));
}

#[test]
fn a_strategy_must_win_by_the_last_turn() {
    let wins_on = |last: usize| {
        let waste: String = (1..last - 1).map(|depth| " ".repeat(depth) + "0 0: 1\n").collect();
        let indent = " ".repeat(last - 1);
        let text = format!("farnarkle strategy 1\nboard 1 2\n1\n{waste}{indent}0 0: 2\nend\n");
        play_strategy(text.as_bytes())
    };
    assert_eq!(wins_on(MAX_TURNS).unwrap().worst, MAX_TURNS);
    assert!(matches!(wins_on(MAX_TURNS + 1), Err(Refusal::Untrue(_))));
}

#[test]
fn a_guess_that_is_indented_too_far_is_refused() {
    let text = "farnarkle strategy 1\nboard 1 2\n1\n  0 0: 2\nend\n";
    assert!(matches!(play_strategy(text.as_bytes()), Err(Refusal::Malformed(4, _))));
}

#[test]
fn a_later_version_of_either_format_is_refused() {
    let strategy = STRATEGY.replace("strategy 1", "strategy 2");
    assert!(matches!(play_strategy(strategy.as_bytes()), Err(Refusal::Malformed(1, _))));
    let certificate = CERTIFICATE.replace("certificate 1", "certificate 3");
    assert!(matches!(check(&certificate, board(3, 4)), Err(Refusal::Malformed(1, _))));
}

#[test]
fn endless_and_oversized_files_are_refused() {
    let start = "farnarkle strategy 1\nboard 3 4\n".as_bytes();
    let refusal = |rest: &mut dyn Read| {
        play_strategy(BufReader::new(start.chain(rest))).unwrap_err().to_string()
    };
    assert!(refusal(&mut io::repeat(b'1')).contains("under 4096 bytes"));
    assert!(
        refusal(&mut (" ".repeat(4000) + "\n").repeat(9000).as_bytes()).contains("at most 32 MB")
    );
    for (n_tiles, max_tile) in [(4, 14), (16, 32)] {
        let huge = format!("farnarkle certificate 1\nboard {n_tiles} {max_tile}\nbound 1\nend\n");
        let refusal = check(&huge, board(n_tiles, max_tile)).unwrap_err();
        assert!(refusal.to_string().contains("too big to check"));
    }
}

fn mutated(text: &str) -> impl Strategy<Value = String> + use<> {
    let text = text.to_owned();
    prop::collection::vec((0..text.len(), 0..4_usize, "[0-9 ;=:\n-]{0,3}|4294967295|end"), 1..4)
        .prop_map(move |edits| {
            let mut text = text.clone();
            for (at, length, new) in edits {
                text.replace_range(at.min(text.len())..(at + length).min(text.len()), &new);
            }
            text
        })
}

/// A certificate with claims that lean on each other, and each kind of field.
static MANY_CLAIMS: LazyLock<String> = LazyLock::new(|| prove(board(3, 6)).1);

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn no_damaged_claim_lets_a_false_bound_through(claims in mutated(&MANY_CLAIMS.replace("854", "855"))) {
        prop_assert!(MANY_CLAIMS.contains("bound 854") && MANY_CLAIMS.contains("swap"));
        prop_assert!(check(&claims, board(3, 6)).unwrap_or(0) <= 854);
    }
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn no_damaged_file_panics_or_beats_the_optimum(certificate in mutated(CERTIFICATE), strategy in mutated(STRATEGY)) {
        prop_assert!(check(&certificate, board(3, 4)).unwrap_or(0) <= 206);
        if let Ok(played) = play_strategy(strategy.as_bytes()) {
            prop_assert!(played.rules != board(3, 4) || played.total >= 206);
        }
    }
}
