//! The languages that a lab can be done in.

/// What a submission is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Language {
    /// Any lab's.
    C,
    /// Farnarkle's other track.
    Rust,
}
