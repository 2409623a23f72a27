use std::ops::Range;

use super::Arm;
use crate::setup::{Ability, Creature, Effect, Lasting, Setup};
use crate::{ManeuverSet, SideId, UnitSet};

/// One unit's figures, in the form that play needs.
#[derive(Debug)]
pub(crate) struct Profile {
    pub creature: Creature,
    pub side: SideId,
    pub foes: UnitSet,
    pub is_mount: bool,
    pub maneuvers: ManeuverSet,
    pub modifiers: [i16; 6],
    /// An index into the encounter's grounds.
    pub ground: usize,
    /// Squares a round, on land or in the air.
    pub speed: u16,
    /// Squares a round for a move that starts in water.
    pub swim: Option<u16>,
    pub arms: Vec<Arm>,
    /// The weapon of each blow of the melee routine.
    pub routine: Vec<u8>,
    /// The routine's blows in the order in which they are given up to parry.
    pub weakest_first: Vec<u8>,
    /// Masks over `arms`.
    pub missiles: u16,
    pub spares: u16,
    /// The attack that it puts away to draw a spare: the first that it holds, or else the first of all.
    pub main_weapon: u8,
    /// It has a mastery bonus to AC with some weapon.
    pub guards: bool,
    /// It gains something by charging.
    pub charges: bool,
    /// The effects of each power.
    pub powers: Vec<Vec<EffectId>>,
    /// All of its counters, which the next four point into.
    pub counters: Range<usize>,
    /// A counter for each power.
    pub uses: usize,
    /// A counter for each of the encounter's charms, if any of them is timed.
    pub timers: usize,
    /// The bits of a set of foes: those that it has charged, or withdrawn from.
    pub marks: Range<usize>,
    /// The charm that it focuses on plus one, its target, and the check's DC.
    pub focus: Option<usize>,
}

impl Profile {
    #[inline]
    pub fn modifier(&self, ability: Ability) -> i16 {
        self.modifiers[ability as usize]
    }

    /// The modifier with which it resists a push.
    #[inline]
    pub fn footing(&self) -> i16 {
        self.modifier(Ability::Str).max(self.modifier(Ability::Dex))
    }

    #[inline]
    pub fn fist(&self) -> u8 {
        self.arms.len() as u8 - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EffectId(pub u16);

/// An effect of one unit's power or weapon, with its filter applied to the encounter's units.
#[derive(Debug)]
pub(crate) struct Working {
    pub effect: Effect,
    /// The units that it can ever affect.
    pub affects: UnitSet,
    /// Of those, the ones that it may be aimed at.
    pub intended: UnitSet,
    /// An index into the encounter's charms.
    pub charm: Option<u8>,
    /// The DC of its casting check.
    pub dc: i16,
}

/// A lasting effect that can occur in the encounter.
#[derive(Debug)]
pub(crate) struct Charm {
    pub lasting: Lasting,
    /// A mask of the charms that it replaces, itself included.
    pub namesakes: u32,
}

/// A speed, a charge or a missile's range in squares.
#[inline]
pub(super) fn squares(setup: &Setup, feet: u16) -> u16 {
    (u32::from(feet) * if setup.options.outdoors { 3 } else { 1 } / 5) as u16
}
