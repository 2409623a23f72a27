//! `kick-table` and `throw-sand`.

use crate::action::Offers;
use crate::board::squares_between;
use crate::setup::{Ability, Condition};
use crate::state::{Flags, Then};
use crate::{Action, Event, Footprint, Maneuver, ManeuverSet, Purpose, Sink, Square, State, Terrain, UnitId};

impl State<'_> {
    /// Whether there is an overturned table on this square.
    pub fn is_overturned(&self, square: Square) -> bool {
        self.table_at(square).is_some_and(|table| self.counters[table] != 0)
    }

    pub(crate) fn table_at(&self, square: Square) -> Option<usize> {
        self.encounter.tables.binary_search_by_key(&(square.row, square.column), |it| (it.row, it.column)).ok()
    }

    /// Whether a table on this square lies beside a unit, and in the line of a shot at it.
    pub fn table_would_cover(&self, table: Square, unit: UnitId, shooter: UnitId) -> bool {
        let (me, from) = (self.footprint(unit), self.footprint(shooter));
        me.distance(table.into()) == 1 && me.squares().any(|at| squares_between(at, from.at).any(|(it, _)| it == table))
    }

    #[inline]
    pub(crate) fn has_cover(&self, unit: UnitId, shooter: UnitId) -> bool {
        let covers = |table| self.is_overturned(table) && self.table_would_cover(table, unit, shooter);
        self.encounter.in_use.contains(Maneuver::KickTable) && self.terrain_around(unit, Terrain::Table).any(covers)
    }

    /// The squares of this terrain under or beside a unit.
    fn terrain_around(&self, unit: UnitId, terrain: Terrain) -> impl Iterator<Item = Square> {
        let me = self.footprint(unit);
        let around = Footprint { at: me.at.offset(-1, -1), size: me.size + 2 };
        around.squares().filter(move |&square| self.encounter.map().terrain(square) == terrain)
    }

    #[inline]
    pub(crate) fn offer_tricks(&self, unit: UnitId, out: &mut Offers) {
        let maneuvers = self.encounter.maneuvers(unit);
        if !maneuvers.intersects(const { ManeuverSet::of(&[Maneuver::KickTable, Maneuver::ThrowSand]) })
            || !self.unit(unit).is_fresh()
        {
            return;
        }
        if maneuvers.contains(Maneuver::KickTable) {
            let upright = self.terrain_around(unit, Terrain::Table).filter(|&table| !self.is_overturned(table));
            upright.for_each(|table| out.one(Action::KickTable(table)));
        }
        if maneuvers.contains(Maneuver::ThrowSand) && self.terrain_around(unit, Terrain::Sand).next().is_some() {
            out.each(self.foes_within(unit, 1).filter(|foe| !self.unit(foe).is_helpless()), Action::ThrowSand);
        }
    }

    pub(crate) fn kick_table(&mut self, unit: UnitId, square: Square) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        if let Some(table) = self.table_at(square) {
            self.counters[table] = 1;
        }
    }

    pub(crate) fn throw_sand(&mut self, unit: UnitId, target: UnitId) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        let needs = self.encounter.tuning().throw_sand.dc - self.encounter.profile(target).modifier(Ability::Dex);
        self.request(self.d20(target, Purpose::Sand, unit.0.into(), needs), Then::Sand);
    }

    pub(crate) fn sand_rolled(&mut self, unit: UnitId, ducked: bool, sink: &mut impl Sink) {
        if !ducked {
            let next_round_too = if self.encounter.is_phased() { Flags::SANDED_NEXT } else { Flags::empty() };
            self.unit_mut(unit).flags |= Flags::SANDED | next_round_too;
            sink.event(Event::Condition { unit, condition: Condition::Blinded, gained: true });
        }
    }
}
