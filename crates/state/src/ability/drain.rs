//! Levels and scores that have been drained. Each is a tally, and all that rests on it is worked out anew.

use beleaguer_input::HitDice;
use beleaguer_rules::{Attribute, Quality, Save, Source, Stat, progression};

use super::Scope;
use crate::state::Health;
use crate::{Event, Fate, Log, State, Style, UnitId};

/// The first tallies of a fight with drains: levels, and then the scores in their order.
pub(crate) const DRAINS: [&str; 7] =
    ["levels drained", "str drained", "dex drained", "con drained", "int drained", "wis drained", "cha drained"];

fn tally_of(score: Option<Attribute>) -> u8 {
    score.map_or(0, |score| 1 + score as u8)
}

impl State<'_> {
    #[inline]
    fn drained(&self, unit: UnitId, score: Option<Attribute>) -> u8 {
        if self.encounter.program.drains { self.tally(unit, tally_of(score)) } else { 0 }
    }

    /// A unit's level or whole hit dice, less any that have been drained.
    #[inline]
    pub fn level(&self, unit: UnitId) -> u8 {
        self.encounter.creature(unit).level.dice.saturating_sub(self.drained(unit, None))
    }

    /// One of its scores, less what has been drained.
    #[inline]
    pub fn score(&self, unit: UnitId, score: Attribute) -> u8 {
        self.encounter.creature(unit).score(score).saturating_sub(self.drained(unit, Some(score)))
    }

    #[inline]
    pub(crate) fn modifier(&self, unit: UnitId, score: Attribute) -> i16 {
        match self.drained(unit, Some(score)) {
            0 => self.encounter.profile(unit).modifier(score),
            _ => self.encounter.rule_set().modifier(self.score(unit, score)),
        }
    }

    /// The modifier with which it resists a push.
    #[inline]
    pub(crate) fn footing(&self, unit: UnitId) -> i16 {
        self.modifier(unit, Attribute::Str).max(self.modifier(unit, Attribute::Dex))
    }

    pub(super) fn drain(&mut self, unit: UnitId, score: Option<Attribute>, amount: i16, log: &mut Log) {
        let left = score.map_or(self.level(unit), |score| self.score(unit, score));
        if amount <= 0 {
            return;
        }
        log.event(Event::Drained { unit, score, left: (i16::from(left) - amount).max(0) as u8 });
        if amount >= left.into() {
            return self.remove(unit, Fate::Dead, log);
        }
        self.set_tally(unit, tally_of(score), i16::from(self.drained(unit, score)) + amount);
        if score.is_none() {
            (0..amount).for_each(|lost| self.lose_hit_die(unit, i16::from(left) - lost, log));
            self.forget_spells(unit, left);
        }
    }

    fn lose_hit_die(&mut self, unit: UnitId, level: i16, log: &mut Log) {
        let it = self.unit_mut(unit);
        let share = it.max_hp / level;
        let amount = share.min(it.hp - 1);
        it.max_hp = (it.max_hp - share).max(1);
        if it.health == Health::Up && amount > 0 {
            it.hp -= amount;
            log.event(Event::Hurt { unit, amount, hp: it.hp });
            self.note_wounds(unit);
        }
    }

    /// Of each spell level that it now has fewer of, it keeps the first listed. A declared spell may be among the rest.
    fn forget_spells(&mut self, unit: UnitId, old_level: u8) {
        let profile = self.encounter.profile(unit);
        let slots = |level, tier| progression::spell_slots(profile.creature.class, level, tier);
        let mut kept = [0; u8::MAX as usize];
        for (at, power) in profile.creature.powers.iter().enumerate().filter(|(_, it)| it.source == Source::Spell) {
            let most = slots(self.level(unit), power.tier).filter(|&most| Some(most) != slots(old_level, power.tier));
            let Some(most) = most.filter(|_| !self.encounter.rule_set().casting_checks) else { continue };
            let (uses, kept) = (&mut self.counters[profile.uses + at], &mut kept[usize::from(power.tier)]);
            *uses = (*uses).min(most - *kept);
            *kept += *uses;
            if *uses == 0 && self.plan(unit) == Some(crate::Plan::Cast(at as u8)) {
                self.hold_spell(unit, &mut Log::none());
            }
        }
    }

    /// What drains add to a unit's attack roll, its damage or its armour class.
    pub(super) fn weakening(&self, stat: Stat, scope: &Scope) -> i16 {
        let (unit, rules) = (scope.me, self.encounter.rule_set());
        let change = |score| self.modifier(unit, score) - self.encounter.profile(unit).modifier(score);
        let Some(blow) = scope.blow.filter(|_| stat != Stat::AcBonus) else { return change(Attribute::Dex) };
        if stat == Stat::Damage {
            let counts = match blow.style {
                Style::Fired => false,
                Style::Thrown => rules.strength_to_throws,
                _ => rules.strength_to_damage,
            };
            return if counts { change(Attribute::Str) } else { 0 };
        }
        let profile = self.encounter.profile(unit);
        let from_score = match self.encounter.arm(unit, blow.weapon).is(Quality::Finesse) {
            true => self.footing(unit) - profile.modifier(Attribute::Str).max(profile.modifier(Attribute::Dex)),
            false => change(if blow.style.is_ranged() { Attribute::Dex } else { Attribute::Str }),
        };
        let by_table = |level| progression::attack_bonus(profile.creature.class, level, rules.base);
        let level = profile.creature.level;
        from_score + by_table(HitDice::new(self.level(unit), level.plus)) - by_table(level)
    }

    /// What drains add to the number that a unit needs to save.
    #[inline]
    pub(crate) fn weakened_save(&self, unit: UnitId, save: Save) -> i16 {
        let (creature, rules) = (self.encounter.creature(unit), self.encounter.rule_set());
        match rules.saves_by_checks {
            _ if !self.encounter.program.drains => 0,
            Some((_, scores)) => {
                self.encounter.profile(unit).modifier(scores[save as usize])
                    - self.modifier(unit, scores[save as usize])
            }
            None => {
                let by_table = |level| i16::from(progression::saves(creature.class, level, rules.base)[save as usize]);
                by_table(self.level(unit)) - by_table(creature.level.dice)
            }
        }
    }
}
