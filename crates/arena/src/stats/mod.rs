//! Means with 95% intervals, and ratings.

mod batches;
mod elo;
mod estimate;
mod sample;

pub(crate) use batches::Batches;
pub(crate) use elo::{Meeting, ratings};
pub use estimate::Estimate;
pub(crate) use sample::{Pooled, Sample};

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;
