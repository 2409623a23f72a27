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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyedDice {
    seed: u64,
    /// Which of a series they are, if they are dealt evenly.
    place: Option<u32>,
}

impl KeyedDice {
    /// The dice of one fight.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self { seed: scramble(seed), place: None }
    }

    /// One of a series of dice that share out each roll's faces evenly: among any 16 places from a multiple of 16, a
    /// d8 shows each face twice. Each place alone is as random as any dice, but a mean over the series is steadier.
    #[inline]
    pub const fn dealt(seed: u64, place: u32) -> Self {
        Self { seed: scramble(seed), place: Some(place) }
    }
}

impl Roller for KeyedDice {
    #[inline]
    fn roll(&mut self, roll: &Roll) -> Option<i16> {
        let bits = scramble(self.seed ^ scramble(roll.key()));
        Some(roll.sample(self.place.map_or(bits, |place| deal(bits, place))))
    }
}

/// Random bits whose upper half is a point of van der Corput's sequence, with Owen's scrambling (Burley, 2020). Each
/// roll takes the points in an order of its own, so that two rolls are independent.
#[inline]
fn deal(bits: u64, place: u32) -> u64 {
    let order = stir(place.reverse_bits(), bits as u32).reverse_bits();
    let point = stir(order, (bits >> 32) as u32).reverse_bits();
    u64::from(point) << 32 | scramble(bits ^ u64::from(place)) >> 32
}

/// A shuffle of all numbers, in which each bit is flipped or not by the bits below it.
#[inline]
fn stir(number: u32, seed: u32) -> u32 {
    let number = number ^ number.wrapping_mul(0x9e37_79ba);
    let number = number.wrapping_add(seed).wrapping_mul(seed >> 16 | 1);
    let number = number ^ number.wrapping_mul(0x7f4a_7c16);
    number ^ number.wrapping_mul(0x1ce4_e5ba)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Purpose, UnitId};

    fn face(seed: u64, place: u32, index: u32) -> usize {
        let roll = Roll::new(1, UnitId::default(), Purpose::Damage, index, "1d8".parse().unwrap());
        KeyedDice::dealt(seed, place).roll(&roll).unwrap() as usize - 1
    }

    #[test]
    fn dealt_dice_share_out_the_faces() {
        for (seed, first) in (0..50).zip([0, 16, 4096].into_iter().cycle()) {
            let mut faces = Vec::from_iter((first..first + 16).map(|place| face(seed, place, 0)));
            faces.sort_unstable();
            assert_eq!(faces, Vec::from_iter((0..16).map(|at| at / 2)));
        }
    }

    /// Over seeds at one place, and over places of one seed. The bound is χ² for 63 degrees of freedom, at 0.1%.
    #[test]
    fn two_dealt_rolls_are_independent() {
        for dice in [|number: u32| (number.into(), 5), |number| (7, number)] {
            let mut counts = [0.0_f64; 64];
            for (seed, place) in (0..6400).map(dice) {
                counts[8 * face(seed, place, 0) + face(seed, place, 1)] += 1.0;
            }
            let chi_squared: f64 = counts.iter().map(|count| (count - 100.0).powi(2) / 100.0).sum();
            assert!(chi_squared < 103.4, "{chi_squared}");
        }
    }
}
