//! `retrieve-weapon`.

use super::descriptor::{ARMS, Descriptor};
use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Log, Maneuver, Plan, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "retrieve-weapon",
    summary: "When disarmed, get the weapon back, open to attack",
    family: ARMS,
    does: "goes after the lost weapon",
    is_declared: true,
    may_use: |encounter, unit| encounter.creature(unit).attacks.iter().any(|weapon| !weapon.natural),
    ..Descriptor::USUAL
};

impl State<'_> {
    pub(crate) fn offer_retrieval(&self, unit: UnitId, out: &mut Offers) {
        let is_disarmed = self.is_disarmed(unit) && self.weapon_to_retrieve(unit).is_some();
        if is_disarmed && self.encounter.has(unit, Maneuver::RetrieveWeapon) {
            out.one(Action::plan(Plan::RetrieveWeapon));
        }
    }

    pub(crate) fn retrieve_weapon(&mut self, unit: UnitId, log: &mut Log) {
        let (Some(weapon), spares) = (self.weapon_to_retrieve(unit), self.encounter.profile(unit).spares) else {
            return;
        };
        self.unit_mut(unit).flags |= Flags::EXPOSED;
        self.rearm(unit, log, |lost, drawn| {
            *lost &= !(1 << weapon);
            if spares >> weapon & 1 != 0 {
                *drawn = weapon;
            } else if *lost & !spares == 0 {
                *drawn = 0;
            }
        });
    }
}
