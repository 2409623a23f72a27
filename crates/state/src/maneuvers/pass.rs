//! `pass`: legs of movement with blows between them.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, ZONES};
use crate::action::Offers;
use crate::board::Mobility;
use crate::state::Flags;
use crate::{Encounter, Gait, State, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "pass",
    summary: "Strike in the middle of a move, and go on",
    family: ZONES,
    does: "makes a pass by",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    may_use,
    ..Descriptor::USUAL
};

fn may_use(encounter: &Encounter, unit: UnitId) -> bool {
    let creature = encounter.creature(unit);
    encounter.has_attacks(unit) && (creature.mount.is_some() || creature.fly.is_some() || creature.swim.is_some())
}

impl State<'_> {
    pub(crate) fn may_pass(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        let borne = match self.ground(unit).body.mobility {
            Mobility::Flies => true,
            Mobility::Amphibious | Mobility::OnlySwims if self.in_water(unit) => true,
            _ => it.is(Flags::MOUNTED),
        };
        borne && it.has_free_blows() && self.pass_reach(unit) > 0
    }

    /// The longest reach of the blows that it has left for a pass; 0 if it has none.
    pub(crate) fn pass_reach(&self, unit: UnitId) -> u8 {
        let arms = self.blows_left(unit).map(|weapon| self.encounter.arm(unit, weapon));
        arms.filter(|arm| !arm.slow).map(|arm| arm.reach).max().unwrap_or(0)
    }

    /// A pass may begin with its blows.
    pub(crate) fn can_pass_from_here(&self, unit: UnitId) -> bool {
        !self.core.activation.passing && !(self.contacts[unit] & self.pass_targets(unit)).is_empty()
    }

    pub(crate) fn pass_targets(&self, unit: UnitId) -> UnitSet {
        (self.encounter.foes(unit) & self.present()) - self.core.struck
    }

    #[inline(never)]
    pub(crate) fn offer_pass(&self, unit: UnitId, out: &mut Offers) {
        if self.unit(unit).is(Flags::PRONE) {
            return;
        }
        self.offer_strikes(unit, out);
        if !self.core.activation.moved && !self.is_rooted(unit) {
            if self.pass_reach(unit) > 0 {
                self.offer_gait(unit, Gait::Pass, out);
            }
            self.offer_gait(unit, Gait::Onward, out);
        }
    }

    pub(crate) fn note_pass_blow(&mut self, target: UnitId) {
        if self.encounter.setup().options.pass_spreads_attacks {
            self.core.struck |= target;
        }
    }

    /// The attacks that a pass has not made are lost.
    pub(crate) fn end_pass(&mut self, unit: UnitId) {
        (self.core.activation.passing, self.core.activation.moved) = (false, true);
        if self.present().contains(unit) {
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
    }
}
