//! Advising on a game, and reviewing it.

use farnarkle_coach::{Advice, Coach, Conflict, Fork, GameReader, opening_table};
use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::{fits, score};
use farnarkle_solver::{Settings, Solver};

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn read(text: &str) -> Result<Vec<Turn>, String> {
    GameReader::new(board(4, 8).into())
        .read(&[], text.as_bytes(), |_, _| {})
        .map_err(|error| error.to_string())
}

fn conflict(rules: Rules, history: &[Turn]) -> Conflict {
    match Coach::new(rules).unwrap().advise(history).unwrap() {
        Advice::Conflict(conflict) => conflict,
        Advice::Hint(hint) => panic!("{hint}"),
    }
}

#[test]
fn a_swapped_score_is_found() {
    let history = read("2864 0 1\n7531 1 1\n4455 2 1\n5555 2 0\n8545 3 0").unwrap();
    assert_eq!(
        conflict(board(4, 8), &history).correction,
        Some((3, Score { farnarkles: 1, arkles: 2 }))
    );
    assert_eq!(
        conflict(board(4, 8), &read("1111 4 0\n1111 0 0\n2222 4 0\n2222 0 0").unwrap()).correction,
        None
    );
}

#[test]
fn no_smaller_set_of_turns_conflicts() {
    let (rules, mut generator) = (board(3, 5), generator(Some(1)));
    let is_impossible = |turns: &[Turn]| !rules.secrets().any(|secret| fits(&secret, turns));
    let mut checked = 0;
    for _ in 0..200 {
        let mut draw = || create_random_tiles(rules, &mut generator);
        let secret = draw();
        let mut history: Vec<Turn> = (0..7)
            .map(|_| draw())
            .map(|guess| Turn { guess, score: score(&secret, &guess) })
            .collect();
        history[2].score = score(&draw(), &history[2].guess);
        let subset = |bits: u32| {
            (0..7).filter(|i| bits >> i & 1 == 1).map(|i| history[i]).collect::<Vec<_>>()
        };
        if let Some(fewest) =
            (0..128).filter(|&bits| is_impossible(&subset(bits))).map(u32::count_ones).min()
        {
            let turns: Vec<Turn> =
                conflict(rules, &history).turns.into_iter().map(|(_, turn)| turn).collect();
            assert!(is_impossible(&turns) && turns.len() == fewest as usize);
            checked += 1;
        }
    }
    assert!(checked > 100);
}

#[test]
fn the_shipped_openings_are_the_solvers() {
    assert!(
        opening_table().unwrap() == include_str!("../../crates/tools/farnarkle-coach/openings.txt")
    );
}

#[test]
fn a_review_agrees_with_the_solver_after_any_opening() {
    let rules = board(4, 8);
    let (coach, solver) =
        (Coach::new(rules).unwrap(), Solver::new(rules, Settings::EXACT).unwrap());
    for game in
        ["5 2 5 7 2 0\n1234 0 1", "8383 1 2\n3388 2 1", "6616 0 2\n7777 0 0", "2864 1 2\n2684 3 0"]
    {
        let history = read(game).unwrap();
        let left: Vec<Tiles> =
            rules.secrets().filter(|secret| fits(secret, &history[..1])).collect();
        let review = coach.review(&history)[1];
        let (cost, least) = (review.cost.unwrap(), solver.best_guess(&left).unwrap().1);
        assert_eq!(
            (review.before, solver.cost_of_guess(&left, &cost.best)),
            (left.len() as u64, Some(least))
        );
        let extra = solver.cost_of_guess(&left, &history[1].guess).unwrap() - least;
        assert_eq!(
            (cost.extra_turns, cost.exact),
            (f64::from(extra) / left.len() as f64, true),
            "{game}"
        );
    }
    let costs: Vec<_> = coach
        .review(&read("1111 0 0\n2222 0 0").unwrap())
        .iter()
        .map(|review| review.cost.unwrap())
        .collect();
    assert!(costs[0].exact && costs[0].extra_turns > 0.5 && !costs[1].exact);
    assert_eq!(coach.review(&read("8642 0 0").unwrap())[0].cost.unwrap().extra_turns, 0.0);
}

#[test]
fn every_board_that_is_quick_to_solve_is_graded_exactly() {
    let grade = |rules: Rules, text: &str| {
        let history = GameReader::new(rules.into()).read(&[], text.as_bytes(), |_, _| {}).unwrap();
        Coach::new(rules).unwrap().review(&history)[0].cost.map(|it| (it.extra_turns, it.exact))
    };
    // The least total is 5625 after a guess like 1 1 2 3, and 5673 after 1 2 3 4.
    assert_eq!(grade(board(4, 6), "5 2 5 6 0 0"), Some((0.0, true)));
    assert_eq!(grade(board(4, 6), "1 2 3 4 0 0"), Some((48.0 / 1296.0, true)));
    assert_eq!(grade(board(3, 6).without_repeats().unwrap(), "4 5 6 0 0"), Some((0.0, true)));
    assert_eq!(grade(board(5, 8), "1 2 3 4 5 0 0"), None);
}

#[test]
fn the_strategys_branches_add_up_to_the_optimum() {
    fn check(fork: &Fork, secrets: &[Tiles]) {
        assert_eq!(fork.secrets, secrets.len());
        let onward: usize = fork.branches.iter().map(|(_, it)| it.secrets).sum();
        assert_eq!(onward + usize::from(fork.can_win), secrets.len());
        for (scored, branch) in &fork.branches {
            let gives = |secret: &&Tiles| score(secret, &fork.guess) == *scored;
            check(branch, &secrets.iter().filter(gives).copied().collect::<Vec<_>>());
        }
    }
    // One shipped strategy, and one that the solver finds.
    for (rules, total) in [(board(4, 8), 20471), (board(4, 4), 905)] {
        let root = Coach::new(rules).unwrap().strategy().unwrap();
        assert_eq!(root.total, total);
        check(&root, &rules.secrets().collect::<Vec<_>>());
    }
    assert!(Coach::new(board(6, 8)).unwrap().strategy().is_none());
}

#[test]
fn the_true_score_is_nearly_always_among_the_corrections() {
    let (rules, mut generator) = (board(4, 8), generator(Some(1)));
    let (mut conflicts, mut mended) = (0, 0);
    for game in 0..200 {
        let mut draw = || create_random_tiles(rules, &mut generator);
        let secret = draw();
        let mut history: Vec<Turn> = (0..5)
            .map(|_| draw())
            .map(|guess| Turn { guess, score: score(&secret, &guess) })
            .collect();
        let (turn, truth) = (game % 5, history[game % 5].score);
        history[turn].score = match game % 3 {
            0 => Score { farnarkles: truth.arkles, arkles: truth.farnarkles },
            1 => Score { arkles: truth.arkles + 1, ..truth },
            _ => Score { farnarkles: truth.farnarkles + 1, ..truth },
        };
        if !rules.secrets().any(|secret| fits(&secret, &history)) {
            let (offered, _) = conflict(rules, &history).likely_corrections(rules, &history);
            conflicts += 1;
            mended += usize::from(offered.contains(&(turn + 1, truth)));
        }
    }
    assert!(conflicts > 40 && 100 * mended >= 95 * conflicts, "{mended} of {conflicts}");
}
