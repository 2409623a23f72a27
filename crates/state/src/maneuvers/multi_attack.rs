//! `multi-attack`.

use beleaguer_rules::Round;

use super::descriptor::{ARMS, Descriptor};
use crate::action::Offers;
use crate::setup::Class;
use crate::setup::tuning::numbers;
use crate::state::{Bans, Flags};
use crate::{Blow, Encounter, Maneuver, Phase, Plan, State, Style, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "multi-attack",
    summary: "Further blows at foes that it can hardly miss",
    family: ARMS,
    does: "attacks again",
    round: Some(Round::Phased),
    may_use,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `multi-attack`.
    Numbers {
        hits_on = 2, 2..=20, "The target must be hit on this roll";
        fighter_attacks = 2, 1..=8, "A fighter's attacks at level 1";
        other_attacks = 1, 1..=8, "A demihuman's, cleric's or thief's attacks at level 1";
        levels_per_attack = 12, 1..=36, "One more attack for this many levels";
        max_attacks = 4, 1..=8, "The most attacks";
    }
}

fn may_use(encounter: &Encounter, unit: UnitId) -> bool {
    use Class::*;
    let is_trained =
        matches!(encounter.creature(unit).class.classic(), Fighter | Cleric | Thief | Dwarf | Elf | Halfling);
    is_trained && encounter.has_attacks(unit) && encounter.multi_attacks(unit) > 1
}

impl Encounter {
    /// The attacks that a unit's class and level give it against foes that it can hardly miss.
    pub fn multi_attacks(&self, unit: UnitId) -> u8 {
        let (numbers, creature) = (self.tuning().multi_attack, self.creature(unit));
        let first = if creature.class == Class::Fighter { numbers.fighter_attacks } else { numbers.other_attacks };
        (first + i16::from(creature.level.dice) / numbers.levels_per_attack).min(numbers.max_attacks) as u8
    }
}

impl State<'_> {
    /// Whether the attack would hit on a 2, or whatever `multi-attack` is tuned to.
    pub(crate) fn is_easy(&self, blow: Blow) -> bool {
        let style = if blow.style.is_ranged() { blow.style } else { Style::Plain };
        let odds = self.odds(Blow { style, maneuver: None, ..blow });
        odds.is_sure || odds.needs <= self.encounter.tuning().multi_attack.hits_on
    }

    /// Notes an attack that is about to be made, which may be of a kind that `multi-attack` can mix.
    #[inline(always)]
    pub(crate) fn note_streak(&mut self, blow: Blow, mixes: bool) {
        let unit = blow.attacker;
        if self.encounter.has(unit, Maneuver::MultiAttack) && !self.unit(unit).is(Flags::STREAK_BROKEN) {
            self.test_streak(blow, mixes);
        }
    }

    #[inline(never)]
    fn test_streak(&mut self, blow: Blow, mixes: bool) {
        let right_weapon = blow.style == Style::Thrown || blow.weapon == self.wielded(blow.attacker, 0);
        if !(mixes && right_weapon && self.is_easy(blow)) {
            self.unit_mut(blow.attacker).flags |= Flags::STREAK_BROKEN;
        }
    }

    pub(crate) fn has_extra_attack(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        self.encounter.has(unit, Maneuver::MultiAttack)
            && !it.is(Flags::STREAK_BROKEN)
            && !matches!(it.plan, Some(Plan::Parry(_)))
            && !it.vows.contains(Bans::SECOND_BLOW)
            && it.blows < self.encounter.multi_attacks(unit) << u8::from(it.is(Flags::HASTED))
    }

    #[inline(never)]
    pub(crate) fn offer_extra_strikes(&self, unit: UnitId, out: &mut Offers) {
        let weapon = self.wielded(unit, 0);
        let has_plain_blow = self.encounter.has(unit, Maneuver::Attack) || self.core.activation.passing;
        if self.has_extra_attack(unit)
            && self.is_late(unit, weapon) == (self.phase() == Phase::Late)
            && !(has_plain_blow && self.blows_left(unit).any(|left| left == weapon))
        {
            let targets = self.strike_targets(unit, self.encounter.arm(unit, weapon).reach);
            self.offer_kinds(
                unit,
                weapon,
                targets.filter(|foe| self.is_easy(Blow::new(unit, weapon, foe, Style::Plain))),
                true,
                out,
            );
        }
    }
}
