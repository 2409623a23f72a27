use std::ops::Range;

use arrayvec::ArrayVec;

use super::Arm;
use crate::ability::{Abilities, Nature};
use crate::setup::{Attribute, Condition, Creature, Effect, Setup, limits};
use crate::{ManeuverSet, SideId, UnitSet};

/// One unit's figures, in the form that play needs.
#[derive(Debug, Default)]
pub(crate) struct Profile {
    pub creature: Creature,
    pub side: SideId,
    pub foes: UnitSet,
    pub is_mount: bool,
    pub is_person: bool,
    pub maneuvers: ManeuverSet,
    pub modifiers: [i16; 6],
    /// An index into the encounter's grounds.
    pub ground: usize,
    /// The same while an effect lets it fly.
    pub ground_in_flight: usize,
    /// Squares a round, on land or in the air.
    pub speed: u16,
    /// Squares a round for a move that starts in water.
    pub swim: Option<u16>,
    /// It is no mount and no swimmer, and no ability in the fight changes speeds.
    pub has_one_speed: bool,
    pub arms: Vec<Arm>,
    /// The weapon of each blow of the melee routine.
    pub routine: ArrayVec<u8, { limits::BLOWS }>,
    /// A bit for each of those.
    pub slots: u32,
    /// The foes that are heavy enough for it to dodge, while neither rides.
    pub heavier: UnitSet,
    /// The routine's blows in the order in which they are given up to parry.
    pub weakest_first: Vec<u8>,
    /// Masks over `arms`.
    pub missiles: u16,
    pub spares: u16,
    pub alternatives: u16,
    /// The attack that it puts away to draw a spare: the first that it holds, or else the first of all.
    pub main_weapon: u8,
    /// It has a mastery bonus to AC with some weapon.
    pub guards: bool,
    pub abilities: Abilities,
    /// The effects of each power.
    pub powers: Vec<Vec<EffectId>>,
    /// Where a drain can weaken them: a power, the level from which down it has them, and its effects.
    pub weaker_powers: Vec<(u8, u8, Vec<EffectId>)>,
    /// A counter for each of the encounter's tallies.
    pub tallies: Range<usize>,
    /// For one that arrives later, the counter of the rounds that are still to start.
    pub wait: Option<usize>,
    /// All of its other counters, which the next five point into.
    pub counters: Range<usize>,
    /// A counter for each power.
    pub uses: usize,
    /// A counter for each of the encounter's charms that is timed.
    pub timers: usize,
    /// The bits of a set of units for each charm whose givers matter.
    pub givers: usize,
    /// The bits of a set of foes: those that it has charged, or withdrawn from.
    pub marks: Range<usize>,
    /// The charm that it focuses on plus one, its target, and the check's DC.
    pub focus: Option<usize>,
}

impl Profile {
    #[inline]
    pub fn modifier(&self, ability: Attribute) -> i16 {
        self.modifiers[ability as usize]
    }

    #[inline]
    pub fn fist(&self) -> u8 {
        self.arms.len() as u8 - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EffectId(pub u16);

/// An effect of one unit's power, with its filter applied to the encounter's units.
#[derive(Debug)]
pub(crate) struct Working {
    pub effect: Effect,
    /// The units that it can ever affect.
    pub affects: UnitSet,
    /// Of those, the ones that it may be aimed at.
    pub intended: UnitSet,
    /// The first of its operations.
    pub start: u32,
    /// A step reads the casting roll.
    pub is_contested: bool,
    /// The DC of its casting check.
    pub dc: i16,
    pub nature: Nature,
    pub need: Need,
}

/// What makes an effect do anything to a unit. Any one of these is enough.
#[derive(Debug, Default)]
pub(crate) struct Need {
    pub is_always: bool,
    pub wounds: bool,
    pub conditions: Vec<Condition>,
    /// It lacks one of these charms.
    pub lacked: u64,
    /// It is under one of these.
    pub borne: u64,
}

/// A speed, a charge or a missile's range in squares.
#[inline]
pub(super) fn squares(setup: &Setup, feet: u16) -> u16 {
    (u32::from(feet) * if setup.options.outdoors { 3 } else { 1 } / 5) as u16
}
