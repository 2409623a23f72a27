//! Where units have lately gone to close with their foes. Fights from one start, and a search's rollouts from one
//! position, mostly differ in their dice long before they differ in where anyone stands.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::{Gait, Square, State, UnitId, UnitSet};

const SLOTS_FOR_A_UNIT: usize = 128;

/// Each answer is kept under a 64-bit hash of all that it depends on.
#[derive(Clone, Debug)]
pub(super) struct Approaches(Box<[(u64, Option<Square>)]>);

impl Approaches {
    pub fn new(units: usize) -> Self {
        Self(vec![(0, None); (SLOTS_FOR_A_UNIT * units).next_power_of_two()].into())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Option<Square>> {
        let (known, to) = self.0[key as usize & (self.0.len() - 1)];
        (known == key).then_some(to)
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64, to: Option<Square>) {
        self.0[key as usize & (self.0.len() - 1)] = (key, to);
    }
}

impl State<'_> {
    /// `None` if the way depends on more than where the units stand and which of them are able.
    #[inline(always)]
    pub(super) fn approach_key(&self, unit: UnitId, gait: Gait, targets: UnitSet) -> Option<u64> {
        if !matches!(gait, Gait::Walk | Gait::Run) || !self.core.holders.is_empty() {
            return None;
        }
        let long = self.encounter.casts.long_reach;
        let long = if long.is_empty() { long } else { (long & self.present()).filter(|it| self.reach(it) > 1) };
        let sets = (self.present().0, self.able().0, targets.0, long.0);
        let walker = [unit.0, gait as u8, self.reach(unit), self.zone_steps_left(gait).unwrap_or(u8::MAX)];
        let walk = u64::from(u32::from_le_bytes(walker)) << 32 | u64::from(self.budget(unit, gait)) << 16;
        Some(FixedState::default().hash_one((walk | self.kind_of_ground(unit) as u64, self.extents.key(), sets)))
    }
}
