//! Decimals that are near enough.
//!
//! Each number that is near enough is copied from the output into what was expected. The two texts can then
//! be compared, and shown, like any others:
//!
//! ```text
//! the transcript   9.778426 years, 3 days
//! the output       9.778427 years, 4 days
//! expected         9.778427 years, 3 days
//! ```

use lazy_regex::bytes_regex;
use regex::bytes::{Captures, Regex};

pub(super) fn number() -> &'static Regex {
    bytes_regex!(r"-?(?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]+)?")
}

pub(super) fn numbers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    number().find_iter(text).map(|found| found.as_bytes())
}

/// Pairs each number of the `right` text with the next that was `found`.
pub(super) fn adopt<'a>(
    right: &[u8],
    found: &mut impl Iterator<Item = &'a [u8]>,
    tolerance: f64,
) -> Vec<u8> {
    let nearest = |right: &Captures| {
        let near = found.next().filter(|found| is_near(&right[0], found, tolerance));
        near.unwrap_or(&right[0]).to_vec()
    };
    number().replace_all(right, nearest).into_owned()
}

/// A whole number must be just the same.
pub(super) fn is_near(right: &[u8], found: &[u8], tolerance: f64) -> bool {
    let value =
        |text: &[u8]| str::from_utf8(text).ok()?.parse().ok().filter(|it: &f64| it.is_finite());
    let is_a_decimal = right.iter().any(|byte| b".eE".contains(byte));
    match (value(right), value(found)) {
        (Some(right), Some(found)) if is_a_decimal => {
            // In binary, a difference of just the tolerance can come out a little over it.
            let rounding = 4.0 * f64::EPSILON;
            (right - found).abs() <= (tolerance + rounding) * right.abs().max(1.0)
        }
        _ => right == found,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(right: &str, found: &str) -> bool {
        adopt(right.as_bytes(), &mut numbers(found.as_bytes()), 1e-3) == found.as_bytes()
    }

    #[test]
    fn a_decimal_may_differ_absolutely_or_relatively() {
        for (right, found) in [
            ("x = 0.500.", "x = 0.501."),
            ("2000.0 m", "2002.0 m"),
            ("1e+06", "1000100"),
            ("0.000", "-0.000"),
            ("(1.5,-2.5)", "(1.5001,-2.4999)"),
        ] {
            assert!(accepts(right, found), "{found}");
        }
    }

    #[test]
    fn all_else_stays_exact() {
        for (right, found) in [
            ("0.500", "0.5011"),
            ("2000.0", "2002.1"),
            ("100000", "100001"),
            ("3", "3.0"),
            ("1.5", "-1.5"),
            ("1.5", "nan"),
            ("1e999", "2e999"),
            ("1.5 m", "1.5 km"),
            ("1.5 2.5", "1.5"),
        ] {
            assert!(!accepts(right, found), "{found}");
        }
    }
}
