//! `advance` and what comes of it: `halt`, falling, dangling and `climb`.

use crate::action::Offers;
use crate::board::Mobility;
use crate::combat::{Notes, d20_chance};
use crate::setup::Condition;
use crate::state::{Flags, Then};
use crate::{Action, Blow, Dice, Direction, Event, Fate, Maneuver, Prompt, Purpose, Sink, State, Terrain, UnitId};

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
        let in_the_way = |it: Terrain| matches!(it, Terrain::Wall | Terrain::Table) || it.height() >= height + 2;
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
        if self.unit(unit).is_helpless() {
            21
        } else {
            self.encounter.tuning().advance.resist_dc - self.encounter.profile(unit).footing()
        }
    }

    /// The three ways in which a blow can push its target: straight back first.
    pub fn pushes(&self, blow: Blow) -> [Direction; 3] {
        let back = self.footprint(blow.attacker).direction_to(self.footprint(blow.target)).unwrap_or(Direction::North);
        [back, back.turned(-1), back.turned(1)]
    }

    fn pushed(&self, blow: Blow) -> UnitId {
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
            self.resist(blow, way);
        } else if self.gives_advance(blow) && self.hp(blow.target) > 0 && self.able().contains(blow.attacker) {
            self.ask(blow.attacker, Prompt::Advance(blow));
        }
    }

    fn picks_its_ground(&self, unit: UnitId) -> bool {
        self.unit(unit).is(Flags::DEFENDING) && self.able().contains(unit)
    }

    pub(crate) fn offer_advances(&self, blow: Blow, out: &mut Offers) {
        let ways = if self.picks_its_ground(self.pushed(blow)) { 1 } else { 3 };
        self.pushes(blow)[..ways].iter().for_each(|&way| out.one(Action::Advance(way)));
        out.one(Action::Done);
    }

    pub(crate) fn advance(&mut self, blow: Blow, way: Direction, sink: &mut impl Sink) {
        match self.pushed(blow) {
            unit if self.picks_its_ground(unit) => self.ask(unit, Prompt::GiveGround(blow)),
            _ => self.brace_for_push(blow, way, sink),
        }
    }

    /// Whether halting this blow's push would leave the target its reaction.
    pub fn halts_freely(&self, blow: Blow) -> bool {
        let unit = self.pushed(blow);
        self.has_shield(unit) || self.outweighs(unit, blow.attacker, self.encounter.tuning().halt.free_weight_percent)
    }

    pub(crate) fn brace_for_push(&mut self, blow: Blow, way: Direction, sink: &mut impl Sink) {
        let unit = self.pushed(blow);
        let can_pay = self.halts_freely(blow) || !self.unit(unit).is(Flags::REACTED);
        if self.encounter.has(unit, Maneuver::Halt) && self.reacts(unit) && can_pay {
            self.ask(unit, Prompt::Halt(blow, way));
        } else {
            self.push(blow, way, sink);
        }
    }

    pub(crate) fn halt(&mut self, blow: Blow, way: Direction) {
        let unit = self.pushed(blow);
        if !self.halts_freely(blow) {
            self.unit_mut(unit).flags |= Flags::REACTED;
        }
        let needs = self.encounter.tuning().halt.dc + self.own_bonus(blow) - self.encounter.profile(unit).footing();
        self.request(self.d20(unit, Purpose::Halt, blow.cause().index(), needs), Then::Halt(blow, way));
    }

    pub(crate) fn halt_rolled(&mut self, blow: Blow, way: Direction, halted: bool, sink: &mut impl Sink) {
        if !halted {
            self.push(blow, way, sink);
        }
    }

    pub(crate) fn push(&mut self, blow: Blow, way: Direction, sink: &mut impl Sink) {
        let unit = self.pushed(blow);
        match self.landing(unit, way) {
            Landing::Open => {
                self.force_step(unit, way, sink);
                self.ask(blow.attacker, Prompt::Follow(unit));
            }
            Landing::Blocked if self.unit(unit).is(Flags::PRONE) || self.ground(unit).mobility == Mobility::Flies => {}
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

    pub(crate) fn resist_rolled(&mut self, blow: Blow, way: Direction, resisted: bool, sink: &mut impl Sink) {
        let unit = self.pushed(blow);
        match (self.landing(unit, way), resisted) {
            (Landing::Drop(_) | Landing::Chasm, true) => self.set_dangling(unit, Some(way), sink),
            (Landing::Chasm, false) => {
                if let Some(mount) = self.mount(unit) {
                    self.remove(mount, Fate::Dead, sink);
                }
                self.remove(unit, Fate::Dead, sink);
            }
            (Landing::Drop(dice), false) => {
                self.set_dangling(unit, None, sink);
                self.set_prone(unit, true, sink);
                self.force_step(unit, way, sink);
                let roll = self.dice(unit, Purpose::Fall, blow.cause().index(), Dice::new(dice.into(), 6, 0));
                self.request(roll, Then::Fall(blow.cause()));
            }
            (_, false) if self.unit(unit).dangling.is_none() => self.set_prone(unit, true, sink),
            _ => {}
        }
    }

    fn set_dangling(&mut self, unit: UnitId, way: Option<Direction>, sink: &mut impl Sink) {
        if std::mem::replace(&mut self.unit_mut(unit).dangling, way) != way {
            self.refresh_rolls(unit);
            sink.event(Event::Condition { unit, condition: Condition::Dangling, gained: way.is_some() });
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

    pub(crate) fn offer_climb(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::Climb) && self.unit(unit).blows == 0 && !self.unit(unit).is(Flags::BUSY) {
            out.one(Action::Climb);
        }
    }

    pub(crate) fn climb(&mut self, unit: UnitId) {
        let it = self.unit_mut(unit);
        it.flags |= Flags::BUSY;
        let needs = self.encounter.tuning().climb.dc - self.encounter.profile(unit).footing();
        self.request(self.d20(unit, Purpose::Climb, 0, needs), Then::Climb);
    }

    pub(crate) fn climb_rolled(&mut self, unit: UnitId, up: bool, sink: &mut impl Sink) {
        if up {
            self.set_dangling(unit, None, sink);
        }
    }
}
