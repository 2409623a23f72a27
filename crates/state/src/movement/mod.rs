//! Where units can go, and how they get there.

mod approaches;
mod field;
mod flood;
mod paths;
mod place;
mod ranges;
mod route;
mod spots;
mod territory;
mod walk;

pub use paths::Paths;

use beleaguer_rules::Stat;

use crate::action::Offers;
use crate::state::{Bans, Flags};
use crate::{Action, Encounter, Gait, Maneuver, Offer, Plan, Square, State, Terrain, UnitId, UnitSet};

/// The movement of the unit whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Activation {
    /// Where its move began, carried along by forced moves.
    pub origin: Square,
    /// The squares of movement that it has left.
    pub left: u16,
    /// Its steps from squares in a foe's reach.
    pub zone_steps: u8,
    /// It has moved, and may not again until it has acted.
    pub moved: bool,
    /// An interrupt has stopped the move under way.
    pub stopped: bool,
    pub passing: bool,
    /// It has given up its move to switch weapons.
    pub switched: bool,
}

impl Activation {
    /// A pass goes on after its blows, and a faction turn's move after its action.
    #[inline]
    pub fn after_action(&mut self, encounter: &Encounter) {
        self.moved &= encounter.is_phased() && !self.passing;
    }
}

impl State<'_> {
    /// The squares that a unit can move in a round, from where it is.
    #[inline]
    pub fn speed(&self, unit: UnitId) -> u16 {
        let (it, profile) = (self.unit(unit), self.encounter.profile(unit));
        let is_usual = !it.is(Flags::MOUNTED | Flags::HASTED) && !it.bans.contains(Bans::MOVE) && profile.has_one_speed;
        if is_usual { profile.speed } else { self.unusual_speed(unit) }
    }

    #[inline(never)]
    fn unusual_speed(&self, unit: UnitId) -> u16 {
        let (it, body) = (self.unit(unit), self.body(unit));
        let pinned = self.is_rooted(unit) || self.mount(unit).is_some_and(|mount| !self.acts(mount));
        let speed = body.swim.filter(|_| self.in_water(unit)).unwrap_or(body.speed);
        let hasted = it.is(Flags::HASTED) || self.mount(unit).is_some_and(|mount| self.unit(mount).is(Flags::HASTED));
        let speed = self.changed_speed(self.mount(unit).unwrap_or(unit), speed);
        if pinned || body.is_mount && !it.is(Flags::MOUNTED) { 0 } else { speed << u8::from(hasted) }
    }

    #[inline]
    fn changed_speed(&self, body: UnitId, speed: u16) -> u16 {
        let speed = match self.figure_of(body, Stat::Fly) {
            feet @ 1.. => speed.max(self.encounter.squares(feet as u16)),
            _ => speed,
        };
        (i32::from(speed) * i32::from(self.figure_of(body, Stat::SpeedPercent)) / 100) as u16
    }

    /// Whether an effect on a unit, or on its mount, keeps it from taking any step.
    #[inline]
    pub(crate) fn is_rooted(&self, unit: UnitId) -> bool {
        let is_held = |unit| self.unit(unit).bans.contains(Bans::MOVE);
        is_held(unit) || self.mount(unit).is_some_and(is_held)
    }

    /// The squares of movement that the unit whose turn it is has left.
    #[inline]
    pub fn movement_left(&self) -> u16 {
        self.core.activation.left
    }

    /// Whether the unit whose turn it is is in the middle of a pass.
    #[inline]
    pub fn is_passing(&self) -> bool {
        self.core.activation.passing
    }

    pub(crate) fn in_water(&self, unit: UnitId) -> bool {
        self.footprint(unit).squares().any(|square| self.encounter.map().terrain(square) == Terrain::Water)
    }

    #[inline]
    pub(crate) fn activate(&mut self, unit: UnitId) {
        let speed = self.speed(unit);
        let left = if self.plan(unit) == Some(Plan::Withdraw) { speed / 2 } else { speed };
        self.core.activation = Activation { origin: self.unit(unit).at, left, ..Activation::default() };
    }

    #[inline]
    pub(crate) fn deactivate(&mut self) {
        self.core.activation = Activation::default();
        (self.core.holders, self.core.struck) = (UnitSet::NONE, UnitSet::NONE);
    }

    pub(crate) fn has_shifted(&self, unit: UnitId) -> bool {
        self.present().contains(unit) && self.unit(unit).at != self.core.activation.origin
    }

    #[inline(always)]
    pub(crate) fn offer_movement(&self, unit: UnitId, out: &mut Offers) {
        let (it, encounter) = (self.unit(unit), self.encounter);
        if matches!(it.plan, Some(Plan::Dodge(_) | Plan::Cast(_))) || it.vows.contains(Bans::MOVE) {
            return;
        }
        if it.is(Flags::PRONE) {
            return self.offer_stand(unit, out);
        }
        if self.core.activation.moved && encounter.is_phased() || self.is_rooted(unit) {
            return;
        }
        match it.plan {
            Some(Plan::Withdraw) => return self.offer_gait(unit, Gait::Withdraw, out),
            Some(Plan::Retreat | Plan::RetrieveWeapon) => return self.offer_gait(unit, Gait::Retreat, out),
            _ => {}
        }
        if !encounter.allows_moves_in_melee() && !self.engagers(unit).is_empty() {
            return;
        }
        if encounter.has(unit, Maneuver::Move) && !self.core.activation.moved {
            self.offer_gait(unit, Gait::Walk, out);
        }
        if encounter.has(unit, Maneuver::Run) && it.is_fresh() && self.may_run(unit) {
            self.offer_gait(unit, Gait::Run, out);
        }
        if encounter.has(unit, Maneuver::Misstep) {
            self.offer_gait(unit, Gait::Misstep, out);
        }
        if encounter.has(unit, Maneuver::Pass) && self.may_pass(unit) {
            self.offer_gait(unit, Gait::Pass, out);
        }
    }

    fn may_run(&self, unit: UnitId) -> bool {
        let untouched = || self.core.activation.left == self.speed(unit) && !self.unit(unit).is(Flags::WAS_ENGAGED);
        !self.encounter.is_phased() || untouched()
    }

    #[inline(always)]
    pub(crate) fn offer_gait(&self, unit: UnitId, gait: Gait, out: &mut Offers) {
        if self.can_go(unit, gait) {
            out.offer(Offer::Moves(gait));
        }
    }

    /// The movement that a move of this gait may use.
    #[inline]
    fn budget(&self, unit: UnitId, gait: Gait) -> u16 {
        let left = self.core.activation.left;
        match gait {
            Gait::Run if self.encounter.is_phased() => 3 * left,
            Gait::Run => left + self.speed(unit),
            _ => left,
        }
    }

    fn offer_stand(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::Stand) && self.core.activation.left >= self.speed(unit) / 2 {
            out.one(Action::Stand);
        }
    }

    pub(crate) fn stand(&mut self, unit: UnitId, log: &mut crate::Log) {
        self.core.activation.left -= self.speed(unit) / 2;
        self.set_prone(unit, false, log);
    }
}
