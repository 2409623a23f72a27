//! From a description to a position.

use super::{Now, NowError, UnitNow};
use crate::setup::{Condition, Entrance, Lasting};
use crate::state::{Flags, Frame, Health, Unit};
use crate::{Encounter, Fate, Footprint, Log, Plan, State, UnitId, UnitSet};

impl<'e> State<'e> {
    /// The position that a description gives. Hit points that neither it nor the setup fixes are rolled first.
    pub fn at(encounter: &'e Encounter, now: &Now) -> Result<Self, NowError> {
        Self::at_logged(encounter, now, &mut Log::none())
    }

    pub(crate) fn at_logged(encounter: &'e Encounter, now: &Now, log: &mut Log) -> Result<Self, NowError> {
        now.check(encounter)?;
        let mut state = Self::deployed(encounter);
        let (unchanged, fault) = (UnitNow::default(), |unit| NowError::of(encounter, unit));
        let told = |unit| now.units.get(&unit).unwrap_or(&unchanged);
        encounter.units().for_each(|unit| state.restore_entrance(unit, told(encounter.rider_of(unit)), now.round));
        encounter.units().for_each(|unit| state.restore_life(unit, told(unit)));
        state.occupancy.fill(0);
        state.contacts.fill(UnitSet::NONE);
        state.in_contact = UnitSet::NONE;
        // Those that have not moved come first, so that a clash is blamed on one that has.
        let (riders, mut placed) = (state.present() - encounter.casts.mounts, UnitSet::NONE);
        let unmoved = riders.filter(|rider| told(rider).at.is_none());
        for rider in unmoved.iter().chain(riders - unmoved) {
            state.restore_place(rider, told(rider), placed).map_err(fault(rider))?;
            placed |= rider;
        }
        for unit in state.present() {
            state.restore_effects(unit, told(unit)).map_err(fault(unit))?;
            state.restore_gear(unit, told(unit));
        }
        for unit in state.present() {
            state.restore_round(unit, told(unit), !now.order.is_empty() || now.turn.is_some()).map_err(fault(unit))?;
        }
        for &table in &now.overturned {
            state.table_at(table).into_iter().for_each(|counter| state.counters[counter] = 1);
        }
        state.restore_clock(now).map_err(NowError::of_all)?;
        state.core.pending = state.present().filter(|unit| state.max_hp(unit) == 0);
        encounter.units().for_each(|unit| state.note_wounds(unit));
        state.stack.push(Frame::Muster);
        state.core.shaken = false;
        state.settle(log);
        for (number, &step) in (1..).zip(&now.steps) {
            state.step(step, log).map_err(|cause| NowError::of_all(format!("at step {number} {cause}")))?;
        }
        Ok(state)
    }

    /// Rolls the next pending unit's hit points. Only after the last is the fight judged.
    pub(crate) fn muster(&mut self) {
        match self.core.pending.pop_first() {
            Some(unit) => {
                self.stack.push(Frame::Muster);
                self.roll_hit_points(unit);
            }
            None => self.core.shaken = true,
        }
    }

    /// One that comes later is there if its round has come, or if the description gives it a square.
    fn restore_entrance(&mut self, unit: UnitId, told: &UnitNow, round: u16) {
        let profile = self.encounter.profile(unit);
        let rounds_to_go = match profile.creature.entrance {
            Entrance::Start => return,
            Entrance::Round(due) => u16::from(due).saturating_sub(round),
            _ => 1,
        };
        let has_come = told.fate.map_or(rounds_to_go == 0 || told.at.is_some(), |fate| fate != Fate::Awaited);
        if let Some(wait) = profile.wait {
            self.counters[wait] = if has_come { 0 } else { rounds_to_go.max(1) as u8 };
        }
        if has_come {
            self.counters[profile.counters.clone()].copy_from_slice(&self.encounter.counters[profile.counters.clone()]);
            self.deploy_unit(unit, profile.creature.at);
        }
    }

    fn restore_life(&mut self, unit: UnitId, told: &UnitNow) {
        if self.fate(unit) == Some(Fate::Awaited) {
            return;
        }
        let creature = self.encounter.creature(unit);
        let fixed = (creature.hp.count() == 0 || creature.hp.sides() <= 1).then(|| creature.hp.max().max(1) as i16);
        let hp = if told.lingers() { Some(0) } else { told.hp.or(told.max_hp).or(fixed) };
        let usual = creature.max_hp.map_or(creature.hp.mean().round() as i16, |most| most as i16);
        let it = self.unit_mut(unit);
        if let Some(hp) = hp {
            (it.hp, it.max_hp) = (hp, told.max_hp.unwrap_or(usual.max(hp).max(1)));
        }
        it.health = match told.dying {
            Some(rounds) => Health::Dying(rounds),
            None if told.is(Condition::Dying) => Health::Dying(1),
            None if told.is(Condition::Stable) => Health::Stable,
            None => Health::Up,
        };
        // A mount does not stay without its rider.
        let rider = self.encounter.rider_of(unit);
        let bolted = match self.unit(rider).health {
            Health::Gone(Fate::Escaped) => Some(Fate::Escaped),
            Health::Up => None,
            _ => (rider != unit).then_some(Fate::Fled),
        };
        let slain = (hp == Some(0) && !told.lingers()).then_some(Fate::Dead);
        if let Some(fate) = told.fate.or(slain).or(bolted) {
            self.clear_counters(unit);
            let hp = if fate == Fate::Dead { 0 } else { self.hp(unit) };
            *self.unit_mut(unit) = Unit { hp, health: Health::Gone(fate), ..Unit::default() };
            self.core.rolls.present -= unit;
            self.unit_mut(rider).flags -= Flags::MOUNTED;
        }
        self.refresh_rolls(unit);
    }

    fn restore_place(&mut self, rider: UnitId, told: &UnitNow, placed: UnitSet) -> Result<(), String> {
        let footprint =
            Footprint { at: told.at.unwrap_or(self.unit(rider).at), size: self.body(rider).creature.squares };
        if !self.encounter.map().contains(footprint.at)
            || !footprint.squares().all(|it| self.encounter.map().contains(it))
        {
            let part = if self.encounter.map().contains(footprint.at) { "where part of it" } else { "which" };
            return Err(format!("cannot stand at {}, {part} is off the map", footprint.at));
        }
        self.with_mount(rider).iter().for_each(|unit| self.place(unit, footprint));
        self.check_place(rider, placed)?;
        self.toggle_occupancy(rider);
        Ok(())
    }

    fn restore_effects(&mut self, unit: UnitId, told: &UnitNow) -> Result<(), String> {
        let encounter = self.encounter;
        if let Some(conditions) = &told.conditions {
            let it = self.unit_mut(unit);
            (it.charms, it.lost) = (0, 0);
            it.flags.set(Flags::PRONE, conditions.contains(&Condition::Prone));
        }
        for effect in &told.effects {
            let charm = encounter.charm_named(&effect.name)?;
            let needs_giver = encounter.charms.get(charm).lasting.until.iter().any(|ending| ending.is_givers());
            if needs_giver && (effect.givers & self.present()).is_empty() {
                let name = &effect.name;
                return Err(format!(
                    "must say who holds it under `{name}`, as in {{ name = \"{name}\", from = \"ogre\" }}"
                ));
            }
            self.lay_charm(unit, charm, effect.rounds);
            self.set_givers(unit, charm, effect.givers);
        }
        for &condition in told.conditions.iter().flatten().filter(|it| Flags::GIVEN.intersects(Flags::of(**it))) {
            let gives_it = |lasting: &Lasting| lasting.condition == Some(condition);
            if !self.charms_on(unit).any(gives_it) {
                let any = || encounter.effects_in_play().position(gives_it).map(|charm| charm as u8);
                let charm = encounter.charms.find(&Lasting::of(condition)).or_else(any).ok_or_else(|| {
                    format!("cannot be {condition} by anything in this fight: list that in the unit's own `conditions`")
                })?;
                self.lay_charm(unit, charm, None);
            }
        }
        self.unit_mut(unit).dangling = told.dangling;
        self.refresh_charms(unit, 0, &mut Log::none());
        Ok(())
    }

    fn lay_charm(&mut self, unit: UnitId, charm: u8, rounds: Option<u8>) {
        self.unit_mut(unit).charms |= 1 << charm;
        if let Some(all) = self.encounter.charms.get(charm).lasting.rounds {
            *self.timer(unit, charm) = rounds.unwrap_or(all.max() as u8);
        }
    }

    fn restore_gear(&mut self, unit: UnitId, told: &UnitNow) {
        let profile = self.encounter.profile(unit);
        for (&power, &used) in &told.used {
            self.counters[profile.uses + usize::from(power)] -= used;
        }
        for counter in &profile.abilities.counters {
            self.counters[counter.at] = told.spent.get(&counter.name).copied().unwrap_or(0);
        }
        for (tally, name) in (0..).zip(self.encounter.tallies()) {
            self.set_tally(unit, tally, told.tallies.get(name).copied().unwrap_or(0).into());
        }
        let mut lost = told.dropped.iter().fold(0, |lost, weapon| lost | 1 << weapon);
        for (&weapon, &thrown) in &told.thrown {
            let Some(counter) = self.encounter.arm(unit, weapon).ammunition else { continue };
            self.counters[counter] -= thrown;
            lost |= u16::from(self.counters[counter] == 0 && profile.routine.contains(&weapon)) << weapon;
        }
        self.rearm(unit, &mut Log::none(), |all, drawn| (*all, *drawn) = (*all | lost, told.drawn.unwrap_or(0)));
        if let Some(weapon) = self.weapon_to_drop(unit).filter(|_| told.is(Condition::Disarmed) && lost == 0) {
            self.drop_weapon(unit, weapon, &mut Log::none());
        }
    }

    fn restore_round(&mut self, unit: UnitId, told: &UnitNow, has_begun: bool) -> Result<(), String> {
        let encounter = self.encounter;
        let marks = match &told.marks {
            Some(marks) => marks.iter().map(|mark| mark.flag()).collect(),
            None => self.usual_marks(unit, told.plan, has_begun),
        };
        self.set_declaration(unit, told.stance, told.plan);
        let it = self.unit_mut(unit);
        it.blows = told.attacks_made;
        it.flags |= marks;
        self.restore_declared(unit, told);
        if let Some(Plan::Parry(count)) = told.plan {
            self.give_up_blows(unit, count);
        }
        let spent =
            crate::ids::ones(self.unspent(unit)).take(told.attacks_made.into()).fold(0, |all, at| all | 1 << at);
        self.unit_mut(unit).spent |= if marks.contains(Flags::SHOT) { u32::MAX } else { spent };
        if matches!(told.plan, Some(Plan::Cast(power)) if self.uses_left(unit, power) == 0) {
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
        self.set_marks(unit, told.marked_foes & encounter.foes(unit));
        if let Some((name, target, dc)) = &told.focus {
            let counter = encounter.profile(unit).focus.ok_or("has no spell that needs focus")?;
            self.counters[counter..counter + 3].copy_from_slice(&[encounter.charm_named(name)? + 1, target.0, *dc]);
        }
        Ok(())
    }

    /// What a declaration that is data has left, unless the description has marks to say otherwise; and what it has spent.
    fn restore_declared(&mut self, unit: UnitId, told: &UnitNow) {
        if told.marks.is_none() {
            for charm in self.charms_of_declaration(unit) {
                if self.unit(unit).charms >> charm & 1 == 0 {
                    self.lay_charm(unit, charm, None);
                    self.set_givers(unit, charm, unit.into());
                }
            }
            self.refresh_charms(unit, 0, &mut Log::none());
        }
        if let Some(maneuver) = self.unit(unit).planned().filter(|_| self.unit(unit).is(Flags::SPRUNG)) {
            self.unit_mut(unit).flags -= Flags::SPRUNG;
            let counters = self.encounter.profile(unit).abilities.counters.iter();
            for counter in counters.filter(|counter| counter.name == self.encounter.name_of(maneuver)) {
                self.counters[counter.at] = counter.most;
            }
        }
    }

    /// The marks of a unit whose description lists none.
    pub(super) fn usual_marks(&self, unit: UnitId, plan: Option<Plan>, has_begun: bool) -> Flags {
        let runners = if has_begun && self.encounter.is_phased() { self.encounter.casts.run } else { UnitSet::NONE };
        let mut marks = Flags::empty();
        marks.set(Flags::WAS_ENGAGED, (runners & self.able()).contains(unit) && !self.engagers(unit).is_empty());
        marks.set(Flags::EXPOSED, matches!(plan, Some(Plan::Retreat | Plan::RetrieveWeapon)));
        marks
    }
}

impl Encounter {
    /// The same fight, starting from a position under way.
    pub fn starting_at(mut self, now: Now) -> Result<Self, NowError> {
        State::at(&self, &now)?;
        self.now = Some(now);
        Ok(self)
    }

    /// The position that [`State::new`] starts from, if that is a fight under way.
    pub fn now(&self) -> Option<&Now> {
        self.now.as_ref()
    }

    /// The lasting effects that anything in the fight can give.
    pub fn effects_in_play(&self) -> impl Iterator<Item = &Lasting> {
        self.charms.iter().map(|(_, entry)| &entry.lasting)
    }

    /// The names under which a unit's abilities have their uses counted.
    pub fn limited_abilities(&self, unit: UnitId) -> impl Iterator<Item = &str> {
        self.profile(unit).abilities.counters.iter().map(|counter| counter.name.as_str())
    }

    fn charm_named(&self, name: &str) -> Result<u8, String> {
        let found = self.effects_in_play().position(|it| it.name == name && it.condition != Some(Condition::Prone));
        found.map(|charm| charm as u8).ok_or_else(|| format!("cannot be under `{name}`, which nothing here gives"))
    }
}
