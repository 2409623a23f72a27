//! `withdraw` and `retreat`.

use super::zones::offer_each_weapon;
use crate::action::Offers;
use crate::combat::Notes;
use crate::state::Flags;
use crate::{Action, Blow, Gait, Offer, Plan, Sink, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    /// Offers a declared retreat's destinations, and says whether there are any, in which case it must take one.
    #[inline]
    pub(crate) fn must_retreat(&self, unit: UnitId, out: &mut Offers) -> bool {
        if self.plan(unit) != Some(Plan::Retreat) || self.core.activation.moved || self.unit(unit).is(Flags::PRONE) {
            return false;
        }
        let (mut count, mut only) = (0, self.unit(unit).at);
        self.for_each_destination(unit, Gait::Retreat, |to| (count, only) = (count + 1, to));
        match count {
            0 => {}
            1 => out.one(Action::Move { gait: Gait::Retreat, to: only }),
            _ => out.offer(Offer::Moves(Gait::Retreat)),
        }
        count > 0
    }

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
        if matches!(it.plan, None | Some(Plan::Withdraw | Plan::Parry(_) | Plan::SetSpear))
            && !it.is(Flags::BUSY)
            && self.reacts(unit)
        {
            let left = self.marks(unit) & self.encounter.sides[self.active_side().index()] & self.present();
            let followers = left.iter().fold(UnitSet::NONE, |all, foe| all | self.with_mount(foe));
            offer_each_weapon(self, unit, followers, Strike::Included, |_| true, out);
        }
        out.one(Action::Done);
    }

    pub(crate) fn strike_follower(&mut self, unit: UnitId, weapon: u8, target: UnitId, sink: &mut impl Sink) {
        self.unit_mut(unit).flags -= Flags::WITHDREW;
        self.set_marks(unit, UnitSet::NONE);
        self.strike_out_of_turn(Blow::new(unit, weapon, target, Style::Plain), sink);
    }

    pub(super) fn strike_out_of_turn(&mut self, blow: Blow, sink: &mut impl Sink) {
        self.spend_blow(blow.attacker, blow.weapon);
        self.note_streak(blow, false);
        self.attack(blow.noting(Notes::QUIET, true), sink);
    }
}
