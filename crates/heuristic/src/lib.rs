//! Agents that choose by rule of thumb, with no search.
//!
//! - [`Brute`] walks up and hits.
//! - [`Instinct`] declares by its creatures' habits.
//! - [`Greedy`] takes the best expected gain.
//!
//! All are deterministic, and allocate nothing as they play. [`Fallible`] weakens any agent, and [`InCharacter`] holds
//! one to its creatures' minds and temperaments.

mod appraisal;
mod blow_table;
mod brute;
mod character;
mod chooser;
mod fallible;
mod gambles;
mod greedy;
mod instinct;
mod reflex;
mod spares;
mod tables;
mod wariness;

pub use brute::Brute;
pub use character::{Character, InCharacter};
pub use fallible::Fallible;
pub use greedy::Greedy;
pub use instinct::Instinct;
pub use spares::needed_switch;
