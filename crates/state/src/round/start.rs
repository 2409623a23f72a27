//! Before the first round.

use super::Phase;
use crate::setup::{Condition, Lasting};
use crate::state::{Flags, Then, Unit};
use crate::{Dice, Footprint, Purpose, State, UnitId};

impl State<'_> {
    pub(crate) fn deploy(&mut self) {
        let encounter = self.encounter;
        for unit in encounter.units() {
            let creature = encounter.creature(unit);
            let mut flags = Flags::empty();
            flags.set(Flags::MOUNTED, creature.mount.is_some());
            flags.set(Flags::PRONE, creature.conditions.contains(&Condition::Prone));
            let charms = creature.conditions.iter().filter_map(|&it| encounter.charms.find(&Lasting::of(it)));
            let charms = charms.fold(0, |all, charm| all | 1 << charm);
            *self.unit_mut(unit) = Unit { flags, charms, ..Unit::default() };
            self.place(unit, Footprint { at: creature.at, size: creature.footprint() });
            self.core.rolls.present |= unit;
            if !encounter.is_mount(unit) {
                self.toggle_occupancy(unit);
            }
            self.refresh_reach(unit);
            self.refresh_charms(unit, 0, &mut ());
            if let Some(weapon) =
                self.weapon_to_drop(unit).filter(|_| creature.conditions.contains(&Condition::Disarmed))
            {
                self.drop_weapon(unit, weapon, &mut ());
            }
        }
        // A side that starts helpless has lost, but only once hit points are known.
        self.core.shaken = false;
        self.enter(Phase::Start, self.present());
    }

    pub(crate) fn roll_hit_points(&mut self, unit: UnitId) {
        self.request(self.dice(unit, Purpose::HitPoints, 0, self.encounter.creature(unit).hp), Then::HitPoints);
    }

    pub(crate) fn hit_points_rolled(&mut self, unit: UnitId, value: i16) {
        let creature = self.encounter.creature(unit);
        let it = self.unit_mut(unit);
        it.hp = (value + creature.hp.plus()).max(1);
        it.max_hp = creature.max_hp.map_or(it.hp, |most| most as i16);
        self.core.shaken = self.core.waiting.is_empty() && self.phase() == Phase::Start;
    }

    pub(super) fn roll_surprise(&mut self, first_of_side: UnitId) {
        self.request(self.dice(first_of_side, Purpose::Surprise, 0, Dice::new(1, 6, 0)).needing(3), Then::Surprise);
    }

    pub(crate) fn surprise_rolled(&mut self, first_of_side: UnitId, alert: bool) {
        self.core.clock.surprised |= u8::from(!alert) << self.encounter.side_of(first_of_side).0;
    }
}
