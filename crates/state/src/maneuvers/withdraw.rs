//! `withdraw`.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, MOVEMENT};
use crate::action::Offers;
use crate::state::{Bans, Flags};
use crate::{Action, Blow, Log, Plan, State, Strike, Style, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "withdraw",
    summary: "Back out of melee at half speed, ready to strike a follower",
    family: MOVEMENT,
    does: "declares a withdrawal",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    is_declared: true,
    ..Descriptor::USUAL
};

impl State<'_> {
    pub(crate) fn mark_withdrawal(&mut self, unit: UnitId) {
        let left = self.engagers_at(unit, self.core.activation.origin) - self.foes_in_reach(unit);
        self.set_marks(unit, left);
        self.unit_mut(unit).flags.set(Flags::WITHDREW, !left.is_empty());
    }

    /// The units that may have been followed in the movement that has just ended.
    #[inline]
    pub(crate) fn withdrawn_from_active_side(&self) -> UnitSet {
        let others = (self.encounter.casts.withdraw & self.able()) - self.encounter.sides[self.active_side().index()];
        others.filter(|unit| self.unit(unit).is(Flags::WITHDREW))
    }

    pub(crate) fn offer_blow_at_follower(&self, unit: UnitId, out: &mut Offers) {
        let it = self.unit(unit);
        let is_withdrawing = it.plan == Some(Plan::Withdraw) && !it.is(Flags::BUSY) && !it.may_not(Bans::MELEE);
        if (is_withdrawing || it.has_free_blows()) && self.reacts(unit) {
            let left = self.marks(unit) & self.encounter.sides[self.active_side().index()] & self.present();
            let followers = left.iter().fold(UnitSet::NONE, |all, foe| all | self.with_mount(foe));
            self.offer_each_weapon(unit, followers, Strike::Included, |_| true, out);
        }
        out.one(Action::Done);
    }

    pub(crate) fn strike_follower(&mut self, unit: UnitId, weapon: u8, target: UnitId, log: &mut Log) {
        self.unit_mut(unit).flags -= Flags::WITHDREW;
        self.set_marks(unit, UnitSet::NONE);
        self.strike_out_of_turn(Blow::new(unit, weapon, target, Style::Plain), log);
    }
}
