//! Guesses and scores, however a person cares to type them.

pub(crate) mod heading;

use farnarkle_core::{Rules, Score, Tile, Tiles};

/// The words of a line. Spaces, commas and semicolons separate them, and a spreadsheet's quotes
/// are dropped.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || [',', ';', '"'].contains(&c))
        .filter(|word| !word.is_empty())
        .collect()
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The start of some text, quoted so that it cannot disturb a terminal.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

/// Reads `1 2 3 4`, `1,2,3,4`, or `1234` if the digits can be split up in only one way.
pub fn parse_guess(rules: Rules, text: &str) -> Result<Tiles, String> {
    let packed = match words(text)[..] {
        [packed] if rules.n_tiles() > 1 && is_number(packed) => packed,
        ref words => return rules.parse(&words.join(" ")).map_err(|error| error.to_string()),
    };
    let mut ways = Vec::new();
    unpack(rules, packed, &mut Vec::new(), &mut ways);
    match &ways[..] {
        [one, other, ..] => Err(format!(
            "{} could be {one} or {other}; put spaces between the tiles",
            quoted(packed)
        )),
        [tiles] => Ok(*tiles),
        // Taking each digit as a tile gives the clearest account of what is wrong.
        [] => rules
            .parse(&packed.chars().flat_map(|digit| [digit, ' ']).collect::<String>())
            .map_err(|error| error.to_string()),
    }
}

fn unpack(rules: Rules, digits: &str, tiles: &mut Vec<Tile>, ways: &mut Vec<Tiles>) {
    if digits.is_empty() {
        ways.extend(rules.tiles(tiles));
    } else if tiles.len() < rules.n_tiles() && !digits.starts_with('0') {
        for (tile, rest) in [1, 2].into_iter().filter_map(|length| digits.split_at_checked(length))
        {
            tiles.push(tile.parse().unwrap_or(0));
            unpack(rules, rest, tiles, ways);
            tiles.pop();
        }
    }
}

/// Reads `1 2`, `1,2`, `12` or `1 farnarkles 2 arkles`. A win needs only its farnarkles.
pub fn parse_score(rules: Rules, text: &str) -> Result<Score, String> {
    let text = text.to_lowercase();
    let (farnarkles, arkles) = match words(&text)[..] {
        [farnarkles, arkles]
        | [farnarkles, "farnarkle" | "farnarkles", arkles, "arkle" | "arkles"] => {
            (farnarkles, arkles)
        }
        [win] if win == rules.n_tiles().to_string() => (win, "0"),
        [both] if both.len() == 2 && is_number(both) && rules.n_tiles() < 10 => both.split_at(1),
        _ => {
            return Err(format!(
                "expected the farnarkles and then the arkles, such as \"1 2\", found {}",
                quoted(text.trim())
            ));
        }
    };
    let n = rules.n_tiles();
    let count = |word: &str, what| {
        word.parse().ok().filter(|&count| count <= n).ok_or_else(|| {
            format!("{what}: found {}, expected a number from 0 to {n}", quoted(word))
        })
    };
    let score =
        Score { farnarkles: count(farnarkles, "farnarkles")?, arkles: count(arkles, "arkles")? };
    if score.farnarkles + score.arkles > n {
        Err(format!("{score} is more than the {n} tiles"))
    } else {
        Ok(score)
    }
}
