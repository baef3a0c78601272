//! A test that earns a share of its marks for each right line.

use std::collections::HashMap;
use std::iter::zip;

use farnarkle_transcript::{Excerpt, lines};

use super::tolerance::{is_near, number, numbers};
use crate::failure::symptom::Symptom;

/// Of the output's lines that are like a right one, only so many are tried.
const MOST_TRIED: usize = 10_000;

/// Lines with the same `shape` differ only in their numbers, and only where there is a tolerance.
struct Line<'a> {
    text: &'a [u8],
    shape: usize,
    numbers: Vec<&'a [u8]>,
}

/// Finds as many as it can of the right lines, in order.
pub(super) fn judge(
    right: &[u8],
    found: &[u8],
    exact: bool,
    tolerance: Option<f64>,
) -> Option<Symptom> {
    let shape_of = |text: &[u8]| match tolerance {
        Some(_) => number().replace_all(text, b"0").into_owned(),
        None => text.to_vec(),
    };
    let shapes: HashMap<Vec<u8>, usize> = zip(lines(right, exact).map(shape_of), 0..).collect();
    let read = |text| {
        let shape = *shapes.get(&shape_of(text))?;
        Some(Line { text, shape, numbers: numbers(text).collect() })
    };
    let right: Vec<Line> = lines(right, exact).filter_map(read).collect();
    let found: Vec<Line> = lines(found, exact).filter_map(read).take(MOST_TRIED).collect();
    let is_same = |right: &Line, found: &Line| {
        let mut pairs = zip(&right.numbers, &found.numbers);
        right.shape == found.shape
            && tolerance.is_none_or(|tolerance| pairs.all(|(a, b)| is_near(a, b, tolerance)))
    };

    let missing = unmatched(&right, &found, is_same);
    let texts: Vec<&[u8]> = missing.iter().map(|line| line.text.trim_ascii_end()).collect();
    (!missing.is_empty()).then(|| Symptom::Lines {
        n_lines: right.len(),
        n_missing: missing.len(),
        missing: Excerpt::of(&[texts.join(&b'\n'), b"\n".to_vec()].concat()),
    })
}

/// What is left of `right` once its longest common subsequence with `found` is taken out.
fn unmatched<'a, T>(right: &'a [T], found: &[T], is_same: impl Fn(&T, &T) -> bool) -> Vec<&'a T> {
    // `most[i][j]` is how many of `right[i..]` can be matched in `found[j..]`.
    let mut most = vec![vec![0_u16; found.len() + 1]; right.len() + 1];
    for i in (0..right.len()).rev() {
        for j in (0..found.len()).rev() {
            most[i][j] = match is_same(&right[i], &found[j]) {
                true => most[i + 1][j + 1] + 1,
                false => most[i + 1][j].max(most[i][j + 1]),
            };
        }
    }
    let (mut i, mut j, mut left) = (0, 0, Vec::new());
    while i < right.len() {
        if j < found.len() && is_same(&right[i], &found[j]) {
            (i, j) = (i + 1, j + 1);
        } else if j < found.len() && most[i][j + 1] == most[i][j] {
            j += 1;
        } else {
            left.push(&right[i]);
            i += 1;
        }
    }
    left
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(right: &str, found: &str, tolerance: Option<f64>) -> Vec<String> {
        match judge(right.as_bytes(), found.as_bytes(), false, tolerance) {
            Some(Symptom::Lines { missing, .. }) => missing.lines,
            _ => Vec::new(),
        }
    }

    #[test]
    fn a_line_counts_once_and_only_in_order() {
        assert_eq!(missing("a\nb\nc\nd\n", "d\na\nx\nb \nc\n", None), ["d"]);
        assert_eq!(missing("ok\nok\nok\n", "ok\nno\nok\n", None), ["ok"]);
        assert_eq!(missing("a\nb\n", "", None), ["a", "b"]);
        assert!(missing("a\nb\n", "debug\na\ndebug\nb\n", None).is_empty());
    }

    #[test]
    fn a_lost_line_does_not_shift_the_numbers_after_it() {
        let right = "1: 0.5\n2: 1.5\n3: 2.5\n";
        assert_eq!(missing(right, "2: 1.5001\n3: 2.6\n", Some(1e-3)), ["1: 0.5", "3: 2.5"]);
    }
}
