//! Which weapon to have in hand.

use beleaguer_state::setup::{Condition, Quality};
use beleaguer_state::{Blow, Forecast, Style, UnitId};

use super::prices::View;

/// A spare must do this many times as well as what is in hand, or a unit would switch to and fro.
const WORTH_SWITCHING: f32 = 1.1;
/// The rounds for which a better weapon is taken to serve.
const ROUNDS_OF_USE: f32 = 3.0;
/// A weapon that does less than this share of what a dropped one did is no substitute for it.
const USELESS: f32 = 0.25;
/// What fists do, as a share of what a weapon does.
const FISTS: f32 = 0.4;

impl View<'_, '_> {
    /// What a switch of weapons gains in the rounds to come. It is negative unless the new one is clearly better.
    pub fn switching(&self, weapon: u8) -> f32 {
        let (state, unit) = (self.state, self.unit);
        if state.is(unit, Condition::Disarmed) && self.encounter.is_phased() {
            let best = state.spares(unit).map(|spare| self.round_with(Some(spare))).fold(1e-9, f32::max);
            return 0.3 * self.menace(unit) * (0.5 + 0.5 * self.round_with(Some(weapon)) / best);
        }
        let shield = self.encounter.creature(unit).shield.is_some() && state.stows_shield(unit, weapon);
        let lost_armour = if shield { self.encounter.rule_set().shield_bonus } else { 0 };
        let exposure = self.quarry().map(|foe| self.matchups.per_point(foe, unit)).fold(0.0, f32::max);
        let gain = self.round_with(Some(weapon)) - WORTH_SWITCHING * self.round_with(None);
        ROUNDS_OF_USE * (gain - f32::from(lost_armour) * exposure * self.price(unit))
    }

    /// What a dropped weapon gains in the rounds to come, if nothing else that the unit has will do.
    pub fn retrieving(&self) -> Option<f32> {
        let dropped = self.round_with(Some(self.state.weapon_to_retrieve(self.unit)?));
        let otherwise = self.best_round();
        (otherwise < USELESS * dropped).then_some(ROUNDS_OF_USE * (dropped - otherwise))
    }

    /// Whether a throw would leave the deciding unit without a weapon that it will need in melee.
    #[inline]
    pub fn needs_in_hand(&self, weapon: u8) -> bool {
        let (state, unit, territories) = (self.state, self.unit, &self.tables.territories);
        state.throws_left(unit, weapon) == Some(1)
            && state.routine(unit).any(|held| held == weapon)
            && self.foes.iter().any(|foe| territories.lets_meet(state, unit, foe))
            && !self.is_too_frail(unit)
    }

    /// Whether it has a missile that it can part with.
    #[inline]
    pub fn has_shots(&self) -> bool {
        self.state.missiles(self.unit).any(|(weapon, _)| !self.needs_in_hand(weapon))
    }

    /// What going without the weapon in hand costs in the rounds to come.
    pub fn parting_with_it(&self) -> f32 {
        let held = self.round_with(None);
        let spares = self.state.spares(self.unit).map(|spare| self.round_with(Some(spare)) / WORTH_SWITCHING);
        ROUNDS_OF_USE * (held - spares.fold(FISTS * held, f32::max)).max(0.0)
    }

    /// What the weapon in hand does, as a share of what the best would. The tables count on the best.
    pub fn share_in_hand(&self) -> f32 {
        if self.state.spares(self.unit).all(|spare| self.tables.spares.is_idle(self.state, self.unit, spare)) {
            return 1.0;
        }
        (WORTH_SWITCHING * (self.round_with(None) + 1e-9) / (self.best_round() + 1e-9)).min(1.0)
    }

    fn best_round(&self) -> f32 {
        self.state.spares(self.unit).map(|spare| self.round_with(Some(spare))).fold(self.round_with(None), f32::max)
    }

    /// The foes that the deciding unit is likeliest to strike: those in reach, or else the nearest that it can harm.
    fn quarry(&self) -> impl Iterator<Item = UnitId> {
        let (state, unit) = (self.state, self.unit);
        let in_reach = state.foes_in_reach(unit) & self.foes;
        let harmable = self.foes.iter().filter(|&foe| self.matchups.melee(unit, foe) > 0.0);
        let nearest = in_reach.is_empty().then(|| harmable.min_by_key(|&foe| state.distance(unit, foe))).flatten();
        (in_reach | nearest).iter()
    }

    /// Its best round of blows on those, with a spare or else as it is armed.
    fn round_with(&self, spare: Option<u8>) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let round_on = |foe| {
            let territories = &self.tables.territories;
            let needs_reach = territories.needs_reach(unit, state.footprint(foe))
                && !territories.lets_strike(foe, state.footprint(unit));
            let blow = |weapon| match self.encounter.weapon(unit, weapon).is(Quality::Reach) || !needs_reach {
                true => self.lasting_gain(foe, state.forecast(Blow::new(unit, weapon, foe, Style::Plain), 0)),
                false => 0.0,
            };
            match spare {
                Some(spare) => state.routine_with(unit, spare).map(blow).sum::<f32>(),
                None => state.routine(unit).map(blow).sum(),
            }
        };
        self.quarry().map(round_on).fold(0.0, f32::max)
    }

    /// What a blow is worth against such a foe, whatever hit points this one happens to have left.
    fn lasting_gain(&self, foe: UnitId, forecast: Forecast) -> f32 {
        let hp = self.matchups.hp(foe);
        (forecast.damage.min(forecast.hit * hp) + forecast.scars + 0.7 * forecast.disable * hp) * self.price(foe)
    }
}
