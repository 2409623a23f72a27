//! Putting units on squares.

use beleaguer_rules::Ending;

use crate::board::Ground;
use crate::ids::ones;
use crate::setup::Goal;
use crate::state::Flags;
use crate::{Direction, Event, Fate, Footprint, Log, SideId, Square, State, Terrain, UnitId, UnitSet};

impl<'e> State<'e> {
    #[inline(always)]
    pub(crate) fn ground(&self, unit: UnitId) -> &'e Ground {
        &self.encounter.grounds[self.kind_of_ground(unit)]
    }

    #[inline]
    pub(crate) fn kind_of_ground(&self, unit: UnitId) -> usize {
        let body = self.body(unit);
        if body.ground != body.ground_in_flight && self.flies(unit) { body.ground_in_flight } else { body.ground }
    }

    /// Puts a unit on its side's board, or takes it off.
    #[inline]
    pub(crate) fn toggle_occupancy(&mut self, unit: UnitId) {
        let (layout, footprint) = (self.encounter.grid.layout, self.footprint(unit));
        layout.toggle(&mut self.occupancy[self.encounter.side_of(unit).index() * layout.words()..], footprint);
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, unit: UnitId, footprint: Footprint) {
        let it = self.unit_mut(unit);
        (it.at, it.size) = (footprint.at, footprint.size);
        self.extents.place(unit, footprint);
        self.set_contacts(unit, self.reached_from(footprint, 1, self.encounter.foes(unit) & self.present()));
    }

    #[inline(always)]
    pub(crate) fn set_contacts(&mut self, unit: UnitId, foes: UnitSet) {
        if foes != self.contacts[unit] {
            self.change_contacts(unit, foes);
        }
    }

    #[inline(never)]
    fn change_contacts(&mut self, unit: UnitId, foes: UnitSet) {
        let before = std::mem::replace(&mut self.contacts[unit], foes);
        for foe in before - foes {
            self.contacts[foe] -= unit;
            self.in_contact.set(foe, !self.contacts[foe].is_empty());
        }
        for foe in foes - before {
            self.contacts[foe] |= unit;
        }
        self.in_contact |= foes;
        self.in_contact.set(unit, !foes.is_empty());
    }

    /// Whether no other unit is on the squares that a unit would cover with its corner here, on the map.
    #[inline]
    pub(crate) fn is_vacant(&self, unit: UnitId, at: Square) -> bool {
        (self.within(self.footprint(unit).moved_to(at), 0) - self.encounter.casts.mounts - unit).is_empty()
    }

    /// Whether a unit can step this way onto free, safe ground.
    #[inline]
    pub(crate) fn is_safe_step(&self, unit: UnitId, way: Direction) -> bool {
        let at = self.unit(unit).at;
        self.ground(unit).steps.joins(at, way) && self.is_vacant(unit, at.step(way))
    }

    /// Whether it can step any way.
    #[inline]
    pub(crate) fn has_a_safe_step(&self, unit: UnitId) -> bool {
        self.has_a_step(unit, |_| true)
    }

    /// The same, to a place that passes a test.
    #[inline(always)]
    pub(super) fn has_a_step(&self, unit: UnitId, passes: impl Fn(Footprint) -> bool) -> bool {
        let (me, layout) = (self.footprint(unit), self.encounter.grid.layout);
        let ways = self.ground(unit).steps.ways_from(me.at);
        let is_free = |to| match me.size {
            1 => self.encounter.sides().all(|side| !layout.holds(self.board_of(side), to)),
            _ => self.is_vacant(unit, to),
        };
        let mut steps = ones(ways).map(|way| me.at.step(Direction::ALL[usize::from(way % 8)]));
        steps.any(|to| is_free(to) && passes(me.moved_to(to)))
    }

    /// And the boards of the later sides after it.
    #[inline(always)]
    pub(super) fn board_of(&self, side: SideId) -> &[u64] {
        &self.occupancy[side.index() * self.encounter.grid.layout.words()..]
    }

    /// Whether a unit can take a step out of its turn at all.
    #[inline]
    pub(crate) fn is_nimble(&self, unit: UnitId) -> bool {
        self.able().contains(unit) && !self.unit(unit).is(Flags::PRONE) && self.speed(unit) > 0
    }

    /// Moves a unit, with its mount, and lets it escape if it has reached an exit.
    #[inline]
    pub(crate) fn relocate(&mut self, unit: UnitId, to: Square, log: &mut Log) {
        let (layout, from) = (self.encounter.grid.layout, self.footprint(unit));
        let board = &mut self.occupancy[self.encounter.side_of(unit).index() * layout.words()..];
        layout.toggle(board, from);
        layout.toggle(board, from.moved_to(to));
        self.place(unit, from.moved_to(to));
        if let Some(mount) = self.mount(unit) {
            self.place(mount, self.footprint(unit));
        }
        log.event(Event::Moved { unit, to });
        if self.encounter.charms.end_by_moves {
            // What goes along with it is brought up when the fight is next judged.
            self.core.shaken |= self.encounter.charms.grips != 0;
            for moved in self.with_mount(unit) {
                self.end_effects(moved, Ending::Moves, log);
                self.let_go(moved, Ending::GiverMoves, log);
            }
        }
        let encounter = self.encounter;
        if encounter.side(encounter.side_of(unit)).goal == Goal::Escape
            && self.footprint(unit).squares().any(|square| encounter.map().terrain(square) == Terrain::Exit)
        {
            self.remove(unit, Fate::Escaped, log);
        }
    }

    /// A step that costs no movement and provokes nothing.
    pub(crate) fn force_step(&mut self, unit: UnitId, way: Direction, log: &mut Log) {
        let unit = self.encounter.rider_of(unit);
        if !self.encounter.is_phased() && self.acting_unit() == Some(unit) {
            self.core.activation.origin = self.core.activation.origin.step(way);
        }
        self.relocate(unit, self.unit(unit).at.step(way), log);
    }
}
