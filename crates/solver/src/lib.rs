//! Exact scores under best play, for fights of two sides that are small enough.
//!
//! The solver walks the same rules code that plays every other game, and lists each roll's outcomes
//! where a game would draw one.

mod key;
mod search;
mod table;

pub use search::{SolveError, Solver};
