//! `climb`.

use beleaguer_rules::Mind;

use super::descriptor::{DYNAMIC, Descriptor};
use crate::action::Offers;
use crate::setup::tuning::{DC, numbers};
use crate::state::{Flags, Then};
use crate::{Action, Log, Maneuver, Purpose, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "climb",
    summary: "Get up from dangling over a drop",
    family: DYNAMIC,
    does: "tries to climb up",
    mind: Mind::Mindless,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `climb`.
    Numbers {
        dc = 12, DC, "The check to get up from dangling";
    }
}

impl State<'_> {
    pub(crate) fn offer_climb(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::Climb) && self.unit(unit).blows == 0 && !self.unit(unit).is(Flags::BUSY) {
            out.one(Action::Climb);
        }
    }

    pub(crate) fn climb(&mut self, unit: UnitId) {
        let it = self.unit_mut(unit);
        it.flags |= Flags::BUSY;
        let needs = self.encounter.tuning().climb.dc - self.footing(unit);
        self.request(self.d20(unit, Purpose::Climb, 0, needs), Then::Climb);
    }

    pub(crate) fn climb_rolled(&mut self, unit: UnitId, up: bool, log: &mut Log) {
        if up {
            self.set_dangling(unit, None, log);
        }
    }
}
