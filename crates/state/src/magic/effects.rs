//! An effect on its way: its limit, its amount, and each target's save.

use crate::combat::d20_chance;
use crate::encounter::EffectId;
use crate::setup::{Amount, Condition, Difficulty, Effect, Limit};
use crate::state::{Casting, Cause, Frame, Then};
use crate::{Dice, Purpose, Sink, State, UnitId, UnitSet};

impl<'e> State<'e> {
    /// The chance that a target resists an effect of a unit's power. Against a casting roll, it is that of
    /// the lowest roll that succeeds.
    pub fn resistance_chance(&self, user: UnitId, power: u8, effect: u8, target: UnitId) -> f32 {
        let (id, working) = self.effect_of(user, power, effect);
        self.save_needs(id, working.dc, target).map_or(0.0, d20_chance)
    }

    /// The chance that a rider kills a target, or leaves it helpless.
    pub(crate) fn disabling_chance(&self, rider: EffectId, target: UnitId) -> f32 {
        let working = self.encounter.working(rider);
        let condition = working.effect.lasting.as_ref().and_then(|lasting| lasting.condition);
        let pins = matches!(condition, Some(Condition::Paralysed | Condition::Asleep | Condition::Restrained));
        let disables = working.effect.kills || pins && !self.unit(target).is_helpless();
        if disables && working.affects.contains(target) {
            1.0 - self.save_needs(rider, working.dc, target).map_or(0.0, d20_chance)
        } else {
            0.0
        }
    }

    /// The weakest of these units, up to so many hit dice or else so many creatures.
    pub fn weakest_within(&self, units: UnitSet, mut budget: i16, by_hit_dice: bool) -> UnitSet {
        let level = |unit| self.encounter.creature(unit).level;
        let mut taken = UnitSet::NONE;
        while let Some(next) = (units - taken).iter().min_by_key(|&unit| level(unit)) {
            budget -= if by_hit_dice { level(next).dice.max(1).into() } else { 1 };
            if budget < 0 {
                break;
            }
            taken |= next;
        }
        taken
    }

    fn effect(&self, casting: Casting) -> &'e Effect {
        &self.encounter.working(casting.effect).effect
    }

    fn casting(&self, effect: EffectId, cause: Cause, check: Option<i16>) -> Casting {
        let working = self.encounter.working(effect);
        let contested = working.effect.resistance.is_some_and(|it| matches!(it.difficulty, Difficulty::CastingRoll(_)));
        Casting { cause, effect, dc: check.filter(|_| contested).unwrap_or(working.dc), amount: 0 }
    }

    pub(super) fn set_off(
        &mut self,
        effect: EffectId,
        cause: Cause,
        check: Option<i16>,
        caught: UnitSet,
        sink: &mut impl Sink,
    ) {
        let casting = self.casting(effect, cause, check);
        self.core.pending = caught;
        match self.effect(casting).limit {
            Some(Limit::Creatures(dice) | Limit::HitDice(dice)) => {
                self.request(self.dice(cause.unit, Purpose::Limit, cause.deed.into(), dice), Then::Limit(casting));
            }
            None => self.roll_amount(casting, None, sink),
        }
    }

    /// Applies a weapon's rider. It leaves the pending units alone, since a move or a group may be using them.
    pub(crate) fn deliver(&mut self, rider: EffectId, cause: Cause, target: UnitId, sink: &mut impl Sink) {
        let working = self.encounter.working(rider);
        let only_charms = working.effect.damage.is_none() && !working.effect.kills;
        let has_it = working.charm.is_some_and(|charm| self.unit(target).charms >> charm & 1 != 0);
        if working.affects.contains(target) && !(only_charms && has_it) {
            self.roll_amount(self.casting(rider, cause, None), Some(target), sink);
        }
    }

    pub(crate) fn limit_rolled(&mut self, casting: Casting, rolled: i16, sink: &mut impl Sink) {
        if let Some(limit @ (Limit::Creatures(dice) | Limit::HitDice(dice))) = self.effect(casting).limit {
            self.core.pending =
                self.weakest_within(self.core.pending, rolled + dice.plus(), matches!(limit, Limit::HitDice(_)));
        }
        self.roll_amount(casting, None, sink);
    }

    fn amount_dice(&self, casting: Casting) -> Dice {
        match self.effect(casting).damage {
            Some(Amount::Dice(dice)) => dice,
            Some(Amount::UserHitPoints) => Dice::flat(self.hp(casting.cause.unit)),
            None => self.effect(casting).healing.unwrap_or(Dice::flat(0)),
        }
    }

    fn roll_amount(&mut self, casting: Casting, target: Option<UnitId>, sink: &mut impl Sink) {
        let (dice, cause) = (self.amount_dice(casting), casting.cause);
        if dice.count() == 0 {
            return self.amount_rolled(casting, target, 0, sink);
        }
        self.request(self.dice(cause.unit, Purpose::Amount, cause.deed.into(), dice), Then::Amount(casting, target));
    }

    pub(crate) fn amount_rolled(
        &mut self,
        mut casting: Casting,
        target: Option<UnitId>,
        rolled: i16,
        sink: &mut impl Sink,
    ) {
        casting.amount = (rolled + self.amount_dice(casting).plus()).max(0);
        match target {
            Some(target) => self.reach_target(casting, target, sink),
            None => self.stack.push(Frame::Spread(casting)),
        }
    }

    pub(crate) fn spread(&mut self, casting: Casting, sink: &mut impl Sink) {
        self.core.pending &= self.present();
        if let Some(target) = self.core.pending.pop_first() {
            self.stack.push(Frame::Spread(casting));
            self.reach_target(casting, target, sink);
        }
    }

    fn save_needs(&self, effect: EffectId, dc: i16, target: UnitId) -> Option<i16> {
        let (resistance, profile) = (self.encounter.working(effect).effect.resistance?, self.encounter.profile(target));
        let needs = match resistance.difficulty {
            Difficulty::Save(save) => profile.creature.save(save).into(),
            Difficulty::Check(ability, dc) => dc.clamp(-99, 99) - profile.modifier(ability),
            Difficulty::CastingRoll(ability) => dc - profile.modifier(ability),
        };
        Some(needs - resistance.modifier)
    }

    fn reach_target(&mut self, casting: Casting, target: UnitId, sink: &mut impl Sink) {
        match self.save_needs(casting.effect, casting.dc, target) {
            Some(needs) => {
                self.request(self.d20(target, Purpose::Save, casting.cause.index(), needs), Then::Save(casting))
            }
            None => self.take_hold(casting, target, sink),
        }
    }

    pub(crate) fn save_rolled(&mut self, casting: Casting, target: UnitId, saved: bool, sink: &mut impl Sink) {
        let effect = self.effect(casting);
        if !saved {
            self.disrupt(target, sink);
            self.take_hold(casting, target, sink);
        } else if effect.damage.is_some() && effect.resistance.is_some_and(|resistance| resistance.halves) {
            self.harm(target, casting.amount / 2, casting.cause, sink);
        }
    }

    fn take_hold(&mut self, casting: Casting, target: UnitId, sink: &mut impl Sink) {
        let working = self.encounter.working(casting.effect);
        let effect = &working.effect;
        if effect.kills {
            self.harm(target, self.hp(target).max(1), casting.cause, sink);
        } else if effect.damage.is_some() {
            self.harm(target, casting.amount, casting.cause, sink);
        } else if effect.healing.is_some() {
            self.heal(target, casting.amount.max(1), sink);
        }
        if !self.present().contains(target) {
            return;
        }
        if let Some(condition) = effect.cures {
            self.cure(target, condition, sink);
        }
        if let Some(charm) = working.charm {
            self.enchant(target, charm, casting.cause.unit, working.dc, sink);
        }
    }
}
