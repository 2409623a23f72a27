//! Every modifier to an attack. Play and forecasts both read them here.

use beleaguer_rules::{Stat, StatGroup};

use crate::ability::Nature;
use crate::dice::Edge;
use crate::encounter::Damage;
use crate::setup::Save;
use crate::state::Flags;
use crate::{Blow, Bonuses, State, Style, UnitId};

/// The reason that is given for all that abilities and effects add.
pub(super) const ABILITIES: &str = "abilities";
const RETREAT_BONUS: i16 = 2;
const PRONE_TARGET_BONUS: i16 = 4;
const PRONE_PENALTY: i16 = -2;
const UNSEEN_PENALTY: i16 = -4;

/// What an attack roll needs.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    /// The d20 that would hit, if naturals did not matter.
    pub needs: i16,
    pub edge: Edge,
    /// It hits without a roll.
    pub is_sure: bool,
}

impl Odds {
    /// The lowest face that hits: a 20 always does, and a 1 never.
    #[inline]
    pub fn face(self) -> i16 {
        self.needs.clamp(2, 20)
    }

    /// The chance that the d20 shows a face or more.
    #[inline]
    pub fn chance_from(self, face: i16) -> f32 {
        if self.is_sure { 1.0 } else { self.edge.at_least(face) as f32 }
    }
}

/// A hit's damage: the dice, times something, plus something, and then a share of that.
#[derive(Clone, Copy)]
pub(crate) struct Force<'e> {
    pub dice: &'e Damage,
    /// More of the same dice that are rolled with them.
    pub extra: u16,
    pub times: i16,
    pub plus: i16,
    pub percent: i32,
    /// The hit is not meant to do damage.
    pub is_harmless: bool,
    /// The target is not immune.
    pub bites: bool,
}

impl Force<'_> {
    /// The damage, if the dice show this.
    #[inline]
    pub fn amount(self, rolled: i16) -> i16 {
        self.scale(rolled.saturating_mul(self.times).saturating_add(self.plus))
    }

    /// About what the extra dice add.
    #[inline]
    pub fn extra_mean(self) -> i16 {
        (self.extra * (self.dice.dice.sides() + 1) / 2) as i16
    }

    /// The share of a total that is done. A hit does at least 1.
    #[inline]
    pub fn scale(self, total: i16) -> i16 {
        if self.percent == 100 {
            total.max(1)
        } else {
            (i32::from(total) * self.percent / 100).clamp(1, i16::MAX.into()) as i16
        }
    }
}

impl<'e> State<'e> {
    /// A unit's ascending armour class against the next melee attack.
    #[inline]
    pub fn armour_class(&self, unit: UnitId) -> i16 {
        self.itemised_armour(unit, false, &self.bonuses(unit, StatGroup::Guard, None), &mut |_, _| ())
    }

    /// The sum of the parts that `note` is told.
    #[inline(always)]
    pub(super) fn itemised_armour(
        &self,
        unit: UnitId,
        ranged: bool,
        guard: &Bonuses,
        note: &mut impl FnMut(&'static str, i16),
    ) -> i16 {
        let creature = self.encounter.creature(unit);
        let mut noted = |reason, part| {
            note(reason, part);
            part
        };
        let mut aac = noted("armour class", creature.aac);
        if creature.shield.is_some() && !self.has_shield(unit) {
            aac += noted("no shield", -self.encounter.rule_set().shield_bonus);
        }
        let floor = if ranged { guard.get(Stat::Aac).max(guard.get(Stat::MissileAac)) } else { guard.get(Stat::Aac) };
        aac += noted("magic", floor.max(aac) - aac);
        aac + noted(ABILITIES, guard.get(Stat::AcBonus)) + noted("mastery", self.mastery_guard(unit).unwrap_or(0))
    }

    /// The d20 with which a unit makes a saving throw.
    #[inline]
    pub(crate) fn save_needs(&self, unit: UnitId, save: Save, against: Nature) -> i16 {
        let listed = i16::from(self.encounter.creature(unit).save(save));
        listed + self.weakened_save(unit, save) - self.save_bonus(unit, against)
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
    #[inline(always)]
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

    /// The attack's own bonus to hit, with nothing from the situation.
    pub(crate) fn own_bonus(&self, blow: Blow) -> i16 {
        let aim = self.bonuses_of_maneuver(blow, StatGroup::Aim);
        self.listed_bonus(blow, &aim) + aim.get(Stat::ToHit)
    }

    #[inline(always)]
    fn listed_bonus(&self, blow: Blow, aim: &Bonuses) -> i16 {
        if blow.style == Style::Group {
            let numbers = self.encounter.tuning().beleaguer;
            return numbers.to_hit + numbers.to_hit_per_member * i16::from(blow.members);
        }
        let arm = self.encounter.arm(blow.attacker, blow.weapon);
        arm.to_hit(blow.style.is_ranged()) - if aim.is(Stat::NoMastery) { arm.mastery_to_hit } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn odds(&self, blow: Blow) -> Odds {
        match self.folded_in(blow, StatGroup::Aim, StatGroup::Guard) {
            Some(both) => self.odds_with(blow, &both, &mut |_, _| ()),
            None => self.itemised_odds(blow, &mut |_, _| ()),
        }
    }

    /// Tells `note` each bonus to hit.
    #[inline(never)]
    pub(super) fn itemised_odds(&self, blow: Blow, note: &mut impl FnMut(&'static str, i16)) -> Odds {
        self.odds_with(blow, &self.bonuses_in(blow, StatGroup::Aim, StatGroup::Guard), note)
    }

    #[inline(always)]
    fn odds_with(&self, blow: Blow, both: &Bonuses, note: &mut impl FnMut(&'static str, i16)) -> Odds {
        let mut noted = |reason, bonus| {
            note(reason, bonus);
            bonus
        };
        let encounter = self.encounter;
        let attacker = self.unit(blow.attacker);
        let target = self.unit(blow.target);
        let ranged = blow.style.is_ranged();
        let prone_gives_edge = encounter.rule_set().prone_advantage;

        let mut bonus =
            noted(if blow.style == Style::Group { "group" } else { "attack bonus" }, self.listed_bonus(blow, both));
        bonus += noted(ABILITIES, both.get(Stat::ToHit) + both.get(Stat::FoeToHit));
        let mut advantage = target.dangling.is_some() | both.is(Stat::Advantage) | both.is(Stat::FoeAdvantage);
        let mut disadvantage = both.is(Stat::Disadvantage) | both.is(Stat::FoeDisadvantage);
        let mut opening = ("target exposed", if target.is(Flags::EXPOSED) { RETREAT_BONUS } else { 0 });
        if ranged {
            let distance = self.distance(blow.attacker, blow.target);
            bonus += noted("range", encounter.arm(blow.attacker, blow.weapon).range_bonus(distance));
            advantage |= self.unit(encounter.rider_of(blow.target)).is(Flags::STOOD);
            disadvantage |= self.has_cover(blow.target, blow.attacker);
        } else if target.is(Flags::PRONE) {
            bonus += noted("target prone", if prone_gives_edge { 0 } else { PRONE_TARGET_BONUS });
            advantage |= prone_gives_edge;
        }
        if blow.style != Style::Group {
            disadvantage |= attacker.is(Flags::BLINDED);
            if attacker.is(Flags::PRONE) {
                bonus += noted("prone", if prone_gives_edge { 0 } else { PRONE_PENALTY });
                disadvantage |= prone_gives_edge;
            }
            if !ranged {
                advantage |= encounter.has_heights && self.has_high_ground(blow.attacker, attacker.at, blow.target);
                if self.is_flanked(blow.target) {
                    let flanking = encounter.tuning().flanking.to_hit;
                    opening = if opening.1 > 0.max(flanking - 1) { opening } else { ("flanking", flanking) };
                }
            }
        }
        bonus += noted(opening.0, opening.1);
        if !self.sees(blow.attacker, blow.target) && !attacker.is(Flags::BLINDED) {
            bonus += noted("target unseen", if encounter.is_phased() { UNSEEN_PENALTY } else { 0 });
            disadvantage |= !encounter.is_phased();
        }
        let armour = self.itemised_armour(blow.target, ranged, both, &mut |_, _| ());
        let is_sure = !ranged && target.is_helpless() || both.is(Stat::SureHit) | both.is(Stat::FoeSureHit);
        Odds { needs: armour - bonus, edge: Edge::of(advantage, disadvantage), is_sure }
    }

    /// Whether the attack can do the target any harm.
    #[inline(always)]
    pub fn bites(&self, blow: Blow) -> bool {
        !self.encounter.program.has(Stat::Immune)
            || !self.bonuses(blow.target, StatGroup::Hide, Some(blow)).is(Stat::Immune)
    }

    #[inline(always)]
    pub(crate) fn force(&self, blow: Blow) -> Force<'e> {
        match self.folded_in(blow, StatGroup::Force, StatGroup::Hide) {
            Some(both) => self.force_with(blow, &both),
            None => self.unusual_force(blow),
        }
    }

    #[inline(never)]
    fn unusual_force(&self, blow: Blow) -> Force<'e> {
        self.force_with(blow, &self.bonuses_in(blow, StatGroup::Force, StatGroup::Hide))
    }

    #[inline(always)]
    fn force_with(&self, blow: Blow, both: &Bonuses) -> Force<'e> {
        let arm = self.encounter.arm(blow.attacker, blow.weapon);
        let dice = if both.is(Stat::NoMastery) { &arm.listed } else { &arm.mastered };
        let added = both.get(Stat::Damage) + both.get(Stat::DamageTaken);
        Force {
            dice,
            extra: both.get(Stat::ExtraDice) as u16,
            times: both.get(Stat::DamageTimes),
            plus: dice.dice.plus() + arm.damage_bonus(blow.style.is_ranged()) + added,
            percent: i32::from(both.get(Stat::DamagePercent)) * i32::from(both.get(Stat::DamageTakenPercent)) / 100,
            is_harmless: both.is(Stat::Harmless),
            bites: !both.is(Stat::Immune),
        }
    }
}
