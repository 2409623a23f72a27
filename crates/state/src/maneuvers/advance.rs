//! `advance`, and the falls that come of a push.

use beleaguer_rules::{Mind, Stat};

use super::descriptor::{DYNAMIC, Descriptor};
use crate::action::Offers;
use crate::board::Mobility;
use crate::combat::{Notes, d20_chance};
use crate::setup::Condition;
use crate::setup::tuning::{DC, numbers};
use crate::state::{Cause, Flags, Then};
use crate::{
    Action, Blow, Dice, Direction, Encounter, Event, Fate, Log, Maneuver, Prompt, Purpose, State, Terrain, UnitId,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "advance",
    summary: "After a hit, push the target back and follow",
    family: DYNAMIC,
    does: "pushes the foe",
    mind: Mind::Animal,
    may_use: Encounter::has_attacks,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `advance`.
    Numbers {
        resist_dc = 12, DC, "The check to keep one's feet or one's hold";
    }
}

/// What a unit is pushed into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Landing {
    /// Free, safe ground.
    Open,
    /// A wall, a table, a higher ledge or a creature.
    Blocked,
    /// A drop, with this many d6 of damage.
    Drop(u8),
    /// A chasm.
    Chasm,
}

impl State<'_> {
    /// What a unit would be pushed into, this way.
    pub fn landing(&self, unit: UnitId, way: Direction) -> Landing {
        let unit = self.encounter.rider_of(unit);
        let (map, me) = (self.encounter.map(), self.footprint(unit));
        let to = me.at.step(way);
        if self.is_safe_step(unit, way) {
            return Landing::Open;
        }
        let (height, ground) = (map.top(me.at, me.size), || to.footprint(me.size).map(|square| map.terrain(square)));
        let in_the_way = |it: Terrain| it.is_solid() || it == Terrain::Table || it.height() >= height + 2;
        if ground().any(in_the_way) || map.pinched(me.at, me.size, way) || !self.is_vacant(unit, to) {
            return Landing::Blocked;
        }
        match height.saturating_sub(map.top(to, me.size)) / 2 {
            _ if ground().any(|it| it == Terrain::Chasm) => Landing::Chasm,
            dice @ 1.. if map.fits(to, me.size, false) => Landing::Drop(dice),
            _ => Landing::Blocked,
        }
    }

    /// The chance that a unit resists a push.
    pub fn resist_chance(&self, unit: UnitId) -> f32 {
        d20_chance(self.resist_needs(self.encounter.rider_of(unit)))
    }

    fn resist_needs(&self, unit: UnitId) -> i16 {
        if self.unit(unit).is_helpless() { 21 } else { self.encounter.tuning().advance.resist_dc - self.footing(unit) }
    }

    /// The three ways in which a blow can push its target: straight back first.
    pub fn pushes(&self, blow: Blow) -> [Direction; 3] {
        let back = self.footprint(blow.attacker).direction_to(self.footprint(blow.target)).unwrap_or(Direction::North);
        [back, back.turned(-1), back.turned(1)]
    }

    pub(super) fn pushed(&self, blow: Blow) -> UnitId {
        self.encounter.rider_of(blow.target)
    }

    #[inline]
    pub(crate) fn may_be_pushed(&self, blow: Blow) -> bool {
        self.encounter.in_use.contains(Maneuver::Advance)
            && (self.gives_advance(blow) || self.unit(self.pushed(blow)).dangling.is_some())
    }

    fn gives_advance(&self, blow: Blow) -> bool {
        self.encounter.has(blow.attacker, Maneuver::Advance) && !blow.style.is_ranged() && !blow.is(Notes::QUIET)
    }

    /// After a hit on a target that is still on the board.
    pub(crate) fn may_advance(&mut self, blow: Blow) {
        if let Some(way) = self.unit(self.pushed(blow)).dangling {
            self.resist(blow.ended(), way);
        } else if self.gives_advance(blow)
            && self.hp(blow.target) > 0
            && self.able().contains(blow.attacker)
            && self.still_meet(blow)
        {
            self.ask(blow.attacker, Prompt::Advance(blow.ended()));
        }
    }

    fn picks_its_ground(&self, unit: UnitId) -> bool {
        self.figure_of(unit, Stat::PicksGround) != 0
    }

    pub(crate) fn offer_advances(&self, blow: Blow, out: &mut Offers) {
        let ways = if self.picks_its_ground(self.pushed(blow)) { 1 } else { 3 };
        self.pushes(blow)[..ways].iter().for_each(|&way| out.one(Action::Advance(way)));
        out.one(Action::Done);
    }

    pub(crate) fn advance(&mut self, blow: Blow, way: Direction, log: &mut Log) {
        match self.pushed(blow) {
            unit if self.picks_its_ground(unit) => self.ask(unit, Prompt::GiveGround(blow)),
            _ => self.brace_for_push(blow, way, log),
        }
    }

    pub(crate) fn push(&mut self, blow: Blow, way: Direction, log: &mut Log) {
        let unit = self.pushed(blow);
        match self.landing(unit, way) {
            Landing::Open => {
                self.force_step(unit, way, log);
                self.ask(blow.attacker, Prompt::Follow(unit));
            }
            Landing::Blocked
                if self.unit(unit).is(Flags::PRONE) || self.ground(unit).body.mobility == Mobility::Flies => {}
            _ => self.resist(blow, way),
        }
    }

    fn resist(&mut self, blow: Blow, way: Direction) {
        let unit = self.pushed(blow);
        self.request(
            self.d20(unit, Purpose::Resist, blow.cause().index(), self.resist_needs(unit)),
            Then::Resist(blow, way),
        );
    }

    pub(crate) fn resist_rolled(&mut self, blow: Blow, way: Direction, resisted: bool, log: &mut Log) {
        let unit = self.pushed(blow);
        match (self.landing(unit, way), resisted) {
            (Landing::Drop(_) | Landing::Chasm, true) => self.set_dangling(unit, Some(way), log),
            (landing @ (Landing::Drop(_) | Landing::Chasm), false) => self.fall(unit, way, landing, blow.cause(), log),
            (_, false) if self.unit(unit).dangling.is_none() => self.set_prone(unit, true, log),
            _ => {}
        }
    }

    /// Sends a unit over an edge.
    pub(crate) fn fall(&mut self, unit: UnitId, way: Direction, landing: Landing, cause: Cause, log: &mut Log) {
        let feet = if let Landing::Drop(dice) = landing { Some(10 * u16::from(dice)) } else { None };
        log.event(crate::Event::Fell { unit, feet });
        let Landing::Drop(dice) = landing else {
            if let Some(mount) = self.mount(unit) {
                self.remove(mount, Fate::Dead, log);
            }
            if self.present().contains(unit) {
                self.remove(unit, Fate::Dead, log);
            }
            return;
        };
        self.set_dangling(unit, None, log);
        self.set_prone(unit, true, log);
        self.force_step(unit, way, log);
        self.request(self.dice(unit, Purpose::Fall, cause.index(), Dice::new(dice.into(), 6, 0)), Then::Fall(cause));
    }

    pub(crate) fn set_dangling(&mut self, unit: UnitId, way: Option<Direction>, log: &mut Log) {
        if std::mem::replace(&mut self.unit_mut(unit).dangling, way) != way {
            self.refresh_rolls(unit);
            self.let_go_if_down(unit, log);
            log.event(Event::Condition { unit, condition: Condition::Dangling, gained: way.is_some() });
        }
    }

    /// The steps that bring a pushed foe back into reach, unless it still is.
    pub(crate) fn offer_follows(&self, unit: UnitId, foe: UnitId, out: &mut Offers) {
        let at = self.unit(unit).at;
        if self.present().contains(foe) && self.is_nimble(unit) && !self.reaches_from(unit, at, foe) {
            let follows = |&way: &Direction| self.is_safe_step(unit, way) && self.reaches_from(unit, at.step(way), foe);
            Direction::all().filter(follows).for_each(|way| out.one(Action::Step(way)));
        }
    }
}
