//! The maneuvers that every game has. `combat`, `movement` and `magic` play them.

use beleaguer_rules::Mind;

use super::descriptor::{AID, ATTACKS, Descriptor, MOVEMENT};
use crate::setup::Source;
use crate::{Encounter, Maneuver, UnitId};

pub(super) const ATTACK: Descriptor = Descriptor {
    name: "attack",
    summary: "A plain melee blow",
    family: ATTACKS,
    does: "attacks",
    mind: Mind::Mindless,
    may_use: Encounter::has_attacks,
    ..Descriptor::USUAL
};

pub(super) const MOVE: Descriptor = Descriptor {
    name: "move",
    summary: "Walk, swim or fly up to its speed",
    family: MOVEMENT,
    does: "moves to",
    mind: Mind::Mindless,
    ..Descriptor::USUAL
};

pub(super) const RUN: Descriptor = Descriptor {
    name: "run",
    summary: "Give up the round's maneuver to go farther",
    family: MOVEMENT,
    does: "runs to",
    mind: Mind::Mindless,
    ..Descriptor::USUAL
};

pub(super) const STAND: Descriptor = Descriptor {
    name: "stand",
    summary: "Get up from prone, for half its move",
    family: MOVEMENT,
    does: "stands up",
    mind: Mind::Mindless,
    ..Descriptor::USUAL
};

pub(super) const THROW: Descriptor = Descriptor {
    name: "throw",
    summary: "Throw a weapon, which is then spent",
    family: ATTACKS,
    does: "throws",
    mind: Mind::Mindless,
    may_use: |encounter, unit| shoots(encounter, unit, true),
    ..Descriptor::USUAL
};

pub(super) const FIRE: Descriptor = Descriptor {
    name: "fire",
    summary: "Shoot a bow, sling or the like",
    family: ATTACKS,
    does: "shoots",
    mind: Mind::Mindless,
    may_use: |encounter, unit| shoots(encounter, unit, false),
    ..Descriptor::USUAL
};

pub(super) const BREATHE: Descriptor = Descriptor {
    name: "breathe",
    summary: "Use a breath weapon on an area",
    family: ATTACKS,
    does: "uses",
    mind: Mind::Mindless,
    may_use: |encounter, unit| has_power(encounter, unit, Maneuver::Breathe),
    ..Descriptor::USUAL
};

pub(super) const CAST: Descriptor = Descriptor {
    name: "cast",
    summary: "Cast a spell, read a scroll or use a magical power",
    family: AID,
    does: "casts",
    is_declared: true,
    may_use: |encounter, unit| has_power(encounter, unit, Maneuver::Cast),
    ..Descriptor::USUAL
};

pub(super) const USE_ITEM: Descriptor = Descriptor {
    name: "use-item",
    summary: "Drink a potion or use a wand",
    family: AID,
    does: "uses",
    may_use: |encounter, unit| has_power(encounter, unit, Maneuver::UseItem),
    ..Descriptor::USUAL
};

impl Maneuver {
    /// The one that uses a power from this source.
    #[inline]
    pub const fn using(source: Source) -> Self {
        match source {
            Source::Spell | Source::Scroll | Source::Innate => Self::Cast,
            Source::Item => Self::UseItem,
            Source::Breath => Self::Breathe,
        }
    }
}

fn shoots(encounter: &Encounter, unit: UnitId, thrown: bool) -> bool {
    let creature = encounter.creature(unit);
    let mut weapons = creature.attacks.iter().chain(&creature.missiles);
    weapons.any(|weapon| weapon.range.is_some() && weapon.thrown.is_some() == thrown)
}

fn has_power(encounter: &Encounter, unit: UnitId, maneuver: Maneuver) -> bool {
    let mut powers = encounter.creature(unit).powers.iter();
    powers.any(|power| Maneuver::using(power.source) == maneuver && !power.effects.is_empty())
}
