//! Charges, which abilities read as `charging`.

use crate::setup::tuning::numbers;
use crate::state::Flags;
use crate::{Gait, Square, State, UnitId, UnitSet};

numbers! {
    /// What makes a move a charge.
    Numbers {
        charge_feet = 20, 5..=300, "The length of a charge, for every rule that reads one";
    }
}

impl State<'_> {
    /// Marks the foes that a step from this square, a charge's distance into a move, has brought into reach.
    pub(crate) fn mark_charge(&mut self, unit: UnitId, from: Square, gait: Gait) {
        if self.encounter.profile(unit).abilities.reads.charging && self.unit(unit).blows == 0 && gait != Gait::Withdraw
        {
            let new = self.foes_in_reach(unit).filter(|foe| !self.reaches_from(unit, from, foe));
            if !new.is_empty() {
                self.set_marks(unit, self.charged(unit) | new);
                self.unit_mut(unit).flags |= Flags::CHARGED;
            }
        }
    }

    /// The foes on which its next blow follows a charge.
    #[inline]
    pub(crate) fn charged(&self, unit: UnitId) -> UnitSet {
        if self.unit(unit).is(Flags::CHARGED) { self.marks(unit) } else { UnitSet::NONE }
    }

    /// Whether the unit that is moving has come a charge's distance.
    #[inline]
    pub(crate) fn has_run_up(&self, unit: UnitId) -> bool {
        u16::from(self.core.activation.origin.distance(self.unit(unit).at)) >= self.encounter.charge_squares()
    }
}
