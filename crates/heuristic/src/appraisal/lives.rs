//! How a frail unit keeps out of harm, and how its allies guard it.

use beleaguer_state::{Footprint, Square, UnitId, UnitSet};

use super::moves::between;
use super::prices::View;
use super::squares::Footing;
use crate::wariness::would_soon_die;

/// What standing in a foe's way is worth, as a share of the life that it guards.
const SCREEN: f32 = 0.45;

/// The foes that a frail unit must keep away from.
#[derive(Clone, Copy)]
pub(super) struct Hunters {
    /// They can go where they like.
    free: UnitSet,
    /// They would strike it as it passed.
    parting: UnitSet,
}

/// A frail ally, and a foe that is free to go for it.
pub(super) struct Ward {
    ally: Footprint,
    foe: Footprint,
    worth: f32,
}

impl Ward {
    /// What it is worth to the ally that a unit stands here: beside the foe, or on its way and a little in front.
    pub fn guarded_from(&self, at: Footprint) -> f32 {
        let (to_foe, to_ally) = (at.distance(self.foe), at.distance(self.ally));
        let is_on_the_way = u16::from(to_foe) + u16::from(to_ally) <= u16::from(self.ally.distance(self.foe));
        match (to_foe, to_ally) {
            (1, _) => 2.0 * self.worth,
            (_, 2..=3) if is_on_the_way => self.worth,
            _ => 0.0,
        }
    }
}

impl View<'_, '_> {
    #[inline(always)]
    pub fn is_too_frail(&self, unit: UnitId) -> bool {
        self.tables.around.prudent.contains(unit) && would_soon_die(self.state, self.matchups, unit, self.foes)
    }

    /// What the deciding unit's own life is worth, times the chance that it ends on the way to a square, or there.
    pub fn dread(&self, footing: &Footing, at: Square) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let me = state.footprint(unit).moved_to(at);
        let Hunters { free, parting } = *footing.hunters.get_or_init(|| self.hunters());
        let can_come = |&foe: &UnitId| {
            let range = u16::from(state.reach(foe)) + if free.contains(foe) { state.speed(foe) } else { 0 };
            u16::from(me.distance(state.footprint(foe))) <= range && self.tables.territories.lets_strike(foe, me)
        };
        let dealt: f32 =
            (self.foes & state.able()).iter().filter(can_come).map(|foe| self.matchups.melee(foe, unit)).sum();
        let steps = footing.start.distance(at);
        let passes = |&foe: &UnitId| {
            let passing = |step| me.moved_to(between(footing.start, at, step, steps));
            (1..steps).any(|step| passing(step).distance(state.footprint(foe)) <= state.reach(foe))
        };
        let on_the_way = parting & state.within(me, u16::from(steps) + 1);
        let parting: f32 = on_the_way.iter().filter(passes).map(|foe| self.matchups.melee(foe, unit)).sum();
        let life = self.encounter.survival(unit) / self.friends;
        let risk = |dealt: f32| (dealt / f32::from(state.hp(unit).max(1))).min(1.0);
        // A foe that can come may have better things to do, but a parting blow is sure.
        life * (risk(dealt) + 2.0 * risk(parting))
    }

    fn hunters(&self) -> Hunters {
        let is_free = |foe| self.encounter.allows_moves_in_melee() || self.is_free(foe);
        Hunters {
            free: self.foes.filter(is_free),
            parting: self.foes.filter(|foe| self.state.threatens_parting_blow(foe)),
        }
    }

    /// The frail ally that the deciding unit should stand before, with the nearest free foe to it.
    #[inline]
    pub fn ward(&self) -> Option<Ward> {
        let state = self.state;
        let cared_for = ((self.allies - self.unit) & self.tables.around.prudent).iter();
        let ally = cared_for.min_by_key(|&ally| state.hp(ally)).filter(|&ally| self.is_too_frail(ally))?;
        let comers =
            (self.foes & state.able()).iter().filter(|&foe| self.matchups.melee(foe, ally) > 0.0 && self.is_free(foe));
        let foe = comers.min_by_key(|&foe| state.distance(foe, ally))?;
        let worth = SCREEN * self.encounter.survival(ally) / self.friends;
        Some(Ward { ally: state.footprint(ally), foe: state.footprint(foe), worth })
    }
}
