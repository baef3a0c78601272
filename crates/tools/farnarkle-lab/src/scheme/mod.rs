//! A marking scheme: a tutor's own marks and weights for a lab, and any tests that they add to it.

mod overlay;
mod text;
