//! `feint`.

use crate::combat::{Notes, d20_chance};
use crate::setup::{Mind, Save};
use crate::state::Then;
use crate::{Blow, Dice, Purpose, Sink, State, UnitId};

impl State<'_> {
    /// The faces of a d6 on which a feint surprises this target.
    fn fooled_on(&self, target: UnitId) -> i16 {
        if self.encounter.creature(target).mind == Mind::Mindless { 0 } else { self.encounter.tuning().feint.surprise }
    }

    fn feint_save(&self, target: UnitId) -> i16 {
        self.encounter.creature(target).save(Save::Death).into()
    }

    pub(crate) fn feint_chance(&self, target: UnitId) -> f32 {
        f32::from(self.fooled_on(target)) / 6.0
    }

    pub(crate) fn feint_save_chance(&self, target: UnitId) -> f32 {
        d20_chance(self.feint_save(target))
    }

    pub(crate) fn feint(&mut self, blow: Blow) {
        let roll = self.dice(blow.target, Purpose::Feint, blow.cause().index(), Dice::new(1, 6, 0));
        self.request(roll.needing(self.fooled_on(blow.target) + 1), Then::Feint(blow));
    }

    pub(crate) fn feint_rolled(&mut self, blow: Blow, fooled: bool, sink: &mut impl Sink) {
        self.roll_to_hit(blow.noting(Notes::FOOLED, fooled), sink);
    }

    pub(crate) fn save_against_feint(&mut self, blow: Blow) {
        let roll = self.d20(blow.target, Purpose::SeeThroughFeint, blow.cause().index(), self.feint_save(blow.target));
        self.request(roll, Then::SeeThroughFeint(blow));
    }

    pub(crate) fn feint_save_rolled(&mut self, blow: Blow, saved: bool) {
        self.roll_damage(blow.noting(Notes::SEEN_THROUGH, saved));
    }
}
