//! The values that `lab.toml` and a scheme have in common.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

pub(crate) const LARGEST_KB: usize = 256;
pub(crate) const OUT_OF_NOTHING: &str =
    "the marks would be out of 0; some part must have marks and not be a bonus";
const VERSION: i64 = 1;
const MOST_MARKS: f64 = 1e6;

/// Where a mistake is in the text, and what it is.
pub(crate) type Mistake = (Range<usize>, String);

pub(crate) fn mistake(error: toml::de::Error) -> Mistake {
    (error.span().unwrap_or_default(), error.message().to_owned())
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// This comes first, since a later version may have other keys. `files` is what to call such files.
pub(crate) fn check_version(text: &str, files: &str) -> Result<(), Mistake> {
    #[derive(Deserialize)]
    struct Start {
        version: Spanned<i64>,
    }
    let Start { version } = toml::from_str(text).map_err(mistake)?;
    if *version.get_ref() != VERSION {
        return Err((version.span(), format!("this farnarkle reads {files} of version {VERSION}")));
    }
    Ok(())
}

/// Some marks, or a weight.
pub(crate) fn amount(number: &Spanned<f64>) -> Result<f64, Mistake> {
    up_to(MOST_MARKS, "a number", number)
}

pub(crate) fn share(number: &Spanned<f64>) -> Result<f64, Mistake> {
    up_to(1.0, "a share", number)
}

fn up_to(most: f64, what: &str, number: &Spanned<f64>) -> Result<f64, Mistake> {
    let value = *number.get_ref();
    if !(0.0..=most).contains(&value) {
        return Err((number.span(), format!("expected {what} from 0 to {most}, found {value}")));
    }
    Ok(value)
}
