//! Every modifier to an attack. Play and forecasts both read them here.

use super::Notes;
use crate::dice::Edge;
use crate::encounter::Damage;
use crate::setup::Class;
use crate::state::Flags;
use crate::{Blow, Plan, State, Style, UnitId};

const RETREAT_BONUS: i16 = 2;
const PRONE_TARGET_BONUS: i16 = 4;
const PRONE_PENALTY: i16 = -2;
const BACKSTAB_BONUS: i16 = 4;

/// What an attack roll needs.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    /// The d20 that would hit, if naturals did not matter.
    pub needs: i16,
    pub edge: Edge,
}

impl Odds {
    /// The lowest face that hits: a 20 always does, and a 1 never.
    #[inline]
    pub fn face(self) -> i16 {
        self.needs.clamp(2, 20)
    }
}

/// A hit's damage: the dice, times something, plus something.
#[derive(Clone, Copy)]
pub(crate) struct Force<'e> {
    pub dice: &'e Damage,
    pub times: i16,
    pub plus: i16,
}

impl<'e> State<'e> {
    /// A unit's ascending armour class against the next melee attack.
    #[inline]
    pub fn armour_class(&self, unit: UnitId) -> i16 {
        self.itemised_armour(unit, false, &mut |_, _| ())
    }

    /// The sum of the parts that `note` is told.
    #[inline]
    pub(super) fn itemised_armour(&self, unit: UnitId, ranged: bool, note: &mut impl FnMut(&'static str, i16)) -> i16 {
        let (it, creature) = (self.unit(unit), self.encounter.creature(unit));
        let mut noted = |reason, part| {
            note(reason, part);
            part
        };
        let mut aac = noted("armour class", creature.aac);
        if creature.shield.is_some() && !self.has_shield(unit) {
            aac += noted("no shield", -self.encounter.rules().shield_bonus());
        }
        if it.charms != 0 {
            let floors = self.charms_on(unit).flat_map(|charm| [charm.aac, charm.missile_aac.filter(|_| ranged)]);
            let raised = floors.flatten().fold(aac, i16::max) - aac;
            aac += noted("magic", raised + self.charm_bonus(unit, |charm| charm.ac_bonus));
        }
        if it.is(Flags::OPEN) {
            aac += noted("missed feint", self.encounter.tuning().feint.ac_bonus);
        }
        aac + noted("stance", self.stance_bonuses(unit).1) + noted("mastery", self.mastery_guard(unit).unwrap_or(0))
    }

    /// Whether it has a shield that counts.
    #[inline]
    pub(crate) fn has_shield(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        self.encounter.creature(unit).shield.is_some()
            && !it.is(Flags::EXPOSED | Flags::SHIELD_BROKEN)
            && it.dangling.is_none()
            && !(it.drawn != 0 && self.stows_shield(unit, it.drawn) && it.lost >> it.drawn & 1 == 0)
    }

    /// The bonus to AC that its mastery gives against the next attack, if it gives one.
    #[inline]
    pub(crate) fn mastery_guard(&self, unit: UnitId) -> Option<i16> {
        if self.encounter.profile(unit).guards { self.best_guard(unit) } else { None }
    }

    #[inline(never)]
    fn best_guard(&self, unit: UnitId) -> Option<i16> {
        let it = self.unit(unit);
        if it.is(Flags::MISSTEPPED) || !self.able().contains(unit) {
            return None;
        }
        let guards = self.routine(unit).map(|weapon| self.encounter.arm(unit, weapon).guard);
        guards.filter(|&(_, against)| it.guarded < against).map(|(bonus, _)| bonus).max()
    }

    /// Whether the attack hits without a roll.
    #[inline]
    pub(crate) fn is_sure(&self, blow: Blow) -> bool {
        !blow.style.is_ranged() && self.unit(blow.target).is_helpless()
    }

    /// The attack's own bonus to hit, with nothing from the situation.
    #[inline]
    pub(crate) fn own_bonus(&self, blow: Blow) -> i16 {
        let (tuning, arm) = (self.encounter.tuning(), self.encounter.arm(blow.attacker, blow.weapon));
        match blow.style {
            Style::Group => tuning.beleaguer.to_hit + tuning.beleaguer.to_hit_per_member * i16::from(blow.members),
            Style::Smash => arm.to_hit(false) - arm.mastery_to_hit + tuning.smash.to_hit,
            Style::Disarm => arm.to_hit(false) + tuning.disarm.to_hit,
            style => arm.to_hit(style.is_ranged()),
        }
    }

    #[inline]
    pub(crate) fn odds(&self, blow: Blow) -> Odds {
        self.itemised_odds(blow, &mut |_, _| ())
    }

    /// Tells `note` each bonus to hit.
    #[inline]
    pub(super) fn itemised_odds(&self, blow: Blow, note: &mut impl FnMut(&'static str, i16)) -> Odds {
        let mut noted = |reason, bonus| {
            note(reason, bonus);
            bonus
        };
        let (encounter, ranged, phased) = (self.encounter, blow.style.is_ranged(), self.encounter.is_phased());
        let (attacker, target) = (self.unit(blow.attacker), self.unit(blow.target));
        let (mut bonus, mut advantage, mut disadvantage) = (
            noted(own_reason(blow.style), self.own_bonus(blow)),
            target.dangling.is_some(),
            target.is(Flags::DEFENDING),
        );
        let mut opening = ("target exposed", if target.is(Flags::EXPOSED) { RETREAT_BONUS } else { 0 });
        if target.plan == Some(Plan::FullParry) && blow.style != Style::Fired && self.able().contains(blow.target) {
            bonus += noted("full parry", encounter.tuning().full_parry.foe_to_hit);
        }
        if ranged {
            let distance = self.distance(blow.attacker, blow.target);
            bonus += noted("range", encounter.arm(blow.attacker, blow.weapon).range_bonus(distance));
            advantage |= self.unit(encounter.rider_of(blow.target)).is(Flags::STOOD);
            disadvantage |= self.has_cover(blow.target, blow.attacker);
        } else if target.is(Flags::PRONE) {
            bonus += noted("target prone", if phased { PRONE_TARGET_BONUS } else { 0 });
            advantage |= !phased;
        }
        if blow.style != Style::Group {
            bonus += noted("stance", self.stance_bonuses(blow.attacker).0);
            bonus += noted("magic", self.charm_bonus(blow.attacker, |charm| charm.to_hit));
            disadvantage |= attacker.is(Flags::BLINDED | Flags::SANDED);
            if attacker.is(Flags::PRONE) {
                bonus += noted("prone", if phased { PRONE_PENALTY } else { 0 });
                disadvantage |= !phased;
            }
            if !ranged {
                bonus += noted("backstab", if self.is_backstab(blow) { BACKSTAB_BONUS } else { 0 });
                advantage |= self.has_high_ground(blow.attacker, attacker.at, blow.target);
                if self.is_flanked(blow.target) {
                    let flanking = encounter.tuning().flanking.to_hit;
                    opening = if opening.1 > 0.max(flanking - 1) { opening } else { ("flanking", flanking) };
                }
            }
        }
        bonus += noted(opening.0, opening.1);
        let armour = self.itemised_armour(blow.target, ranged, &mut |_, _| ());
        Odds { needs: armour - bonus, edge: Edge::of(advantage, disadvantage) }
    }

    #[inline]
    fn is_backstab(&self, blow: Blow) -> bool {
        self.is_surprised(self.encounter.side_of(blow.target))
            && self.encounter.creature(blow.attacker).class == Class::Thief
    }

    /// Whether the attack can do the target any harm.
    #[inline]
    pub fn bites(&self, blow: Blow) -> bool {
        !self.encounter.creature(blow.target).traits.immune_to_plain_weapons
            || self.encounter.weapon(blow.attacker, blow.weapon).magic > 0
    }

    #[inline]
    pub(crate) fn force(&self, blow: Blow) -> Force<'e> {
        let (tuning, creature) = (self.encounter.tuning(), self.encounter.creature(blow.attacker));
        let (arm, ranged) = (self.encounter.arm(blow.attacker, blow.weapon), blow.style.is_ranged());
        let mut force = Force { dice: &arm.mastered, times: 1, plus: arm.damage_bonus(ranged) };
        match blow.style {
            Style::Lance if blow.is(Notes::CHARGE) => force.times = tuning.lance.multiplier,
            Style::Braced => force.times = tuning.set_spear.multiplier,
            Style::Feint if blow.is(Notes::CRITICAL) => force.times = tuning.feint.multiplier,
            Style::Smash => (force.dice, force.plus) = (&arm.listed, force.plus + self.smash_bonus(blow.attacker)),
            _ => {}
        }
        if blow.style != Style::Group {
            force.times += i16::from(blow.is(Notes::CHARGE) && creature.traits.charge)
                + i16::from(!ranged && self.is_backstab(blow));
            force.plus += self.charm_bonus(blow.attacker, |charm| charm.damage);
        }
        force.plus += force.dice.dice.plus();
        force
    }
}

#[inline]
const fn own_reason(style: Style) -> &'static str {
    match style {
        Style::Group => "group",
        Style::Smash => "attack bonus, smashing",
        Style::Disarm => "attack bonus, disarming",
        _ => "attack bonus",
    }
}
