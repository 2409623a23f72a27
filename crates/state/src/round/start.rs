//! Before the first round.

use super::Phase;
use crate::setup::{Condition, Entrance, Lasting, Stat};
use crate::state::{Flags, Health, Then, Unit};
use crate::{Dice, Fate, Footprint, Log, Purpose, SideId, Square, State, UnitId};

/// A side is surprised on so many faces of a d6.
const USUAL_SURPRISE: i16 = 2;
const ALWAYS: i16 = 6;

impl State<'_> {
    pub(crate) fn deploy(&mut self) {
        let encounter = self.encounter;
        for unit in encounter.units() {
            let creature = encounter.creature(unit);
            if creature.entrance == Entrance::Start {
                self.deploy_unit(unit, creature.at);
            } else {
                self.clear_counters(unit);
                self.unit_mut(unit).health = Health::Gone(Fate::Awaited);
            }
        }
        for side in encounter.sides().filter(|&side| encounter.side(side).is_surprised) {
            self.core.clock.surprised |= u8::from(self.alertness(side) < ALWAYS) << side.0;
        }
        // A side that starts helpless has lost, but only once hit points are known.
        self.core.shaken = false;
        self.enter(Phase::Start, self.present());
    }

    pub(crate) fn deploy_unit(&mut self, unit: UnitId, at: Square) {
        let encounter = self.encounter;
        let creature = encounter.creature(unit);
        let mut flags = Flags::empty();
        flags.set(Flags::MOUNTED, creature.mount.is_some());
        flags.set(Flags::PRONE, creature.conditions.contains(&Condition::Prone));
        let charms = creature.conditions.iter().filter_map(|&it| encounter.charms.find(&Lasting::of(it)));
        let charms = charms.fold(0, |all, charm| all | 1 << charm);
        *self.unit_mut(unit) = Unit { flags, charms, serial: self.unit(unit).serial, ..Unit::default() };
        self.place(unit, Footprint { at, size: creature.footprint() });
        self.core.rolls.present |= unit;
        if !encounter.is_mount(unit) {
            self.toggle_occupancy(unit);
        }
        self.refresh_reach(unit);
        self.refresh_charms(unit, charms, &mut Log::none());
        if let Some(weapon) = self.weapon_to_drop(unit).filter(|_| creature.conditions.contains(&Condition::Disarmed)) {
            self.drop_weapon(unit, weapon, &mut Log::none());
        }
    }

    pub(crate) fn roll_hit_points(&mut self, unit: UnitId) {
        self.request(self.dice(unit, Purpose::HitPoints, 0, self.encounter.creature(unit).hp), Then::HitPoints);
    }

    pub(crate) fn hit_points_rolled(&mut self, unit: UnitId, value: i16) {
        let creature = self.encounter.creature(unit);
        let it = self.unit_mut(unit);
        it.hp = (value + creature.hp.plus()).max(1);
        it.max_hp = creature.max_hp.map_or(it.hp, |most| most as i16);
        self.note_wounds(unit);
        self.core.shaken |= self.core.waiting.is_empty() && self.phase() == Phase::Start;
    }

    pub(super) fn roll_surprise(&mut self, first_of_side: UnitId) {
        let side = self.encounter.side_of(first_of_side);
        let stealth = |foe| Some(self.figure_of(foe, Stat::Surprises)).filter(|&it| it >= 0).unwrap_or(USUAL_SURPRISE);
        let foes = self.encounter.sides().filter(|&other| other != side);
        let stealth = foes.filter_map(|foes| self.standing(foes).iter().map(stealth).min()).max();
        let needs = 1 + stealth.unwrap_or(USUAL_SURPRISE) - self.alertness(side);
        self.request(self.dice(first_of_side, Purpose::Surprise, 0, Dice::new(1, 6, 0)).needing(needs), Then::Surprise);
    }

    /// One that is on its guard warns the rest.
    fn alertness(&self, side: SideId) -> i16 {
        self.standing(side).iter().map(|unit| self.figure_of(unit, Stat::Alertness)).max().unwrap_or(0)
    }

    pub(crate) fn surprise_rolled(&mut self, first_of_side: UnitId, alert: bool) {
        self.core.clock.surprised |= u8::from(!alert) << self.encounter.side_of(first_of_side).0;
    }
}
