//! Looking for why a test failed. This never changes a verdict, and costs nothing while tests pass.
//!
//! `experiments` builds the part in other ways and runs the test again, `clues` reads the student's
//! code, and `neighbours` compares the part's tests with each other. `suite/runs.rs` calls them in that order.

pub(crate) mod clues;
pub(crate) mod experiments;
pub(crate) mod neighbours;
