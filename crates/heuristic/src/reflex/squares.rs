//! The best square from which to strike.

use arrayvec::ArrayVec;
use beleaguer_state::{Action, Crossing, Flanks, Gait, Square, UnitId, UnitSet};

use super::Glance;

/// The foes whose flanks are looked at.
const MOST_PREY: usize = 4;
/// A charge adds this share to a lancer's blows.
const CHARGE: f32 = 0.2;
/// What it takes in return counts this much beside what it deals, and a parting blow this much.
const CAUTION: f32 = 0.15;
const PARTING: f32 = 0.6;
/// A step must add this share to blows that are already at hand.
const WORTH_A_STEP: f32 = 0.03;

struct Prey {
    foe: UnitId,
    round: f32,
    per_point: f32,
    flanks: Flanks,
}

impl Glance<'_, '_> {
    /// A move to the best square beside one of these foes, or none if it does as well where it is or can get to none.
    #[inline(never)]
    pub(super) fn best_square(&self, gait: Gait, targets: UnitSet) -> Option<Option<Action>> {
        let (state, unit) = (self.state, self.unit);
        let (start, engagers) = (state.footprint(unit).at, state.engagers(unit));
        let in_reach = state.foes_in_reach(unit) & self.foes;
        let may_push = || targets.iter().any(|foe| self.tables.edges.contains(state.footprint(foe).at));
        let is_met = || (targets - in_reach).iter().any(|foe| state.meets_step(foe, Crossing::In));
        if self.is_careful && may_push() || is_met() {
            return None;
        }
        let prey: ArrayVec<_, MOST_PREY> =
            targets.iter().chain(in_reach - targets).take(MOST_PREY).map(|foe| self.size_up(foe)).collect();
        let price = self.own_price();
        let fall = |at| 0.2 * (f32::from(state.hp(unit)) + 1.5) * f32::from(self.tables.edges.contains(at));
        let danger = |at, engagers| CAUTION * price * (self.taken_from(engagers) + fall(at));
        let (mut best, mut margin) = ((f32::MIN, None), 0.0);
        if !in_reach.is_empty() {
            let blows = self.blows_from(start, &prey);
            // A pass may begin with its blows.
            (best, margin) =
                ((blows - danger(start, engagers), Some(start).filter(|_| gait == Gait::Pass)), WORTH_A_STEP * blows);
        }
        let parters = engagers.filter(|foe| state.threatens_parting_blow(foe) || state.meets_step(foe, Crossing::Out));
        let sure_engagers =
            if targets.has_several() || state.reach(unit) > 1 { UnitSet::NONE } else { targets & state.able() };
        let least_danger = CAUTION * price * self.taken_from(sure_engagers);
        state.for_each_square_beside(gait, targets, &mut |at| {
            let gain = self.blows_from(at, &prey) - margin - 1e-6 * f32::from(start.distance(at));
            if gain - least_danger > best.0 {
                let there = state.engagers_at(unit, at);
                let gain = gain - danger(at, there) - PARTING * price * self.taken_from(parters - there);
                best = if gain > best.0 { (gain, Some(at)) } else { best };
            }
        });
        Some(best.1.map(|to| Action::Move { gait, to }))
    }

    #[inline(always)]
    fn blows_from(&self, at: Square, prey: &[Prey]) -> f32 {
        let (state, unit, encounter) = (self.state, self.unit, self.state.encounter());
        let me = state.footprint(unit);
        let charges = encounter.heeds_charges(unit) && u16::from(me.at.distance(at)) >= encounter.charge_squares();
        let mut best = 0.0f32;
        for it in prey.iter().filter(|it| me.moved_to(at).distance(state.footprint(it.foe)) <= state.reach(unit)) {
            let flank = if it.flanks.are_held_from(me.moved_to(at)) { encounter.tuning().flanking.to_hit } else { 0 };
            // A flank serves the ally across from it as well, and lasts.
            let points = 4.0 * (f32::from(flank) + f32::from(state.has_high_ground(unit, at, it.foe)));
            best = best.max(it.round * (1.0 + CHARGE * f32::from(charges)) + points * it.per_point);
        }
        best
    }

    #[inline(always)]
    fn size_up(&self, foe: UnitId) -> Prey {
        let appeal = self.appeal(foe);
        Prey {
            foe,
            round: self.round_on(foe) * appeal,
            per_point: self.matchups.per_point(self.unit, foe) * self.price(foe) * appeal,
            flanks: self.state.flanks_of(self.unit, foe),
        }
    }
}
