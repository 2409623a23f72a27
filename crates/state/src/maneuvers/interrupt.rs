//! `interrupt`.

use super::descriptor::{DYNAMIC, Descriptor};
use crate::setup::Attribute;
use crate::setup::tuning::{BONUS, numbers};
use crate::state::{Flags, Then, Walk};
use crate::{Gait, Maneuver, Plan, Purpose, State, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "interrupt",
    summary: "Use the reaction to stop a foe from leaving its reach",
    family: DYNAMIC,
    does: "tries to interrupt",
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `interrupt`.
    Numbers {
        check_bonus = 0, BONUS, "Added to the CHA check";
    }
}

impl State<'_> {
    /// Whether a unit has its reaction, and may spend it to interrupt.
    #[inline]
    pub(crate) fn threatens_interrupt(&self, unit: UnitId) -> bool {
        self.encounter.has(unit, Maneuver::Interrupt) && !self.unit(unit).is(Flags::REACTED) && self.reacts(unit)
    }

    /// The foes that may interrupt the step that has just been taken.
    pub(crate) fn interrupters(&self, walk: Walk) -> UnitSet {
        let unit = walk.unit;
        let disengaged = walk.gait == Gait::Withdraw || self.plan(unit) == Some(Plan::Disengage);
        // In a phased round a unit that has arrived will not move again, so there is nothing to stop.
        let arrived = self.encounter.is_phased() && self.unit(unit).at == walk.to && walk.gait != Gait::Pass;
        if disengaged || arrived || !self.encounter.in_use.contains(Maneuver::Interrupt) {
            return UnitSet::NONE;
        }
        self.engagers(unit).filter(|foe| self.threatens_interrupt(foe))
    }

    pub(crate) fn interrupt(&mut self, unit: UnitId, mover: UnitId) {
        self.unit_mut(unit).flags |= Flags::REACTED;
        let bonus = self.modifier(unit, Attribute::Cha) + self.encounter.tuning().interrupt.check_bonus;
        let dc = i16::from(self.encounter.creature(mover).score(Attribute::Dex));
        self.request(self.d20(unit, Purpose::Interrupt, 0, dc - bonus), Then::Interrupt);
    }

    pub(crate) fn interrupt_rolled(&mut self, unit: UnitId, holds: bool) {
        if holds {
            self.core.holders |= unit;
            self.core.activation.stopped = true;
        }
    }
}
