//! The scoring rule. This file is finished.

mod count_arkles;
mod count_farnarkles;

pub use count_arkles::count_arkles;
pub use count_farnarkles::count_farnarkles;
