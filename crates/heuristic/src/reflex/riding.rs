//! Passes, for riders and for what flies or swims.

use beleaguer_eval::tables::nearest_few;
use beleaguer_state::{Action, Gait, Maneuver, Offer};

use super::Glance;

impl Glance<'_, '_> {
    /// A pass, if going on after a blow gains more than its mount's hooves would, or else a walk.
    #[inline(always)]
    pub(super) fn gait_of_attack(&self) -> Option<Gait> {
        let (state, unit) = (self.state, self.unit);
        if !self.offered.contains(Maneuver::Pass) {
            return Some(Gait::Walk);
        }
        let is_punished = nearest_few(state, unit, self.foes).iter().any(|foe| state.threatens_parting_blow(foe));
        let share = 0.25 * f32::from(state.encounter().heeds_charges(unit)) + if is_punished { -0.05 } else { 0.2 };
        let hooves = state.mount(unit).map_or(0.0, |mount| self.matchups.offence(mount));
        match share * self.matchups.offence(unit) > hooves {
            true => (!self.is_careful).then_some(Gait::Pass),
            false => (!self.is_careful || hooves > 0.0).then_some(Gait::Walk),
        }
    }

    /// In a pass: its blows, and then away.
    pub(super) fn ride_on(&self) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        if self.offered.contains(Maneuver::Attack) {
            return Some(self.best_blow().filter(|&(_, gain)| gain > 0.0)?.0);
        }
        let is_punished = || state.engagers(unit).iter().any(|foe| state.threatens_parting_blow(foe));
        let has_struck = state.attacks_made(unit) > 0 && state.blows_left(unit).next().is_none();
        if self.is_careful || !has_struck || is_punished() || !state.offers().contains(&Offer::Moves(Gait::Onward)) {
            return None;
        }
        let (foes, room) = (self.foes & state.able(), self.tables.around.longest_charge);
        Some(self.go(Gait::Onward, state.refuge(Gait::Onward, foes, room, state.footprint(unit).at)?))
    }
}
