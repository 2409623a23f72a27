//! Agents that choose by rule of thumb, with no search.
//!
//! - [`Brute`] walks up and hits.
//! - [`Instinct`] declares by its creatures' habits.
//! - [`Greedy`] takes the best expected gain.
//!
//! All three are deterministic, and allocate nothing as they play.

mod appraisal;
mod brute;
mod greedy;
mod instinct;

pub use brute::Brute;
pub use greedy::Greedy;
pub use instinct::Instinct;
