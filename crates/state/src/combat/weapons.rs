//! What a unit has in its hands.

use crate::ids::ones;
use crate::setup::{Condition, Stat};
use crate::state::Flags;
use crate::{Event, Log, State, UnitId};

/// Haste's second routine has its bits this much higher.
const HASTE_SHIFT: u8 = 16;

impl State<'_> {
    /// The weapons of the blows that a unit has not yet used or given up this round, in order.
    #[inline]
    pub fn blows_left(&self, unit: UnitId) -> impl Iterator<Item = u8> + Clone {
        ones(self.unspent(unit)).map(move |slot| self.wielded(unit, slot))
    }

    /// The blows that it has struck in this round.
    #[inline]
    pub fn attacks_made(&self, unit: UnitId) -> u8 {
        self.unit(unit).blows
    }

    /// The weapons of a whole round's blows, in order: a fist where a weapon is lost, and all twice with haste.
    #[inline]
    pub fn routine(&self, unit: UnitId) -> impl Iterator<Item = u8> + Clone {
        ones(self.slots(unit)).map(move |slot| self.wielded(unit, slot))
    }

    /// A bit for each blow of its round.
    #[inline(always)]
    pub(crate) fn slots(&self, unit: UnitId) -> u32 {
        let routine = self.encounter.profile(unit).slots;
        let routine =
            if self.encounter.program.has(Stat::Attacks) { self.changed_routine(unit, routine) } else { routine };
        if self.unit(unit).is(Flags::HASTED) { routine | routine << HASTE_SHIFT } else { routine }
    }

    /// Fewer blows come off the routine's end. More repeat it from its start, once at most.
    #[inline(never)]
    fn changed_routine(&self, unit: UnitId, routine: u32) -> u32 {
        match self.figure_of(unit, Stat::Attacks) {
            more @ 0.. => routine | (routine & ((1 << more) - 1)) << HASTE_SHIFT,
            fewer => routine >> -fewer,
        }
    }

    #[inline(always)]
    pub(crate) fn unspent(&self, unit: UnitId) -> u32 {
        self.slots(unit) & !self.unit(unit).spent
    }

    /// Its unspent blows, weakest first.
    pub(crate) fn weakest_slots(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        let (order, unspent) = (&self.encounter.profile(unit).weakest_first, self.unspent(unit));
        order.iter().flat_map(|&slot| [slot + HASTE_SHIFT, slot]).filter(move |&slot| unspent >> slot & 1 != 0)
    }

    /// The weapon of one blow of its routine.
    #[inline(always)]
    pub(crate) fn wielded(&self, unit: UnitId, slot: u8) -> u8 {
        let (it, profile) = (self.unit(unit), self.encounter.profile(unit));
        let listed = profile.routine[usize::from(slot % HASTE_SHIFT)];
        if it.lost == 0 && it.drawn == 0 {
            return listed;
        }
        let is_replaced = it.drawn != 0 && listed == self.replaced_weapon(unit);
        let held = if is_replaced { it.drawn } else { listed };
        if it.lost >> held & 1 == 0 { held } else { profile.fist() }
    }

    /// The attack whose blows a spare makes: the first that is lost, or else its main weapon.
    #[inline]
    pub(crate) fn replaced_weapon(&self, unit: UnitId) -> u8 {
        let profile = self.encounter.profile(unit);
        let attacks = (1 << profile.creature.attacks.len()) - 1;
        ones(self.unit(unit).lost & attacks).next().unwrap_or(profile.main_weapon)
    }

    /// A bit for each different weapon among these blows.
    pub(crate) fn weapons_of(&self, unit: UnitId, slots: u32) -> u16 {
        ones(slots).fold(0, |weapons, slot| weapons | 1 << self.wielded(unit, slot))
    }

    /// Uses up the first unspent blow that has this weapon.
    #[inline(always)]
    pub(crate) fn spend_blow(&mut self, unit: UnitId, weapon: u8) {
        for slot in ones(self.unspent(unit)) {
            if self.wielded(unit, slot) == weapon {
                self.unit_mut(unit).spent |= 1 << slot;
                return;
            }
        }
    }

    /// Whether a fist stands in for one of its weapons.
    #[inline]
    pub(crate) fn is_disarmed(&self, unit: UnitId) -> bool {
        self.unit(unit).lost != 0 && self.routine(unit).any(|weapon| weapon == self.encounter.profile(unit).fist())
    }

    /// The first weapon that it has dropped, and not thrown away.
    pub fn weapon_to_retrieve(&self, unit: UnitId) -> Option<u8> {
        let dropped = ones(self.unit(unit).lost).find(|&weapon| self.throws_left(unit, weapon) != Some(0));
        dropped.filter(|_| self.figure_of(unit, Stat::NoRetrieving) == 0)
    }

    /// The first weapon that it holds.
    #[inline]
    pub(crate) fn weapon_to_drop(&self, unit: UnitId) -> Option<u8> {
        self.routine(unit).find(|&weapon| !self.encounter.weapon(unit, weapon).natural)
    }

    pub(crate) fn drop_weapon(&mut self, unit: UnitId, weapon: u8, log: &mut Log) {
        if !self.encounter.weapon(unit, weapon).natural {
            self.rearm(unit, log, |lost, _| *lost |= 1 << weapon);
        }
    }

    /// Changes which weapons are lost, and which spare is drawn.
    pub(crate) fn rearm(&mut self, unit: UnitId, log: &mut Log, change: impl FnOnce(&mut u16, &mut u8)) {
        let before = self.is_disarmed(unit);
        let it = self.unit_mut(unit);
        change(&mut it.lost, &mut it.drawn);
        self.refresh_reach(unit);
        if self.is_disarmed(unit) != before {
            log.event(Event::Condition { unit, condition: Condition::Disarmed, gained: !before });
        }
    }

    /// By all of its usual blows, since a rule may take any of them away for a while.
    pub(crate) fn refresh_reach(&mut self, unit: UnitId) {
        let weapons = ones(self.encounter.profile(unit).slots).map(|slot| self.wielded(unit, slot));
        let reach = weapons.map(|weapon| self.encounter.arm(unit, weapon).reach).max();
        self.unit_mut(unit).reach = reach.unwrap_or(1);
    }
}
