//! What a position is worth, by a [`Formula`] or a learned [`Model`], and how much of a result was [`Luck`].

mod distances;
mod edges;
mod formula;
mod luck;
mod matchups;
mod model;
mod portable;
#[doc(hidden)]
pub mod tables;

pub use distances::Distances;
pub use edges::Edges;
pub use formula::{Formula, Scores};
pub use luck::Luck;
pub use matchups::Matchups;
pub use model::{Model, Weights, WeightsError};

/// The model's insides, for the crate that trains it. They may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::model::{Lanes, Pass, ROWS, Sketch, Sketcher, WIDTH, check_weights, rows};
    pub use crate::portable::exp2;
}
