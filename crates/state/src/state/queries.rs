//! What anyone can see of a position.

use super::{Bans, Fate, Flags, Health};
use crate::encounter::Profile;
use crate::setup::{Condition, Stat};
use crate::{Footprint, Maneuver, Plan, SideId, Square, State, UnitId, UnitSet};

impl<'e> State<'e> {
    /// The units on the board, mounts and the helpless included.
    #[inline]
    pub fn present(&self) -> UnitSet {
        self.core.rolls.present
    }

    /// The units that keep a side in the fight: on the board, neither helpless nor charmed. Mounts are not counted.
    #[inline]
    pub fn standing(&self, side: SideId) -> UnitSet {
        self.core.rolls.standing & self.encounter.sides[side.index()]
    }

    /// The standing units of all sides.
    #[inline]
    pub fn all_standing(&self) -> UnitSet {
        self.core.rolls.standing
    }

    /// Whether a unit has neither declared nor done anything that rules out a maneuver which takes its whole round.
    #[inline]
    pub fn is_fresh(&self, unit: UnitId) -> bool {
        self.unit(unit).is_fresh()
    }

    /// The standing units of all sides that are neither dangling nor restrained. Only these engage a foe.
    #[inline]
    pub fn able(&self) -> UnitSet {
        self.core.rolls.able
    }

    /// A unit's hit points: 0 once it is dead, and before they are rolled.
    #[inline]
    pub fn hp(&self, unit: UnitId) -> i16 {
        self.unit(unit).hp
    }

    /// Its hit points when unhurt, while it is on the board.
    #[inline]
    pub fn max_hp(&self, unit: UnitId) -> i16 {
        self.unit(unit).max_hp
    }

    /// The squares that it covers, while it is on the board.
    #[inline]
    pub fn footprint(&self, unit: UnitId) -> Footprint {
        self.unit(unit).footprint()
    }

    /// The unit on a square: the rider, where there is a mount.
    pub(crate) fn unit_at(&self, square: Square) -> Option<UnitId> {
        self.within(square.into(), 0).first().filter(|_| self.encounter.map().contains(square))
    }

    /// How it left the board, if it has.
    #[inline]
    pub fn fate(&self, unit: UnitId) -> Option<Fate> {
        if let Health::Gone(fate) = self.unit(unit).health { Some(fate) } else { None }
    }

    /// Whether it is dead, or the fight has ended with it helpless or charmed, and nobody of its side left standing.
    #[inline]
    pub fn died(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        let is_left_behind = || self.outcome().is_some() && self.standing(self.encounter.side_of(unit)).is_empty();
        match it.health {
            Health::Gone(fate) => fate == Fate::Dead,
            Health::Dying(_) | Health::Stable => is_left_behind(),
            // A sleeper comes to no harm if all its foes are down too.
            Health::Up => {
                (it.is_helpless() || it.is(Flags::CHARMED)) && is_left_behind() && !self.all_standing().is_empty()
            }
        }
    }

    /// Whether it is dead, or helpless on the board.
    #[inline]
    pub fn is_down(&self, unit: UnitId) -> bool {
        self.fate(unit).map_or(self.unit(unit).is_helpless(), |fate| fate == Fate::Dead)
    }

    /// Whether it is in a condition.
    #[inline]
    pub fn is(&self, unit: UnitId, condition: Condition) -> bool {
        let it = self.unit(unit);
        match condition {
            Condition::Disarmed => self.is_disarmed(unit),
            Condition::Dangling => it.dangling.is_some(),
            Condition::Dying => matches!(it.health, Health::Dying(_)),
            Condition::Stable => it.health == Health::Stable,
            _ => it.is(Flags::of(condition)),
        }
    }

    /// Whether it is in no condition, and under no effect but a fleeting one.
    #[inline]
    pub fn is_unimpaired(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        it.charms & !self.encounter.charms.fleeting == 0
            && it.lost == 0
            && it.health == Health::Up
            && it.dangling.is_none()
            && !it.is(Flags::PRONE)
    }

    /// Whether it is on its mount.
    #[inline]
    pub fn is_mounted(&self, unit: UnitId) -> bool {
        self.unit(unit).is(Flags::MOUNTED)
    }

    /// Its plan for this round. That of a parry counts the parries that are left.
    #[inline]
    pub fn plan(&self, unit: UnitId) -> Option<Plan> {
        self.unit(unit).plan
    }

    /// Its stance for this round.
    #[inline]
    pub fn stance(&self, unit: UnitId) -> Option<Maneuver> {
        self.unit(unit).stance
    }

    /// Its weight in pounds: its mount's, while it rides.
    #[inline]
    pub fn weight(&self, unit: UnitId) -> u32 {
        self.body(unit).creature.weight
    }

    /// The longest reach of the weapons in its hands, in squares.
    #[inline]
    pub fn reach(&self, unit: UnitId) -> u8 {
        self.unit(unit).reach
    }

    /// The distance between two units on the board: 1 when they touch.
    #[inline]
    pub fn distance(&self, a: UnitId, b: UnitId) -> u8 {
        self.footprint(a).distance(self.footprint(b))
    }

    /// Whether a unit would have another in reach, if it stood on this square of the map.
    #[inline]
    pub fn reaches_from(&self, unit: UnitId, at: Square, target: UnitId) -> bool {
        let it = self.unit(unit);
        self.encounter.grid.reaches(it.footprint().moved_to(at), self.footprint(target), it.reach)
    }

    /// The foes that a unit has in reach, mounts and the helpless included.
    #[inline]
    pub fn foes_in_reach(&self, unit: UnitId) -> UnitSet {
        self.foes_within(unit, self.reach(unit))
    }

    /// The units that touch a foe, or that a foe's long weapon may reach. No other unit is engaged, or engages.
    #[inline]
    pub fn perhaps_in_melee(&self) -> UnitSet {
        if self.encounter.casts.long_reach.is_empty() { self.in_contact } else { self.present() }
    }

    /// The nearest to a unit of some others on the board: the first that is listed, if several are as near.
    #[inline]
    pub fn nearest(&self, unit: UnitId, others: UnitSet) -> Option<UnitId> {
        let me = self.footprint(unit);
        let mut near = others;
        // In a crowd it is quicker to rule most of them out at once.
        if self.units.len() > 12 {
            let mut rings = [1, 3, 8, 16].into_iter().map(|squares| self.those_within(me, squares, others));
            near = rings.find(|near| !near.is_empty()).unwrap_or(others);
        }
        near.iter().min_by_key(|&other| me.distance(self.footprint(other)))
    }

    /// The able foes that have a unit in their reach.
    #[inline(always)]
    pub fn engagers(&self, unit: UnitId) -> UnitSet {
        let beside = self.contacts[unit] & self.able();
        let long = self.encounter.casts.long_reach;
        if long.is_empty() {
            beside
        } else {
            beside | self.engagers_from_afar(self.footprint(unit), long & self.encounter.foes(unit) & self.able())
        }
    }

    /// The able foes that would have a unit in their reach, if it stood on this square of the map.
    #[inline]
    pub fn engagers_at(&self, unit: UnitId, at: Square) -> UnitSet {
        let (footprint, foes) = (self.footprint(unit).moved_to(at), self.encounter.foes(unit) & self.able());
        let beside = self.reached_from(footprint, 1, foes);
        let long = foes & self.encounter.casts.long_reach;
        if long.is_empty() { beside } else { beside | self.engagers_from_afar(footprint, long) }
    }

    #[inline(never)]
    fn engagers_from_afar(&self, footprint: Footprint, foes: UnitSet) -> UnitSet {
        let near = self.extents.within(footprint, 2) & foes;
        near.filter(|foe| self.reach(foe) > 1 && self.encounter.grid.reaches(footprint, self.footprint(foe), 2))
    }

    /// The foes that a unit would have in reach, if it stood on this square of the map.
    #[inline]
    pub fn foes_in_reach_from(&self, unit: UnitId, at: Square) -> UnitSet {
        self.reached_from(
            self.footprint(unit).moved_to(at),
            self.reach(unit),
            self.encounter.foes(unit) & self.open_to_attack_by(unit),
        )
    }

    /// The units on the board within so many squares of a footprint on the map, whatever lies between.
    #[inline]
    pub fn within(&self, footprint: Footprint, distance: u16) -> UnitSet {
        self.extents.within(footprint, distance) & self.present()
    }

    /// The same among some units.
    #[inline]
    pub fn those_within(&self, footprint: Footprint, distance: u16, among: UnitSet) -> UnitSet {
        self.within(footprint, distance) & among
    }

    #[inline(always)]
    pub(crate) fn foes_within(&self, unit: UnitId, reach: u8) -> UnitSet {
        if reach == 1 { self.contacts[unit] & self.open_to_attack_by(unit) } else { self.foes_within_long(unit, reach) }
    }

    #[inline(never)]
    fn foes_within_long(&self, unit: UnitId, reach: u8) -> UnitSet {
        self.reached_from(self.footprint(unit), reach, self.encounter.foes(unit) & self.open_to_attack_by(unit))
    }

    /// Those of some units on the board that a blow of this reach gets to.
    #[inline(always)]
    pub(crate) fn reached_from(&self, footprint: Footprint, reach: u8, units: UnitSet) -> UnitSet {
        let near = self.extents.within(footprint, reach.into()) & units;
        if reach <= 1 && self.encounter.grid.is_plain() || near.is_empty() {
            return near;
        }
        self.unobstructed(footprint, reach, near)
    }

    #[inline(never)]
    fn unobstructed(&self, footprint: Footprint, reach: u8, near: UnitSet) -> UnitSet {
        near.filter(|other| self.encounter.grid.reaches(footprint, self.footprint(other), reach))
    }

    /// Whether it can act at all. A dangling unit can, if only to climb.
    #[inline(always)]
    pub(crate) fn acts(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        it.health == Health::Up && !it.is(Flags::HELPLESS | Flags::CHARMED | Flags::RESTRAINED | Flags::FLEEING)
    }

    /// Whether it can do anything out of its turn.
    #[inline]
    pub(crate) fn reacts(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        self.able().contains(unit)
            && !it.is(Flags::FLEEING | Flags::RAN)
            && !it.may_not(Bans::REACTIONS)
            && !matches!(it.plan, Some(Plan::Dodge(_)))
            && !self.is_surprised(self.encounter.side_of(unit))
    }

    #[inline]
    pub(crate) fn flies(&self, unit: UnitId) -> bool {
        self.body(unit).creature.fly.is_some() || self.figure_of(self.mount(unit).unwrap_or(unit), Stat::Fly) > 0
    }

    /// The profile that gives a unit its size, speed and weight.
    #[inline]
    pub(crate) fn body(&self, unit: UnitId) -> &'e Profile {
        self.encounter.profile(self.mount(unit).unwrap_or(unit))
    }

    /// The mount that it is on.
    #[inline]
    pub fn mount(&self, unit: UnitId) -> Option<UnitId> {
        self.is_mounted(unit).then_some(UnitId(unit.0 + 1))
    }

    /// The unit, and its mount.
    #[inline]
    pub(crate) fn with_mount(&self, unit: UnitId) -> UnitSet {
        UnitSet::from(unit) | self.mount(unit)
    }

    /// Whether one unit weighs at least this share of another.
    #[inline]
    pub(crate) fn outweighs(&self, unit: UnitId, other: UnitId, percent: i16) -> bool {
        u64::from(self.weight(unit)) * 100 >= u64::from(self.weight(other)) * percent as u64
    }
}

impl Flags {
    /// The one that stands for a condition, if one does.
    #[inline]
    pub const fn of(condition: Condition) -> Self {
        match condition {
            Condition::Prone => Self::PRONE,
            Condition::Paralysed => Self::PARALYSED,
            Condition::Asleep => Self::ASLEEP,
            Condition::Restrained => Self::RESTRAINED,
            Condition::Blinded => Self::BLINDED,
            Condition::Fleeing => Self::FLEEING,
            Condition::Hasted => Self::HASTED,
            Condition::Unconscious => Self::UNCONSCIOUS,
            Condition::Charmed => Self::CHARMED,
            Condition::Disarmed | Condition::Dangling | Condition::Dying | Condition::Stable => Self::empty(),
        }
    }
}
