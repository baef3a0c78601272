//! A run as a terminal shows it, with the typing between the prompts.

use farnarkle_transcript::{Source, excerpt};

use crate::diagnosis::Diagnosis;

/// How many lines are shown before the one that matters.
const LINES_BEFORE: usize = 10;

/// What showed, in order.
#[derive(Default)]
pub(crate) struct Screen {
    pub(crate) pieces: Vec<(Source, Vec<u8>)>,
    /// How many pieces there were when the program waited for more input, and there was none.
    pub(crate) input_ended: Option<usize>,
}

impl Screen {
    /// All that came from one place.
    pub(crate) fn all_from(&self, wanted: Source) -> Vec<u8> {
        let pieces = self.pieces.iter().filter(|(source, _)| *source == wanted);
        pieces.flat_map(|(_, text)| text).copied().collect()
    }

    /// The lines around the byte of stdout at this `offset`, indented.
    pub(crate) fn around(&self, offset: usize) -> String {
        let (before, after) = self.pieces.split_at(self.input_ended.unwrap_or(self.pieces.len()));
        let (mut text, mut left, mut focus) = (Vec::new(), offset, 0);
        for (source, bytes) in before {
            if *source == Source::Stdout && left > 0 {
                focus = text.len() + left.min(bytes.len());
                left = left.saturating_sub(bytes.len());
            }
            text.extend(bytes);
        }
        let text = without_diagnosis(&text);
        let mut line_ends = (0..focus.min(text.len())).rev().filter(|&at| text[at] == b'\n');
        let start = line_ends.nth(LINES_BEFORE).map_or(0, |newline| newline + 1);
        let mut shown = if start > 0 { "    ...\n".to_owned() } else { String::new() };
        shown += &excerpt(&text[start..]);
        if self.input_ended.is_some() {
            let rest: Vec<u8> = after.iter().flat_map(|(_, bytes)| bytes).copied().collect();
            shown += "It then waited for more input, and was told that there is none.\n";
            if !without_diagnosis(&rest).is_empty() {
                shown += &excerpt(without_diagnosis(&rest));
            }
        }
        shown
    }
}

/// A tool's report of a crash is quoted apart from the program's own output.
pub(crate) fn without_diagnosis(printed: &[u8]) -> &[u8] {
    let Some(diagnosis) = Diagnosis::find(printed) else { return printed };
    // A sanitizer rules a line above its report.
    let own = &printed[..diagnosis.start];
    &own[..own.iter().rposition(|byte| !b"= \r\n".contains(byte)).map_or(0, |last| last + 1)]
}
