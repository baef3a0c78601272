//! A saved spreadsheet, which can be written again with some cells changed and every other byte as
//! it was.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::ops::Range;
use std::path::Path;

use chardetng::EncodingDetector;
use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use farnarkle_transcript::read_limited;

/// Of two that fit equally, the later is taken: a comma is more often part of a name.
const SEPARATORS: [u8; 4] = *b",|;\t";
const LARGEST: usize = 16 << 20;
const WHOLE: Size = Size { rows: 50_000, cells: 2_000_000 };
/// Enough of a sheet to show which separator it has.
const SAMPLE: Size = Size { rows: 1000, cells: 100_000 };

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    cells: usize,
}

#[derive(Debug)]
pub(crate) struct Sheet {
    text: String,
    encoding: &'static Encoding,
    pub(crate) separator: u8,
    /// Rows with nothing in them are left out.
    pub(crate) rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row(Vec<(String, Range<usize>)>);

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |(text, _)| text)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(text, _)| text.as_str())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

/// A heading in lower case, with only its letters and digits.
pub(crate) fn heading(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// What Moodle's languages write before the decimals. The last two are Arabic's and Urdu's.
pub(crate) const DECIMAL_MARKS: [char; 4] = ['.', ',', '\u{66b}', '\u{6d4}'];

/// The number in a cell.
pub(crate) fn number(cell: &str) -> Option<f64> {
    cell.replace(DECIMAL_MARKS, ".").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Sheet {
    /// Reads a file of comma-, semicolon-, bar- or tab-separated text.
    pub(crate) fn load(path: &Path) -> io::Result<Sheet> {
        Sheet::read(&read_limited(path, "it", LARGEST)?).map_err(io::Error::other)
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Sheet, String> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is a workbook or a zip; save it as CSV".to_owned());
        }
        let encoding = encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        if text.contains('\0') || encoded(&text, encoding) != bytes {
            return Err(
                "this is not text that can be written back as it is; save it as CSV in UTF-8"
                    .to_owned(),
            );
        }
        let fits = SEPARATORS.map(|separator| (fit(&rows(&text, separator, SAMPLE).0), separator));
        let best = fits.into_iter().filter(|&(fit, _)| fit > 0).max_by_key(|&(fit, _)| fit);
        let separator = best.map_or(b',', |(_, separator)| separator);
        let (rows, is_all) = rows(&text, separator, WHOLE);
        if !is_all {
            return Err(format!(
                "it can have at most {} rows and {} cells",
                WHOLE.rows, WHOLE.cells
            ));
        }
        let last =
            rows.last().and_then(|row| row.0.last()).map_or("", |(_, span)| &text[span.clone()]);
        if last.starts_with('"') && last.matches('"').count() % 2 == 1 {
            let line = text[..text.rfind(last).unwrap_or(0)].matches('\n').count() + 1;
            return Err(format!("line {line}: a quotation mark is opened and never closed"));
        }
        Ok(Sheet { text, encoding, separator, rows })
    }

    /// For each row, the number of the line on which it starts.
    pub(crate) fn lines(&self) -> impl Iterator<Item = usize> {
        let (mut line, mut done) = (1, 0);
        self.rows.iter().map(move |row| {
            let passed = &self.text[done..row.0[0].1.start];
            line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
            done += passed.len();
            line
        })
    }

    /// The file with new text in one column of some rows, and from the row `first` on with only the
    /// columns that `is_kept`. A short row is lengthened to take its new text.
    pub(crate) fn rewritten(
        &self,
        column: usize,
        cells: &BTreeMap<usize, String>,
        first: usize,
        is_kept: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let (mut text, mut done) = (String::new(), 0);
        let separator = char::from(self.separator).to_string();
        for (number, Row(row)) in self.rows.iter().enumerate().skip(first) {
            let mut written: Vec<String> =
                row.iter().map(|(_, span)| self.text[span.clone()].to_owned()).collect();
            if let Some(value) = cells.get(&number) {
                written.resize(row.len().max(column + 1), String::new());
                written[column] = self.quoted_if_need_be(value, &written[column]);
            }
            let kept = written.into_iter().enumerate().filter(|&(column, _)| is_kept(column));
            text += &self.text[done..row[0].1.start];
            text += &kept.map(|(_, cell)| cell).collect::<Vec<_>>().join(&separator);
            done = row[row.len() - 1].1.end;
        }
        encoded(&(text + &self.text[done..]), self.encoding)
    }

    fn quoted_if_need_be(&self, value: &str, old: &str) -> String {
        if old.starts_with('"') || value.contains([char::from(self.separator), '"', '\n']) {
            format!("\"{}\"", value.replace('"', "\"\""))
        } else {
            value.to_owned()
        }
    }
}

/// A few accents are little to go on, so the detector is told to expect a file from western Europe.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    Encoding::for_bom(bytes).map_or(detector.guess(Some(b"fr"), true), |(encoding, _)| encoding)
}

/// `encoding_rs` reads UTF-16, and does not write it.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// How well a separator explains the rows: how many of it there are in rows of the commonest length.
fn fit(rows: &[Row]) -> usize {
    let mut counts = HashMap::new();
    rows.iter().for_each(|row| *counts.entry(row.len()).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(length, count)| (count, length))
        .map_or(0, |(length, count)| (length - 1) * count)
}

/// The rows, as far as `most` allows, and whether that is all of them.
fn rows(text: &str, separator: u8, most: Size) -> (Vec<Row>, bool) {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut row, mut value) = (Vec::new(), Vec::new(), vec![0; text.len() + 1]);
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    let (mut end, mut length, mut cells) = (start, 0, 0);
    while rows.len() <= most.rows && cells + row.len() <= most.cells {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[end..], &mut value[length..]);
        (end, length) = (end + read, length + written);
        let record_end = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return (rows, true),
        };
        // What was read includes the separator or the line's end, and any empty lines before.
        let stop = end - usize::from(read > 0);
        let first = stop - text[start..stop].trim_start_matches(['\r', '\n']).len();
        row.push((String::from_utf8_lossy(&value[..length]).trim().to_owned(), first..stop));
        (start, length) = (end, 0);
        if record_end {
            let row = Row(std::mem::take(&mut row));
            if row.cells().any(|cell| !cell.is_empty()) {
                cells += row.len();
                rows.push(row);
            }
        }
    }
    (rows, false)
}
