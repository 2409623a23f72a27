//! Characters that are dying, and not dead, at 0 hit points.

use crate::setup::{Attribute, Condition};
use crate::state::{Cause, Flags, Health, Then};
use crate::{Dice, Event, Fate, Log, Purpose, State, UnitId};

impl State<'_> {
    pub(crate) fn start_dying(&mut self, unit: UnitId, cause: Cause, log: &mut Log) {
        self.unit_mut(unit).health = Health::Dying(1);
        self.refresh_rolls(unit);
        self.drop_focus(unit, log);
        self.let_go_if_down(unit, log);
        log.event(Event::Condition { unit, condition: Condition::Dying, gained: true });
        if let Some(mount) = self.mount(unit) {
            self.vanish(mount, Fate::Fled, log);
            self.unhorse(unit, log);
        }
        if self.present().contains(unit) {
            self.unit_mut(unit).flags |= Flags::PRONE;
            self.request(self.dice(unit, Purpose::DyingRounds, cause.index(), Dice::new(1, 4, 0)), Then::DyingRounds);
        }
    }

    pub(crate) fn dying_rounds_rolled(&mut self, unit: UnitId, rolled: i16) {
        let rounds = rolled + self.modifier(unit, Attribute::Con);
        self.unit_mut(unit).health = Health::Dying(rounds.max(1) as u8);
    }

    pub(crate) fn roll_for_life(&mut self, unit: UnitId) {
        self.request(self.d20(unit, Purpose::Dying, 0, 20), Then::Dying);
    }

    pub(crate) fn dying_rolled(&mut self, unit: UnitId, rises: bool, log: &mut Log) {
        match self.unit(unit).health {
            _ if rises => self.restore_hp(unit, 1, log),
            Health::Dying(left @ 2..) => self.unit_mut(unit).health = Health::Dying(left - 1),
            _ => self.remove(unit, Fate::Dead, log),
        }
    }
}
