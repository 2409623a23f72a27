//! `parting-blow`.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, ZONES};
use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Direction, Encounter, Maneuver, State, Strike, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "parting-blow",
    summary: "Strike a foe that steps out of reach",
    family: ZONES,
    does: "strikes a parting blow at",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    may_use: Encounter::has_attacks,
    ..Descriptor::USUAL
};

impl State<'_> {
    /// Whether a unit has a parting blow to spend on a foe that steps out of its reach.
    pub fn threatens_parting_blow(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        self.encounter.has(unit, Maneuver::PartingBlow)
            && it.has_free_blows()
            && self.reacts(unit)
            && self.blows_left(unit).any(|weapon| !self.encounter.arm(unit, weapon).slow)
    }

    /// Of the foes that engage a unit, those that may strike it as it steps this way.
    pub(crate) fn parters(&self, unit: UnitId, engagers: UnitSet, way: Direction) -> UnitSet {
        let left = engagers - self.engagers_at(unit, self.unit(unit).at.step(way));
        left.filter(|foe| self.threatens_parting_blow(foe))
    }

    pub(crate) fn offer_parting_blows(&self, unit: UnitId, foe: UnitId, out: &mut Offers) {
        // A foe that has fallen or been stopped is no longer leaving.
        if self.acts(foe) && !self.unit(foe).is(Flags::PRONE) && self.threatens_parting_blow(unit) {
            let is_quick = |weapon| !self.encounter.arm(unit, weapon).slow;
            self.offer_each_weapon(unit, self.with_mount(foe), Strike::Parting, is_quick, out);
        }
        out.one(Action::Done);
    }
}
