//! A lab as data.
