//! Writing down what the search has shown, for `farnarkle-proof` to check.
//!
//! Whenever a search raises a set's bound, that becomes one *claim*. Floors and one-guess bounds
//! are left out, since the checker works those out for itself.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use farnarkle_core::Rules;
use farnarkle_space::{Symmetry, Table, score_of};

use crate::bounds::Cost;
use crate::search::Position;
use crate::strategy::board_line;

/// A proof that no strategy costs less than the one found.
#[derive(Debug)]
pub struct Certificate {
    pub(crate) rules: Rules,
    pub(crate) total: Cost,
    pub(crate) claims: Mutex<String>,
}

impl Certificate {
    /// Writes the certificate file.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(
            output,
            "farnarkle certificate 1\n{}\nbound {}",
            board_line(self.rules),
            self.total
        )?;
        output.write_all(self.claims.lock().unwrap_or_else(PoisonError::into_inner).as_bytes())?;
        writeln!(output, "end")
    }

    pub(crate) fn add(
        &self,
        table: &Table,
        position: Position,
        bound: Cost,
        symmetries: &[Symmetry],
    ) {
        let mut turns: Vec<_> =
            std::iter::successors(position.parent, |(parent, ..)| parent.parent).collect();
        turns.reverse();
        // Writing to a String cannot fail.
        let mut line = bound.to_string();
        for (_, guess, code) in turns {
            let score = score_of(code);
            let _ = write!(
                line,
                "; after {} = {} {}",
                table.sequences()[usize::from(guess)],
                score.farnarkles,
                score.arkles
            );
        }
        for Symmetry { positions, tiles } in symmetries {
            line += "; symmetry";
            positions.iter().for_each(|position| _ = write!(line, " {}", position + 1));
            line += " =";
            tiles.iter().for_each(|tile| _ = write!(line, " {tile}"));
        }
        line.push('\n');
        self.claims.lock().unwrap_or_else(PoisonError::into_inner).push_str(&line);
    }
}
