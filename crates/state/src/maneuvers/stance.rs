//! `cautious` and `press`.

use arrayvec::ArrayVec;

use crate::{Stance, State, UnitId};

impl State<'_> {
    /// The stances that a unit may declare: it needs a foe within its speed plus its reach.
    pub(super) fn stances(&self, unit: UnitId, engaged: bool) -> ArrayVec<Stance, 2> {
        let mut stances: ArrayVec<_, 2> =
            Stance::ALL.iter().copied().filter(|stance| self.encounter.has(unit, stance.maneuver())).collect();
        let range = self.speed(unit) + u16::from(self.reach(unit));
        let mut foes = (self.encounter.foes(unit) & self.present()).iter();
        let is_in_range = |foe| u16::from(self.distance(unit, foe)) <= range;
        if !(stances.is_empty() || engaged && range >= 2 || foes.any(is_in_range)) {
            stances.clear();
        }
        stances
    }

    /// What its stance adds to its attack rolls, and to its ascending AC.
    #[inline]
    pub(crate) fn stance_bonuses(&self, unit: UnitId) -> (i16, i16) {
        let tuning = self.encounter.tuning();
        match self.stance(unit) {
            None => (0, 0),
            Some(Stance::Cautious) => (tuning.cautious.to_hit, tuning.cautious.ac_bonus),
            Some(Stance::Press) => (tuning.press.to_hit, tuning.press.ac_bonus),
        }
    }
}
