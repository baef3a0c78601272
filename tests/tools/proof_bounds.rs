//! The checker is exact: it accepts a claim of a set's true cost, and refuses one of a guess more.
//! The costs here come from the definition, and owe nothing to the solver.

#[path = "common/tables.rs"]
mod tables;

use std::collections::BTreeMap;

use farnarkle_core::{Rules, Tiles};
use farnarkle_proof::{Refusal, check_certificate};
use farnarkle_score::score;

/// Every set that a game can leave, with its cost and some turns that lead to it.
#[derive(Default)]
struct Costs(BTreeMap<Vec<Tiles>, (u64, String)>);

impl Costs {
    fn of_board(rules: Rules) -> Costs {
        let (all, mut costs) = (rules.secrets().collect::<Vec<_>>(), Costs::default());
        costs.cost(&all, all.clone(), String::new());
        costs
    }

    fn cost(&mut self, all: &[Tiles], set: Vec<Tiles>, turns: String) -> u64 {
        if let Some(&(cost, _)) = self.0.get(&set) {
            return cost;
        }
        let mut least = u64::MAX;
        for guess in all {
            let mut parts = BTreeMap::<_, Vec<Tiles>>::new();
            for secret in set.iter().filter(|&secret| secret != guess) {
                parts.entry(score(secret, guess)).or_default().push(*secret);
            }
            if parts.values().all(|part| part.len() < set.len()) {
                let costs = parts.into_iter().map(|(score, part)| {
                    let (farnarkles, arkles) = (score.farnarkles, score.arkles);
                    self.cost(all, part, format!("{turns}; after {guess} = {farnarkles} {arkles}"))
                });
                least = least.min(set.len() as u64 + costs.sum::<u64>());
            }
        }
        self.0.insert(set, (least, turns));
        least
    }

    /// A claim of its cost for each set inside `outer`, and last for `outer`, with `extra` added.
    fn claims(&self, outer: &[Tiles], extra: u64) -> Vec<String> {
        let is_inside = |set: &[Tiles]| {
            (3..outer.len()).contains(&set.len())
                && set.iter().all(|it| outer.binary_search(it).is_ok())
        };
        let inner = self.0.iter().filter(|(set, _)| is_inside(set));
        let (cost, turns) = &self.0[outer];
        let own = format!("{}{turns}", cost + extra);
        inner.map(|(_, (cost, turns))| format!("{cost}{turns}")).chain([own]).collect()
    }
}

fn check(rules: Rules, bound: u64, claims: &[String]) -> Result<u64, Refusal> {
    let repeats = if rules.repeats() { "" } else { " no-repeats" };
    let (n_tiles, max_tile, claims) = (rules.n_tiles(), rules.max_tile(), claims.join("\n"));
    let text = format!(
        "farnarkle certificate 1\nboard {n_tiles} {max_tile}{repeats}\nbound {bound}\n{claims}\nend\n"
    );
    check_certificate(text.as_bytes(), rules, |_| {})
}

/// Boards of few tiles have narrow splits, where the floor is the bound that matters.
fn boards() -> impl Iterator<Item = Rules> {
    let board = |(n_tiles, max_tile)| Rules::new(n_tiles, max_tile).unwrap();
    let distinct = [(2, 6), (3, 4), (4, 4)].map(|size| board(size).without_repeats().unwrap());
    let repeating = [(1, 1), (1, 7), (2, 3), (2, 7), (3, 3), (3, 4), (4, 3), (6, 2)].map(board);
    tables::sample(repeating.into_iter().chain(distinct), 4)
}

#[test]
fn a_boards_cost_can_be_shown_and_no_more() {
    for rules in boards() {
        let (costs, all) = (Costs::of_board(rules), rules.secrets().collect::<Vec<_>>());
        let cost = costs.0[&all].0;
        assert_eq!(check(rules, cost, &costs.claims(&all, 0)).unwrap(), cost, "{rules}");
        for claims in [costs.claims(&all, 0), costs.claims(&all, 1), Vec::new()] {
            assert!(matches!(check(rules, cost + 1, &claims), Err(Refusal::Untrue(_))), "{rules}");
        }
    }
}

#[test]
fn a_sets_cost_can_be_claimed_and_no_more() {
    let mut tried = 0;
    for rules in boards() {
        let costs = Costs::of_board(rules);
        let mut sets: Vec<&Vec<Tiles>> = costs.0.keys().collect();
        sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
        // The few big sets, and an even sample of the many small ones.
        for set in sets.iter().take(40).chain(sets.iter().skip(40).step_by(sets.len() / 120 + 1)) {
            assert!(check(rules, 1, &costs.claims(set, 0)).is_ok(), "{rules}: {set:?}");
            let claims = costs.claims(set, 1);
            let refusal = check(rules, 1, &claims).unwrap_err().to_string();
            let line = 3 + claims.len();
            assert!(refusal.starts_with(&format!("line {line}: the bound")), "{rules}: {refusal}");
            tried += 1;
        }
    }
    assert!(tried > tables::quick_or_whole(100, 1000), "{tried}");
}
