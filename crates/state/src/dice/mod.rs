mod roll;
mod roller;

pub(crate) use roll::{Edge, sum_odds};
pub use roll::{Purpose, Roll};
pub use roller::{KeyedDice, Roller, Script, mix};
