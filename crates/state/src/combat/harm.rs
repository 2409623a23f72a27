//! Losing and regaining hit points, and leaving the board.

use beleaguer_rules::Ending;

use crate::setup::{Class, Condition, Stat};
use crate::state::{Cause, Flags, Health, Unit};
use crate::{Event, Fate, Footprint, Log, State, Terrain, UnitId, UnitSet};

impl State<'_> {
    /// Takes hit points, once all abilities have had their say.
    #[inline]
    pub(crate) fn harm(&mut self, unit: UnitId, amount: i16, cause: Cause, log: &mut Log) {
        if amount <= 0 || !self.present().contains(unit) {
            return;
        }
        self.disrupt(unit, log);
        let it = self.unit_mut(unit);
        it.hp = (it.hp - amount).max(0);
        let (hp, was_up, asleep) = (it.hp, it.health == Health::Up, it.is(Flags::ASLEEP));
        self.note_wounds(unit);
        log.event(Event::Hurt { unit, amount, hp });
        let lingers = self.encounter.rule_set().dying && self.encounter.creature(unit).class != Class::Monster;
        if hp == 0 && !(lingers && was_up && !self.encounter.is_mount(unit)) {
            return self.remove(unit, Fate::Dead, log);
        }
        if asleep {
            self.cure(unit, Condition::Asleep, log);
        }
        self.end_effects(unit, Ending::IsHurt, log);
        if hp == 0 {
            self.start_dying(unit, cause, log);
        }
    }

    pub(crate) fn heal(&mut self, unit: UnitId, amount: i16, log: &mut Log) {
        if self.figure_of(unit, Stat::NoHealing) == 0 {
            self.restore_hp(unit, amount, log);
        }
    }

    pub(crate) fn restore_hp(&mut self, unit: UnitId, amount: i16, log: &mut Log) {
        let it = self.unit_mut(unit);
        let amount = amount.min(it.max_hp - it.hp);
        if amount > 0 {
            it.hp += amount;
            log.event(Event::Healed { unit, amount, hp: it.hp });
            if std::mem::take(&mut it.health) != Health::Up {
                self.refresh_rolls(unit);
            }
            self.note_wounds(unit);
        }
    }

    pub(crate) fn remove(&mut self, unit: UnitId, fate: Fate, log: &mut Log) {
        let (encounter, mount) = (self.encounter, self.mount(unit));
        if !encounter.is_mount(unit) {
            self.toggle_occupancy(unit);
        }
        self.vanish(unit, fate, log);
        if let Some(mount) = mount {
            self.vanish(mount, if fate == Fate::Dead { Fate::Fled } else { fate }, log);
        } else if encounter.is_mount(unit) {
            self.unhorse(encounter.rider_of(unit), log);
        }
    }

    /// Forgets all about a unit but its fate, and its hit points if it lives.
    pub(crate) fn vanish(&mut self, unit: UnitId, fate: Fate, log: &mut Log) {
        self.drop_focus(unit, log);
        self.clear_counters(unit);
        let hp = if fate == Fate::Dead { 0 } else { self.hp(unit) };
        *self.unit_mut(unit) =
            Unit { hp, health: Health::Gone(fate), serial: self.unit(unit).serial, ..Unit::default() };
        self.set_contacts(unit, UnitSet::NONE);
        self.core.rolls.present -= unit;
        self.core.waiting -= unit;
        self.core.holders -= unit;
        self.refresh_rolls(unit);
        log.event(Event::Left { unit, fate });
        self.let_go_if_down(unit, log);
    }

    /// Leaves a rider prone on foot, in its mount's top left square.
    pub(crate) fn unhorse(&mut self, rider: UnitId, log: &mut Log) {
        self.toggle_occupancy(rider);
        self.unit_mut(rider).flags -= Flags::MOUNTED;
        self.place(rider, Footprint { size: self.encounter.creature(rider).squares, ..self.footprint(rider) });
        self.toggle_occupancy(rider);
        let over_chasm =
            self.footprint(rider).squares().any(|square| self.encounter.map().terrain(square) == Terrain::Chasm);
        if over_chasm && !self.flies(rider) {
            return self.remove(rider, Fate::Dead, log);
        }
        if self.acting_unit() == Some(rider) && self.core.activation.left > 0 {
            self.core.activation.left = 0;
        }
        self.set_prone(rider, true, log);
    }

    pub(crate) fn break_shield(&mut self, unit: UnitId, log: &mut Log) {
        if self.encounter.creature(unit).shield.is_some() && !self.unit(unit).is(Flags::SHIELD_BROKEN) {
            self.unit_mut(unit).flags |= Flags::SHIELD_BROKEN;
            log.event(Event::ShieldBroke(unit));
        }
    }

    pub(crate) fn set_prone(&mut self, unit: UnitId, prone: bool, log: &mut Log) {
        if self.unit(unit).is(Flags::PRONE) != prone {
            self.unit_mut(unit).flags.toggle(Flags::PRONE);
            log.event(Event::Condition { unit, condition: Condition::Prone, gained: prone });
        }
    }

    /// Brings the sets of standing and able units up to date with one unit.
    pub(crate) fn refresh_rolls(&mut self, unit: UnitId) {
        let it = self.unit(unit);
        let standing = !it.is_helpless() && !it.is(Flags::CHARMED) && !self.encounter.is_mount(unit);
        let able = standing && it.dangling.is_none() && !it.is(Flags::RESTRAINED);
        self.core.shaken |= standing != self.core.rolls.standing.contains(unit) || !self.present().contains(unit);
        self.core.rolls.standing.set(unit, standing);
        self.core.rolls.able.set(unit, able);
        self.note_wounds(unit);
    }
}
