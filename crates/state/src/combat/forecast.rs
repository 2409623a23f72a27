//! The odds of an attack, for agents.

use super::Notes;
use super::odds::Odds;
use crate::{Action, Blow, Prompt, State, Style};

/// What an attack is likely to do, before any dodge or parry that has yet to be rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The chance that it hits.
    pub hit: f32,
    /// Its mean damage, misses included.
    pub damage: f32,
    /// The chance that its damage takes all of the target's hit points. For a group of more than one blow,
    /// and for a critical hit in Shadowdark, it is an estimate.
    pub kill: f32,
    /// The chance that a rider kills the target or leaves it helpless, or that a `disarm` comes off.
    pub disable: f32,
}

impl State<'_> {
    /// The attack that an action of this decision would make, if it makes one.
    #[inline]
    pub fn blow_of(&self, action: Action) -> Option<Blow> {
        let decision = self.decision()?;
        let unit = decision.unit;
        match action {
            Action::Strike { weapon, target, .. } if matches!(decision.prompt, Prompt::SetSpear(_)) => {
                Some(Blow::new(unit, weapon, target, Style::Braced))
            }
            Action::Strike { kind, weapon, target, .. } => Some(self.strike_blow(unit, kind, weapon, target)),
            Action::Throw { weapon, target, .. } | Action::Fire { weapon, target } => {
                Some(self.shot(unit, weapon, target))
            }
            Action::Beleaguer(target) => self.group_blow(unit, target).map(|(blow, _)| blow),
            _ => None,
        }
    }

    /// The odds of an attack as things stand, wherever the two are, with `bonus` added to its roll.
    #[inline]
    pub fn forecast(&self, blow: Blow, bonus: i16) -> Forecast {
        if self.has_evaded(blow) {
            return Forecast::default();
        }
        let odds = self.odds(blow);
        let odds = Odds { needs: odds.needs - bonus, ..odds };
        let sure = self.is_sure(blow);
        let hit = if sure { 1.0 } else { odds.edge.at_least(odds.face()) as f32 };
        let mut forecast = Forecast { hit, ..Forecast::default() };
        let mut add = |chance: f32, (damage, kill): (f32, f32)| {
            forecast.damage += chance * damage;
            forecast.kill += chance * kill;
        };
        let critical = |blow| match self.critical_face(blow) {
            Some(face) if !sure => odds.edge.at_least(face.max(odds.face())) as f32,
            _ => 0.0,
        };
        match blow.style {
            Style::Disarm => return Forecast { disable: hit * self.disarm_chance(blow), ..forecast },
            Style::Group => add(hit, self.group_hit(blow)),
            _ if !self.bites(blow) => return forecast,
            Style::Feint => {
                let (fooled, saves) = (self.feint_chance(blow.target), self.feint_save_chance(blow.target));
                let high = fooled * critical(blow.noting(Notes::FOOLED, true));
                let halved = (1.0 - fooled) * hit * saves;
                add(high, self.one_hit(blow.noting(Notes::CRITICAL, true)));
                add(halved, self.one_hit(blow.noting(Notes::SEEN_THROUGH, true)));
                add(hit - high - halved, self.one_hit(blow));
            }
            _ => {
                let high = critical(blow);
                if high > 0.0 {
                    add(high, self.one_hit(blow.noting(Notes::CRITICAL, true)));
                }
                add(hit - high, self.one_hit(blow));
            }
        }
        if blow.style == Style::Group || !self.encounter.arm(blow.attacker, blow.weapon).riders.is_empty() {
            let spared: f32 = self.riders(blow).map(|rider| 1.0 - self.disabling_chance(rider, blow.target)).product();
            forecast.disable = hit * (1.0 - spared);
        }
        forecast
    }

    /// A hit's mean damage, and its chance to kill.
    #[inline]
    fn one_hit(&self, blow: Blow) -> (f32, f32) {
        if self.encounter.arm(blow.attacker, blow.weapon).harmless {
            return (0.0, 0.0);
        }
        let force = self.force(blow);
        let times = i32::from(force.times) << u8::from(blow.is(Notes::CRITICAL) && !self.encounter.is_phased());
        let percent =
            if blow.is(Notes::SEEN_THROUGH) { self.encounter.tuning().feint.saved_percent.into() } else { 100 };
        let mut mean = force.dice.mean_roll() * times as f32 + f32::from(force.plus);
        let mut needed = i32::from(self.hp(blow.target));
        if needed <= 1 {
            needed = i32::from(i16::MIN);
        } else if percent != 100 {
            needed = (needed * 100 + percent - 1) / percent.max(1);
        }
        if percent != 100 {
            // Rounding down loses half of the remainders.
            mean = (mean - 0.5) * percent as f32 / 100.0;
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
        let needed = i32::from(self.hp(blow.target) - bonus - force.plus) - rest.round() as i32;
        ((force.dice.mean_roll() + f32::from(force.plus + bonus) + rest).max(1.0), force.dice.at_least(needed))
    }
}

/// The chance that a d20 shows this or more.
#[inline]
pub(crate) fn d20_chance(needs: i16) -> f32 {
    crate::dice::Edge::Even.at_least(needs) as f32
}
