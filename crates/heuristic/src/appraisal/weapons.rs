//! Which weapon to have in hand.

use beleaguer_state::setup::Condition;
use beleaguer_state::{Blow, Forecast, Style, UnitId};

use super::prices::View;

/// A spare must do this many times as well as what is in hand, or a unit would switch to and fro.
const WORTH_SWITCHING: f32 = 1.1;
/// The rounds for which a better weapon is taken to serve.
const ROUNDS_OF_USE: f32 = 3.0;

impl View<'_, '_> {
    /// What a switch of weapons gains in the rounds to come. It is negative unless the new one is clearly better.
    pub fn switching(&self, weapon: u8) -> f32 {
        let (state, unit) = (self.state, self.unit);
        if state.is(unit, Condition::Disarmed) {
            let best = state.spares(unit).map(|spare| self.round_with(Some(spare))).fold(1e-9, f32::max);
            return 0.3 * self.menace(unit) * (0.5 + 0.5 * self.round_with(Some(weapon)) / best);
        }
        let shield = self.encounter.creature(unit).shield.is_some() && state.stows_shield(unit, weapon);
        let lost_armour = if shield { self.encounter.rules().shield_bonus() } else { 0 };
        let exposure = self.quarry().map(|foe| self.matchups.per_point(foe, unit)).fold(0.0, f32::max);
        let gain = self.round_with(Some(weapon)) - WORTH_SWITCHING * self.round_with(None);
        ROUNDS_OF_USE * (gain - f32::from(lost_armour) * exposure * self.price(unit))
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
            let blow = |weapon| self.lasting_gain(foe, state.forecast(Blow::new(unit, weapon, foe, Style::Plain), 0));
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
        (forecast.damage.min(forecast.hit * hp) + 0.7 * forecast.disable * hp) * self.price(foe)
    }
}
