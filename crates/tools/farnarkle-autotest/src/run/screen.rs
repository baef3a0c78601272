//! A run as a terminal shows it, with the typing between the prompts.

use farnarkle_transcript::{Excerpt, Source};

use crate::failure::diagnosis::without_diagnosis;
use crate::failure::evidence::View;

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

    /// The lines around the byte of stdout at this `offset`.
    pub(crate) fn around(&self, offset: usize) -> View {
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
        let rest: Vec<u8> = after.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        View {
            skips_the_start: start > 0,
            shown: Excerpt::of(&text[start..]),
            after_input: self.input_ended.map(|_| Excerpt::of(without_diagnosis(&rest))),
        }
    }
}
