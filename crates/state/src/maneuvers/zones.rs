//! Melee zones: the 5-foot rule, `misstep` and `parting-blow`.

use crate::action::Offers;
use crate::encounter::Arm;
use crate::ids::ones;
use crate::state::Flags;
use crate::{Action, Direction, Maneuver, Plan, State, Strike, UnitId, UnitSet};

impl State<'_> {
    /// Whether a unit has a parting blow to spend on a foe that steps out of its reach.
    pub fn threatens_parting_blow(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        self.encounter.has(unit, Maneuver::PartingBlow)
            && matches!(it.plan, None | Some(Plan::Parry(_) | Plan::SetSpear))
            && !it.is(Flags::BUSY)
            && self.reacts(unit)
            && self.blows_left(unit).any(|weapon| !self.encounter.arm(unit, weapon).slow)
    }

    /// Counts a step from a foe's reach. Beyond the free ones it is a misstep.
    pub(crate) fn count_zone_step(&mut self, unit: UnitId) {
        if i16::from(self.core.activation.zone_steps) < self.encounter.tuning().misstep.free_steps {
            self.core.activation.zone_steps += 1;
        } else {
            self.unit_mut(unit).flags |= Flags::EXPOSED | Flags::MISSTEPPED | Flags::BUSY;
        }
    }

    /// Of the foes that engage a unit, those that may strike it as it steps this way.
    pub(crate) fn parters(&self, unit: UnitId, engagers: UnitSet, way: Direction) -> UnitSet {
        let left = engagers - self.engagers_at(unit, self.unit(unit).at.step(way));
        left.filter(|foe| self.threatens_parting_blow(foe))
    }

    pub(crate) fn offer_parting_blows(&self, unit: UnitId, foe: UnitId, out: &mut Offers) {
        // A foe that has fallen or been stopped is no longer leaving.
        if self.acts(foe) && !self.unit(foe).is(Flags::PRONE) && self.threatens_parting_blow(unit) {
            offer_each_weapon(self, unit, self.with_mount(foe), Strike::Parting, |arm| !arm.slow, out);
        }
        out.one(Action::Done);
    }
}

/// Offers a blow with each fitting weapon that has an attack unspent, on those of the targets that it reaches.
pub(super) fn offer_each_weapon(
    state: &State,
    unit: UnitId,
    targets: UnitSet,
    kind: Strike,
    fits: impl Fn(&Arm) -> bool,
    out: &mut Offers,
) {
    for weapon in ones(state.weapons_of(unit, state.unspent(unit))) {
        let arm = state.encounter.arm(unit, weapon);
        if fits(arm) {
            let reached = targets
                .filter(|foe| state.encounter.grid.reaches(state.footprint(unit), state.footprint(foe), arm.reach));
            out.each(reached, |target| Action::Strike { kind, weapon, target, extra: false });
        }
    }
}
