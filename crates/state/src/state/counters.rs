//! Typed views of the pool of counters.

use std::ops::Range;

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
        self.units_at(self.encounter.profile(unit).marks.clone())
    }

    pub(crate) fn set_marks(&mut self, unit: UnitId, foes: UnitSet) {
        self.set_units_at(self.encounter.profile(unit).marks.clone(), foes);
    }

    /// The units that gave a unit a charm, if that matters.
    pub(crate) fn givers(&self, unit: UnitId, charm: u8) -> UnitSet {
        self.units_at(self.givers_range(unit, charm))
    }

    pub(crate) fn set_givers(&mut self, unit: UnitId, charm: u8, givers: UnitSet) {
        self.set_units_at(self.givers_range(unit, charm), givers);
    }

    fn givers_range(&self, unit: UnitId, charm: u8) -> Range<usize> {
        let Some(tie) = self.encounter.charms.get(charm).tie else { return 0..0 };
        let bytes = self.encounter.set_bytes();
        let start = self.encounter.profile(unit).givers + usize::from(tie) * bytes;
        start..start + bytes
    }

    fn units_at(&self, range: Range<usize>) -> UnitSet {
        UnitSet(self.counters[range].iter().rev().fold(0, |set, &byte| set << 8 | u128::from(byte)))
    }

    fn set_units_at(&mut self, range: Range<usize>, units: UnitSet) {
        let stored = &mut self.counters[range];
        stored.copy_from_slice(&units.0.to_le_bytes()[..stored.len()]);
    }

    /// One of the encounter's tallies, for a unit.
    #[inline]
    pub(crate) fn tally(&self, unit: UnitId, tally: u8) -> u8 {
        self.counters[self.encounter.profile(unit).tallies.start + usize::from(tally)]
    }

    pub(crate) fn set_tally(&mut self, unit: UnitId, tally: u8, count: i16) {
        self.counters[self.encounter.profile(unit).tallies.start + usize::from(tally)] = count.clamp(0, 255) as u8;
    }

    /// The tallies of a unit that are not 0, by name. What it has had drained is among them.
    pub fn tallies(&self, unit: UnitId) -> impl Iterator<Item = (&str, u8)> {
        let counts = &self.counters[self.encounter.profile(unit).tallies.clone()];
        self.encounter.tallies().zip(counts.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn clear_counters(&mut self, unit: UnitId) {
        let profile = self.encounter.profile(unit);
        self.counters[profile.counters.clone()].fill(0);
        if !profile.tallies.is_empty() {
            self.counters[profile.tallies.clone()].fill(0);
        }
    }

    /// The rounds that a timed charm on a unit has left.
    pub(crate) fn rounds_left(&self, unit: UnitId, charm: u8) -> u8 {
        let timer = self.encounter.charms.get(charm).timer;
        timer.map_or(0, |timer| self.counters[self.encounter.profile(unit).timers + usize::from(timer)])
    }

    pub(crate) fn timer(&mut self, unit: UnitId, charm: u8) -> &mut u8 {
        let timer = self.encounter.charms.get(charm).timer.unwrap_or_default();
        &mut self.counters[self.encounter.profile(unit).timers + usize::from(timer)]
    }
}
