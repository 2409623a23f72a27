//! `smash`. It is declared, and its blow waits for the late step.

use crate::setup::Ability;
use crate::{State, UnitId};

impl State<'_> {
    /// What a smash adds to the usual damage.
    pub(crate) fn smash_bonus(&self, unit: UnitId) -> i16 {
        let score = i32::from(self.encounter.creature(unit).score(Ability::Str));
        (score * i32::from(self.encounter.tuning().smash.strength_percent) / 100) as i16
    }
}
