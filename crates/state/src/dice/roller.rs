use std::collections::VecDeque;

use super::Roll;

/// Supplies the values of rolls.
pub trait Roller {
    /// A value that the roll [allows](Roll::allows), or `None` to leave the fight waiting at this roll.
    fn roll(&mut self, roll: &Roll) -> Option<i16>;
}

/// Random dice whose values depend only on the seed and on each roll's [key](Roll::key).
///
/// Two lines of play from one seed therefore meet the same luck: a unit's first blow of round 3 shows the same
/// face, whatever it is aimed at and whatever was rolled before.
#[derive(Clone, Copy, Debug)]
pub struct KeyedDice(u64);

impl KeyedDice {
    /// The dice of one fight.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }
}

impl Roller for KeyedDice {
    #[inline]
    fn roll(&mut self, roll: &Roll) -> Option<i16> {
        Some(roll.sample(scramble(self.0 ^ scramble(roll.key()))))
    }
}

/// Values that were fixed beforehand, for tests and replays.
#[derive(Clone, Debug, Default)]
pub struct Script(VecDeque<i16>);

impl Script {
    /// These values, in order. It stops at one that its roll does not allow.
    pub fn new(values: impl IntoIterator<Item = i16>) -> Self {
        Self(values.into_iter().collect())
    }

    /// How many values have not been used.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }
}

impl Roller for Script {
    fn roll(&mut self, roll: &Roll) -> Option<i16> {
        self.0.pop_front_if(|value| roll.allows(*value))
    }
}

/// A seed derived from another and a number. It is the same on every machine and in every version.
#[inline]
pub const fn mix(seed: u64, number: u64) -> u64 {
    scramble(scramble(seed).rotate_left(23) ^ number)
}

/// One step of SplitMix64.
#[inline]
const fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
