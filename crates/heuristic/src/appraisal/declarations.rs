//! Declarations, each weighed against a plain round of moving and attacking.

use std::cell::OnceCell;

use beleaguer_eval::tables::nearest_few;
use beleaguer_state::setup::{Condition, Goal};
use beleaguer_state::{Action, Blow, Maneuver, Offer, Plan, Style, UnitId, UnitSet};

use super::abilities::ARMOUR_WEIGHT;
use super::prices::View;
use super::{NUDGE, Visit};
use crate::blow_table::gain_of_a_group;

/// Foes that have a choice turn from one that has raised its guard, so that gains its side less.
const SHARED_ARMOUR_WEIGHT: f32 = 1.4;
/// No stance makes up for a plan that gains less than this share of a plain round.
const PROMISING: f32 = 0.8;

/// The round that a unit can expect if it declares nothing.
#[derive(Default)]
pub(super) struct Outlook {
    /// The foe that it would strike, and the chance that it gets to.
    pub target: Option<(UnitId, f32)>,
    /// What its blows gain, and what +1 to hit would add.
    pub melee: f32,
    pub melee_per_point: f32,
    /// What it would gain by shooting, running or using an item, which a declaration rules out.
    pub otherwise: f32,
    /// What the attacks on it cost, and what a point of armour class would save.
    pub danger: f32,
    pub danger_per_point: f32,
    /// The part of the danger that comes before its side acts.
    pub early_danger: f32,
    /// The foe that does most of it, and how many of that foe's routines will fall on it.
    pub worst: Option<(UnitId, f32)>,
    /// The attacks that will fall on it.
    pub attacks: f32,
    pub engaged: bool,
    /// It leaves the melee to sturdier allies.
    pub frail: bool,
    /// The foe that it would shoot, and what that would gain.
    pub shot: Option<(UnitId, f32)>,
    /// The first plan that was weighed, which is weighed again with each stance.
    first_plan: OnceCell<(Maneuver, f32)>,
}

impl View<'_, '_> {
    pub fn declarations(&self, visit: Visit) {
        let outlook = self.outlook();
        self.state.for_each_offer(|offer| match offer {
            Offer::Targets(action @ Action::Rally(_), targets) => {
                let likely = if outlook.engaged {
                    self.state.foes_in_reach(self.unit)
                } else {
                    outlook.target.map(|it| it.0).into()
                };
                let mut targets = if self.thorough { targets } else { targets & likely & self.foes };
                if !self.thorough && outlook.otherwise > outlook.melee {
                    targets = UnitSet::NONE;
                }
                targets.iter().for_each(|target| visit(action.on(target), self.rally(target, &outlook)));
            }
            Offer::Targets(action, targets) => {
                let targets = if self.thorough { targets } else { targets & outlook.worst.map(|it| it.0) };
                targets
                    .iter()
                    .for_each(|target| visit(action.on(target), self.declaration(action.on(target), &outlook)));
            }
            Offer::One(action) => visit(action, self.declaration(action, &outlook)),
            _ => {}
        });
    }

    pub fn acts_before_us(&self, foe: UnitId) -> bool {
        self.before_us().contains(foe)
    }

    /// The units of the sides that have won the initiative over the deciding side.
    #[inline]
    fn before_us(&self) -> UnitSet {
        let sides = self.state.order().unwrap_or_default().iter().take_while(|&&side| side != self.decision.side);
        sides.fold(UnitSet::NONE, |units, &side| units | self.encounter.members(side))
    }

    pub fn outlook(&self) -> Outlook {
        let (state, unit, matchups) = (self.state, self.unit, self.matchups);
        let engagers = state.engagers(unit);
        let mut outlook =
            Outlook { engaged: !engagers.is_empty(), frail: self.is_too_frail(unit), ..Outlook::default() };
        let (reach, price) = (u16::from(state.reach(unit)), self.price(unit));
        let stride =
            if outlook.engaged { u16::from(self.encounter.allows_moves_in_melee()) } else { state.speed(unit) };
        let (shoots, mut worst) = (!outlook.engaged && self.has_shots(), 0.0);
        let cut_off = self.cut_off(outlook.engaged, stride);
        let before_us = self.before_us();
        let sides_to_come = self.encounter.sides().filter(|&side| state.is_to_come(side));
        let to_come = sides_to_come.fold(UnitSet::NONE, |all, side| all | self.encounter.members(side)) & state.able();
        let crowd = self.friends.min(4.0);
        for foe in self.in_view(stride + reach, shoots) {
            let (distance, first) = (u16::from(state.distance(unit, foe)), before_us.contains(foe));
            let foe_range = state.speed(foe) + u16::from(state.reach(foe));
            let near = distance <= stride + reach + foe_range;
            let has_missiles = self.tables.around.shooters.contains(foe) && state.missiles(foe).next().is_some();
            if !near && !has_missiles && !shoots {
                continue;
            }
            let busy_with = if near || has_missiles { state.foes_in_reach(foe) & self.allies } else { UnitSet::NONE };
            let free = busy_with.is_empty();
            let can_come = || self.tables.territories.lets_strike(foe, state.footprint(unit));
            let chance = match distance {
                _ if outlook.frail && !outlook.engaged => 0.0,
                _ if distance <= reach && !cut_off.contains(foe) => 1.0,
                _ if distance <= stride + reach && !cut_off.contains(foe) => 0.85,
                _ if near && first && free && !outlook.engaged && can_come() => 0.7,
                _ => 0.0,
            };
            let blows = if chance > 0.0 { chance * self.round_on(foe) } else { 0.0 };
            if blows > outlook.melee {
                (outlook.target, outlook.melee) = (Some((foe, chance)), blows);
            }
            if shoots && state.missiles(unit).any(|(_, range)| distance <= range + stride) {
                let shot = 1.4 * matchups.ranged(unit, foe) * self.price(foe);
                if shot > outlook.otherwise {
                    outlook.otherwise = shot;
                    outlook.shot = Some((foe, shot));
                }
            }
            if !to_come.contains(foe) || !state.may_strike(foe) {
                continue;
            }
            let (share, dealt) = if engagers.contains(foe) {
                (self.share_of_blows(busy_with), matchups.melee(foe, unit))
            } else if free && distance <= foe_range + if first { 0 } else { stride } && can_come() {
                (1.2 / crowd, matchups.melee(foe, unit))
            } else if free && has_missiles {
                (0.55 / crowd, matchups.ranged(foe, unit))
            } else if !first && distance <= stride + reach {
                (0.15 / (1.0 + busy_with.len() as f32), matchups.melee(foe, unit))
            } else {
                continue;
            };
            // A foe that acts later may not live to.
            let share = if first { share } else { 0.85 * share };
            let danger = share * dealt * price;
            outlook.danger += danger;
            outlook.early_danger += if first { danger } else { 0.0 };
            outlook.danger_per_point += danger * matchups.per_point(foe, unit) / matchups.melee(foe, unit).max(0.01);
            outlook.attacks += share * state.routine(foe).count() as f32;
            if danger > worst {
                (worst, outlook.worst) = (danger, Some((foe, share)));
            }
        }
        // A foe with magic may use that instead.
        if outlook.worst.is_some_and(|(foe, _)| self.reserve(foe) > 0.0) {
            outlook.danger_per_point *= 0.3;
        }
        match outlook.target {
            Some((foe, _)) => {
                outlook.melee_per_point =
                    outlook.melee * matchups.per_point(unit, foe) / matchups.melee(unit, foe).max(0.01)
            }
            None => outlook.otherwise = outlook.otherwise.max(0.1 * matchups.offence(unit) * self.foe_price()),
        }
        outlook.otherwise = outlook.otherwise.max(self.magic_in_hand());
        if !outlook.engaged {
            // Its blows are priced on the dearest foe, which its magic could have too.
            let foe_price = self.foe_price().max(outlook.melee / matchups.offence(unit).max(1.0));
            outlook.otherwise = outlook.otherwise.max(self.magic_after_moves(stride) * foe_price);
        }
        if !outlook.engaged && self.encounter.side(self.decision.side).goal == Goal::Escape {
            outlook.otherwise = outlook.otherwise.max(self.flight(2 * state.speed(unit)));
        }
        outlook
    }

    /// The foes that may meet the deciding unit this round, if it can strike so far, or that either may shoot.
    #[inline]
    fn in_view(&self, range: u16, shoots: bool) -> UnitSet {
        let (state, around) = (self.state, &self.tables.around);
        let near = if shoots {
            self.foes
        } else {
            self.foes & state.within(state.footprint(self.unit), range + around.longest_charge)
        };
        let near = if self.thorough { near } else { nearest_few(state, self.unit, near) };
        near | (self.foes & around.shooters)
    }

    /// The foes that are within a move as the crow flies, but not as the deciding unit must go. Only one that has
    /// something else to do than strike needs to know.
    fn cut_off(&self, engaged: bool, stride: u16) -> UnitSet {
        let (state, unit) = (self.state, self.unit);
        if engaged || state.missiles(unit).next().is_none() && self.encounter.creature(unit).powers.is_empty() {
            return UnitSet::NONE;
        }
        let near = self.foes & state.within(state.footprint(unit), stride + u16::from(state.reach(unit)));
        if near.is_empty() { near } else { near - state.within_a_move(unit, stride, near) }
    }

    /// The share of a foe's blows that fall on the deciding unit, of these that it can reach: the frail draw more.
    fn share_of_blows(&self, reached: UnitSet) -> f32 {
        let draw = |unit| (self.price(unit) / self.matchups.toughness(unit)).powi(2);
        if !reached.has_several() { 1.0 } else { draw(self.unit) / reached.iter().map(draw).sum::<f32>() }
    }

    #[inline(always)]
    pub fn declaration(&self, action: Action, outlook: &Outlook) -> f32 {
        let Action::Declare { stance, plan } = action else { return 0.0 };
        let plain_round = outlook.melee.max(outlook.otherwise) + NUDGE;
        if let (Some(_), Some(Plan::Ability(maneuver)), false) = (stance, plan, self.thorough)
            && self.alone(maneuver, outlook) < PROMISING * plain_round
        {
            return -plain_round;
        }
        let stance = stance.and_then(|stance| self.tables.shapes.get(self.unit, stance));
        let (to_hit, armour) = stance.map_or((0, 0), |stance| (stance.to_hit, stance.armour));
        let blows = outlook.melee + f32::from(to_hit) * outlook.melee_per_point;
        let armour_weight = if armour > 0 && self.friends > 1.0 { SHARED_ARMOUR_WEIGHT } else { ARMOUR_WEIGHT };
        let planned = plan.map_or(blows, |plan| self.plan(plan, blows, to_hit, outlook));
        match stance.filter(|stance| !stance.is_flat()) {
            Some(&stance) => self.declared(stance, outlook.melee, 0, outlook) + planned - blows - plain_round,
            None => planned + armour_weight * f32::from(armour) * outlook.danger_per_point - plain_round,
        }
    }

    /// What a round gains under a declaration that is data, with no stance.
    fn alone(&self, maneuver: Maneuver, outlook: &Outlook) -> f32 {
        if let Some((_, gain)) = outlook.first_plan.get().filter(|it| it.0 == maneuver) {
            return *gain;
        }
        let shape = self.tables.shapes.get(self.unit, maneuver);
        let gain = shape.map_or(0.0, |&shape| self.declared(shape, outlook.melee, 0, outlook));
        _ = outlook.first_plan.set((maneuver, gain));
        gain
    }

    /// What a round with this plan gains, when the unit's whole routine would gain `blows`.
    fn plan(&self, plan: Plan, blows: f32, to_hit: i16, outlook: &Outlook) -> f32 {
        let (state, unit) = (self.state, self.unit);
        // Foes see a declaration, and those with a choice turn on someone else.
        let heeded = if self.friends > 1.0 { 0.35 } else { 1.0 };
        let exposed = 2.5 * outlook.danger_per_point;
        match plan {
            Plan::Parry(count) => {
                let kept = blows * (1.0 - f32::from(count) / state.routine(unit).count() as f32);
                let is_hopeless = kept + heeded * outlook.danger < blows && !self.thorough;
                kept + if is_hopeless { 0.0 } else { heeded * self.parries(count, outlook) }
            }
            Plan::Dodge(foe) => match outlook.worst.filter(|&(worst, _)| worst == foe) {
                Some((_, share)) => {
                    share * share * state.dodge_chance(unit) * self.matchups.melee(foe, unit) * self.price(unit)
                }
                None => 0.0,
            },
            Plan::Ability(maneuver) if blows == outlook.melee && to_hit == 0 => self.alone(maneuver, outlook),
            Plan::Ability(maneuver) => self
                .tables
                .shapes
                .get(unit, maneuver)
                .map_or(0.0, |&shape| self.declared(shape, blows, to_hit, outlook)),
            Plan::Cast(power) => {
                self.best_casting(power) * (1.0 - (outlook.early_danger / self.price(unit) / 3.5).min(0.8))
            }
            Plan::Withdraw if outlook.frail => outlook.melee.max(outlook.otherwise) + 0.3 * self.worth(unit),
            Plan::Withdraw => {
                let shot = outlook.target.filter(|_| state.missiles(unit).next().is_some());
                let freed = shot
                    .map_or(0.0, |(foe, _)| 0.6 * (self.matchups.ranged(unit, foe) * self.price(foe) - outlook.melee));
                0.6 * outlook.melee / state.routine(unit).count().max(1) as f32
                    + freed.max(0.0)
                    + self.flight(state.speed(unit) / 2)
            }
            Plan::Retreat if self.flees => outlook.melee.max(outlook.otherwise) + 0.5 * self.worth(unit) - exposed,
            Plan::Retreat => self.flight(state.speed(unit)) - exposed,
            Plan::SwitchWeapon(weapon) if state.is(unit, Condition::Disarmed) => {
                outlook.melee.max(outlook.otherwise) + self.switching(weapon)
            }
            Plan::SwitchWeapon(weapon) if !self.thorough && self.tables.spares.is_idle(state, unit, weapon) => 0.0,
            // It strikes late, and so may not live to.
            Plan::SwitchWeapon(weapon) => 0.9 * blows + self.switching(weapon),
            Plan::RetrieveWeapon => match self.retrieving() {
                // Without it the unit's round is worth nothing, and so is any other plan.
                Some(gain) => outlook.melee.max(outlook.otherwise) + gain + outlook.danger + self.menace(unit),
                None => 0.6 * outlook.melee.max(outlook.otherwise) + 0.2 * self.menace(unit) - exposed,
            },
            Plan::Beleaguer if !self.encounter.maneuvers(unit).contains(Maneuver::Attack) => blows + 2.0 * NUDGE,
            Plan::Beleaguer => blows,
            _ => 0.0,
        }
    }

    /// What so many parries would save.
    fn parries(&self, count: u8, outlook: &Outlook) -> f32 {
        let Some((foe, _)) = outlook.worst else { return 0.0 };
        let mut chance: f32 = 0.0;
        if let Some(blow) = self.likely_blow(foe) {
            self.state.for_each_guard(blow, |guard, odds| {
                chance = chance.max(if guard == beleaguer_state::Guard::Sacrifice { 0.6 * odds } else { odds });
            });
        }
        chance * outlook.danger * (f32::from(count) / outlook.attacks.max(1.0)).min(1.0)
    }

    /// The attack that a foe is likeliest to make on the deciding unit.
    pub fn likely_blow(&self, foe: UnitId) -> Option<Blow> {
        let weapon = self.state.routine(foe).last()?;
        let is_near = u16::from(self.state.distance(foe, self.unit)) <= self.state.speed(foe) + 1;
        Some(match self.state.missiles(foe).next().filter(|_| !is_near) {
            Some((missile, _)) => self.state.shot(foe, missile, self.unit),
            None => Blow::new(foe, weapon, self.unit, Style::Plain),
        })
    }

    /// What a group's roll gains over its members' single blows.
    pub fn rally(&self, target: UnitId, outlook: &Outlook) -> f32 {
        let state = self.state;
        let Some((members, strongest)) = state.form_group(state.rallied(self.unit, target), target) else {
            return -NUDGE;
        };
        let there = members.filter(|member| state.distance(member, target) <= state.reach(member)).len();
        let count = (there + (3 * (members.len() - there)).div_ceil(4)).max(2);
        let group = state.forecast(Blow::group(strongest, count as u8, target), 0);
        let fumble = 0.05 * f32::from(self.encounter.tuning().beleaguer.fumble) * self.worth(self.unit);
        let fumble = fumble * (group.damage / group.hit.max(0.05) / f32::from(state.hp(self.unit).max(1))).min(1.0);
        let single = |member| self.matchups.melee(member, target) + 0.5 * self.matchups.per_point(member, target);
        let singles = members.iter().map(single).sum::<f32>() * count as f32 / members.len() as f32;
        let gain = gain_of_a_group(group, singles, state.hp(target)) * self.price(target);
        gain - fumble - (outlook.otherwise - outlook.melee).max(0.0) * count as f32 - NUDGE
    }
}
