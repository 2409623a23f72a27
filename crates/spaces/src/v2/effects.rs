//! What an action is foreseen to do, by the kind of consequence and by the camp that it falls on.

use beleaguer_rules::{Lasting, Stat};
use beleaguer_state::setup::Condition;
use beleaguer_state::{Consequence, Forecast, State, UnitId};

use super::columns::columns;
use super::scale::{points, soft, wounds};

/// Advantage is worth about so many points on a d20.
const ADVANTAGE: f32 = 3.5;

columns! {
    struct Effects {
        harm: i8,
        kills: i8,
        healing: i8,
        holds: i8,
        arms: i8,
        armour: i8,
        other: i8,
    }
}

/// [`Effects`] as they are added up, over units and chances.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    harm: f32,
    kills: f32,
    healing: f32,
    holds: f32,
    pub arms: f32,
    pub armour: f32,
    other: f32,
}

impl Sums {
    pub fn add(&mut self, state: &State, unit: UnitId, consequence: Consequence, chance: f32) {
        let hp = f32::from(state.hp(unit).max(1));
        match consequence {
            Consequence::Harm { damage, kill } | Consequence::Drain { damage, kill } => {
                self.harm += chance * (damage / hp).min(1.0);
                self.kills += chance * kill;
            }
            Consequence::Slain | Consequence::Flees => {
                self.harm += chance;
                self.kills += chance;
            }
            Consequence::Heal(amount) => {
                let most = f32::from(state.max_hp(unit).max(1));
                self.healing += chance * amount.min(most - f32::from(state.hp(unit))) / most;
            }
            Consequence::Gain(charm) if state.charms_on(unit).any(|old| old.name == charm.lasting.name) => {}
            Consequence::Gain(charm) => self.add_lasting(charm.lasting, chance),
            Consequence::Rid(charm) => self.add_lasting(charm.lasting, -chance),
            Consequence::Cure(_) => self.holds -= chance,
            Consequence::Lose(_) => self.arms -= chance * 5.0,
            Consequence::Hit | Consequence::Spend(_) | Consequence::React => {}
            _ => self.other += chance,
        }
    }

    pub fn add_blow(&mut self, state: &State, target: UnitId, forecast: Forecast) {
        self.harm += (forecast.damage / f32::from(state.hp(target).max(1))).min(forecast.hit.max(forecast.kill));
        self.kills += forecast.kill;
        self.holds += forecast.disable;
    }

    pub fn add_lasting(&mut self, lasting: &Lasting, chance: f32) {
        use Condition::*;
        let fixed = |stat| lasting.fixed(stat).unwrap_or(0) as f32;
        let holds =
            matches!(lasting.condition, Some(Paralysed | Asleep | Restrained | Unconscious | Charmed | Fleeing));
        let edge = match lasting.condition {
            Some(Hasted) => 2.0,
            Some(Blinded | Prone) => -1.0,
            _ => fixed(Stat::Advantage) - fixed(Stat::Disadvantage),
        };
        let cover = fixed(Stat::FoeDisadvantage) - fixed(Stat::FoeAdvantage);
        self.holds += chance * if holds { 1.0 } else { 0.25 * lasting.forbids.len() as f32 };
        self.arms += chance * (fixed(Stat::ToHit) + 2.0 * fixed(Stat::Damage) + ADVANTAGE * edge);
        self.armour += chance * (fixed(Stat::AcBonus) - fixed(Stat::FoeToHit) + ADVANTAGE * cover);
        self.other += chance;
    }

    #[inline]
    pub fn join(&mut self, more: &Self) {
        self.harm += more.harm;
        self.kills += more.kills;
        self.healing += more.healing;
        self.holds += more.holds;
        self.arms += more.arms;
        self.armour += more.armour;
        self.other += more.other;
    }

    #[inline]
    pub fn columns(&self) -> Effects {
        Effects {
            harm: wounds(self.harm),
            kills: soft(self.kills, 0.5),
            healing: wounds(self.healing),
            holds: soft(self.holds, 0.5),
            arms: points(self.arms),
            armour: points(self.armour),
            other: soft(self.other, 1.0),
        }
    }
}
