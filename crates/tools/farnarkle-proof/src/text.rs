//! What the two file formats share: a first line, a board, short lines, and `end`.

use std::io::{BufRead, Read};
use std::str::FromStr;

use farnarkle_core::{Rules, Score};

use crate::Refusal;

const LONGEST_LINE: u64 = 4096;

pub(crate) struct Lines<R> {
    reader: R,
    limit_mb: u64,
    bytes: u64,
    pub(crate) number: usize,
}

impl<R: BufRead> Lines<R> {
    /// Reads as far as the board, which must have at most `most_secrets`. Each version of a format
    /// only adds to the one before.
    pub(crate) fn open(
        reader: R,
        format: &str,
        newest: u8,
        limit_mb: u64,
        most_secrets: u128,
    ) -> Result<(Self, Rules), Refusal> {
        let mut lines = Lines { reader, limit_mb, bytes: 0, number: 0 };
        let first = lines.next()?.unwrap_or_default();
        let title = |version| format!("farnarkle {format} {version}");
        if !(1..=newest).any(|version| first.trim_start_matches('\u{feff}') == title(version)) {
            return Err(lines.fault(format!("expected {:?}", title(newest))));
        }
        let line = lines.next()?.unwrap_or_default();
        let rules = board(&line).map_err(|reason| lines.fault(reason))?;
        if rules.n_secrets() > most_secrets {
            let why = format!("{rules} is too big to check; the limit is {most_secrets} secrets");
            return Err(lines.fault(why));
        }
        Ok((lines, rules))
    }

    /// The next line that is not blank, or `None` after `end`.
    pub(crate) fn next(&mut self) -> Result<Option<String>, Refusal> {
        match self.read()? {
            None => Err(self.fault("the file stops before its last line, \"end\"")),
            Some(line) if line != "end" => Ok(Some(line)),
            Some(_) if self.read()?.is_some() => Err(self.fault("expected nothing after \"end\"")),
            Some(_) => Ok(None),
        }
    }

    pub(crate) fn fault(&self, reason: impl ToString) -> Refusal {
        Refusal::Malformed(self.number, reason.to_string())
    }

    fn read(&mut self) -> Result<Option<String>, Refusal> {
        loop {
            let mut line = String::new();
            self.number += 1;
            let length = self.reader.by_ref().take(LONGEST_LINE).read_line(&mut line);
            let length = length.map_err(|error| self.fault(error))? as u64;
            self.bytes += length;
            if length == LONGEST_LINE {
                return Err(self.fault(format!("a line must be under {LONGEST_LINE} bytes")));
            } else if self.bytes > self.limit_mb << 20 {
                return Err(self.fault(format!("the file can be at most {} MB", self.limit_mb)));
            } else if length == 0 {
                return Ok(None);
            } else if !line.trim().is_empty() {
                return Ok(Some(line.trim_end().to_owned()));
            }
        }
    }
}

pub(crate) fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let number = |word: &str| {
        word.parse().map_err(|_| format!("expected a number in range, found {word:?}"))
    };
    text.split_whitespace().map(number).collect()
}

pub(crate) fn score(text: &str) -> Result<Score, String> {
    match numbers(text)?[..] {
        [farnarkles, arkles] => Ok(Score { farnarkles, arkles }),
        _ => Err(format!("expected farnarkles and arkles, found {text:?}")),
    }
}

fn board(line: &str) -> Result<Rules, String> {
    let sizes = line.strip_prefix("board ").unwrap_or_default();
    let [n_tiles, max_tile] = numbers(sizes.strip_suffix(" no-repeats").unwrap_or(sizes))?[..]
    else {
        return Err("expected a board, such as \"board 4 8\"".to_owned());
    };
    let rules = Rules::new(n_tiles, max_tile);
    let rules =
        if sizes.ends_with(" no-repeats") { rules.and_then(Rules::without_repeats) } else { rules };
    rules.map_err(|error| error.to_string())
}
