//! `disarm` and `retrieve-weapon`.

use crate::action::Offers;
use crate::combat::d20_chance;
use crate::setup::Ability;
use crate::state::{Flags, Then};
use crate::{Action, Blow, Maneuver, Plan, Purpose, Sink, State, UnitId};

impl State<'_> {
    fn disarm_needs(&self, blow: Blow) -> i16 {
        let (attacker, victim) = (self.encounter.profile(blow.attacker), self.encounter.profile(blow.target));
        let bonus = attacker.modifier(Ability::Dex) - victim.modifier(Ability::Dex)
            + self.encounter.tuning().disarm.check_bonus;
        i16::from(victim.creature.score(Ability::Dex)) + 1 - bonus
    }

    pub(crate) fn disarm_chance(&self, blow: Blow) -> f32 {
        d20_chance(self.disarm_needs(blow))
    }

    pub(crate) fn try_to_disarm(&mut self, blow: Blow) {
        self.request(
            self.d20(blow.attacker, Purpose::Disarm, blow.index.into(), self.disarm_needs(blow)),
            Then::Disarm(blow),
        );
    }

    pub(crate) fn disarm_rolled(&mut self, blow: Blow, falls: bool, sink: &mut impl Sink) {
        if let Some(weapon) = self.weapon_to_drop(blow.target).filter(|_| falls) {
            self.drop_weapon(blow.target, weapon, sink);
        }
    }

    pub(super) fn offer_retrieval(&self, unit: UnitId, out: &mut Offers) {
        let is_disarmed = self.is_disarmed(unit) && self.weapon_to_retrieve(unit).is_some();
        if is_disarmed && self.encounter.has(unit, Maneuver::RetrieveWeapon) {
            out.one(Action::plan(Plan::RetrieveWeapon));
        }
    }

    pub(super) fn retrieve_weapon(&mut self, unit: UnitId, sink: &mut impl Sink) {
        let (Some(weapon), spares) = (self.weapon_to_retrieve(unit), self.encounter.profile(unit).spares) else {
            return;
        };
        self.unit_mut(unit).flags |= Flags::EXPOSED;
        self.rearm(unit, sink, |lost, drawn| {
            *lost &= !(1 << weapon);
            if spares >> weapon & 1 != 0 {
                *drawn = weapon;
            } else if *lost & !spares == 0 {
                *drawn = 0;
            }
        });
    }
}
