//! The maneuvers that reshape movement or the round, and so are not data. Each has a file with its descriptor, its
//! numbers, when it is on offer and what it does.

pub(crate) mod advance;
mod basic;
pub(crate) mod beleaguer;
pub(crate) mod charge;
pub(crate) mod climb;
mod descriptor;
mod disengage;
pub(crate) mod dodge;
pub(crate) mod halt;
pub(crate) mod interrupt;
mod kick_table;
pub(crate) mod misstep;
pub(crate) mod multi_attack;
pub(crate) mod parry;
mod parting_blow;
mod pass;
pub(crate) mod position;
mod retreat;
mod retrieve_weapon;
mod slip;
mod stabilize;
pub(crate) mod switch_weapon;
mod turn_undead;
mod withdraw;

pub use advance::Landing;
use descriptor::Descriptor;

use crate::Maneuver;
use crate::numbering::NAMES;

const DESCRIPTORS: &[Descriptor] = &[
    basic::ATTACK,
    basic::MOVE,
    basic::RUN,
    basic::THROW,
    basic::FIRE,
    basic::BREATHE,
    basic::CAST,
    basic::USE_ITEM,
    withdraw::DESCRIPTOR,
    retreat::DESCRIPTOR,
    basic::STAND,
    turn_undead::DESCRIPTOR,
    stabilize::DESCRIPTOR,
    beleaguer::DESCRIPTOR,
    parry::DESCRIPTOR,
    dodge::DESCRIPTOR,
    switch_weapon::DESCRIPTOR,
    retrieve_weapon::DESCRIPTOR,
    multi_attack::DESCRIPTOR,
    misstep::DESCRIPTOR,
    parting_blow::DESCRIPTOR,
    pass::DESCRIPTOR,
    interrupt::DESCRIPTOR,
    disengage::DESCRIPTOR,
    advance::DESCRIPTOR,
    climb::DESCRIPTOR,
    halt::DESCRIPTOR,
    slip::DESCRIPTOR,
    kick_table::DESCRIPTOR,
];

/// `None` for a maneuver that is data.
pub(crate) fn descriptor_of(maneuver: Maneuver) -> Option<&'static Descriptor> {
    let name = NAMES.get(maneuver.index())?;
    DESCRIPTORS.iter().find(|descriptor| descriptor.name == *name)
}
