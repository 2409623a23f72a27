//! Typed views of the pool of counters.

use crate::{State, UnitId, UnitSet};

impl State<'_> {
    /// The uses that a unit has left of one of its powers.
    #[inline]
    pub fn uses_left(&self, unit: UnitId, power: u8) -> u8 {
        let profile = self.encounter.profile(unit);
        if usize::from(power) < profile.powers.len() { self.counters[profile.uses + usize::from(power)] } else { 0 }
    }

    /// How many of a thrown weapon a unit has left. `None` for one that is not thrown.
    #[inline]
    pub fn throws_left(&self, unit: UnitId, weapon: u8) -> Option<u8> {
        self.encounter.arm(unit, weapon).ammunition.map(|counter| self.counters[counter])
    }

    pub(crate) fn spend_use(&mut self, unit: UnitId, power: u8) {
        self.counters[self.encounter.profile(unit).uses + usize::from(power)] -= 1;
    }

    /// The foes that a unit has charged, or withdrawn from.
    pub(crate) fn marks(&self, unit: UnitId) -> UnitSet {
        let stored = &self.counters[self.encounter.profile(unit).marks.clone()];
        UnitSet(stored.iter().rev().fold(0, |set, &byte| set << 8 | u128::from(byte)))
    }

    pub(crate) fn set_marks(&mut self, unit: UnitId, foes: UnitSet) {
        let stored = &mut self.counters[self.encounter.profile(unit).marks.clone()];
        stored.copy_from_slice(&foes.0.to_le_bytes()[..stored.len()]);
    }

    /// The rounds that a timed charm on a unit has left.
    pub(crate) fn timer(&mut self, unit: UnitId, charm: u8) -> &mut u8 {
        &mut self.counters[self.encounter.profile(unit).timers + usize::from(charm)]
    }
}
