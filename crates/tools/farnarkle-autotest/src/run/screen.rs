//! A run as a terminal shows it, with the typing between the prompts.

use farnarkle_transcript::{Difference, Excerpt, Source};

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

    /// Leaves only what the program printed itself.
    pub(crate) fn remove_diagnosis(&mut self) {
        let mut room = without_diagnosis(&self.all_from(Source::Stderr)).len();
        for (_, text) in self.pieces.iter_mut().filter(|(source, _)| *source == Source::Stderr) {
            text.truncate(room);
            room -= text.len();
        }
    }

    /// The lines around the byte of stdout at this `offset`.
    pub(crate) fn around(&self, offset: usize) -> View {
        let (text, focus) = self.with_place_of(offset);
        let mut line_ends = (0..focus).rev().filter(|&at| text[at] == b'\n');
        let start = line_ends.nth(LINES_BEFORE).map_or(0, |newline| newline + 1);
        let after = self.input_ended.map(|count| &self.pieces[count..]).unwrap_or_default();
        let rest: Vec<u8> = after.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        View {
            lines_skipped: count_lines(&text[..start]),
            shown: Excerpt::of(&text[start..]),
            after_input: self.input_ended.map(|_| Excerpt::of(&rest)),
        }
    }

    /// How it differs from the `right` screen, typing and all, from the line on which their stdouts part.
    /// `offsets` are where that is in the right stdout and in this one.
    pub(crate) fn difference_from(
        &self,
        right: &Screen,
        offsets: [usize; 2],
        exact: bool,
    ) -> Option<Difference> {
        let split = |screen: &Screen, offset| {
            let (mut text, place) = screen.with_place_of(offset);
            let rest = text.split_off(
                text[..place].iter().rposition(|&byte| byte == b'\n').map_or(0, |it| it + 1),
            );
            (count_lines(&text), rest)
        };
        let ((_, expected), (lines_before, found)) =
            (split(right, offsets[0]), split(self, offsets[1]));
        let mut difference = Difference::find(&expected, &found, exact)?;
        difference.line += lines_before;
        Some(difference)
    }

    /// All that showed before the input ended, and where in it the first `offset` bytes of stdout end.
    fn with_place_of(&self, offset: usize) -> (Vec<u8>, usize) {
        let (mut text, mut left, mut place) = (Vec::new(), offset, 0);
        for (source, bytes) in &self.pieces[..self.input_ended.unwrap_or(self.pieces.len())] {
            if *source == Source::Stdout && left > 0 {
                place = text.len() + left.min(bytes.len());
                left = left.saturating_sub(bytes.len());
            }
            text.extend(bytes);
        }
        (text, place)
    }
}

fn count_lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
