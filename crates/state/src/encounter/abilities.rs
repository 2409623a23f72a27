//! Gives each unit its maneuvers, its compiled abilities and powers, and its counters.

use std::ops::Range;

use beleaguer_rules::{Ability, Filter, Formula, Happening, Kind, Step, Who, visit_steps};

use super::profile::Need;
use super::{EffectId, Encounter, Working};
use crate::ability::{Compiler, DRAINS, Nature, Program};
use crate::maneuvers::descriptor_of;
use crate::setup::{
    Class, Condition, Creature, Effect, Entrance, Lasting, Light, Mind, Power, Quality, SetupError, Stat, Targets,
    limits,
};
use crate::{Maneuver, ManeuverSet, UnitId, UnitSet};

/// An ability that a unit has, the maneuver that it counts for, and the weapon that it goes with.
type Held = (Ability, Option<Maneuver>, Option<u8>);

impl Encounter {
    pub(super) fn add_abilities(&mut self) -> Result<(), SetupError> {
        let in_force = self.setup.maneuvers();
        let held: Vec<_> = self.units().map(|unit| self.held_by(unit, in_force)).collect();
        let mut program = Program::default();
        self.setup.visit_steps(&mut |step| program.drains |= matches!(step, Step::Drain { .. }));
        program
            .tallies
            .extend(DRAINS.iter().filter(|_| program.drains).map(|name| name.to_string()).collect::<Vec<_>>());
        program.hides = self.setup.light == Light::Dark || self.setup.may_give(Stat::Invisible);
        let choices = self.setup.choices_given();
        let choices: ManeuverSet = choices.iter().filter_map(|it| self.setup.rulebook.find(&it.name)).collect();
        self.add_charms(&held, in_force, &mut program)?;
        for (unit, held) in self.units().zip(&held) {
            let allowed = in_force.iter().filter(|&maneuver| self.may_use_built_in(unit, maneuver));
            let given = choices.iter().filter(|&maneuver| self.may_choose(unit, maneuver, Mind::Animal));
            self.profiles[unit].maneuvers = allowed.chain(given).collect();
            let start = self.counters.len();
            self.compile(unit, held, &mut program).map_err(|cause| format!("{}: {cause}", self.creature(unit).name))?;
            self.add_counters(unit, start);
            self.in_use |= self.maneuvers(unit);
        }
        if program.tallies.len() > limits::TALLIES {
            return Err(format!("the fight has more different tallies than the limit of {}", limits::TALLIES).into());
        }
        let changes_speed = program.has(Stat::SpeedPercent) || program.has(Stat::Fly);
        for profile in self.profiles.iter_mut() {
            profile.has_one_speed = !profile.is_mount && profile.swim.is_none() && !changes_speed;
            profile.tallies = self.counters.len()..self.counters.len() + program.tallies.len();
            self.counters.resize(profile.tallies.end, 0);
            if let (Entrance::Round(round), false) = (&profile.creature.entrance, profile.is_mount) {
                profile.wait = Some(self.counters.len());
                self.counters.push(*round);
            }
        }
        self.program = program;
        Ok(())
    }

    /// A mount only attacks.
    fn may_choose(&self, unit: UnitId, maneuver: Maneuver, mind: Mind) -> bool {
        let creature = self.creature(unit);
        creature.maneuvers.contains(maneuver)
            && creature.mind >= mind
            && (!self.is_mount(unit) || maneuver == Maneuver::Attack)
    }

    fn may_use_built_in(&self, unit: UnitId, maneuver: Maneuver) -> bool {
        descriptor_of(maneuver).is_some_and(|it| self.may_choose(unit, maneuver, it.mind) && (it.may_use)(self, unit))
    }

    fn held_by(&self, unit: UnitId, in_force: ManeuverSet) -> Vec<Held> {
        let rulebook = &self.setup.rulebook;
        let creature = self.creature(unit);
        let place_of = |ability: &Ability| {
            let is_same_kind =
                |&it: &Maneuver| rulebook.ability(it).is_some_and(|common| common.is_chosen() == ability.is_chosen());
            rulebook.find(&ability.name).filter(is_same_kind).filter(|_| !ability.rides)
        };
        let mut held: Vec<Held> = creature.traits.iter().map(|it| (it.clone(), place_of(it), None)).collect();
        for (weapon, arm) in (0..).zip(&self.profile(unit).arms) {
            // What is declared, or takes the action, is its wielder's.
            let goes_with_it =
                |ability: &Ability| Some(weapon).filter(|_| ability.usage == beleaguer_rules::Use::Always);
            held.extend(arm.weapon.traits.iter().map(|it| (it.clone(), place_of(it), goes_with_it(it))));
        }
        for maneuver in in_force
            .iter()
            .filter(|&it| held.iter().all(|(_, own, _)| *own != Some(it)))
            .collect::<ManeuverSet>()
            .iter()
        {
            held.extend(rulebook.ability(maneuver).map(|common| (common.clone(), Some(maneuver), None)));
        }
        held.extend(rulebook.traits().map(|common| (common.clone(), None, None)));
        let mut seen = std::collections::HashSet::new();
        held.retain(|(ability, maneuver, weapon)| match *maneuver {
            Some(maneuver) if !seen.insert((maneuver, *weapon)) => false,
            Some(maneuver) if ability.is_chosen() => self.may_choose(unit, maneuver, ability.mind),
            maneuver => creature.mind >= ability.mind && maneuver.is_none_or(|it| creature.maneuvers.contains(it)),
        });
        held
    }

    /// Those of the rules in force count even if no unit has the use of them, since a position may name them.
    fn add_charms(&mut self, held: &[Vec<Held>], in_force: ManeuverSet, program: &mut Program) -> Result<(), String> {
        let setup = &self.setup;
        for creature in self.profiles.iter().map(|profile| &profile.creature) {
            let weaker = creature.powers.iter().flat_map(|power| &power.weaker).filter(|_| program.drains);
            let weaker = Vec::from_iter(weaker.flat_map(|(_, effects)| effects));
            for effect in creature.powers.iter().flat_map(|power| &power.effects).chain(weaker) {
                self.charms.add_steps(&effect.steps, false, program)?;
            }
        }
        let common = in_force.iter().filter_map(|maneuver| setup.rulebook.ability(maneuver));
        for ability in held.iter().flatten().map(|(ability, ..)| ability).chain(common) {
            self.charms.add_steps(&ability.opening.steps, ability.usage.is_declared(), program)?;
            ability.parts.iter().try_for_each(|part| self.charms.add_steps(&part.steps, false, program))?;
        }
        let conditions = self.profiles.iter().flat_map(|profile| &profile.creature.conditions);
        for &condition in conditions.filter(|it| !matches!(it, Condition::Prone | Condition::Disarmed)) {
            self.charms.add(&Lasting::of(condition), program)?;
        }
        Ok(())
    }

    fn compile(&mut self, unit: UnitId, held: &[Held], program: &mut Program) -> Result<(), String> {
        let mut counters = std::mem::take(&mut self.counters);
        let drains = program.drains;
        let mut compiler = Compiler::new(self, program, &mut counters, unit);
        let mut usable = ManeuverSet::NONE;
        for (ability, maneuver, weapon) in held {
            let is_usable = compiler.ability(ability, *maneuver, *weapon);
            usable |= maneuver.iter().copied().filter(|_| is_usable).collect();
        }
        let mut powers = Vec::new();
        for (index, power) in (0..).zip(&self.creature(unit).powers) {
            let weaker = power.weaker.iter().filter(|_| drains).map(|(level, effects)| (Some(*level), effects));
            for (level, effects) in std::iter::once((None, &power.effects)).chain(weaker) {
                let working = |it| self.working_of(unit, it, power, compiler.effect(it, power));
                powers.push((index, level, Vec::from_iter(effects.iter().map(working))));
            }
        }
        let mut abilities = compiler.finish()?;
        // A rider with a lance keeps track of its charges under any rules.
        let profile = &mut self.profiles[unit];
        abilities.reads.charging |=
            profile.creature.mount.is_some() && profile.arms.iter().any(|arm| arm.is(Quality::Lance));
        profile.abilities = abilities;
        profile.maneuvers |= usable;
        for (power, level, effects) in powers {
            let first = self.effects.len();
            self.effects.extend(effects);
            let effects = (first..self.effects.len()).map(|at| EffectId(at as u16)).collect();
            match level {
                Some(level) => profile.weaker_powers.push((power, level, effects)),
                None => profile.powers.push(effects),
            }
        }
        self.counters = counters;
        Ok(())
    }

    fn working_of(&self, user: UnitId, effect: &Effect, power: &Power, start: u32) -> Working {
        let eligible: UnitSet = self.units().filter(|&unit| admits(&effect.filter, self.creature(unit))).collect();
        let foes = eligible & self.foes(user);
        let allies = eligible - foes;
        let (affects, intended) = match effect.targets {
            Targets::Foes => (foes, foes),
            Targets::Allies => (allies, allies),
            Targets::All => (eligible, foes),
        };
        let reads_roll = |formula: &&Formula| formula.has(|it| *it == Formula::Happening(Happening::CastingRoll));
        let is_contested = effect.has_step(|step| step.formulas().iter().any(reads_roll));
        Working {
            effect: effect.clone(),
            affects,
            intended,
            start,
            is_contested,
            dc: 10 + i16::from(power.tier),
            nature: Nature::of(power, effect),
            need: self.need_of(effect),
        }
    }

    fn need_of(&self, effect: &Effect) -> Need {
        let mut need = Need::default();
        visit_steps(&effect.steps, &mut |step| match step {
            Step::Heal { on: Who::Other, .. } => need.wounds = true,
            Step::Cure { on: Who::Other, condition } => need.conditions.push(*condition),
            Step::Give { on: Who::Other, lasting } => {
                need.lacked |= self.charms.find(lasting).map_or(0, |charm| 1 << charm)
            }
            Step::End { on: Who::Other, name } => need.borne |= self.charms.ended_as(name),
            Step::Test(_) | Step::If { .. } | Step::Only { .. } | Step::Roll(_) => {}
            _ => need.is_always = true,
        });
        need
    }

    fn add_counters(&mut self, unit: UnitId, start: usize) {
        let set_bytes = self.set_bytes();
        let profile = &mut self.profiles[unit];
        let counters = &mut self.counters;
        let mut add = |values: Vec<u8>| -> Range<usize> {
            let first = counters.len();
            counters.extend(values);
            first..counters.len()
        };
        for arm in &mut profile.arms {
            arm.ammunition = arm.weapon.thrown.map(|count| add(vec![count]).start);
        }
        let powers = &profile.creature.powers;
        let marks_foes = profile.abilities.reads.charging || profile.maneuvers.contains(Maneuver::Withdraw);
        let focuses = powers.iter().flat_map(|power| &power.effects).any(|effect| effect.leaves(|it| it.focus));
        profile.uses = add(powers.iter().map(|power| power.uses).collect()).start;
        profile.timers = add(vec![0; self.charms.timers.into()]).start;
        profile.givers = add(vec![0; usize::from(self.charms.ties) * set_bytes]).start;
        profile.marks = add(vec![0; if marks_foes { set_bytes } else { 0 }]);
        profile.focus = focuses.then(|| add(vec![0; 3]).start);
        profile.counters = start..counters.len();
    }
}

pub(crate) fn admits(filter: &Filter, creature: &Creature) -> bool {
    let is = |kind: &Kind| match kind {
        Kind::Undead => creature.counts_as("undead"),
        Kind::Person => creature.counts_as("person"),
        Kind::Elf => creature.class == Class::Elf,
        Kind::Mindless => creature.mind == Mind::Mindless,
        Kind::Large => creature.squares > 1,
    };
    filter.only.iter().all(is)
        && !filter.except.iter().any(is)
        && filter.min_level.is_none_or(|lowest| creature.level >= lowest)
        && filter.max_level.is_none_or(|highest| creature.level <= highest)
}
