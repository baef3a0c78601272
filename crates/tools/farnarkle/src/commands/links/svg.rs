//! The drawing as a picture. The files stand in a column. Each that uses another has a line of its own
//! at the right, like one on a railway map, with a stop at everything that it uses.

use std::io::{self, Write};

use askama::Template;
use farnarkle_cc::Links;
use farnarkle_transcript::printable;
use unicode_width::UnicodeWidthStr;

use super::{Row, rows};

const MARGIN: usize = 12;
const TITLE: usize = 24;
const ROW: usize = 20;
const GAP: usize = 8;
/// The width of a letter, and of one in a note.
const LETTER: usize = 8;
const SMALL_LETTER: usize = 7;
const TRACK: usize = 22;
const LONGEST_NOTE: usize = 70;
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#b0558c", "#8a6d00", "#5b4bc4", "#2b8fbd"];

#[derive(Template)]
#[template(path = "links.svg", escape = "html")]
struct Picture<'a> {
    width: usize,
    height: usize,
    box_width: usize,
    boxes: Vec<FileBox<'a>>,
    lines: Vec<Line>,
}

struct FileBox<'a> {
    name: String,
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
    let (mut boxes, mut top) = (Vec::new(), MARGIN);
    for file in &links.files {
        let mut rows: Vec<_> = (top + TITLE + ROW / 2..).step_by(ROW).zip(rows(file)).collect();
        rows.iter_mut()
            .for_each(|(_, row)| row.note = row.note.chars().take(LONGEST_NOTE).collect());
        let height = TITLE + rows.len() * ROW + 2;
        boxes.push(FileBox { name: printable(file.name.as_bytes()), top, height, rows });
        top += height + GAP;
    }
    let all_rows = || boxes.iter().flat_map(|file| &file.rows);
    let widths = all_rows()
        .map(|(_, row)| row.name.width() * LETTER + (row.note.width() + 4) * SMALL_LETTER);
    let box_width =
        widths.chain(boxes.iter().map(|it| it.name.width() * LETTER)).max().unwrap_or(0) + 40;

    let mut lines = Vec::new();
    for (file, drawn) in links.files.iter().zip(&boxes) {
        let stops: Vec<usize> =
            all_rows().filter(|(_, row)| row.users.contains(&file.name)).map(|&(y, _)| y).collect();
        let start = drawn.top + TITLE / 2;
        if let Some((&first, &last)) = stops.first().zip(stops.last()) {
            let (user, top, bottom) = (drawn.name.clone(), start.min(first), start.max(last));
            lines.push(Line { user, colour: "", x: 0, start, stops, top, bottom });
        }
    }
    // With the shortest lines innermost, few of them cross.
    lines.sort_by_key(|line| line.bottom - line.top);
    for (i, line) in lines.iter_mut().enumerate() {
        (line.x, line.colour) = (MARGIN + box_width + TRACK * (i + 2), COLOURS[i % COLOURS.len()]);
    }
    let width = MARGIN * 2 + box_width + TRACK * (lines.len() + 1);
    Picture { width: width.max(380), height: top + ROW + MARGIN, box_width, boxes, lines }
        .write_into(output)
}
