//! Reading a game, advising on it, and reviewing it.

#[path = "common/seeded.rs"]
mod seeded;

use farnarkle_coach::{Advice, Coach, Conflict, opening_table, parse_guess, read_history};
use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::{fits, score};
use farnarkle_solver::{Settings, Solver};
use proptest::prelude::*;

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn read(text: &str) -> Result<Vec<Turn>, String> {
    read_history(text.as_bytes(), board(4, 8)).map_err(|error| error.to_string())
}

fn conflict(rules: Rules, history: &[Turn]) -> Conflict {
    match Coach::new(rules).unwrap().advise(history).unwrap() {
        Advice::Conflict(conflict) => conflict,
        Advice::Hint(hint) => panic!("{hint}"),
    }
}

#[test]
fn a_game_reads_the_same_in_every_form() {
    let turn = |guess: &str, farnarkles, arkles| Turn {
        guess: guess.parse().unwrap(),
        score: Score { farnarkles, arkles },
    };
    for text in [
        "2 8 6 4 0 1\n7 5 3 1 1 1",
        "guess,B,W\n2864,0,1\n7531,1,1",
        "2864 0 1\r7531\t1\t1\r",
        "2864 0 1\n7531 1 1\nme@box ~ % ",
        "This is a Farnarkle game\nCOMP1511, lab 5\n2026-12-25\n25 December\n2864 0 1\n7531 1 1%\n",
        "Enter guess for turn 1: 2864\n0 1\nEnter guess for turn 2: 7531\n1 1\nEnter guess for turn 3\nme@box:~$ ls",
        "\u{feff}guess,farnarkles,arkles\r\n\"2 8 6 4\",0,1\r\n,,\r\n7531,1,1,\r\n",
        "A Farnarkle game, 25/12/2026\n\nTile 1;Tile 2;Tile 3;Tile 4;Farnarkles;Arkles\n2;8;6;4;0;1\n7;5;3;1;1;1\n",
        "$ ./play_farnarkle\nEnter guess for turn 1: 2 8\n6 4\n0 farnarkles 1 arkles\nENTER GUESS FOR TURN 2: 7 5 3 1\n1 FARNARKLES 1 ARKLES\nEnter guess for turn 3: 4 4",
        "Hidden guess is: 3 5 4 5\nPlayer guess for turn 1: 2 8 6 4\n0 farnarkles 1 arkles\nPlayer guess for turn 2: 7 5 3 1\n1 farnarkles 1 arkles\n",
        "Enter guess for turn 1: <<2 8 6 4>>\n0 farnarkles 1 arkles\nEnter guess for turn 2: 7 5 3 1\n1 farnarkles 1 arkles\nEnter guess for turn 3: x\nCould not read guess\nme:~$ ",
    ] {
        assert_eq!(read(text), Ok(vec![turn("2 8 6 4", 0, 1), turn("7 5 3 1", 1, 1)]), "{text:?}");
    }
    for text in ["", "guess,farnarkles,arkles\n", "Enter guess for turn 1: "] {
        assert_eq!(read(text), Ok(vec![]));
    }
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    for (text, error) in [
        ("2864 0 1\n7531 1", "line 2: expected 4 tiles, then"),
        ("2 8 6 4 0 1 1", "line 1: expected 4 tiles, then"),
        ("28x4 0 1\n7531 1 1", "line 1: tile 1: found \"28x4\""),
        ("l864 0 1\n7531 1 1", "line 1: tile 1: found \"l864\""),
        ("#N/A,0,1\n7531,1,1", "line 1: tile 1: found \"#n/a\""),
        ("2864 0 1 %\n7531 1 1", "line 1: expected 4 tiles"),
        ("Guess,Arkle count,Farnarkle count\n2864,1,0", "line 1: the columns must be"),
        ("guess,W,B\n1122,1,0", "line 1: the columns must be"),
        ("code C B\n1122 1 0", "line 1: the columns must be"),
        ("guess,near,exact\n1122,1,0", "line 1: this looks like a header"),
        ("guess\to\tx\n1122\t1\t0", "line 1: this looks like a header"),
        ("red green blue yellow, black white\n1122 1 0", "line 1: tiles are numbers"),
        ("black black white white: black white\n1122 1 0", "line 1: tiles are numbers"),
        ("# guess|whites|blacks\n2864,1,0", "line 1: the columns must be"),
        ("Turn 1: 2864 0F 1A\n7531 1 1", "line 1: "),
        ("[2 8 6 4] f0 a1\n7531 1 1", "line 1: "),
        ("l234 O 1\n7531 1 1", "line 1: "),
        ("2864 3 3", "line 1: 3 farnarkles 3 arkles is more than the 4 tiles"),
        ("2869 0 1", "line 1: tile 4: found \"9\""),
        ("286 0 1", "line 1: found 3 tiles"),
        ("2864 0 5", "line 1: arkles: found \"5\""),
        ("2864 0 1\noops\n", "line 2: expected 4 tiles"),
        ("hello", "line 1: expected 4 tiles"),
        ("Turn 1: 2864 scored 0 farnarkles\n7531 1 1", "line 1: tile 1: found \"turn\""),
        ("guess,arkles,farnarkles\n2864,1,0", "line 1: the columns must be"),
        ("Enter guess for turn 2: 7 5 3 1\n1 farnarkles 1 arkles", "line 1: expected turn 1"),
        (
            "Enter guess for turn 1: 0 farnarkles 1 arkles",
            "line 1: this turn has a score and no guess",
        ),
        (
            "Enter guess for turn 1: 2 8 6 4\nEnter guess for turn 2: ",
            "line 2: expected the farnarkles",
        ),
        (&"2864 0 1\n".repeat(101), "line 101: a game can have at most 100 turns"),
        (&"\n".repeat(300_000), "a game can be at most 256 KB"),
    ] {
        assert!(read(text).unwrap_err().starts_with(error), "{error}: {:?}", read(text));
    }
}

#[test]
fn packed_tiles_are_read_only_where_they_are_unambiguous() {
    let parse = |text| parse_guess(board(4, 12), text).map(|tiles| tiles.to_string());
    assert_eq!(
        [parse("1112"), parse("310412")],
        [Ok("1 1 1 2".to_owned()), Ok("3 10 4 12".to_owned())]
    );
    assert!(parse("11123").unwrap_err().contains("could be 1 1 12 3 or 1 11 2 3"));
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
        opening_table().unwrap() == include_str!("../crates/tools/farnarkle-coach/openings.txt")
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

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn any_rows_read_back(rows in prop::collection::vec(([1..=8_u8, 1..=8, 1..=8, 1..=8], 0..=4_usize, 0..=4_usize, "[ ,;\t]{1,2}", any::<bool>()), 0..6)) {
        let (mut text, mut turns) = (String::new(), Vec::new());
        for (tiles, farnarkles, arkles, gap, packed) in rows {
            let arkles = arkles.min(4 - farnarkles);
            text += &format!("{}{gap}{farnarkles}{gap}{arkles}\n", tiles.map(|tile| tile.to_string()).join(if packed { "" } else { &gap }));
            turns.push(Turn { guess: Tiles::new(&tiles)?, score: Score { farnarkles, arkles } });
        }
        prop_assert_eq!(read(&text), Ok(turns));
    }

    #[test]
    fn no_line_after_a_turn_is_passed_over(line in "[0-9a-zé ,.:-]{0,16}[0-9]") {
        if let Ok(turns) = read(&format!("2864 0 1\n{line}")) {
            prop_assert_eq!(turns.len(), 2);
        }
    }
}
