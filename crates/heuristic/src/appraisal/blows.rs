//! Attacks, and the tricks that stand in for them.

use beleaguer_state::{Action, Blow, Maneuver, Plan, Prompt, Square, Style, UnitId, UnitSet};

use super::NUDGE;
use super::prices::View;

impl View<'_, '_> {
    pub fn attack(&self, action: Action) -> f32 {
        let Some(blow) = self.state.blow_of(action) else { return 0.0 };
        let is_given = matches!(self.decision.prompt, Prompt::Attack(_));
        if blow.maneuver.is_none() && !is_given {
            let gain = self.blow(blow, 0) - self.routine_forgone(blow);
            self.best_plain.set(self.best_plain.get().max(gain));
            return gain;
        }
        if !self.thorough && self.best_plain.get() > 0.0 && self.is_hopeless(blow) {
            return 0.0;
        }
        self.blow(blow, 0) + self.foreseen(action) - NUDGE + self.pushes_gained(blow)
    }

    /// Of an attack's standing targets, the best by the tables, and one unlike it that comes close.
    #[inline]
    pub fn worth_a_look(&self, action: Action, targets: UnitSet) -> UnitSet {
        let is_a_shot = matches!(action, Action::Fire { .. } | Action::Throw { .. } | Action::Shoot { .. });
        if self.thorough || !(is_a_shot || matches!(action, Action::Strike { .. })) {
            return targets;
        }
        let standing = targets & self.foes;
        if is_a_shot && self.best_plain.get() > 0.0 && self.decision.prompt == Prompt::Turn {
            let is_better = |foe| self.matchups.ranged(self.unit, foe) * self.price(foe) > 0.8 * self.best_table.get();
            if !standing.iter().any(is_better) {
                return UnitSet::NONE;
            }
        }
        if !standing.has_several() {
            if !is_a_shot && let Some(foe) = standing.first() {
                self.best_table.set(self.matchups.melee(self.unit, foe) * self.price(foe));
            }
            return targets;
        }
        let mut best = [(0.0, None); 2];
        for foe in standing {
            let dealt =
                if is_a_shot { self.matchups.ranged(self.unit, foe) } else { self.matchups.melee(self.unit, foe) };
            let casts = if matches!(self.state.plan(foe), Some(Plan::Cast(_))) { 3.0 } else { 1.0 };
            let mark = ((dealt + 0.01) * self.price(foe) * casts, Some(foe));
            if mark.0 > best[0].0 {
                best = [mark, best[0]];
            } else if mark.0 > best[1].0 {
                best[1] = mark;
            }
        }
        if !is_a_shot {
            self.best_table.set(best[0].0);
        }
        let is_close = |&second: &UnitId| {
            best[1].0 > 0.45 * best[0].0 && best[0].1.is_some_and(|first| !self.are_alike(first, second))
        };
        (targets - standing) | best[0].1 | best[1].1.filter(is_close)
    }

    /// Whether two foes differ only in their hit points, as far as a blow goes.
    fn are_alike(&self, one: UnitId, other: UnitId) -> bool {
        let state = self.state;
        let is_plain = |foe| state.plan(foe).is_none() && state.is_unimpaired(foe);
        self.tables.gambles.are_alike(one, other)
            && state.stance(one) == state.stance(other)
            && is_plain(one)
            && is_plain(other)
    }

    /// What a blow that stands in for the whole routine gives up, beyond the first blow that it is weighed against.
    #[inline]
    fn routine_forgone(&self, blow: Blow) -> f32 {
        if !self.state.alternatives(self.unit).any(|weapon| weapon == blow.weapon) {
            return 0.0;
        }
        let rest =
            self.state.routine(self.unit).skip(1).map(|weapon| Blow::new(self.unit, weapon, blow.target, blow.style));
        rest.map(|blow| self.price_blow(blow, 0)).sum()
    }

    /// Whether it is plain, without its odds, that a way to attack does worse than the best plain attack.
    fn is_hopeless(&self, blow: Blow) -> bool {
        if self.tables.shapes.only_disarms(self.unit, blow.maneuver) {
            return self.state.hit_chance(blow) * self.disarming(blow.target) + self.pushes_gained(blow)
                < self.best_plain.get();
        }
        self.tables.gambles.is_hopeless(self.state, blow)
    }

    /// Any hit gives an advance, so near a drop it matters how a way to attack changes the odds of hitting.
    fn pushes_gained(&self, blow: Blow) -> f32 {
        if self.tables.edges.is_empty() || !self.encounter.maneuvers(self.unit).contains(Maneuver::Advance) {
            return 0.0;
        }
        let share = if self.tables.edges.contains(self.state.footprint(blow.target).at) { 0.35 } else { 0.08 };
        let hits = |blow| self.state.hit_chance(blow);
        let plain = Blow::new(blow.attacker, blow.weapon, blow.target, blow.style);
        f32::from(!blow.style.is_ranged()) * (hits(blow) - hits(plain)) * share * self.worth(blow.target)
    }

    #[inline]
    pub fn blow(&self, blow: Blow, bonus: i16) -> f32 {
        if blow.maneuver.is_some() || bonus != 0 {
            return self.price_blow(blow, bonus);
        }
        let known = self.last_blow.get().filter(|&(last, _)| last == blow);
        let gain = known.map_or_else(|| self.price_blow(blow, 0), |(_, gain)| gain);
        self.last_blow.set(Some((blow, gain)));
        gain
    }

    fn price_blow(&self, blow: Blow, bonus: i16) -> f32 {
        let (state, target) = (self.state, blow.target);
        let mut on_target = 0.0;
        let mut on_others = 0.0;
        let forecast = state.forecast_with(blow, bonus, |unit, consequence, chance| {
            *if unit == target { &mut on_target } else { &mut on_others } +=
                chance * self.consequence(unit, consequence);
        });
        // What is left on a foe is lost if it falls.
        let mut gain = self.gain(target, forecast)
            + on_others
            + on_target * (1.0 - forecast.kill / forecast.hit.max(0.01)).max(0.0);
        // A foe that falls before it has struck loses this round's blows as well.
        if state.is_to_come(self.encounter.side_of(target)) && !state.is_down(target) {
            gain += 0.3 * forecast.kill * self.matchups.offence(target) * self.ally_price();
            if let Some(Plan::Cast(power)) = state.plan(target) {
                gain += forecast.hit * self.matchups.power(target, power) * self.ally_price();
            }
        }
        gain *= 1.0 - self.warded(blow);
        match blow.style {
            Style::Thrown if self.needs_in_hand(blow.weapon) => {
                let goes_on = if self.foes.has_several() { 1.0 } else { 1.0 - forecast.kill };
                gain - goes_on * self.parting_with_it() - NUDGE
            }
            Style::Thrown => gain - NUDGE,
            _ => gain,
        }
    }

    /// The chance that the target's dodge or parry stops a blow.
    fn warded(&self, blow: Blow) -> f32 {
        match self.state.plan(blow.target) {
            Some(Plan::Dodge(foe)) if foe == blow.attacker && self.state.is_dodging(blow.target) => {
                self.state.dodge_chance(blow.target)
            }
            Some(Plan::Parry(1..)) if blow.style != Style::Group => {
                let mut best: f32 = 0.0;
                self.state.for_each_guard(blow, |_, chance| best = best.max(chance));
                // It can parry only so many, and a blow that uses one up is not wholly wasted.
                0.6 * best
            }
            _ => 0.0,
        }
    }

    /// A round of the deciding unit's blows on a foe, by the tables.
    pub fn round_on(&self, foe: UnitId) -> f32 {
        self.matchups.melee(self.unit, foe).min(2.5 * f32::from(self.state.hp(foe)) + 0.5) * self.price(foe)
    }

    /// The blows that the deciding unit gives up in the phased round by doing something else.
    pub fn melee_forgone(&self) -> f32 {
        if self.decision.prompt != Prompt::Magic {
            return 0.0;
        }
        (self.state.foes_in_reach(self.unit) & self.foes).iter().map(|foe| self.round_on(foe)).fold(0.0, f32::max)
    }

    pub fn table(&self, table: Square) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let shooters =
            self.foes.filter(|foe| state.missiles(foe).next().is_some() && state.table_would_cover(table, unit, foe));
        let shots: f32 = shooters.iter().map(|foe| self.matchups.ranged(foe, unit)).sum();
        0.65 * shots * self.price(unit) / self.friends.sqrt() - NUDGE
    }

    /// Stabilizing wins no fight, but is worth doing with nothing else to do.
    pub fn stabilizing(&self, ally: UnitId) -> f32 {
        (0.02 + 0.3 * self.encounter.survival(ally)) * self.matchups.hp(ally) * self.ally_price()
    }

    /// How soon a unit should take its turn: casters before allies are in the way, then those who can move to flank,
    /// and mounts once their riders have moved.
    pub fn readiness(&self, unit: UnitId) -> f32 {
        let casts = self.reserve(unit) > 0.0;
        let free = self.state.engagers(unit).is_empty();
        NUDGE * (2.0 * f32::from(casts) + f32::from(free) - 4.0 * f32::from(self.encounter.is_mount(unit)))
    }
}
