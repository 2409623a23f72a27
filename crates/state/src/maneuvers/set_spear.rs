//! `set-spear`.

use super::zones::offer_each_weapon;
use crate::action::Offers;
use crate::state::Flags;
use crate::{Blow, Maneuver, Plan, Sink, Square, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    /// Whether a unit's spear is set, and has yet to meet a charge.
    pub fn has_spear_set(&self, unit: UnitId) -> bool {
        self.plan(unit) == Some(Plan::SetSpear)
            && !self.unit(unit).is(Flags::SPRUNG)
            && self.reacts(unit)
            && self.can_brace(unit)
    }

    pub(super) fn can_brace(&self, unit: UnitId) -> bool {
        self.blows_left(unit).any(|weapon| self.encounter.arm(unit, weapon).braces)
    }

    /// The foes with a set spear into whose reach a unit has just stepped from this square.
    pub(crate) fn spears_set_against(&self, unit: UnitId, from: Square) -> UnitSet {
        if !self.encounter.in_use.contains(Maneuver::SetSpear) {
            return UnitSet::NONE;
        }
        let set = self.engagers(unit).filter(|foe| self.has_spear_set(foe));
        if set.is_empty() { set } else { set - self.engagers_at(unit, from) }
    }

    pub(crate) fn offer_set_spear(&self, unit: UnitId, foe: UnitId, out: &mut Offers) {
        offer_each_weapon(self, unit, self.with_mount(foe), Strike::Included, |arm| arm.braces, out);
    }

    pub(crate) fn meet_charge(&mut self, unit: UnitId, weapon: u8, target: UnitId, sink: &mut impl Sink) {
        self.unit_mut(unit).flags |= Flags::SPRUNG;
        self.strike_out_of_turn(Blow::new(unit, weapon, target, Style::Braced), sink);
    }
}
