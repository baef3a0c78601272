//! Reading guesses, scores and whole games, as people write them.

#[path = "../common/seeded.rs"]
mod seeded;

use farnarkle_coach::{GameReader, Notation, parse_score};
use farnarkle_core::{Rules, Score, Tiles, Turn};
use proptest::prelude::*;

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn read_in(symbols: &str, text: &str) -> Result<Vec<Turn>, String> {
    let notation = if symbols.is_empty() {
        board(4, 8).into()
    } else {
        Notation::named(board(4, 8), symbols)?
    };
    GameReader::new(notation)
        .read(&[], text.as_bytes(), |_, _| {})
        .map_err(|error| error.to_string())
}

fn read(text: &str) -> Result<Vec<Turn>, String> {
    read_in("", text)
}

fn turn(guess: &str, farnarkles: usize, arkles: usize) -> Turn {
    Turn { guess: guess.parse().unwrap(), score: Score { farnarkles, arkles } }
}

#[test]
fn a_label_decides_what_a_number_means() {
    let scores = "1 2;1,2;1/2;(1, 2);1-2;12;1A2B;2B1A;1a 2b;A1 B2;1B2C;2C 1B;1B2W;2w1b;B:1 W:2;1F 2A;1S 2B;1H2B;\
        1 bull, 2 cows;two cows and one bull;cows=2 bulls=1;bulls 1, cows 2;2 white pegs, 1 black peg;\
        1 red 2 white;1 black 2W;1 exact, 2 near;1 farnarkles 2 arkles;1 strike 2 balls;BWW;wbw;B W W;BWW-;\
        BCC;RWW;black white white;fermi pico pico;●○○·;⚫️⚪️⚪️;+1 -2;-2 +1;+1-2;+--;\
        1B+2C;1 Bull & 2 Cows;1 correct, 2 misplaced;2 wrong place, 1 right place;\
        2 picas 1 fija;1x black, 2x white;one digit is right and in its correct place, two are right but in the wrong spots;\
        2 numbers are correct but wrongly placed, 1 is well placed";
    for score in scores.split(';') {
        assert_eq!(
            parse_score(board(4, 8), score),
            Ok(Score { farnarkles: 1, arkles: 2 }),
            "{score}"
        );
        for gap in [" ", " - ", ": ", " -> ", " → ", " | ", ",", " scored "] {
            let row = format!("1234{gap}{score}");
            assert_eq!(read(&row), Ok(vec![turn("1 2 3 4", 1, 2)]), "{row}");
        }
    }
    for (score, farnarkles, arkles) in [
        ("2 bulls", 2, 0),
        ("1 cow", 0, 1),
        ("no bulls, 3 cows", 0, 3),
        ("BB", 2, 0),
        ("W", 0, 1),
        ("2W", 0, 2),
        ("0B", 0, 0),
        ("none", 0, 0),
        ("Nothing is correct", 0, 0),
        ("One number is correct and well placed", 1, 0),
        ("2 right colour, wrong position", 0, 2),
        ("1 2 # so 5 is out", 1, 2),
        ("····", 0, 0),
        ("••••", 0, 0),
        ("●○••", 1, 1),
        ("**none**", 0, 0),
        ("4A0B", 4, 0),
        ("win", 4, 0),
        ("+2", 2, 0),
    ] {
        assert_eq!(
            read(&format!("1234 {score}")),
            Ok(vec![turn("1 2 3 4", farnarkles, arkles)]),
            "{score}"
        );
    }
}

#[test]
fn a_score_that_could_mean_two_things_or_nothing_is_refused() {
    for score in ["2B", "1A", "B1"] {
        assert!(
            read(&format!("1234 {score}")).unwrap_err().contains("could be farnarkles or arkles")
        );
    }
    for score in [
        "",
        "-",
        "--",
        "0",
        ",,4",
        "- + -",
        "🔴⚫",
        "⬛⬛⬛⬛",
        "-1 2",
        "XXO",
        "•○○",
        "••",
        "+–",
        "**+",
        "correct!",
        "two numbers are correct",
        "2 correct, 1 in the right place",
        "one is not in the right place",
        "1B 2B",
        "1 bull 2 blacks",
        "1 bull 2",
        "bulls",
        "AAB",
        "1 2 3",
        "BBBWW",
    ] {
        assert!(
            read(&format!("2864 0 1\n1234 {score}")).unwrap_err().starts_with("line 2"),
            "{score}"
        );
    }
}

#[test]
fn symbols_name_the_tiles() {
    let colours = "red,green,blue,yellow,black,white";
    for (symbols, text, guess) in [
        ("0123456789", "0 0 2 9 1 2", "1 1 3 10"),
        ("0123456789", "0029 1A2B", "1 1 3 10"),
        ("🔴,⚫,⚪", "🔴⚫️⚪️🔴 | 1 2", "1 2 3 1"),
        ("RGBYOP", "R G B Y B:1 W:2", "1 2 3 4"),
        ("RGBYOP", "RRBp BWW", "1 1 3 6"),
        ("RGBYOP", "B B B B B W W", "3 3 3 3"),
        ("R G B W", "Mastermind\nguess b w\nrgbw 1 2", "1 2 3 4"),
        ("🔴🟢🔵🟡", "🔴🔴🔵🟡 ⚫⚪⚪", "1 1 3 4"),
        (colours, "Red, Green, Blue, Yellow: black white white", "1 2 3 4"),
        (colours, "black black white white, 1 black 2 white", "5 5 6 6"),
        ("🍎👍🏽🇦🇺❤️", "🇦🇺❤️👍🏽🍎 1 2", "3 4 2 1"),
        (colours, "rgyw 1 2", "1 2 4 6"),
        (colours, "bla blu r y 1 2", "5 3 1 4"),
    ] {
        assert_eq!(read_in(symbols, text), Ok(vec![turn(guess, 1, 2)]), "{text}");
    }
    for (symbols, text, reason) in [
        (colours, "rgby 1 2", "\"b\" could be blue or black"),
        (colours, "red green pink blue 1 2", "tile 3: found \"pink\", expected one of red green"),
        (colours, "red gren black white: BWW\nrrgg 1 0", "line 1: tile 2"),
        (colours, "rde tan pink gold black white\nrrgg 1 0", "line 1: tile 1"),
        (colours, "red green blue: black white", "found 3 tiles"),
        (colours, "red green blue yellow white: black", "found 5 tiles"),
        ("RGBYOP", "R G B | B W W", "found 3 tiles"),
        ("", "1. 2 3 4 1 2", "line 1"),
        ("", "(cows first)\n1234 2 1", "line 1"),
        ("RGBYOP", "RGB 1 2", "found 3 tiles"),
        ("", "1234 XOO", "games disagree"),
        ("RGBW", "RGBB\nBBWW", "line 1"),
        ("", "1234\n5678 1 2", "line 1"),
        ("", "0123 1A2B", "--symbols 0123456789"),
        ("", "RGBY BWW", "--symbols"),
        ("", "rgby b w\n1234 1 0", "--symbols"),
        ("", "red green blue yellow, black white\n1122 1 0", "--symbols"),
        ("RGBr", "", "\"r\" is there twice"),
        ("red,,blue", "", "cannot be a symbol"),
        ("a-z", "", "cannot be a symbol"),
        ("abcdefghijklmnopqrstuvwxyz0123456789", "", "found 36 symbols"),
    ] {
        let error = read_in(symbols, text).unwrap_err();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_reader_that_refuses_some_lines_is_as_it_was() {
    let mut reader = GameReader::new(board(4, 8).into());
    let mut read =
        |so_far: &[Turn], text: &str| reader.read(so_far, text.as_bytes(), |_, _| {}).ok();
    assert_eq!(read(&[], "guess,cows,bulls\n1234,1,0\noops"), None);
    assert_eq!(read(&[], "1234,1,0"), Some(vec![turn("1 2 3 4", 1, 0)]));
}

#[test]
fn a_game_reads_the_same_in_every_form() {
    for text in [
        "2 8 6 4 0 1\n7 5 3 1 1 1",
        "guess,B,W\n2864,0,1\n7531,1,1",
        "Guess,Arkle count,Farnarkle count\n2864,1,0\n7531,1,1",
        "guess,W,B\n2864,1,0\n7531 1B 1W",
        "code C B\n2864 1 0\n7531 1 1",
        "# guess|whites|blacks\n2864,1,0\n7531,1,1",
        "Bulls and Cows\n| # | Guess | Near | Exact |\n|---|---|---|---|\n| 1 | 2 8 6 4 | 1 | 0 |\n| 2 | 7531 | 1 | 1 |",
        "Turn,Guess,Result\n1,2864,0A1B\n2,7531,1A1B",
        "Turn 1: 2864 0F 1A\n#2 [7 5 3 1] f1 a1",
        "1. 2864 - 1 cow\n2) 7531 - 1 bull, 1 cow",
        "1\t2864\t0\t1\nGuess: 7531 Score: BW",
        "２８６４：０Ａ１Ｂ\n7531，1A1B",
        "Guess the number\n01. 2864 0 1\n2nd guess: 7531 1 1",
        "a,b,c,d,black,white\n2,8,6,4,0,1\n7,5,3,1,1,1",
        "Cows Bulls\n2864 1 0\n7531 1 1",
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
        ("2864 0 1\n7531 1", "line 2: expected the farnarkles"),
        ("2 8 6 4 0 1 1", "line 1: expected the farnarkles"),
        ("28x4 0 1\n7531 1 1", "line 1: tile 1: found \"28x4\""),
        ("l864 0 1\n7531 1 1", "line 1: tile 1: found \"l864\""),
        ("#N/A,0,1\n7531,1,1", "line 1: "),
        ("2864 0 1 %\n7531 1 1", "line 1: expected the farnarkles"),
        ("guess\to\tx\n1122\t1\t0", "line 1: this looks like a header"),
        ("black black white white: black white\n1122 1 0", "line 1: tile 1: found"),
        ("l234 O 1\n7531 1 1", "line 1: "),
        ("Cows and Bulls\n2864 1 0", "line 1: this looks like a header"),
        ("bulls,cows,guess\n0,1,2864", "line 1: this looks like a header"),
        ("1. 2864 0 1\n3. 7531 1 1", "line 2: expected turn 2, found turn"),
        ("2864 3 3", "line 1: 3 farnarkles 3 arkles is more than the 4 tiles"),
        ("2869 0 1", "line 1: tile 4: found \"9\""),
        ("286 0 1", "line 1: found 3 tiles"),
        ("2864 0 5", "line 1: arkles: found \"5\""),
        ("2864 0 1\noops\n", "line 2: expected 4 tiles"),
        ("hello", "line 1: expected 4 tiles"),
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
    let parse = |text| Notation::from(board(4, 12)).guess(text).map(|tiles| tiles.to_string());
    assert_eq!(
        [parse("1112"), parse("310412")],
        [Ok("1 1 1 2".to_owned()), Ok("3 10 4 12".to_owned())]
    );
    assert!(parse("11123").unwrap_err().contains("could be 1 1 12 3 or 1 11 2 3"));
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

#[test]
fn tiles_named_for_colours_have_those_colours() {
    use farnarkle_coach::Colour::*;
    let colours = |symbols| Notation::named(Rules::default(), symbols).unwrap().colours();
    assert_eq!(colours("RBKW"), Some(vec![Red, Blue, Black, White]));
    assert_eq!(colours("black,Pink,puce"), Some(vec![Black, Pink, Grey]));
    assert_eq!(colours("ABCDEF"), None);
    assert_eq!(Notation::from(Rules::default()).colours(), None);
}

#[test]
fn a_score_may_stand_on_the_line_below_its_guess() {
    let text = "Guess 1: 1234\nBulls: 1, cows: 2\n\n5 6 7 8\nW\n3. 1122 1 0";
    let turns = [turn("1 2 3 4", 1, 2), turn("5 6 7 8", 0, 1), turn("1 1 2 2", 1, 0)];
    assert_eq!(read(text), Ok(turns.to_vec()));
}

#[test]
fn a_fix_keeps_to_the_order_of_the_header() {
    let mut reader = GameReader::new(board(4, 8).into());
    let turns = reader.read(&[], "guess cows bulls\n1234 2 1".as_bytes(), |_, _| {}).unwrap();
    assert_eq!(reader.amend(turns[0], "3 0"), Ok(turn("1 2 3 4", 0, 3)));
    assert_eq!(reader.amend(turns[0], "5678 3 0"), Ok(turn("5 6 7 8", 0, 3)));
}

#[test]
fn a_row_that_follows_a_pasted_run_is_taken_or_refused() {
    let play = "1 [1] [2] [3] [4] ○··· 0 farnarkles 1 arkles\n";
    let lab = "Enter guess for turn 1: 1 2 3 4\n0 farnarkles 1 arkles\nEnter guess for turn 2: ";
    for (run, row) in
        [(play, "5678 0 1"), (play, "Turn 2: 5678 0 1"), (lab, "5678 0 1"), (lab, "\n5678 W")]
    {
        let turns = vec![turn("1 2 3 4", 0, 1), turn("5 6 7 8", 0, 1)];
        assert_eq!(read(&format!("{run}{row}")), Ok(turns), "{row}");
    }
    for row in ["5679 0 1", "5678 2B", "Turn 2: 5678 3 3", "5678\nBW"] {
        assert!(read(&format!("{play}{row}")).is_err(), "{row}");
    }
}

#[test]
fn a_comment_that_may_be_a_header_or_a_row_is_reported() {
    let text = "# a good game\n# cows first\n# 1 1234 1 2\n1234 1 2";
    let mut lines = Vec::new();
    GameReader::new(board(4, 8).into())
        .read(&[], text.as_bytes(), |line, _| lines.push(line))
        .unwrap();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_row_after_the_last_prompt_counts_towards_the_limit() {
    let game = |turns: usize| {
        "1234 0 1\n".repeat(turns - 1) + &format!("Enter guess for turn {turns}: 1234 0 1")
    };
    assert_eq!(read(&game(100)).map(|turns| turns.len()), Ok(100));
    assert_eq!(read(&game(101)), Err("line 101: a game can have at most 100 turns".to_owned()));
}
