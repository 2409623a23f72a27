//! The odds of an attack, for agents.

use beleaguer_rules::{Gear, Stat};

use super::{Force, Notes, Odds};
use crate::setup::Condition;
use crate::{Action, Blow, Consequence, Prompt, State, Style};

/// What an attack is likely to do, before any dodge or parry that has yet to be rolled, and any choice that abilities give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The chance that it hits.
    pub hit: f32,
    /// Its mean damage, misses included, with what its riders do.
    pub damage: f32,
    /// The chance that its damage takes all of the target's hit points. For a group of more than one blow,
    /// for a critical hit in Shadowdark, and where a rider does damage, it is an estimate.
    pub kill: f32,
    /// The chance that a rider kills the target or leaves it helpless, or that it drops its weapon.
    pub disable: f32,
    /// The mean hit points that it keeps a target which heals itself from getting back.
    pub scars: f32,
}

impl Consequence<'_> {
    /// Whether it takes its unit out of the fight without damage.
    pub fn disables(&self) -> bool {
        use Condition::*;
        match self {
            Self::Slain | Self::Flees => true,
            Self::Gain(charm) => {
                matches!(charm.lasting.condition, Some(Paralysed | Asleep | Restrained | Unconscious | Charmed))
            }
            _ => false,
        }
    }
}

impl<'e> State<'e> {
    /// The attack that an action of this decision would make, if it makes one.
    #[inline]
    pub fn blow_of(&self, action: Action) -> Option<Blow> {
        let decision = self.decision()?;
        let unit = decision.unit;
        match action {
            _ if matches!(decision.prompt, Prompt::Attack(_)) => self.given_blow(action),
            Action::Strike { kind, weapon, target, .. } => Some(self.strike_blow(unit, kind, weapon, target)),
            Action::Throw { weapon, target, .. } | Action::Fire { weapon, target } => {
                Some(self.shot(unit, weapon, target))
            }
            Action::Shoot { kind, weapon, target } => Some(self.blow_as(self.shot(unit, weapon, target), kind)),
            Action::Beleaguer(target) => self.group_blow(unit, target).map(|(blow, _)| blow),
            _ => None,
        }
    }

    /// The odds of an attack as things stand, wherever the two are, with `bonus` added to its roll.
    #[inline]
    pub fn forecast(&self, blow: Blow, bonus: i16) -> Forecast {
        let mut drops = 0.0;
        let forecast = self.forecast_with(blow, bonus, |unit, consequence, chance| {
            if unit == blow.target && matches!(consequence, Consequence::Lose(Gear::Weapon)) {
                drops += chance;
            }
        });
        Forecast { disable: (forecast.disable + drops).min(forecast.hit), ..forecast }
    }

    /// The same, but for a dropped weapon. That and all else that the attack can lead to go to `rest`, each with
    /// its unit and its chance.
    #[inline]
    pub fn forecast_with(
        &self,
        blow: Blow,
        bonus: i16,
        mut rest: impl FnMut(crate::UnitId, Consequence<'e>, f32),
    ) -> Forecast {
        if self.has_evaded(blow) {
            Forecast::default()
        } else if self.sets_off_abilities(blow) {
            self.foreseen(blow, bonus, &mut rest)
        } else {
            self.plain_forecast(blow, bonus)
        }
    }

    /// The chance that an attack's roll hits, before any ability that the attack sets off.
    #[inline]
    pub fn hit_chance(&self, blow: Blow) -> f32 {
        let odds = self.odds(blow);
        odds.chance_from(odds.face())
    }

    #[inline]
    fn plain_forecast(&self, blow: Blow, bonus: i16) -> Forecast {
        let odds = self.odds(blow);
        let odds = Odds { needs: odds.needs - bonus, ..odds };
        let hit = odds.chance_from(odds.face());
        let (mut damage, mut kill) = self.mean_hit(blow);
        damage *= hit;
        kill *= hit;
        if self.encounter.rule_set().critical_hits && !odds.is_sure && blow.style != Style::Group {
            let critical = odds.chance_from(20);
            let (more_damage, more_kill) = self.mean_hit(blow.noting(Notes::CRITICAL, true));
            damage += critical * (more_damage - damage / hit);
            kill += critical * (more_kill - kill / hit);
        }
        Forecast { hit, damage, kill, disable: 0.0, scars: 0.0 }
    }

    #[inline(never)]
    fn foreseen(&self, blow: Blow, bonus: i16, rest: &mut dyn FnMut(crate::UnitId, Consequence<'e>, f32)) -> Forecast {
        let mut forecast = Forecast::default();
        let is_up = !self.unit(blow.target).is_helpless();
        self.foresee_blow(blow, bonus, &mut |unit, consequence, chance| match consequence {
            _ if unit != blow.target => rest(unit, consequence, chance),
            Consequence::Hit => forecast.hit += chance,
            Consequence::Harm { damage, kill } => {
                forecast.damage += chance * damage;
                forecast.kill += chance * kill;
            }
            Consequence::Slain => forecast.disable += chance,
            Consequence::Drain { damage, kill } => {
                forecast.damage += chance * damage;
                forecast.disable += chance * kill;
            }
            Consequence::Scar(amount) => forecast.scars += chance * amount * f32::from(self.mending(unit) > 0.0),
            Consequence::Gain(charm) if charm.lasting.fixed(Stat::NoHealing) == Some(1) => {
                forecast.scars += chance * self.mending(unit) * f32::from(self.figure_of(unit, Stat::NoHealing) == 0);
            }
            _ if consequence.disables() => forecast.disable += chance * f32::from(is_up),
            _ => rest(unit, consequence, chance),
        });
        forecast.kill = forecast.kill.min(1.0);
        forecast.disable = forecast.disable.min(1.0);
        forecast
    }

    /// A hit's mean damage, and its chance to kill.
    #[inline]
    pub(crate) fn mean_hit(&self, blow: Blow) -> (f32, f32) {
        if blow.style == Style::Group { self.group_hit(blow) } else { self.one_hit(blow, self.force(blow)) }
    }

    #[inline]
    pub(crate) fn one_hit(&self, blow: Blow, force: Force) -> (f32, f32) {
        if force.is_harmless || !force.bites || self.encounter.arm(blow.attacker, blow.weapon).harmless {
            return (0.0, 0.0);
        }
        let times = i32::from(force.times) << u8::from(blow.is(Notes::CRITICAL));
        let percent = force.percent;
        let force = Force { plus: force.plus + force.extra_mean() * times as i16, ..force };
        let mut mean = force.dice.mean_roll() * times as f32 + f32::from(force.plus);
        let mut needed = i32::from(self.hp(blow.target));
        if needed <= 1 {
            needed = i32::from(i16::MIN);
        } else if percent != 100 {
            needed = (needed * 100 + percent - 1) / percent.max(1);
        }
        if percent != 100 {
            // Rounding down loses half of the remainders.
            mean = (mean - if percent % 100 == 0 { 0.0 } else { 0.5 }) * percent as f32 / 100.0;
        }
        let total = needed - i32::from(force.plus);
        (mean.max(1.0), force.dice.at_least(if times == 1 { total } else { (total + times - 1).div_euclid(times) }))
    }

    fn group_hit(&self, blow: Blow) -> (f32, f32) {
        let bonus = self.group_damage_bonus(blow);
        let mut hits = self.group_routine(blow).map(|weapon| Blow { weapon, ..blow }).filter(|&hit| self.bites(hit));
        let Some(first) = hits.next() else { return (0.0, 0.0) };
        let rest: f32 = hits.map(|hit| self.encounter.arm(hit.attacker, hit.weapon).mean()).sum();
        let force = self.force(first);
        let needed = i32::from(self.hp(blow.target)) * 100 / force.percent.max(1)
            - i32::from(bonus + force.plus)
            - rest.round() as i32;
        let mean = (force.dice.mean_roll() + f32::from(force.plus + bonus) + rest) * force.percent as f32 / 100.0;
        (mean.max(1.0), force.dice.at_least(needed))
    }
}

/// The chance that a d20 shows this or more.
#[inline]
pub(crate) fn d20_chance(needs: i16) -> f32 {
    crate::dice::Edge::Even.at_least(needs) as f32
}
