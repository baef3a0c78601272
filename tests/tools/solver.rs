//! The solver, against published optima and against a search with no shortcuts.

#[path = "common/tables.rs"]
mod tables;

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;

use farnarkle_core::{Rules, Tiles};
use farnarkle_score::score;
use farnarkle_solver::{Settings, SolveError, Solver, Written};
use tables::{quick_or_whole, sample};

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

/// The solver's total, after checking that its strategy really achieves it within the limit.
fn solve(rules: Rules, max_turns: Option<usize>, width: Option<usize>) -> Option<u32> {
    let (turns, width) = (max_turns.and_then(NonZeroUsize::new), width.and_then(NonZeroUsize::new));
    let solver =
        Solver::new(rules, Settings { max_turns: turns, width, ..Settings::EXACT }).unwrap();
    let solution = match solver.solve(&|_| {}) {
        Err(SolveError::LimitCannotBeMet) => return None,
        solution => solution.unwrap(),
    };
    let mut file = Vec::new();
    solution.tree.write(rules, 1, &mut file).unwrap();
    let played = farnarkle_proof::play_strategy(file.as_slice()).unwrap();
    assert_eq!((played.total, played.worst), (solution.total.into(), solution.tree.worst()));
    assert!(played.worst <= max_turns.unwrap_or(usize::MAX));
    Some(solution.total)
}

/// The definition of cost, with nothing added but a memory.
fn brute_force(
    all: &[Tiles],
    set: Vec<Tiles>,
    turns: usize,
    known: &mut HashMap<(Vec<Tiles>, usize), Option<u32>>,
) -> Option<u32> {
    if turns == 0 {
        return None;
    } else if let Some(&cost) = known.get(&(set.clone(), turns)) {
        return cost;
    }
    let cost_with = |guess: &Tiles| {
        let mut parts = BTreeMap::<_, Vec<Tiles>>::new();
        set.iter()
            .filter(|&secret| secret != guess)
            .for_each(|secret| parts.entry(score(secret, guess)).or_default().push(*secret));
        parts
            .into_values()
            .map(|part| brute_force(all, part, turns - 1, known))
            .sum::<Option<u32>>()
    };
    let cost = all.iter().filter_map(cost_with).min().map(|cost| cost + set.len() as u32);
    known.insert((set, turns), cost);
    cost
}

#[test]
fn the_solver_agrees_with_brute_force_at_every_turn_limit() {
    let distinct = |n_tiles, max_tile| board(n_tiles, max_tile).without_repeats().unwrap();
    let repeating =
        [(1, 1), (3, 1), (1, 6), (2, 2), (2, 5), (3, 3), (3, 4), (4, 2), (4, 3), (6, 2)]
            .map(|(n, m)| board(n, m));
    let boards = repeating.into_iter().chain([distinct(2, 6), distinct(3, 5), distinct(4, 4)]);
    for rules in sample(boards, 5) {
        let (all, mut known) = (rules.secrets().collect::<Vec<_>>(), HashMap::new());
        for turns in 1..=7 {
            let expected = brute_force(&all, all.clone(), turns, &mut known);
            assert_eq!(solve(rules, Some(turns), None), expected, "{rules} in {turns}");
        }
        assert_eq!(
            solve(rules, None, None),
            brute_force(&all, all.clone(), 7, &mut known),
            "{rules}"
        );
    }
}

#[test]
fn known_optima_are_reproduced() {
    for (n_tiles, max_tile, total) in [
        (4, 3, 246),
        (4, 4, 905),
        (4, 5, 2463),
        (4, 6, 5625),
        (4, 7, 11228),
        (3, 8, 2359),
        (3, 10, 5242),
        (5, 3, 816),
        (5, 4, 3954),
        (5, 5, 13496),
        (6, 3, 2649),
    ] {
        assert_eq!(solve(board(n_tiles, max_tile), None, None), Some(total));
    }
    assert_eq!(solve(board(4, 10).without_repeats().unwrap(), None, None), Some(26274));
}

/// Only a board of five or six tiles and thousands of secrets has a scout.
#[test]
fn a_scout_changes_no_answer() {
    let (small, big) = (board(5, 5), board(5, 6));
    let secrets: Vec<Tiles> = small.secrets().collect();
    let best = |rules| Solver::new(rules, Settings::EXACT).unwrap().best_guess(&secrets).unwrap();
    assert_eq!([best(small).1, best(big).1], [13496; 2]);
    if quick_or_whole(false, true) {
        assert_eq!(solve(big, None, None), Some(36721));
    }
}

#[test]
fn a_turn_limit_costs_a_little_or_cannot_be_met() {
    for (max_tile, turns, total) in sample([(6, 5, 5626), (8, 6, 20473)], 2) {
        assert_eq!(solve(board(4, max_tile), Some(turns), None), Some(total));
        assert_eq!(solve(board(4, max_tile), Some(turns - 1), None), None);
    }
}

#[test]
fn a_wider_search_does_better() {
    let totals = [1, 10].map(|width| solve(board(4, 6), None, Some(width)).unwrap());
    assert!(totals[0] > totals[1] && totals[1] >= 5625, "{totals:?}");
}

/// The docs' argument that five turns cannot always suffice uses these figures.
#[test]
fn three_farnarkles_leave_28_secrets_that_cost_at_most_106() {
    let rules = board(4, 8);
    let solver = Solver::new(rules, Settings::EXACT).unwrap();
    for opening in ["1 1 1 1", "1 1 1 2", "1 1 2 2", "1 1 2 3", "1 2 3 4"]
        .map(|tiles| rules.parse(tiles).unwrap())
    {
        let near: Vec<Tiles> =
            rules.secrets().filter(|secret| score(secret, &opening).farnarkles == 3).collect();
        let (guess, cost) = solver.best_guess(&near).unwrap();
        assert!(near.len() == 28 && cost <= 106, "{opening}: {cost}");
        assert_eq!(solver.cost_of_guess(&near, &guess), Some(cost));
        assert_eq!(solver.cost_of_guess(&near, &opening), Some(cost + 28));
    }
}

#[test]
fn the_gauge_rises_from_nothing_to_the_whole() {
    let rules = board(4, 7);
    let solver = Solver::new(rules, Settings::EXACT).unwrap();
    let gauge = solver.gauge();
    let seen = std::sync::Mutex::new(Vec::new());
    let solution = solver.solve(&|_| seen.lock().unwrap().push(gauge.done())).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted() && seen[0] == 0.0 && seen.iter().any(|it| (0.4..0.6).contains(it)));
    assert_eq!((solution.total, gauge.done()), (11228, 1.0));
}

/// Each report after a round's first is of one batch, which is the most that a stop can lose.
#[test]
fn a_certificates_hardest_claims_are_written_and_reported_a_few_at_a_time() {
    let (mut file, mut seen) = (Vec::new(), Vec::new());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let settings = Settings { prove: true, ..Settings::EXACT };
        let solution = Solver::new(board(4, 7), settings).unwrap().solve(&|_| {});
        let certificate = solution.unwrap().certificate.unwrap();
        certificate.write_watched(&mut file, &mut |written| seen.push(written)).unwrap();
    });
    let rounds: Vec<&[Written]> = seen.chunk_by(|a, b| a.turns == b.turns).collect();
    for round in &rounds {
        let (first, last) = (round[0], round[round.len() - 1]);
        assert_eq!((first.done, last.done), (0, first.round));
        assert_eq!(last.claims, first.claims + first.round);
    }
    assert!(rounds[1][0].round < 64 && rounds[1].len() > 2, "{:?}", rounds[1]);
    let lines = String::from_utf8(file).unwrap().lines().count();
    assert_eq!(seen.last().unwrap().claims, lines - 4);
}
