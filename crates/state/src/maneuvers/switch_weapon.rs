//! `switch-weapon`. In a phased round it is declared, and the unit strikes late. In a faction's turn it takes the move.

use super::descriptor::{ATTACKS, Descriptor};
use crate::action::Offers;
use crate::ids::ones;
use crate::setup::tuning::numbers;
use crate::{Action, Log, Maneuver, Plan, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "switch-weapon",
    summary: "Draw a spare, and strike late or give up the move",
    family: ATTACKS,
    does: "draws",
    is_declared: true,
    may_use: |encounter, unit| encounter.has_attacks(unit) && encounter.profile(unit).spares != 0,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `switch-weapon`.
    Numbers {
        while_armed = 1, 0..=1, "With 0, only a disarmed unit may switch";
        stows_shield = 1, 0..=1, "With 0, a shield counts even beside a two-handed spare";
    }
}

impl State<'_> {
    /// The weapons of a whole round's blows, if a unit switched to this one.
    pub fn routine_with(&self, unit: UnitId, weapon: u8) -> impl Iterator<Item = u8> {
        let (routine, replaced) = (&self.encounter.profile(unit).routine, self.replaced_weapon(unit));
        let is_replaced = move |slot: usize| routine[slot % routine.len()] == replaced;
        self.routine(unit).enumerate().map(move |(slot, held)| if is_replaced(slot) { weapon } else { held })
    }

    /// The weapons that a unit could switch to: its spares, and its main weapon if it has put that away.
    #[inline]
    pub fn spares(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        ones(if self.encounter.has(unit, Maneuver::SwitchWeapon) { self.spare_mask(unit) } else { 0 })
    }

    fn spare_mask(&self, unit: UnitId) -> u16 {
        let (it, profile) = (self.unit(unit), self.encounter.profile(unit));
        let holds_a_spare = it.drawn != 0 && it.lost >> it.drawn & 1 == 0;
        let has_a_free_hand = self.is_disarmed(unit) && !holds_a_spare;
        if !has_a_free_hand && self.encounter.tuning().switch_weapon.while_armed == 0 {
            return 0;
        }
        let put_away = match it.drawn {
            0 => profile.spares,
            drawn => profile.spares & !(1 << drawn) | 1 << self.replaced_weapon(unit),
        };
        put_away & !it.lost
    }

    /// Whether a unit's shield would not count while it had this spare in hand.
    #[inline]
    pub fn stows_shield(&self, unit: UnitId, spare: u8) -> bool {
        self.encounter.weapon(unit, spare).two_handed && self.encounter.tuning().switch_weapon.stows_shield != 0
    }

    #[inline]
    pub(crate) fn offer_switches(&self, unit: UnitId, out: &mut Offers) {
        self.spares(unit).for_each(|weapon| out.one(Action::plan(Plan::SwitchWeapon(weapon))));
    }

    #[inline]
    pub(crate) fn offer_switches_for_the_move(&self, unit: UnitId, out: &mut Offers) {
        let activation = &self.core.activation;
        if self.encounter.has(unit, Maneuver::SwitchWeapon)
            && !activation.switched
            && activation.left == self.speed(unit)
        {
            self.offer_switches(unit, out);
        }
    }

    pub(crate) fn switch_weapon(&mut self, unit: UnitId, weapon: u8, log: &mut Log) {
        let is_spare = self.encounter.profile(unit).spares >> weapon & 1 != 0;
        self.rearm(unit, log, |_, drawn| *drawn = if is_spare { weapon } else { 0 });
    }

    pub(crate) fn switch_for_the_move(&mut self, unit: UnitId, weapon: u8, log: &mut Log) {
        self.switch_weapon(unit, weapon, log);
        self.core.activation.left = 0;
        self.core.activation.switched = true;
    }
}
