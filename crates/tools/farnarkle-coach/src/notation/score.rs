//! Reading a score. All text here is in lower case.

use std::collections::BTreeSet;

use farnarkle_core::{Rules, Score};
use regex::Captures;

use super::{is_number, plain, quoted, words};
use crate::patterns::patterns;

/// What people call a farnarkle, and an arkle. An `s` may follow.
const NAMES: [&str; 2] = [
    "farnarkle bull black red exact correct strike hit eat fermi fija dead ● ⚫ ■ 🔴 🐂 +",
    "arkle cow white near partial misplaced ball blow bite pico pica wounded injured ○ ⚪ □ 🐄",
];
/// Initials mean something only as a pair, and the first few pairs are also written as pegs.
const INITIALS: [[&str; 2]; 9] = [
    ["b", "w"],
    ["b", "c"],
    ["r", "w"],
    ["f", "a"],
    ["a", "b"],
    ["s", "b"],
    ["h", "b"],
    ["f", "p"],
    ["d", "w"],
];
const PEG_PAIRS: usize = 3;
const NUMBERS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
const NOTHING: &str = "none nothing no nil out miss bagel bagels";
const WINNING: &str = "win won solved";
const FILLERS: &str =
    "and & with got gave gives is are your score scores scored result peg pegs · •";

patterns! {
    ATOM = r"[0-9]+|\p{L}+|[^\s,;:.'\x22`|=<>()\[\]/*_!\-–—→]";
    /// A dash that could be a minus sign, or a peg. One that stands alone at the start is neither.
    MINUS = r"(^|[\s,])-[0-9]";
    LEADING_DASH = r"^\s*(-+>|-\s)";
    /// A label as a puzzle book writes it: "one digit is right, but in the wrong place".
    PHRASE = concat!(
        r"\b(?:(?:number|digit|colou?r|peg|tile)s? )?(?:(?:is|are) )?(?:(?:correct|right)(?: colou?rs?)?,? (?:(?:and|but) )?)?",
        r"(?:(?:is|are) )?(?:in )?(?:the |its |their )?",
        r"(?:(?<exact>right|correct|correctly|well)|wrong|wrongly|incorrectly)[ -](?:place[ds]?|positions?|spots?)\b",
    );
    NO_MATCH = r"\b(nothing|none) (is|are) (correct|right)\b";
    TIMES = r"([0-9]) ?[x×] ?(\p{L}{3})";
    /// A mark that is a peg to some people, and punctuation to others.
    STRAY_MARK = r"•|[+\p{L}●○][*–—]|\*[+\p{L}●○]|[–—]\+";
    CROSSES = r"^[\W0-9]*([xo][\W0-9]*)+$";
    SPACED_SIGNS = r"^\s*-( -)* \+( [-+])*$";
}

/// How to take numbers that have no labels.
#[derive(Clone, Copy, Default)]
pub(super) struct Bare {
    /// Whether `12` will do for `1 2`.
    pub(super) may_be_packed: bool,
    pub(super) arkles_first: bool,
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// 0 if the label means farnarkles and 1 if arkles, where initials are those of `pair`.
fn column(label: &str, pair: [&str; 2]) -> Option<usize> {
    let named = |names: &&str| {
        is_in(names, label) || label.strip_suffix('s').is_some_and(|it| is_in(names, it))
    };
    let minus = (label == "-").then_some(1);
    NAMES.iter().position(named).or(pair.iter().position(|&it| it == label)).or(minus)
}

pub(super) fn is_label(word: &str) -> bool {
    INITIALS.iter().any(|&pair| column(word, pair).is_some())
}

/// Whether two labels, in this order, put the arkles first. `None` unless they are one of each.
pub(super) fn arkles_first(labels: [&str; 2]) -> Option<bool> {
    let counts = readings(&[(labels[0], 1), (labels[1], 0)], &INITIALS, false);
    counts.first().filter(|_| counts.len() == 1).map(|&[farnarkles, _]| farnarkles == 0)
}

/// The different ways to add up labelled counts. Only pegs may count one thing twice.
fn readings(counts: &[(&str, usize)], pairs: &[[&str; 2]], are_pegs: bool) -> BTreeSet<[usize; 2]> {
    let read = |&pair| {
        let mut sums = [(None, 0); 2];
        for &(label, count) in counts {
            let (earlier, sum) = &mut sums[column(label, pair)?];
            // Red beside black cannot both be farnarkles.
            if earlier.replace(label).is_some_and(|earlier| !are_pegs || earlier != label) {
                return None;
            }
            *sum += count;
        }
        Some(sums.map(|(_, sum)| sum))
    };
    pairs.iter().filter_map(read).collect()
}

/// Reads a score that no guess stands before, in any letter case.
pub(super) fn alone(rules: Rules, text: &str, arkles_first: bool) -> Result<Score, String> {
    if words(text) == [rules.n_tiles().to_string()] {
        return Ok(Score { farnarkles: rules.n_tiles(), arkles: 0 });
    }
    read(rules, &plain(text), Bare { may_be_packed: true, arkles_first })
}

pub(super) fn read(rules: Rules, text: &str, bare: Bare) -> Result<Score, String> {
    let n = rules.n_tiles();
    let [farnarkles, arkles] = counts(n, text, bare)?;
    for (count, what) in [(farnarkles, "farnarkles"), (arkles, "arkles")] {
        if count > n {
            return Err(format!("{what}: found \"{count}\", expected a number from 0 to {n}"));
        }
    }
    let score = Score { farnarkles, arkles };
    if farnarkles + arkles > n {
        Err(format!("{score} is more than the {n} tiles"))
    } else {
        Ok(score)
    }
}

fn counts(n: usize, text: &str, bare: Bare) -> Result<[usize; 2], String> {
    let shown = quoted(text.trim_matches([' ', ',', ';', '|']));
    let unclear = || {
        format!(
            "expected the farnarkles and then the arkles, such as \"1 2\", \"1A2B\" or \"BWW\", found {shown}"
        )
    };
    if SPACED_SIGNS.is_match(text) {
        return Err(format!(
            "the first dash in {shown} could be a peg or not; write the pegs without spaces"
        ));
    } else if CROSSES.is_match(text) {
        return Err(format!(
            "games disagree on which of X and O is a farnarkle, so write {shown} with B and W"
        ));
    }
    let text = LEADING_DASH.replace(text, "");
    let text =
        PHRASE.replace_all(&text, |it: &Captures| it.name("exact").map_or("near", |_| "exact"));
    let text = TIMES.replace_all(&NO_MATCH.replace(&text, "none"), "$1 $2").into_owned();
    // Beside a plus, a dash is a label. Beside other labels, both are punctuation.
    let is_worded = |it: &str| it.contains(char::is_alphabetic) && !is_in(FILLERS, it);
    let text = if words(&text).into_iter().any(is_worded) { text.replace('+', " ") } else { text };
    let pieces: Vec<&str> =
        if text.contains('+') { text.split_inclusive('-').collect() } else { vec![&text] };
    let mut atoms = Vec::new();
    for piece in pieces {
        atoms.extend(ATOM.find_iter(piece).map(|it| it.as_str()).filter(|it| !is_in(FILLERS, it)));
        atoms.extend((text.contains('+') && piece.ends_with('-')).then_some("-"));
    }
    let number = |atom: &str| {
        let spelt = NUMBERS.iter().position(|&it| it == atom).or((atom == "no").then_some(0));
        spelt.or(atom.parse::<u16>().ok().map(usize::from))
    };
    let in_order =
        |first, second| Ok(if bare.arkles_first { [second, first] } else { [first, second] });

    let is_blank = text.matches('•').count() == n && atoms.is_empty()
        || text.contains('●') && text.contains('•');
    let found = match atoms[..] {
        _ if let Some(mark) = STRAY_MARK.find(&text)
            && !is_blank
            && atoms.iter().all(|atom| {
                number(atom).is_none() && !is_in(NOTHING, atom) && !is_in(WINNING, atom)
            }) =>
        {
            let mark = mark.as_str().trim_matches(|c| !"•*–—".contains(c));
            return Err(format!(
                "the {mark} in {shown} could be a peg or not; write the pegs as B and W"
            ));
        }
        // It could be one peg, or a win.
        ["correct"] => return Err(unclear()),
        [] if text.contains(['·', '•']) || text.contains(&".".repeat(n.max(4))) => {
            return Ok([0, 0]);
        }
        [] => return Err(unclear()),
        [word] if is_in(NOTHING, word) => return Ok([0, 0]),
        [word] if is_in(WINNING, word) => {
            return Ok([n, 0]);
        }
        _ if atoms.iter().all(|atom| is_number(atom)) && MINUS.is_match(&text) => {
            return Err(unclear());
        }
        [both] if bare.may_be_packed && both.len() == 2 && is_number(both) && n < 10 => {
            return number(both).map_or(Err(unclear()), |both| in_order(both / 10, both % 10));
        }
        [first, second] if let (Some(first), Some(second)) = (number(first), number(second)) => {
            return in_order(first, second);
        }
        _ if atoms.iter().any(|atom| number(atom).is_some()) => {
            let at = usize::from(number(atoms[0]).is_none());
            let labelled = |pair: &[_]| Some((*pair.get(1 - at)?, number(pair.get(at).copied()?)?));
            let counts: Option<Vec<_>> = atoms.chunks(2).map(labelled).collect();
            readings(&counts.ok_or_else(unclear)?, &INITIALS, false)
        }
        _ => {
            // A word is one peg, or else a run of initials. "bulls" alone says nothing of how many.
            let is_one = |atom: &str| is_label(atom) && !atom.ends_with('s');
            let pegs = atoms.iter().flat_map(|&atom| atom.split_inclusive(move |_| !is_one(atom)));
            readings(&pegs.map(|peg| (peg, 1)).collect::<Vec<_>>(), &INITIALS[..PEG_PAIRS], true)
        }
    };
    match Vec::from_iter(found)[..] {
        [] => Err(unclear()),
        [counts] => Ok(counts),
        _ => Err(format!(
            "{shown} could be farnarkles or arkles, since games use that letter for both; give both counts, as in 1A0B or 1B0W"
        )),
    }
}
