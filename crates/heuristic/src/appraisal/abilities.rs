//! Declarations that are data, each weighed by what it does to the round that a unit can expect.

use beleaguer_state::setup::Use;
use beleaguer_state::{Blow, Consequence, Crossing, Style, UnitId};

use super::NUDGE;
use super::consequences::{armour_points, arms, is_brief};
use super::declarations::Outlook;
use super::prices::View;
use beleaguer_eval::tables::Shape;

/// The danger that an outlook counts is less than a unit meets, so a point of armour class counts this many times.
pub(super) const ARMOUR_WEIGHT: f32 = 2.0;
/// The most of the danger that a guard is taken to save.
const MOST_GUARDED: f32 = 0.85;

impl View<'_, '_> {
    /// What a round under a declaration gains, when the unit's whole routine would gain `blows`, with `to_hit` added.
    pub fn declared(&self, shape: Shape, blows: f32, to_hit: i16, outlook: &Outlook) -> f32 {
        // Foes see a declaration, and those with a choice turn on someone else.
        let heeded = if self.friends > 1.0 { 0.35 } else { 1.0 };
        let guard_weight = if shape.bars_melee { 0.8 * heeded } else { ARMOUR_WEIGHT };
        let is_hopeless = shape.bars_melee && shape.only_guards && guard_weight * outlook.danger < outlook.melee;
        if is_hopeless && !self.thorough {
            return 0.0;
        }
        let attacks = self.blows_under(shape, blows, to_hit, outlook).max(self.shots_under(shape, outlook));
        let attacks = if shape.meets_steps { self.meeting(shape, attacks, outlook) } else { attacks };
        let opening = if shape.opens { self.opening(shape, attacks, guard_weight, outlook) } else { 0.0 };
        attacks + opening + guard_weight * self.guard_under(shape, outlook)
    }

    fn blows_under(&self, shape: Shape, blows: f32, to_hit: i16, outlook: &Outlook) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let Some((foe, _)) = outlook.target.filter(|_| !shape.bars_melee) else { return 0.0 };
        let beyond = u16::from(state.distance(unit, foe).saturating_sub(state.reach(unit)));
        let gets_there = match shape.bars_move && beyond > 0 {
            true => 0.3 * f32::from(self.acts_before_us(foe)),
            false => 1.0,
        };
        if gets_there == 0.0 || !shape.changes_blows && !shape.usage.is_attack() {
            return gets_there * (blows + f32::from(shape.to_hit) * outlook.melee_per_point);
        }
        let blow = |weapon| Blow::new(unit, weapon, foe, Style::Plain);
        let plain = state.routine(unit).map(|weapon| self.blow(blow(weapon), 0)).sum::<f32>().max(1e-9);
        let mut changed = state.routine(unit).map(|weapon| blow(weapon).under(shape.maneuver));
        let first = changed.next();
        if let Use::DeclaredAttack { late } = shape.usage {
            let lives = 1.0 - ((outlook.danger - outlook.early_danger) / self.worth(unit)).min(0.6);
            let share = if late { 0.6 * lives } else { 0.9 };
            return gets_there * share * outlook.melee * first.map_or(0.0, |first| self.blow(first, to_hit)) / plain;
        }
        // A foe that is free to move first will not stay to be charged.
        let stays = !self.acts_before_us(foe) || !state.foes_in_reach(foe).is_empty();
        let charges =
            stays && !shape.bars_move && (self.encounter.charge_squares()..=state.speed(unit)).contains(&beyond);
        let first = first.map(|first| if charges { first.charging() } else { first });
        gets_there * blows * first.into_iter().chain(changed).map(|blow| self.blow(blow, 0)).sum::<f32>() / plain
    }

    fn shots_under(&self, shape: Shape, outlook: &Outlook) -> f32 {
        let Some((foe, gain)) = outlook.shot.filter(|_| !shape.bars_missiles) else { return 0.0 };
        let Some((weapon, _)) = self.state.missiles(self.unit).next() else { return 0.0 };
        let shot = self.state.shot(self.unit, weapon, foe);
        let has_range = !shape.bars_move
            || self.state.missiles(self.unit).any(|(_, range)| u16::from(self.state.distance(self.unit, foe)) <= range);
        f32::from(has_range) * gain * self.blow(shot.under(shape.maneuver), 0) / self.blow(shot, 0).max(1e-9)
    }

    /// What it saves of the attacks on the unit.
    fn guard_under(&self, shape: Shape, outlook: &Outlook) -> f32 {
        match outlook.worst.filter(|_| shape.changes_guard) {
            Some((foe, _)) => outlook.danger * self.share_spared(shape, foe).min(MOST_GUARDED),
            None => f32::from(shape.armour) * outlook.danger_per_point,
        }
    }

    /// The share of a foe's blows or shots that a declaration would spare the unit, with what it would do in return.
    fn share_spared(&self, shape: Shape, foe: UnitId) -> f32 {
        let Some(blow) = self.likely_blow(foe) else { return 0.0 };
        let cost = |blow| {
            let mut in_return = 0.0;
            let forecast = self.state.forecast_with(blow, 0, |unit, consequence, chance| {
                in_return += chance * self.consequence(unit, consequence)
            });
            self.gain(self.unit, forecast) - in_return
        };
        let plain = cost(blow);
        if plain > 0.0 { 1.0 - cost(blow.against(shape.maneuver)) / plain } else { 0.0 }
    }

    /// What a declaration does at once.
    fn opening(&self, shape: Shape, attacks: f32, guard_weight: f32, outlook: &Outlook) -> f32 {
        let mut gain = 0.0;
        self.state.foresee(shape.action(), &mut |unit, consequence, chance| {
            gain += chance
                * match consequence {
                    Consequence::Gain(charm) if unit == self.unit && is_brief(charm.lasting) => {
                        let bonuses = self.state.bonuses_under(charm, unit, outlook.worst.map(|(foe, _)| foe));
                        let saved = (1.4 * armour_points(&bonuses) * outlook.danger_per_point)
                            .min(MOST_GUARDED * outlook.danger);
                        let has_next_round =
                            charm.lasting.until.iter().any(|it| !it.is_timed()) || charm.lasting.delayed;
                        arms(charm.lasting, &bonuses) * if has_next_round { 0.8 * outlook.melee } else { attacks }
                            + guard_weight * saved
                    }
                    // Nothing is spent on an effect while no foe is at hand.
                    Consequence::Gain(_) if outlook.target.is_none() && outlook.worst.is_none() => 0.0,
                    _ => self.consequence(unit, consequence),
                };
        });
        gain
    }

    /// What it gains by meeting the foes that step in, or else by the attacks that it has left.
    fn meeting(&self, shape: Shape, otherwise: f32, outlook: &Outlook) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let run_up = |foe| u16::from(state.distance(unit, foe).saturating_sub(state.reach(unit)));
        let comers = (self.foes & state.able())
            .filter(|foe| (1..=state.speed(foe)).contains(&run_up(foe)) && state.foes_in_reach(foe).is_empty());
        let chargers = comers.filter(|foe| run_up(foe) >= self.encounter.charge_squares());
        let (comers, step) = if chargers.is_empty() { (comers, Crossing::In) } else { (chargers, Crossing::Charge) };
        let Some(foe) = comers.iter().min_by_key(|&foe| state.distance(unit, foe)) else {
            return if outlook.engaged { otherwise } else { 0.0 };
        };
        let mut met = 0.0;
        state.foresee_step(unit, Some(shape.maneuver), foe, step, &mut |unit, consequence, chance| {
            met += chance
                * if let Consequence::Attack(blow, _) = consequence {
                    self.blow(blow, 0)
                } else {
                    self.consequence(unit, consequence)
                };
        });
        let comes = (0.8 * comers.len() as f32 / self.friends).min(0.9) * f32::from(met > 0.0);
        comes * met + (1.0 - comes) * otherwise
    }

    /// Under faction turns, where a unit declares as it goes. Whatever pays must come before its blows.
    pub fn declared_in_turn(&self, shape: Shape) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let is_mere_guard = shape.bars_melee && shape.only_guards && !shape.changes_guard && shape.armour == 0;
        let is_beaten = || MOST_GUARDED * self.danger(state.footprint(unit).at) <= self.best_plain.get();
        if is_mere_guard && !self.thorough && is_beaten() {
            return -NUDGE;
        }
        let mut gain = if shape.opens { self.foreseen(shape.action()) } else { 0.0 };
        let threat = state.engagers(unit).first().filter(|_| shape.changes_guard);
        gain += match threat {
            Some(foe) => self.share_spared(shape, foe).min(MOST_GUARDED) * self.danger(state.footprint(unit).at),
            None if shape.armour != 0 => f32::from(shape.armour) * ARMOUR_WEIGHT * self.exposure(unit),
            None => 0.0,
        };
        if shape.bars_melee {
            return gain - NUDGE;
        }
        let blow_on = |foe| state.routine(unit).next().map(|weapon| Blow::new(unit, weapon, foe, Style::Plain));
        let in_reach = (state.foes_in_reach(unit) & self.foes).iter().filter_map(blow_on);
        let Some(blow) = in_reach.max_by(|one, other| self.blow(*one, 0).total_cmp(&self.blow(*other, 0))) else {
            return -NUDGE;
        };
        let count = state.routine(unit).count() as f32;
        let plain = count * self.blow(blow, 0);
        gain += if shape.usage.is_attack() { 1.0 } else { count } * self.blow(blow.under(shape.maneuver), 0) - plain;
        if gain > NUDGE { 2.0 * plain + gain } else { gain - NUDGE }
    }
}
