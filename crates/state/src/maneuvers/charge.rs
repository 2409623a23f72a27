//! Charges, and `lance`.

use crate::state::Flags;
use crate::{Gait, Square, State, UnitId, UnitSet};

impl State<'_> {
    /// Marks the foes that a step from this square, a charge's distance into a move, has brought into reach.
    pub(crate) fn mark_charge(&mut self, unit: UnitId, from: Square, gait: Gait) {
        if self.encounter.profile(unit).charges && self.unit(unit).blows == 0 && gait != Gait::Withdraw {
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

    /// Without a charge a lance is a plain blow, so it is offered only where that is not.
    pub(crate) fn lance_targets(&self, unit: UnitId, weapon: u8, has_plain_blow: bool) -> UnitSet {
        match self.is_mounted(unit) && self.encounter.arm(unit, weapon).is_lance {
            false => UnitSet::NONE,
            true if has_plain_blow => self.charged(unit),
            true => self.encounter.foes(unit),
        }
    }
}
