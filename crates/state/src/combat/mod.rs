//! Attacks: who may make them, their odds, and what they do.

mod blow;
mod dying;
mod forecast;
mod harm;
mod missiles;
mod modifiers;
mod odds;
mod resolve;
mod routine;
mod sight;
mod weapons;

pub(crate) use blow::Notes;
pub use blow::{Blow, Style};
pub use forecast::Forecast;
pub(crate) use forecast::d20_chance;
pub use modifiers::Modifiers;
pub(crate) use odds::{Force, Odds};
