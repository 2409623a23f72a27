//! Means with 95% intervals, ratings, and the sequential test.

mod batches;
mod elo;
mod estimate;
mod sample;
mod sprt;

pub use batches::Batches;
pub use elo::{Meeting, performance, ratings};
pub use estimate::Estimate;
pub use sample::{Pooled, Sample};
pub use sprt::{Evidence, Sprt, SprtError, Verdict};

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;
