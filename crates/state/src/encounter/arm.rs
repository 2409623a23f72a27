use super::profile::squares;
use crate::Dice;
use crate::dice::sum_odds;
use crate::setup::{Attribute, Creature, DamageKind, Quality, Range, Setup, Weapon};

/// Damage dice, with their odds.
#[derive(Debug)]
pub(crate) struct Damage {
    pub dice: Dice,
    /// For each total from the lowest: the chance to roll it or more.
    at_least: Box<[f32]>,
}

impl Damage {
    pub fn new(dice: Dice) -> Self {
        let mut odds = Vec::new();
        sum_odds(dice.count() as u8, dice.sides() as u8, &mut odds);
        let tails = odds.iter().scan(1.0, |left, (_, chance)| Some(std::mem::replace(left, *left - chance) as f32));
        Self { dice, at_least: tails.collect() }
    }

    /// The chance that the dice, without their plus, show `total` or more.
    #[inline]
    pub fn at_least(&self, total: i32) -> f32 {
        let above = (total - i32::from(self.dice.count())).max(0);
        self.at_least.get(above as usize).copied().unwrap_or(0.0)
    }

    /// Each total of the dice, without their plus, and its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (i16, f32)> {
        let totals = i32::from(self.dice.count())..=self.dice.max() - i32::from(self.dice.plus());
        totals.map(|total| (total as i16, self.at_least(total) - self.at_least(total + 1)))
    }

    /// The mean of the dice, without their plus.
    #[inline]
    pub fn mean_roll(&self) -> f32 {
        f32::from(self.dice.count()) * f32::from(self.dice.sides() + 1) * 0.5
    }
}

/// A weapon in the hands of one unit, with its totals.
#[derive(Debug)]
pub(crate) struct Arm {
    pub weapon: Weapon,
    /// Its name, numbered if another of the unit's weapons has the same.
    pub label: String,
    pub listed: Damage,
    pub mastered: Damage,
    /// In melee, then at range.
    to_hit: [i16; 2],
    damage_bonus: [i16; 2],
    /// The part of the bonus to hit that comes from mastery.
    pub mastery_to_hit: i16,
    /// Mastery's bonus to AC, and against how many attacks it holds.
    pub guard: (i16, u8),
    /// The most that the listed damage can roll.
    pub size: i16,
    pub reach: u8,
    pub slow: bool,
    /// A bit for each quality that it counts as having.
    qualities: u8,
    /// A bit for each kind of its damage.
    pub kinds: u32,
    pub parries: bool,
    /// It only delivers its riders.
    pub harmless: bool,
    /// In squares: the farthest of each band, and its bonus to hit.
    bands: [(u16, i16); 3],
    /// The counter of those left to throw.
    pub ammunition: Option<usize>,
}

impl Arm {
    pub fn new(setup: &Setup, creature: &Creature, weapon: &Weapon) -> Self {
        let rules = setup.rule_set();
        let [strength, dexterity] = [Attribute::Str, Attribute::Dex].map(|it| rules.modifier(creature.score(it)));
        let mastery = weapon.mastery.filter(|_| setup.has_mastery()).unwrap_or_default();
        let own = weapon.magic + weapon.training;
        let to_hit = |ability| weapon.to_hit.unwrap_or(creature.attack_bonus + ability + own + mastery.to_hit);
        let muscle = |counts: bool| if counts { strength } else { 0 };
        let best = weapon.is(Quality::Finesse).then_some(strength.max(dexterity));
        let band = |feet, bonus| (squares(setup, feet), bonus);
        Self {
            weapon: weapon.clone(),
            label: weapon.name.clone(),
            listed: Damage::new(weapon.damage),
            mastered: Damage::new(mastery.damage.unwrap_or(weapon.damage)),
            to_hit: [to_hit(best.unwrap_or(strength)), to_hit(best.unwrap_or(dexterity))],
            damage_bonus: [
                own + muscle(rules.strength_to_damage),
                own + muscle(rules.strength_to_throws && weapon.thrown.is_some()),
            ],
            mastery_to_hit: if weapon.to_hit.is_some() { 0 } else { mastery.to_hit },
            guard: (mastery.ac_bonus, mastery.against),
            size: weapon.damage.max() as i16,
            reach: 1 + u8::from(weapon.is(Quality::Reach)),
            slow: rules.is_phased() && weapon.is(Quality::Slow),
            qualities: qualities_mask(weapon),
            kinds: kinds_mask(weapon.kinds.iter().copied().chain((weapon.magic > 0).then_some(DamageKind::Magic))),
            parries: !weapon.natural || weapon.is(Quality::Parries),
            harmless: weapon.damage == Dice::flat(0),
            bands: match weapon.range {
                None => [(0, 0); 3],
                Some(Range::Flat(feet)) => [band(feet, 0); 3],
                Some(Range::Bands(feet)) => std::array::from_fn(|at| band(feet[at], rules.range_bonuses[at])),
            },
            ammunition: None,
        }
    }

    #[inline]
    pub fn is(&self, quality: Quality) -> bool {
        self.qualities >> quality as u8 & 1 != 0
    }

    #[inline]
    pub fn to_hit(&self, ranged: bool) -> i16 {
        self.to_hit[usize::from(ranged)]
    }

    #[inline]
    pub fn damage_bonus(&self, ranged: bool) -> i16 {
        self.damage_bonus[usize::from(ranged)]
    }

    /// The mean damage of a plain melee hit.
    #[inline]
    pub fn mean(&self) -> f32 {
        let mean = self.mastered.mean_roll() + f32::from(self.mastered.dice.plus() + self.damage_bonus(false));
        if self.harmless { 0.0 } else { mean.max(1.0) }
    }

    /// The farthest that it flies, in squares.
    #[inline]
    pub fn range(&self) -> u16 {
        self.bands[2].0
    }

    #[inline]
    pub fn range_bonus(&self, distance: u8) -> i16 {
        self.bands.iter().find(|(farthest, _)| u16::from(distance) <= *farthest).unwrap_or(&self.bands[2]).1
    }
}

/// A lance can also be set.
fn qualities_mask(weapon: &Weapon) -> u8 {
    let implied = weapon.is(Quality::Lance).then_some(Quality::Brace);
    weapon.qualities.iter().copied().chain(implied).fold(0, |mask, quality| mask | 1 << quality as u8)
}

pub(crate) fn kinds_mask(kinds: impl IntoIterator<Item = DamageKind>) -> u32 {
    kinds.into_iter().fold(0, |mask, kind| mask | 1 << kind as u32)
}
