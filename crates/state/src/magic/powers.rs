//! `cast`, `use-item` and `breathe`: when they are on offer, and getting one off.

use beleaguer_rules::Ending;

use crate::ability::Nature;
use crate::action::Offers;
use crate::combat::d20_chance;
use crate::dice::Edge;
use crate::encounter::{EffectId, Working};
use crate::setup::{Attribute, Class, Source, Stat};
use crate::state::{Bans, Cause, Flags, Then};
use crate::{
    Action, Aim, Dice, Event, Log, Maneuver, Offer, Plan, Prompt, Purpose, Square, State, UnitId, UnitSet, Way,
};

impl<'e> State<'e> {
    /// The chance that a unit gets a power off: below 1 only where there is a casting check.
    pub fn casting_chance(&self, unit: UnitId, power: u8) -> f32 {
        self.casting_chance_on(unit, power, UnitSet::NONE)
    }

    /// The same if it would catch these units, some of which may be hard to cast at or to see.
    pub fn casting_chance_on(&self, unit: UnitId, power: u8, caught: UnitSet) -> f32 {
        self.casting_check(unit, power, caught).map_or(1.0, |(needs, edge)| match edge {
            Edge::Even => d20_chance(needs),
            edge => edge.at_least(needs) as f32,
        })
    }

    fn casting_check(&self, unit: UnitId, power: u8, caught: UnitSet) -> Option<(i16, Edge)> {
        let power = &self.encounter.creature(unit).powers[usize::from(power)];
        if !self.encounter.rule_set().casting_checks || !matches!(power.source, Source::Spell | Source::Scroll) {
            return None;
        }
        let hardest = caught.iter().map(|target| self.spell_dc(target, unit)).max();
        let dc = (10 + i16::from(power.tier)).max(hardest.unwrap_or(0));
        let is_blind = self.unit(unit).is(Flags::BLINDED) || !caught.iter().any(|target| self.sees(unit, target));
        let is_hindered = !(caught - unit).is_empty() && is_blind && self.encounter.program.hides
            || self.figure_of(unit, Stat::CastingDisadvantage) != 0;
        let edge = match self.check_edge(unit, Nature::PLAIN, is_hindered) {
            Edge::Even | Edge::Advantage if power.advantage => Edge::Advantage,
            Edge::Disadvantage if power.advantage => Edge::Even,
            edge => edge,
        };
        Some((dc - self.casting_modifier(unit), edge))
    }

    pub(crate) fn casting_modifier(&self, unit: UnitId) -> i16 {
        let creature = self.encounter.creature(unit);
        let of = |score| self.modifier(unit, score);
        let own = creature.casting.unwrap_or_else(|| match creature.class {
            Class::Priest | Class::Cleric => of(Attribute::Wis),
            Class::Wizard | Class::MagicUser => of(Attribute::Int),
            _ => of(Attribute::Int).max(of(Attribute::Wis)).max(of(Attribute::Cha)),
        });
        own + self.figure_of(unit, Stat::Casting)
    }

    pub(crate) fn effect_of(&self, unit: UnitId, power: u8, effect: u8) -> (EffectId, &'e Working) {
        let profile = self.encounter.profile(unit);
        let weaker = profile.weaker_powers.iter().rfind(|it| it.0 == power && self.level(unit) <= it.1);
        let id = weaker.map_or(&profile.powers[usize::from(power)], |it| &it.2)[usize::from(effect)];
        (id, self.encounter.working(id))
    }

    /// The powers of this maneuver that a unit has left.
    fn powers(&self, unit: UnitId, maneuver: Maneuver) -> impl Iterator<Item = u8> {
        let powers = &self.encounter.creature(unit).powers;
        let usable = move |&at: &u8| {
            let power = &powers[usize::from(at)];
            Maneuver::using(power.source) == maneuver && !power.effects.is_empty() && self.uses_left(unit, at) > 0
        };
        let is_mute = || maneuver == Maneuver::Cast && self.figure_of(unit, Stat::NoSpells) != 0;
        let may = self.encounter.has(unit, maneuver) && !self.unit(unit).may_not(Bans::MAGIC) && !is_mute();
        (0..if may { powers.len() as u8 } else { 0 }).filter(usable)
    }

    pub(crate) fn offer_spell_declarations(&self, unit: UnitId, out: &mut Offers) {
        self.powers(unit, Maneuver::Cast).for_each(|power| out.one(Action::plan(Plan::Cast(power))));
    }

    pub(crate) fn offer_declared_spell(&self, unit: UnitId, out: &mut Offers) {
        if let Some(Plan::Cast(power)) = self.plan(unit)
            && !self.unit(unit).is(Flags::BUSY)
            && !self.unit(unit).may_not(Bans::MAGIC)
            && self.figure_of(unit, Stat::NoSpells) == 0
        {
            self.offer_effects(unit, Way::Release, power, out);
        }
    }

    #[inline(always)]
    pub(crate) fn offer_powers(&self, unit: UnitId, way: Way, out: &mut Offers) {
        let maneuver = match way {
            Way::Item => Maneuver::UseItem,
            Way::Breath => Maneuver::Breathe,
            Way::Cast | Way::Release => Maneuver::Cast,
        };
        if self.encounter.has(unit, maneuver) {
            self.offer_each_power(unit, way, maneuver, out);
        }
    }

    #[inline(never)]
    fn offer_each_power(&self, unit: UnitId, way: Way, maneuver: Maneuver, out: &mut Offers) {
        if self.has_time_for_a_power(unit) {
            self.powers(unit, maneuver).for_each(|power| self.offer_effects(unit, way, power, out));
        }
    }

    #[inline]
    fn counts_powers(&self) -> bool {
        self.encounter.program.has(Stat::Powers) || self.encounter.program.has(Stat::PowersWithAttacks)
    }

    fn powers_used(&self, unit: UnitId) -> u8 {
        let it = self.unit(unit);
        u8::from(it.is(Flags::CAST_ONCE)) + 2 * u8::from(it.is(Flags::CAST_TWICE))
    }

    fn has_time_for_a_power(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        if !self.counts_powers() {
            return it.is_fresh();
        }
        let used = self.powers_used(unit);
        let is_beside_attacks =
            || it.plan.is_none() && !it.is(Flags::BUSY) && self.figure_of(unit, Stat::PowersWithAttacks) != 0;
        i16::from(used) < self.figure_of(unit, Stat::Powers)
            && (it.is_fresh() || used > 0 && it.plan.is_none() || is_beside_attacks())
    }

    /// Takes the time that a power needs.
    fn take_time(&mut self, unit: UnitId) {
        if self.counts_powers() {
            let used = self.powers_used(unit) + 1;
            self.unit_mut(unit).flags.set(Flags::CAST_ONCE, used & 1 != 0);
            self.unit_mut(unit).flags.set(Flags::CAST_TWICE, used & 2 != 0);
        }
        if self.plan(unit).is_some() || self.figure_of(unit, Stat::PowersWithAttacks) == 0 {
            self.unit_mut(unit).flags |= Flags::BUSY;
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
    #[inline(always)]
    pub(crate) fn disrupt(&mut self, unit: UnitId, log: &mut Log) {
        if let Some(Plan::Cast(power)) = self.plan(unit)
            && !self.unit(unit).is(Flags::BUSY)
        {
            self.unit_mut(unit).flags |= Flags::BUSY;
            self.spend_use(unit, power);
            log.event(Event::SpellLost(unit));
        }
    }

    /// A caster that has let its magic phase go by keeps the spell, and can no longer lose it.
    pub(crate) fn hold_spell(&mut self, unit: UnitId, log: &mut Log) {
        if let Some(Plan::Cast(power)) = self.plan(unit) {
            if !self.unit(unit).is(Flags::BUSY) {
                log.event(Event::SpellHeld { unit, power });
            }
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
    }

    pub(crate) fn use_power(&mut self, unit: UnitId, power: u8, effect: u8, aim: Aim, log: &mut Log) {
        self.take_time(unit);
        let has_checks = self.encounter.rule_set().casting_checks;
        let check =
            has_checks.then(|| self.casting_check(unit, power, self.caught(unit, power, effect, aim))).flatten();
        self.end_effects(unit, Ending::Casts, log);
        if !self.present().contains(unit) {
            return;
        }
        if check.is_none() || self.encounter.creature(unit).powers[usize::from(power)].source == Source::Scroll {
            self.spend_use(unit, power);
        }
        let working = self.effect_of(unit, power, effect).1;
        let Some((needs, edge)) = check else {
            return self.release(unit, power, effect, aim, working.effect.repeats, None);
        };
        let mut roll = self
            .dice(unit, Purpose::Casting, self.powers_used(unit).saturating_sub(1).into(), Dice::new(1, 20, 0))
            .needing(needs)
            .with_edge(edge);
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
        log: &mut Log,
    ) {
        if let Some(face) = face {
            let repeats = self.effect_of(unit, power, effect).1.effect.repeats;
            return self.release(unit, power, effect, aim, repeats, Some(face + self.casting_modifier(unit)));
        }
        if self.encounter.creature(unit).powers[usize::from(power)].source == Source::Spell {
            self.spend_use(unit, power);
        }
        log.event(Event::SpellLost(unit));
    }

    /// Sets an effect off, with `left` more of a volley to follow, and the total of its casting check if there was one.
    pub(crate) fn release(&mut self, unit: UnitId, power: u8, effect: u8, aim: Aim, left: u8, check: Option<i16>) {
        if left > 0 {
            self.ask(unit, Prompt::Volley { power, effect, left });
        }
        let caught = self.caught(unit, power, effect, aim);
        // Beside attacks, whose deeds start from 0 too, it needs a number of its own.
        let deed = if self.counts_powers() { self.next_serial(unit) } else { left.into() };
        self.set_off(self.effect_of(unit, power, effect).0, Cause { unit, deed }, check, caught);
    }
}
