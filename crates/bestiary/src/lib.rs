//! Turns what is written of a creature into a [`Creature`](beleaguer_state::setup::Creature) with its final figures,
//! weapons, powers and traits. The [`catalog`] has those that come with the program.

mod armour;
mod builder;
pub mod catalog;
mod figures;
mod kit;
mod maneuvers;
mod power;
mod traits;
mod warnings;
mod weapon;

pub use builder::{Builder, KEYS as CREATURE_KEYS, Unit};
