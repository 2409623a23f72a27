//! `stabilize`.

use beleaguer_rules::Round;

use super::descriptor::{AID, Descriptor};
use crate::action::Offers;
use crate::setup::{Attribute, Condition};
use crate::state::{Flags, Health, Then};
use crate::{Action, Event, Log, Maneuver, Purpose, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "stabilize",
    summary: "Stop an adjacent ally from dying",
    family: AID,
    does: "tries to stabilize",
    round: Some(Round::Turns),
    ..Descriptor::USUAL
};

const STABILIZE_DC: i16 = 15;

impl State<'_> {
    pub(crate) fn offer_stabilize(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::Stabilize) {
            let side = self.encounter.side_of(unit);
            let down = (self.encounter.members(side) & self.present()) - self.standing(side);
            let beside = |ally| self.encounter.grid.reaches(self.footprint(unit), self.footprint(ally), 1);
            out.each(down.filter(|ally| self.is(ally, Condition::Dying) && beside(ally)), Action::Stabilize);
        }
    }

    pub(crate) fn stabilize(&mut self, unit: UnitId, ally: UnitId) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        let needs = STABILIZE_DC - self.modifier(unit, Attribute::Int);
        self.request(self.d20(unit, Purpose::Stabilize, 0, needs), Then::Stabilize(ally));
    }

    pub(crate) fn stabilize_rolled(&mut self, ally: UnitId, stable: bool, log: &mut Log) {
        if stable {
            self.unit_mut(ally).health = Health::Stable;
            log.event(Event::Condition { unit: ally, condition: Condition::Stable, gained: true });
        }
    }
}
