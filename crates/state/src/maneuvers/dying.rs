//! Shadowdark's dying characters, and `stabilize`.

use crate::action::Offers;
use crate::setup::{Ability, Condition};
use crate::state::{Cause, Flags, Health, Then};
use crate::{Action, Dice, Event, Fate, Maneuver, Purpose, Sink, State, UnitId};

const STABILIZE_DC: i16 = 15;

impl State<'_> {
    pub(crate) fn start_dying(&mut self, unit: UnitId, cause: Cause, sink: &mut impl Sink) {
        self.unit_mut(unit).health = Health::Dying(1);
        self.refresh_rolls(unit);
        self.drop_focus(unit, sink);
        sink.event(Event::Condition { unit, condition: Condition::Dying, gained: true });
        if let Some(mount) = self.mount(unit) {
            self.vanish(mount, Fate::Fled, sink);
            self.unhorse(unit, sink);
        }
        if self.present().contains(unit) {
            self.unit_mut(unit).flags |= Flags::PRONE;
            self.request(self.dice(unit, Purpose::DyingRounds, cause.index(), Dice::new(1, 4, 0)), Then::DyingRounds);
        }
    }

    pub(crate) fn dying_rounds_rolled(&mut self, unit: UnitId, rolled: i16) {
        let rounds = rolled + self.encounter.profile(unit).modifier(Ability::Con);
        self.unit_mut(unit).health = Health::Dying(rounds.max(1) as u8);
    }

    pub(crate) fn roll_for_life(&mut self, unit: UnitId) {
        self.request(self.d20(unit, Purpose::Dying, 0, 20), Then::Dying);
    }

    pub(crate) fn dying_rolled(&mut self, unit: UnitId, rises: bool, sink: &mut impl Sink) {
        match self.unit(unit).health {
            _ if rises => self.heal(unit, 1, sink),
            Health::Dying(left @ 2..) => self.unit_mut(unit).health = Health::Dying(left - 1),
            _ => self.remove(unit, Fate::Dead, sink),
        }
    }

    pub(crate) fn offer_stabilize(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::Stabilize) {
            let side = self.encounter.side_of(unit);
            let down = (self.encounter.members(side) & self.present()) - self.standing(side);
            let beside = |ally| self.encounter.grid.reaches(self.footprint(unit), self.footprint(ally), 1);
            out.each(down.filter(|ally| self.is(ally, Condition::Dying) && beside(ally)), Action::Stabilize);
        }
    }

    pub(crate) fn stabilize(&mut self, unit: UnitId, ally: UnitId) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        let needs = STABILIZE_DC - self.encounter.profile(unit).modifier(Ability::Int);
        self.request(self.d20(unit, Purpose::Stabilize, 0, needs), Then::Stabilize(ally));
    }

    pub(crate) fn stabilize_rolled(&mut self, ally: UnitId, stable: bool, sink: &mut impl Sink) {
        if stable {
            self.unit_mut(ally).health = Health::Stable;
            sink.event(Event::Condition { unit: ally, condition: Condition::Stable, gained: true });
        }
    }
}
