//! Units that come on the board after the start: reinforcements, and what is summoned.

use crate::state::{Cause, Frame, Then};
use crate::{Event, Fate, Footprint, Log, Purpose, SideId, State, UnitId, UnitSet};

/// A newcomer is put within so many squares of its place, or else waits.
const FARTHEST: u8 = 6;

impl State<'_> {
    /// A side's reinforcements that have yet to arrive.
    #[inline]
    pub fn awaited(&self, side: SideId) -> UnitSet {
        let later = self.encounter.casts.reinforcements & self.encounter.sides[side.index()];
        later.filter(|unit| self.fate(unit) == Some(Fate::Awaited))
    }

    /// As a round starts.
    pub(super) fn reinforce(&mut self, log: &mut Log) {
        let encounter = self.encounter;
        for unit in encounter.sides().fold(UnitSet::NONE, |all, side| all | self.awaited(side)) {
            let (creature, Some(wait)) = (encounter.creature(unit), encounter.profile(unit).wait) else { continue };
            if self.counters[wait] > 1 {
                self.counters[wait] -= 1;
            } else if self.bring_in(unit, Footprint { at: creature.at, size: 1 }, log) {
                self.counters[wait] = 0;
                self.core.pending |= self.with_mount(unit);
            }
        }
        if !self.core.pending.is_empty() {
            self.stack.push(Frame::Muster);
        }
    }

    /// Brings in the first of these that is not on the board, and asks for its hit points.
    pub(crate) fn summon(&mut self, pool: UnitSet, by: UnitId, log: &mut Log) -> Option<UnitId> {
        let unit = (pool - self.present()).first().filter(|_| self.present().contains(by))?;
        self.bring_in(unit, self.footprint(by), log).then_some(unit)
    }

    pub(crate) fn roll_hit_points_for(&mut self, unit: UnitId, cause: Cause) {
        let roll = self.dice(unit, Purpose::HitPoints, cause.index(), self.encounter.creature(unit).hp);
        self.request(roll, Then::HitPoints);
    }

    /// Says whether there was room.
    pub(crate) fn bring_in(&mut self, unit: UnitId, near: Footprint, log: &mut Log) -> bool {
        let gone = *self.unit(unit);
        let creature = self.encounter.creature(unit);
        let it = self.unit_mut(unit);
        (it.at, it.size) = (near.at, creature.footprint());
        it.flags.set(crate::state::Flags::MOUNTED, creature.mount.is_some());
        let Some(at) = self.spot_near(unit, near, FARTHEST) else {
            *self.unit_mut(unit) = gone;
            return false;
        };
        for body in self.with_mount(unit) {
            let counters = self.encounter.profile(body).counters.clone();
            self.counters[counters.clone()].copy_from_slice(&self.encounter.counters[counters]);
            self.deploy_unit(body, at);
            log.event(Event::Arrived(body));
        }
        true
    }
}
