//! The board that the lab's text describes.

use farnarkle_core::Rules;

/// Four tiles, from 1 to 8. The tools mark and coach on it even if a student changes the core's constants.
pub fn lab_board() -> Rules {
    Rules::new(4, 8).expect("4x8 is within the limits")
}
