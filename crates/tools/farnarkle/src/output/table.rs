//! Rows of text, for a terminal or for a spreadsheet. In both, a cell stays text.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::{note, write_whole};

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
    /// Start each CSV file with a byte-order mark, which Excel needs for names such as Zoë
    #[arg(long)]
    excel: bool,
}

impl CsvOptions {
    /// A script that reads the file may take the mark for part of the first heading, so it is added
    /// only when asked for.
    pub(crate) fn bytes(&self, table: &Table) -> io::Result<Vec<u8>> {
        let mut bytes = if self.excel { "\u{feff}".into() } else { Vec::new() };
        table.write_csv(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn save(&self, table: &Table, path: &Path) -> anyhow::Result<()> {
        let bytes = self.bytes(table)?;
        if !self.excel && !bytes.is_ascii() {
            note(format_args!(
                "Excel will garble some names in {}, unless you add --excel",
                path.display()
            ));
        }
        write_whole(path, |file| file.write_all(&bytes))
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
