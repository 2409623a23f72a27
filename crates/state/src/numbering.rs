//! The numbers that stored games depend on. None of them may ever change.
//!
//! A game is stored as a seed and the ids of its actions, and `random` picks by the order of the offers. So the
//! maneuvers of format 1 keep their places, ids, order and dice, whether they are written in Rust or as data.
//! Any other maneuver is numbered by its fight.

use crate::{Maneuver, Purpose};

/// The maneuvers that have the same place in every fight.
#[rustfmt::skip]
pub(crate) const NAMES: [&str; 39] = [
    "attack", "move", "run", "throw", "fire", "breathe", "cast", "use-item", "withdraw", "retreat", "stand", "turn-undead",
    "stabilize", "cautious", "press", "beleaguer", "parry", "dodge", "lance", "set-spear", "full-parry", "smash", "disarm",
    "switch-weapon", "retrieve-weapon", "multi-attack", "feint", "misstep", "parting-blow", "pass", "interrupt", "disengage",
    "advance", "climb", "halt", "defend", "slip", "kick-table", "throw-sand",
];

/// The kinds of action in whose ids a maneuver that is data can stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Stance,
    Plan,
    Strike,
    Action,
}

/// What, beside the round and the roller, tells a roll from others of its stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keying {
    /// A number that no other roll of the round has.
    Serial,
    /// Which of the roller's own deeds it follows from.
    Deed,
    /// Which unit's deed it follows from.
    Cause,
    /// Which unit has brought it about.
    User,
}

/// Where a roll's luck comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DiceKey {
    pub stream: u8,
    pub keying: Keying,
}

impl DiceKey {
    pub const SERIAL: Self = Self::of(Purpose::Ability, Keying::Serial);
    /// That of the trait key `hug`.
    pub const HUG: (&str, Self) = ("hug", Self { stream: 6, keying: Keying::Deed });

    pub const fn of(purpose: Purpose, keying: Keying) -> Self {
        Self { stream: stream(purpose), keying }
    }
}

struct Fixed {
    maneuver: Maneuver,
    /// Its number in each field of an id that it has one for.
    codes: &'static [(Field, u32)],
    /// Its place among the offers. The engine's own come at 0.
    rank: i8,
    /// The keys of its rolls, in the order written.
    rolls: &'static [DiceKey],
}

const fn fixed(name: &str, codes: &'static [(Field, u32)], rank: i8, rolls: &'static [DiceKey]) -> Fixed {
    Fixed { maneuver: place_of(name), codes, rank, rolls }
}

const fn key(stream: u8, keying: Keying) -> DiceKey {
    DiceKey { stream, keying }
}

const FIXED: [Fixed; 10] = [
    fixed("cautious", &[(Field::Stance, 1)], 1, &[]),
    fixed("press", &[(Field::Stance, 2)], 2, &[]),
    fixed("smash", &[(Field::Plan, 5), (Field::Strike, 5)], -3, &[]),
    fixed("full-parry", &[(Field::Plan, 4)], -2, &[]),
    fixed("defend", &[(Field::Plan, 10)], -1, &[]),
    fixed("set-spear", &[(Field::Plan, 6)], 1, &[]),
    fixed("lance", &[(Field::Strike, 1)], -1, &[]),
    fixed("feint", &[(Field::Strike, 2)], 1, &[key(11, Keying::Cause), key(12, Keying::Cause)]),
    fixed("disarm", &[(Field::Strike, 3)], 2, &[key(13, Keying::Deed)]),
    fixed("throw-sand", &[(Field::Action, 15)], 1, &[key(19, Keying::User)]),
];

/// The place of one of [`NAMES`].
pub(crate) const fn place_of(name: &str) -> Maneuver {
    let mut at = 0;
    while !NAMES[at].eq_ignore_ascii_case(name) {
        at += 1;
    }
    Maneuver::at(at)
}

fn find(maneuver: Maneuver) -> Option<&'static Fixed> {
    FIXED.iter().find(|fixed| fixed.maneuver == maneuver)
}

/// A maneuver's fixed number in one field of an id, if it has one.
#[inline]
pub(crate) fn code(maneuver: Maneuver, field: Field) -> Option<u32> {
    find(maneuver)?.codes.iter().find(|(own, _)| *own == field).map(|&(_, code)| code)
}

pub(crate) fn rank(maneuver: Maneuver) -> i8 {
    find(maneuver).map_or(i8::MAX, |fixed| fixed.rank)
}

/// The keys of a maneuver's rolls. They keep rolls apart only if it is used in the way that they were made for.
pub(crate) fn roll_keys(maneuver: Maneuver, field: Field) -> &'static [DiceKey] {
    find(maneuver).filter(|_| code(maneuver, field).is_some()).map_or(&[], |fixed| fixed.rolls)
}

/// A purpose's number in a roll's key. The gaps are the streams above.
#[inline]
pub(crate) const fn stream(purpose: Purpose) -> u8 {
    const STREAMS: [u8; Purpose::ALL.len()] =
        [0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 14, 15, 16, 17, 18, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30];
    STREAMS[purpose as usize]
}
