//! A stance or a declared attack, for a unit that has no more in mind than the foes at hand.

use beleaguer_eval::tables::nearest_few;
use beleaguer_state::{Action, Maneuver, Plan, UnitId, UnitSet};

use super::Glance;

/// What a point of armour class saves is counted this many times: when it is gained, and when it is given up.
const ARMOUR_WEIGHTS: [f32; 2] = [1.2, 2.6];

/// The round that it can expect if it declares nothing.
#[derive(Default)]
struct Prospect {
    target: Option<UnitId>,
    blows: f32,
    /// In its own hit points: what it will take, the part of that before it acts, and what a point of armour class saves.
    taken: f32,
    taken_early: f32,
    per_point: f32,
    /// The most that a dodge of one foe could spare it.
    dodged: f32,
    attackers: f32,
}

impl Glance<'_, '_> {
    pub(super) fn declare(&self) -> Option<Action> {
        let (state, unit, repertoire) = (self.state, self.unit, self.repertoire);
        let engagers = state.engagers(unit);
        let has_magic = self.reserve(unit) > 0.0 || state.may_turn_undead(unit);
        if has_magic || !self.offers_only(repertoire.declared | repertoire.at_a_distance) {
            return None;
        }
        let stride =
            if engagers.is_empty() { state.speed(unit) } else { state.encounter().allows_moves_in_melee().into() };
        let range = stride + u16::from(state.reach(unit));
        let around = range + if engagers.is_empty() { self.tables.around.longest_charge } else { 1 };
        let near = state.those_within(state.footprint(unit), around, self.foes) | (engagers & self.foes);
        if near.is_empty() {
            return Some(Action::Done);
        }
        let may_come =
            |foe| u16::from(state.distance(unit, foe)) <= state.speed(foe) + range && state.engagers(foe).is_empty();
        let may_meet_a_charge = engagers.is_empty() && self.offered.intersects(repertoire.at_a_distance);
        if self.hangs_back() || may_meet_a_charge && (near & state.able()).iter().any(may_come) {
            return None;
        }
        if repertoire.shoots && state.missiles(unit).next().is_some() {
            let foe = state.nearest(unit, near)?;
            let [shots, blows] = [self.matchups.ranged(unit, foe), self.matchups.melee(unit, foe)];
            match engagers.is_empty() {
                true if shots > 0.7 * blows => return Some(Action::Done),
                true if !self.tables.territories.lets_strike(unit, state.footprint(foe)) => return None,
                false if shots > 1.5 * blows => return None,
                _ => {}
            }
        }
        let prospect = self.prospect(nearest_few(state, unit, near), engagers, stride);
        let Some(target) = prospect.target else {
            return (prospect.taken == 0.0 || !self.is_careful && !self.offered.intersects(repertoire.guards))
                .then_some(Action::Done);
        };
        if self.may_do_better(&prospect, target)? { None } else { self.best_declaration(&prospect, target) }
    }

    #[inline(always)]
    fn prospect(&self, near: UnitSet, engagers: UnitSet, stride: u16) -> Prospect {
        let (state, unit, matchups) = (self.state, self.unit, self.matchups);
        let (me, reach) = (state.footprint(unit), u16::from(state.reach(unit)));
        let are_first = state.order().is_some_and(|order| order[0] != state.encounter().side_of(unit));
        let (crowd, mut prospect) = (self.ours.units.min(4.0), Prospect::default());
        for foe in near {
            let distance = u16::from(me.distance(state.footprint(foe)));
            let busy_with = state.engagers(foe);
            let comes_from =
                |squares| busy_with.is_empty() && distance <= squares + state.speed(foe) + u16::from(state.reach(foe));
            let chance = match distance {
                _ if distance <= reach => 1.0,
                _ if distance <= stride + reach => 0.85,
                _ if are_first && engagers.is_empty() && comes_from(stride + reach) => 0.7,
                _ => 0.0,
            };
            if chance > 0.0 && chance * self.round_on(foe) > prospect.blows {
                (prospect.target, prospect.blows) = (Some(foe), chance * self.round_on(foe));
            }
            let share = match distance {
                _ if engagers.contains(foe) && busy_with.has_several() => 1.0 / busy_with.len() as f32,
                _ if engagers.contains(foe) => 1.0,
                _ if comes_from(if are_first { 0 } else { stride }) => 1.2 / crowd,
                _ if !are_first && distance <= stride + reach => 0.07,
                _ => continue,
            };
            if !state.may_strike(foe) {
                continue;
            }
            // A foe that acts later may not live to, and one with magic may use that instead.
            let share = if are_first { share } else { 0.85 * share };
            let strikes = if self.reserve(foe) > 0.0 { 0.3 } else { 1.0 };
            let taken = share * matchups.melee(foe, unit);
            prospect.taken += taken;
            prospect.attackers += share;
            prospect.per_point += share * strikes * matchups.per_point(foe, unit);
            prospect.dodged = prospect.dodged.max(share * taken);
        }
        prospect.taken_early = if are_first { prospect.taken } else { 0.0 };
        prospect
    }

    /// Whether a guard, a parry, a dodge or a group may be worth more than its blows.
    #[inline(always)]
    fn may_do_better(&self, prospect: &Prospect, target: UnitId) -> Option<bool> {
        let (state, unit, offered) = (self.state, self.unit, self.offered);
        // Foes see a declaration, and those with a choice turn on someone else.
        let danger = prospect.taken * self.own_price() * if self.ours.units > 1.0 { 0.35 } else { 1.0 };
        let may_guard = offered.intersects(self.repertoire.guards) && 0.68 * danger > prospect.blows;
        if may_guard || !self.is_careful {
            return Some(may_guard);
        }
        let parried = || 0.6 * danger * state.routine(unit).count() as f32 / prospect.attackers.max(1.0);
        let dodged = || state.dodge_chance(unit) * prospect.dodged * self.own_price();
        let band = || state.rallied(unit, target).len();
        Some(
            offered.contains(Maneuver::Parry) && parried() > prospect.blows
                || offered.contains(Maneuver::Dodge) && dodged() > prospect.blows
                || offered.contains(Maneuver::Beleaguer)
                    && self.tables.blows.pair(unit, target)?.do_groups_pay(state.hp(target), band),
        )
    }

    #[inline(always)]
    fn best_declaration(&self, prospect: &Prospect, target: UnitId) -> Option<Action> {
        let (state, unit, matchups) = (self.state, self.unit, self.matchups);
        let mut plan = (1.0, None);
        if self.offered.intersects(self.tables.blows.ways(unit)) {
            let lives = 1.0 - ((prospect.taken - prospect.taken_early) / (f32::from(state.hp(unit)) + 1.5)).min(0.6);
            let pair = self
                .tables
                .blows
                .pair(unit, target)
                .filter(|_| state.is_unimpaired(unit) && state.is_unimpaired(target))?;
            for (maneuver, ratio) in pair.declared(state.hp(target)).filter(|it| self.offered.contains(it.0)) {
                let ratio = ratio * if self.repertoire.late.contains(maneuver) { 0.6 * lives } else { 0.9 };
                plan = if ratio > plan.0 { (ratio, Some(Plan::Ability(maneuver))) } else { plan };
            }
        }
        // A declared attack is less sure to hit, so a point means more to it.
        let aim = prospect.blows * matchups.per_point(unit, target) / matchups.melee(unit, target).max(0.01);
        let aim = if plan.1.is_some() { 1.7 * plan.0 * aim } else { aim };
        let mut stance = (1e-4, None);
        for shape in self.repertoire.stances.iter().filter(|it| self.offered.contains(it.maneuver)) {
            let armour = f32::from(shape.armour) * ARMOUR_WEIGHTS[usize::from(shape.armour < 0)];
            let gain = f32::from(shape.to_hit) * aim + armour * prospect.per_point * self.own_price();
            stance = if gain > stance.0 { (gain, Some(shape.maneuver)) } else { stance };
        }
        Some(match (stance.1, plan.1) {
            (None, None) => Action::Done,
            (stance, plan) => Action::Declare { stance, plan },
        })
    }
}
