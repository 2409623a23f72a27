//! `retreat`.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, MOVEMENT};
use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Gait, Offer, Plan, State, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "retreat",
    summary: "Flee melee at full speed, open to attack",
    family: MOVEMENT,
    does: "declares a retreat",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    is_declared: true,
    ..Descriptor::USUAL
};

impl State<'_> {
    /// Offers a declared retreat's destinations, and says whether there are any, in which case it must take one.
    #[inline(always)]
    pub(crate) fn must_retreat(&self, unit: UnitId, out: &mut Offers) -> bool {
        matches!(self.plan(unit), Some(Plan::Retreat)) && self.offer_retreats(unit, out)
    }

    #[inline(never)]
    fn offer_retreats(&self, unit: UnitId, out: &mut Offers) -> bool {
        if self.core.activation.moved || self.unit(unit).is(Flags::PRONE) || self.is_rooted(unit) {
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
}
