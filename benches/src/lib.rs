//! The rivals that Beleaguer is measured against.

pub mod hall;
mod peer;
mod positions;

pub use peer::Treant;
pub use positions::greedy_positions;
