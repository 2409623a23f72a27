//! Spells, items, breath and turning.

use beleaguer_state::setup::{Area, Effect, Limit, Source, Stat, Targets, limits};
use beleaguer_state::{Action, Aim, Direction, Maneuver, Prompt, UnitId, UnitSet, Way};

use super::prices::{View, beside_the_rest};
use super::{NUDGE, Visit};
use crate::wariness::range_of;

/// A use that is kept for later is worth this share of what it usually does.
const KEPT_SHARE: f32 = 0.23;

impl View<'_, '_> {
    fn effect(&self, power: u8, effect: u8) -> &Effect {
        &self.encounter.creature(self.unit).powers[usize::from(power)].effects[usize::from(effect)]
    }

    pub fn power(&self, power: u8, effect: u8, aim: Aim) -> f32 {
        self.power_by(power, effect, aim, &mut |target| self.effect_on(power, effect, target))
    }

    fn effect_on(&self, power: u8, effect: u8, target: UnitId) -> f32 {
        let mut gain = 0.0;
        self.state.foresee_power(self.unit, power, effect, target, &mut |unit, consequence, chance| {
            gain += chance * self.consequence(unit, consequence)
        });
        gain
    }

    fn power_by(&self, power: u8, effect: u8, aim: Aim, gain_on: &mut dyn FnMut(UnitId) -> f32) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let mut caught = state.caught(unit, power, effect, aim);
        let what = self.effect(power, effect);
        if let Some(limit @ (Limit::Creatures(dice) | Limit::HitDice(dice))) = what.limit {
            caught = state.weakest_within(caught, dice.mean() as i16, matches!(limit, Limit::HitDice(_)));
        }
        let all = caught.iter().map(gain_on).sum();
        if matches!(self.decision.prompt, Prompt::Volley { .. }) {
            return all;
        }
        let chance = state.casting_chance_on(unit, power, caught);
        let source = self.encounter.creature(unit).powers[usize::from(power)].source;
        let spent = if source == Source::Spell && chance < 1.0 { 1.0 - chance } else { 1.0 };
        let declared = self.decision.prompt == Prompt::Magic && source != Source::Item;
        let kept =
            KEPT_SHARE * spent * self.matchups.power(unit, power) * self.foe_price() / f32::from(state.round()).sqrt();
        let refocus = if state.is_focusing(unit) && what.leaves(|it| it.focus) { 0.0 } else { 1.0 };
        let forgone = if declared { 0.0 } else { self.melee_forgone() };
        let gain = all * chance * refocus * (1.0 + f32::from(what.repeats)) - kept - forgone - NUDGE;
        if state.figure_of(unit, Stat::PowersWithAttacks) != 0 { beside_the_rest(gain) } else { gain }
    }

    /// Visits the best squares at which to aim an area, of a few that are likely: each target's own,
    /// and those that put the nearest and the farthest target on the area's edge.
    pub fn aims(&self, action: Action, visit: Visit) {
        let Action::Use { power, effect, .. } = action else { return };
        let (state, unit) = (self.state, self.unit);
        let wanted = if self.effect(power, effect).targets == Targets::Allies { self.allies } else { self.foes };
        let targets = state.affected_by(unit, power, effect) & wanted;
        let radius = match self.effect(power, effect).area {
            Area::Burst(feet) => feet / 5,
            Area::Cube(feet) => feet / 10,
            _ => 0,
        };
        let mut found = false;
        // The areas mostly catch the same units.
        let mut gains = [None; limits::UNITS];
        let gain_on = &mut |it: UnitId| *gains[it.index()].get_or_insert_with(|| self.effect_on(power, effect, it));
        let mut consider = |square| {
            if state.can_aim_at(unit, power, effect, square) {
                found = true;
                visit(action.at(square), self.power_by(power, effect, Aim::Square(square), gain_on));
            }
        };
        let spread = if self.thorough { 1 } else { targets.len().div_ceil(4).max(1) };
        targets.iter().step_by(spread).for_each(|target| consider(state.footprint(target).at));
        if let Some(nearest) = targets.iter().min_by_key(|&target| state.distance(unit, target)).filter(|_| radius > 0)
        {
            let away = state.footprint(unit).direction_to(state.footprint(nearest)).unwrap_or(Direction::North);
            for turn in if self.thorough { -2..=2 } else { -1..=1 } {
                let edge = (0..radius).fold(state.footprint(nearest).at, |at, _| {
                    Some(at.step(away.turned(turn)))
                        .filter(|&next| self.encounter.map().fits(next, 1, true))
                        .unwrap_or(at)
                });
                consider(edge);
            }
        }
        if !found && self.thorough && self.decision.prompt != Prompt::Declare {
            let mut first = None;
            state.for_each_action_of(beleaguer_state::Offer::Aims(action), |aimed| first = first.or(Some(aimed)));
            first.into_iter().for_each(|aimed| visit(aimed, -NUDGE));
        }
    }

    /// The best that a spell could do from where things stand.
    pub fn best_casting(&self, power: u8) -> f32 {
        let mut best = -NUDGE;
        for effect in 0..self.encounter.creature(self.unit).powers[usize::from(power)].effects.len() as u8 {
            match self.state.units_to_aim_at(self.unit, power, effect) {
                Some(targets) => {
                    best = targets.iter().map(|it| self.power(power, effect, Aim::Unit(it))).fold(best, f32::max)
                }
                None => {
                    let action = Action::Use { way: Way::Release, power, effect, aim: Aim::Unit(self.unit) };
                    self.aims(action, &mut |_, gain| best = best.max(gain));
                }
            }
        }
        best
    }

    /// The best that it could do with a power that it has left, of those used by certain maneuvers.
    fn best_power(&self, is_meant: impl Fn(Maneuver) -> bool) -> f32 {
        let powers = (0..).zip(&self.encounter.creature(self.unit).powers);
        let left =
            powers.filter(|(at, it)| is_meant(Maneuver::using(it.source)) && self.state.uses_left(self.unit, *at) > 0);
        left.map(|(at, _)| self.best_casting(at)).fold(0.0, f32::max)
    }

    /// What turning undead or using an item would gain this round.
    pub fn magic_in_hand(&self) -> f32 {
        let maneuvers = self.encounter.maneuvers(self.unit);
        let turning = if self.state.may_turn_undead(self.unit) { self.turning() } else { 0.0 };
        turning.max(self.best_power(|maneuver| maneuver != Maneuver::Cast && maneuvers.contains(maneuver)))
    }

    /// What a breath or an item usually does, in hit points of a usual foe, if this round's moves would bring one
    /// within its range.
    pub fn magic_after_moves(&self, stride: u16) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let closing = |foe| stride + if self.acts_before_us(foe) { state.speed(foe) } else { 0 };
        let mut best: f32 = 0.0;
        for (at, power) in (0..).zip(&self.encounter.creature(unit).powers) {
            if power.source == Source::Spell || self.matchups.power(unit, at) == 0.0 || state.uses_left(unit, at) == 0 {
                continue;
            }
            for (way, effect) in (0..).zip(&power.effects) {
                let foes = state.affected_by(unit, at, way) & self.foes;
                let comes_within = |foe| u16::from(state.distance(unit, foe)) <= range_of(effect) + closing(foe);
                if effect.targets != Targets::Allies && foes.iter().any(comes_within) {
                    best = best.max(self.matchups.power(unit, at));
                }
            }
        }
        best
    }

    /// What a shot in the movement phase gives up in the magic phase.
    #[inline]
    pub fn magic_forgone(&self) -> f32 {
        let has_magic = self.tables.around.casters.contains(self.unit) || self.state.may_turn_undead(self.unit);
        if has_magic && self.decision.prompt == Prompt::Move { self.magic_in_hand() } else { 0.0 }
    }

    /// What the best of its spells would gain from here, in a round in which a blow can spoil one.
    pub fn spell_at_risk(&self) -> f32 {
        self.best_power(|maneuver| maneuver == Maneuver::Cast)
    }

    pub fn turning(&self) -> f32 {
        let worth = |total| {
            let undead = self.state.turnable(self.unit, total);
            let turned: UnitSet =
                self.state.weakest_within(undead, 7, true) | self.state.weakest_within(undead, 1, false);
            turned.iter().map(|foe| self.worth(foe)).sum::<f32>()
        };
        // The totals of 2d6 that can matter, and the chance of each band.
        [(2, 15.0), (7, 11.0), (9, 7.0), (11, 3.0)].into_iter().map(|(total, ways)| worth(total) * ways / 36.0).sum()
    }
}
