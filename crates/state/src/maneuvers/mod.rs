//! One file for each maneuver, or for a few that are one rule: when it is on offer, and what it does.

mod advance;
mod beleaguer;
mod charge;
pub(crate) mod declare;
mod disarm;
mod dodge;
mod dying;
mod feint;
mod interrupt;
mod multi_attack;
mod parry;
mod pass;
mod position;
mod set_spear;
mod slip;
mod smash;
mod stance;
mod switch_weapon;
mod tricks;
mod turn_undead;
mod withdraw;
mod zones;

pub use advance::Landing;
