//! Keeping away from foes: to shoot, to stay alive, or to have the first blow.

use beleaguer_eval::tables::nearest_few;
use beleaguer_state::{Action, Gait, Maneuver, Square, UnitId, UnitSet};

use super::Glance;
use crate::wariness::{PATIENT_ROUNDS, STURDIER_AS_A_RULE, is_a_caster, is_an_archer, is_out_of_range, would_soon_die};

/// An archer's blows must gain this many times what its shot does, for it to think of closing.
const WORTH_CLOSING: f32 = 1.2;

impl Glance<'_, '_> {
    #[inline(always)]
    pub(super) fn is_an_archer(&self, foe: UnitId) -> bool {
        let (state, unit) = (self.state, self.unit);
        let has_declared_blows = || !state.is_fresh(unit) && state.attacks_made(unit) == 0 && !self.has_a_shot();
        !has_declared_blows() && is_an_archer(state, self.matchups, unit, foe)
    }

    /// Whether an archer with a foe in reach may do better than to fight it.
    #[inline(always)]
    pub(super) fn may_step_back(&self, foe: UnitId) -> bool {
        WORTH_CLOSING * self.matchups.ranged(self.unit, foe) > self.matchups.melee(self.unit, foe)
    }

    /// A shot from where it stands, if that is safe and it has no better blows.
    pub(super) fn shoot(&self) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        let (shot, may_move) = (self.best_shot(), self.offered.contains(Maneuver::Move));
        if !state.engagers(unit).is_empty() {
            return None;
        }
        let is_safe = || !may_move || self.comers(state.footprint(unit).at).0.is_empty();
        let Some((shot, foe)) = shot else { return self.end_turn().filter(|_| !state.is_fresh(unit) && is_safe()) };
        let gain = self.matchups.ranged(unit, foe).min(0.8 * f32::from(state.hp(foe))) * self.price(foe);
        let near = if may_move { self.within_a_move() } else { UnitSet::NONE };
        match self.dearest(nearest_few(state, unit, near)) {
            (blows, _) if blows <= WORTH_CLOSING * gain => is_safe().then_some(shot),
            _ if self.is_careful && state.encounter().is_phased() => None,
            (_, target) => self.best_square(Gait::Walk, target.into())?.or_else(|| is_safe().then_some(shot)),
        }
    }

    /// Whether it keeps out of the melee, for its life or for its magic.
    #[inline(always)]
    pub(super) fn hangs_back(&self) -> bool {
        self.repertoire.is_prudent && self.is_frail(self.unit)
            || self.repertoire.has_magic && self.ours.units > 1.0 && is_a_caster(self.state, self.matchups, self.unit)
    }

    /// While no foe can come to it, it shoots if it can, and else waits with a foe in sight of it and of its magic.
    pub(super) fn hang_back(&self) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        let (at, may_move) = (state.footprint(unit).at, self.offered.contains(Maneuver::Move));
        if !state.engagers(unit).is_empty() || may_move && !self.comers(at).0.is_empty() {
            return None;
        }
        let sees_a_foe = || self.foes.iter().any(|foe| state.encounter().in_sight(at, state.footprint(foe).at));
        let could_do_more = || {
            let may_close =
                self.has_all_its_blows() && !self.within_a_move().is_empty() || is_out_of_range(state, unit, self.foes);
            may_close && !(self.repertoire.is_prudent && self.is_frail(unit))
        };
        let may_wait = || !may_move || sees_a_foe() && !could_do_more();
        self.best_shot().map(|(shot, _)| shot).or_else(|| self.end_turn().filter(|_| may_wait()))
    }

    #[inline(always)]
    fn is_frail(&self, unit: UnitId) -> bool {
        let endurance = f32::from(self.state.hp(unit)) * self.matchups.toughness(unit);
        STURDIER_AS_A_RULE * endurance <= self.ours.sturdiest
            && would_soon_die(self.state, self.matchups, unit, self.foes)
    }

    /// Whether a free foe is near an ally that is too frail to meet it.
    #[inline(always)]
    pub(super) fn is_needed_as_a_guard(&self) -> bool {
        let (state, around) = (self.state, &self.tables.around);
        if !self.is_careful || STURDIER_AS_A_RULE * self.ours.frailest > self.ours.sturdiest {
            return false;
        }
        let near = |ally| self.foes & state.able() & state.within(state.footprint(ally), around.longest_charge);
        let cared_for = (state.standing(state.encounter().side_of(self.unit)) - self.unit) & around.prudent;
        let weakest = cared_for.iter().min_by_key(|&ally| state.hp(ally));
        weakest.is_some_and(|ally| near(ally).iter().any(|foe| self.is_free(foe)) && self.is_frail(ally))
    }

    /// The square on which to stop, on the way to this one. Early on it stands off, so that the first blow is its own.
    #[inline(always)]
    pub(super) fn short_of_a_charge(&self, gait: Gait, to: Square) -> Option<Square> {
        let state = self.state;
        let shooters = self.tables.around.shooters;
        let shots = |from: UnitSet, at| (from & shooters).iter().map(|it| self.matchups.ranged(it, at)).sum::<f32>();
        let allies = state.standing(state.encounter().side_of(self.unit));
        let is_patient = state.round() <= PATIENT_ROUNDS
            && (self.foes & state.able() & state.perhaps_in_melee()).iter().all(|foe| self.is_free(foe))
            && ((self.foes & shooters).is_empty()
                || shots(self.foes, self.unit) <= 0.95 * shots(allies, state.nearest(self.unit, self.foes)?));
        match is_patient.then(|| self.comers(to)) {
            Some((comers, range)) if !comers.is_empty() => state.refuge(gait, self.foes & state.able(), range, to),
            _ => Some(to),
        }
    }

    /// The foes that could strike it on this square after a move, and the farthest that any of them can.
    #[inline(always)]
    fn comers(&self, at: Square) -> (UnitSet, u16) {
        let state = self.state;
        let there = state.footprint(self.unit).moved_to(at);
        let (mut comers, mut farthest) = (UnitSet::NONE, 0);
        for foe in state.those_within(there, self.tables.around.longest_charge, self.foes & state.able()) {
            let range = state.speed(foe) + u16::from(state.reach(foe));
            let is_near = u16::from(there.distance(state.footprint(foe))) <= range;
            let may_move = self.is_free(foe) || !state.encounter().is_phased();
            if is_near && may_move && self.tables.territories.lets_strike(foe, there) {
                (comers, farthest) = (comers | foe, farthest.max(range));
            }
        }
        (comers, farthest)
    }
}
