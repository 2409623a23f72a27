//! `cast`, `use-item` and `breathe`: when they are on offer, and getting one off.

use crate::action::Offers;
use crate::combat::d20_chance;
use crate::dice::Edge;
use crate::encounter::{EffectId, Working};
use crate::setup::{Attribute, Class, Source};
use crate::state::{Bans, Cause, Flags, Then};
use crate::{Action, Aim, Dice, Event, Maneuver, Offer, Plan, Prompt, Purpose, Sink, Square, State, UnitId, Way};

impl<'e> State<'e> {
    /// The chance that a unit gets a power off: below 1 only where there is a casting check.
    pub fn casting_chance(&self, unit: UnitId, power: u8) -> f32 {
        self.casting_check(unit, power).map_or(1.0, |(needs, edge)| match edge {
            Edge::Even => d20_chance(needs),
            edge => edge.at_least(needs) as f32,
        })
    }

    fn casting_check(&self, unit: UnitId, power: u8) -> Option<(i16, Edge)> {
        let power = &self.encounter.creature(unit).powers[usize::from(power)];
        let checks = self.encounter.rule_set().casting_checks && matches!(power.source, Source::Spell | Source::Scroll);
        checks.then(|| (10 + i16::from(power.tier) - self.casting_modifier(unit), Edge::of(power.advantage, false)))
    }

    pub(crate) fn casting_modifier(&self, unit: UnitId) -> i16 {
        let profile = self.encounter.profile(unit);
        match profile.creature.class {
            Class::Priest | Class::Cleric => profile.modifier(Attribute::Wis),
            Class::Wizard | Class::MagicUser => profile.modifier(Attribute::Int),
            _ => profile
                .modifier(Attribute::Int)
                .max(profile.modifier(Attribute::Wis))
                .max(profile.modifier(Attribute::Cha)),
        }
    }

    pub(crate) fn effect_of(&self, unit: UnitId, power: u8, effect: u8) -> (EffectId, &'e Working) {
        let id = self.encounter.profile(unit).powers[usize::from(power)][usize::from(effect)];
        (id, self.encounter.working(id))
    }

    /// The powers of this maneuver that a unit has left.
    fn powers(&self, unit: UnitId, maneuver: Maneuver) -> impl Iterator<Item = u8> {
        let powers = &self.encounter.creature(unit).powers;
        let usable = move |&at: &u8| {
            let power = &powers[usize::from(at)];
            Maneuver::using(power.source) == maneuver && !power.effects.is_empty() && self.uses_left(unit, at) > 0
        };
        let may = self.encounter.has(unit, maneuver) && !self.unit(unit).may_not(Bans::MAGIC);
        (0..if may { powers.len() as u8 } else { 0 }).filter(usable)
    }

    pub(crate) fn offer_spell_declarations(&self, unit: UnitId, out: &mut Offers) {
        self.powers(unit, Maneuver::Cast).for_each(|power| out.one(Action::plan(Plan::Cast(power))));
    }

    pub(crate) fn offer_declared_spell(&self, unit: UnitId, out: &mut Offers) {
        if let Some(Plan::Cast(power)) = self.plan(unit)
            && !self.unit(unit).is(Flags::BUSY)
            && !self.unit(unit).may_not(Bans::MAGIC)
        {
            self.offer_effects(unit, Way::Release, power, out);
        }
    }

    #[inline]
    pub(crate) fn offer_powers(&self, unit: UnitId, way: Way, out: &mut Offers) {
        let maneuver = match way {
            Way::Item => Maneuver::UseItem,
            Way::Breath => Maneuver::Breathe,
            Way::Cast | Way::Release => Maneuver::Cast,
        };
        if self.encounter.has(unit, maneuver) && self.unit(unit).is_fresh() {
            self.powers(unit, maneuver).for_each(|power| self.offer_effects(unit, way, power, out));
        }
    }

    fn offer_effects(&self, unit: UnitId, way: Way, power: u8, out: &mut Offers) {
        for effect in 0..self.encounter.profile(unit).powers[usize::from(power)].len() as u8 {
            self.offer_effect(unit, way, power, effect, out);
        }
    }

    fn offer_effect(&self, unit: UnitId, way: Way, power: u8, effect: u8, out: &mut Offers) {
        let aimed = |aim| Action::Use { way, power, effect, aim };
        match self.units_to_aim_at(unit, power, effect) {
            Some(units) => out.each(units, |target| aimed(Aim::Unit(target))),
            None if self.has_aim(unit, power, effect) => out.offer(Offer::Aims(aimed(Aim::Square(Square::default())))),
            None => {}
        }
    }

    pub(crate) fn offer_volley(&self, unit: UnitId, power: u8, effect: u8, out: &mut Offers) {
        if self.acts(unit) {
            self.offer_effect(unit, Way::Release, power, effect, out);
        }
        out.one(Action::Done);
    }

    /// A caster that is hit, hurt or fails a save before it has cast loses the spell.
    #[inline]
    pub(crate) fn disrupt(&mut self, unit: UnitId, sink: &mut impl Sink) {
        if let Some(Plan::Cast(power)) = self.plan(unit)
            && !self.unit(unit).is(Flags::BUSY)
        {
            self.unit_mut(unit).flags |= Flags::BUSY;
            self.spend_use(unit, power);
            sink.event(Event::SpellLost(unit));
        }
    }

    /// A caster that has let its magic phase go by keeps the spell, and can no longer lose it.
    pub(crate) fn hold_spell(&mut self, unit: UnitId) {
        if matches!(self.plan(unit), Some(Plan::Cast(_))) {
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
    }

    pub(crate) fn use_power(&mut self, unit: UnitId, power: u8, effect: u8, aim: Aim) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        let check = self.casting_check(unit, power);
        if check.is_none() || self.encounter.creature(unit).powers[usize::from(power)].source == Source::Scroll {
            self.spend_use(unit, power);
        }
        let working = self.effect_of(unit, power, effect).1;
        let Some((needs, edge)) = check else {
            return self.release(unit, power, effect, aim, working.effect.repeats, None);
        };
        let mut roll = self.dice(unit, Purpose::Casting, 0, Dice::new(1, 20, 0)).needing(needs).with_edge(edge);
        if working.is_contested {
            roll = (needs.max(1)..=20).fold(roll, crate::Roll::cut_at);
        }
        self.request(roll, Then::CastingCheck { power, effect, aim });
    }

    pub(crate) fn casting_rolled(
        &mut self,
        unit: UnitId,
        power: u8,
        effect: u8,
        aim: Aim,
        face: Option<i16>,
        sink: &mut impl Sink,
    ) {
        if let Some(face) = face {
            let repeats = self.effect_of(unit, power, effect).1.effect.repeats;
            return self.release(unit, power, effect, aim, repeats, Some(face + self.casting_modifier(unit)));
        }
        if self.encounter.creature(unit).powers[usize::from(power)].source == Source::Spell {
            self.spend_use(unit, power);
        }
        sink.event(Event::SpellLost(unit));
    }

    /// Sets an effect off, with `left` more of a volley to follow, and the total of its casting check if there was one.
    pub(crate) fn release(&mut self, unit: UnitId, power: u8, effect: u8, aim: Aim, left: u8, check: Option<i16>) {
        if left > 0 {
            self.ask(unit, Prompt::Volley { power, effect, left });
        }
        let caught = self.caught(unit, power, effect, aim);
        self.set_off(self.effect_of(unit, power, effect).0, Cause { unit, deed: left.into() }, check, caught);
    }
}
