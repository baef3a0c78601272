//! The drawing as a picture. The files stand in a column. Each that uses another has a line of its own
//! at the right, like one on a railway map, with a stop at everything that it uses.
//!
//! The eye can follow only a few such lines. So a big program has none: its files stand in several
//! columns, and each name is followed by its users.

use std::io::{self, Write};

use askama::Template;
use farnarkle_cc::{LinkedFile, Links, listed};
use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::rows::{Row, rows};
use crate::output::counted;

const MARGIN: usize = 12;
const TITLE: usize = 24;
const ROW: usize = 20;
const GAP: usize = 8;
/// The width of a letter, and of one in a note.
const LETTER: usize = 8;
const SMALL_LETTER: usize = 7;
const TRACK: usize = 22;
const LONGEST_NOTE: usize = 70;
const MOST_FILES_WITH_LINES: usize = 12;
/// A picture has more columns only while it stays this narrow.
const WIDEST: usize = 1600;
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#b0558c", "#8a6d00", "#5b4bc4", "#2b8fbd"];

#[derive(Template)]
#[template(path = "links.svg", escape = "html")]
struct Picture<'a> {
    width: usize,
    height: usize,
    box_width: usize,
    has_lines: bool,
    boxes: Vec<FileBox<'a>>,
    lines: Vec<Line>,
}

struct FileBox<'a> {
    name: String,
    left: usize,
    top: usize,
    height: usize,
    /// Each with the height of its middle.
    rows: Vec<(usize, Row<'a>)>,
}

/// Everything that one file uses.
struct Line {
    user: String,
    colour: &'static str,
    x: usize,
    start: usize,
    stops: Vec<usize>,
    top: usize,
    bottom: usize,
}

pub(super) fn write(links: &Links, output: &mut dyn Write) -> io::Result<()> {
    let all = || links.files.iter().flat_map(|file| &file.definitions);
    let is_a_user = |file: &&LinkedFile| all().any(|it| it.users.contains(&file.name));
    let has_lines = links.files.len() <= MOST_FILES_WITH_LINES
        && links.files.iter().filter(is_a_user).count() <= COLOURS.len();
    let mut boxes: Vec<FileBox> =
        links.files.iter().map(|file| FileBox::new(file, has_lines)).collect();
    let box_width = boxes.iter().map(FileBox::width).max().unwrap_or(0);
    let columns = if has_lines { 1 } else { (WIDEST / (box_width + GAP)).max(1) };
    arrange(&mut boxes, columns, box_width);

    let right = boxes.iter().map(|file| file.left + box_width).max().unwrap_or(0);
    let bottom = boxes.iter().map(|file| file.top + file.height + GAP).max().unwrap_or(0);
    let lines = if has_lines { lines(links, &boxes, right) } else { Vec::new() };
    let width = (right + TRACK * (lines.len() + 1) + MARGIN).max(380);
    Picture { width, height: bottom + ROW + MARGIN, box_width, has_lines, boxes, lines }
        .write_into(output)
}

impl FileBox<'_> {
    fn new(file: &LinkedFile, has_lines: bool) -> FileBox<'_> {
        let mut rows = rows(file);
        if !has_lines {
            let private = rows.extract_if(.., |row| row.is_private).count();
            for row in rows.iter_mut().filter(|row| !row.users.is_empty() && !row.is_wrong) {
                row.note =
                    format!("◀ {} {}", listed(row.users.iter().map(String::as_str)), row.note);
            }
            if private > 0 {
                rows.push(Row::new("", &counted(private, "static name"), false));
            }
        }
        rows.iter_mut().for_each(|row| row.note = row.note.chars().take(LONGEST_NOTE).collect());
        let (name, height) = (printable(file.name.as_bytes()), TITLE + rows.len() * ROW + 2);
        let rows = (TITLE + ROW / 2..).step_by(ROW).zip(rows).collect();
        FileBox { name, left: 0, top: 0, height, rows }
    }

    fn width(&self) -> usize {
        let width = |(_, row): &(usize, Row)| {
            row.name.width() * LETTER + (row.note.width() + 4) * SMALL_LETTER
        };
        self.rows.iter().map(width).fold(self.name.width() * LETTER, usize::max) + 40
    }
}

/// Fills columns of about one height, from the left.
fn arrange(boxes: &mut [FileBox], columns: usize, box_width: usize) {
    let share = boxes.iter().map(|file| file.height + GAP).sum::<usize>().div_ceil(columns);
    let (mut left, mut top) = (MARGIN, MARGIN);
    for file in boxes {
        if top >= MARGIN + share {
            (left, top) = (left + box_width + GAP, MARGIN);
        }
        (file.left, file.top) = (left, top);
        file.rows.iter_mut().for_each(|(y, _)| *y += top);
        top += file.height + GAP;
    }
}

/// The boxes end at `right`.
fn lines(links: &Links, boxes: &[FileBox], right: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for (file, drawn) in links.files.iter().zip(boxes) {
        let rows = boxes.iter().flat_map(|file| &file.rows);
        let stops: Vec<usize> =
            rows.filter(|(_, row)| row.users.contains(&file.name)).map(|&(y, _)| y).collect();
        let start = drawn.top + TITLE / 2;
        if let Some((&first, &last)) = stops.first().zip(stops.last()) {
            let (user, top, bottom) = (drawn.name.clone(), start.min(first), start.max(last));
            lines.push(Line { user, colour: "", x: 0, start, stops, top, bottom });
        }
    }
    // With the shortest lines innermost, few of them cross.
    lines.sort_by_key(|line| line.bottom - line.top);
    for (i, line) in lines.iter_mut().enumerate() {
        (line.x, line.colour) = (right + TRACK * (i + 2), COLOURS[i]);
    }
    lines
}
