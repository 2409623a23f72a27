//! What a position is worth, and how much of a result was luck.

mod distances;
mod formula;
mod luck;
mod matchups;

pub use distances::Distances;
pub use formula::{Formula, Scores};
pub use luck::Luck;
pub use matchups::Matchups;
