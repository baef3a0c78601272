//! Rows of text, for a terminal or for a spreadsheet. In both, a cell stays text.

use std::fmt;
use std::io::{self, Write};

use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::file::Output;

pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    /// A column of our own numbers, whose minus signs must be left alone.
    numbers: Option<usize>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item = impl ToString>) -> Table {
        let mut table = Table { rows: Vec::new(), numbers: None };
        table.add(header);
        table
    }

    pub(crate) fn add(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(row.into_iter().map(|cell| cell.to_string()).collect());
    }

    pub(crate) fn with_numbers_in(self, heading: &str) -> Table {
        Table { numbers: self.rows[0].iter().position(|cell| cell == heading), ..self }
    }

    /// The last column is left out if no row has anything in it.
    pub(crate) fn without_empty_notes(mut self) -> Table {
        if self.rows[1..].iter().all(|row| row.last().is_none_or(String::is_empty)) {
            self.rows.iter_mut().for_each(|row| _ = row.pop());
        }
        self
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(output);
        for row in &self.rows {
            let cell = |(column, cell): (usize, &String)| {
                if self.numbers == Some(column) { cell.clone() } else { defused(cell) }
            };
            writer.write_record(row.iter().enumerate().map(cell))?;
        }
        writer.flush()
    }
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless `'` comes first.
fn defused(cell: &str) -> String {
    let cell = printable(cell.as_bytes());
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// How spreadsheets are written.
#[derive(clap::Args)]
pub(crate) struct CsvOptions {
    /// Start each CSV file with a byte-order mark, even if it has only ASCII in it
    #[arg(long)]
    excel: bool,
}

impl CsvOptions {
    /// Excel garbles a name such as Zoë unless the file starts with a byte-order mark.
    pub(crate) fn save(&self, table: &Table, output: &Output) -> anyhow::Result<()> {
        let mut bytes = Vec::new();
        table.write_csv(&mut bytes)?;
        let mark = if self.excel || !bytes.is_ascii() { "\u{feff}" } else { "" };
        output.write_bytes([mark.as_bytes(), &bytes].concat())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |row: &Vec<String>| row.iter().map(|cell| printable(cell.as_bytes())).collect();
        let rows: Vec<Vec<String>> = self.rows.iter().map(shown).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
        for row in &rows {
            let pad = |(cell, width): (&String, &usize)| {
                format!("{cell}{}", " ".repeat(width - cell.width() + 2))
            };
            writeln!(f, "{}", row.iter().zip(&widths).map(pad).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
