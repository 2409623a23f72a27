//! Units that hold, cling to or have swallowed others.

use beleaguer_rules::Grip;

use crate::ids::ones;
use crate::{Log, State, UnitId, UnitSet};

impl State<'_> {
    /// The units that have a unit under any of these charms.
    fn grippers(&self, unit: UnitId, charms: u64) -> UnitSet {
        ones(self.unit(unit).charms & charms).fold(UnitSet::NONE, |all, charm| all | self.givers(unit, charm))
    }

    /// Whether one unit has another in its grip.
    #[inline]
    pub fn grips(&self, holder: UnitId, unit: UnitId) -> bool {
        self.grippers(unit, self.encounter.charms.grips).contains(holder)
    }

    /// The units that one has in its grip.
    #[inline]
    pub fn held_by(&self, holder: UnitId) -> UnitSet {
        if self.encounter.charms.grips == 0 {
            UnitSet::NONE
        } else {
            self.present().filter(|unit| self.grips(holder, unit))
        }
    }

    /// The units on the board that a unit's attacks and powers could get at. Only swallowing keeps any from it.
    #[inline]
    pub fn open_to_attack_by(&self, unit: UnitId) -> UnitSet {
        if self.encounter.charms.with_grip(Grip::Swallows) == 0 { self.present() } else { self.outside_with(unit) }
    }

    #[inline(never)]
    fn outside_with(&self, unit: UnitId) -> UnitSet {
        let swallowing = self.encounter.charms.with_grip(Grip::Swallows);
        match self.grippers(unit, swallowing) {
            UnitSet::NONE => self.present().filter(|other| self.unit(other).charms & swallowing == 0),
            swallower => swallower | unit,
        }
    }

    /// Once a move is over, what clings follows its victim, and what is swallowed follows its swallower.
    /// With no room for that, the grip is lost.
    pub(crate) fn drag_along(&mut self, log: &mut Log) {
        let table = &self.encounter.charms;
        let dragging = table.with_grip(Grip::Clings) | table.with_grip(Grip::Swallows);
        for victim in self.present() {
            for charm in ones(self.unit(victim).charms & dragging) {
                for giver in self.givers(victim, charm) {
                    let clings = table.get(charm).lasting.grip == Some(Grip::Clings);
                    let (leader, follower) = if clings { (victim, giver) } else { (giver, victim) };
                    if !self.follow(self.encounter.rider_of(follower), leader, log) {
                        self.let_go_of(victim, charm, giver, log);
                    }
                }
            }
        }
    }

    /// Says whether the two are together.
    fn follow(&mut self, follower: UnitId, leader: UnitId, log: &mut Log) -> bool {
        if !self.present().contains(follower) || !self.present().contains(leader) {
            return false;
        }
        if self.distance(follower, leader) <= 1 {
            return true;
        }
        let beside = self.spot_near(follower, self.footprint(leader), 1);
        beside.into_iter().for_each(|to| self.transport(follower, to, log));
        beside.is_some()
    }
}
