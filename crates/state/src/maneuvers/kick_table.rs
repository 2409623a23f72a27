//! `kick-table`.

use super::descriptor::{DYNAMIC, Descriptor};
use crate::action::Offers;
use crate::board::squares_between;
use crate::state::Flags;
use crate::{Action, Footprint, Maneuver, Square, State, Terrain, UnitId};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "kick-table",
    summary: "Overturn a table as cover from missiles",
    family: DYNAMIC,
    does: "kicks over the table at",
    may_use: |encounter, _| !encounter.tables.is_empty(),
    ..Descriptor::USUAL
};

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
    pub(crate) fn terrain_around(&self, unit: UnitId, terrain: Terrain) -> impl Iterator<Item = Square> {
        let me = self.footprint(unit);
        let around = Footprint { at: me.at.offset(-1, -1), size: me.size + 2 };
        around.squares().filter(move |&square| self.encounter.map().terrain(square) == terrain)
    }

    #[inline]
    pub(crate) fn offer_kicks(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.has(unit, Maneuver::KickTable) && !self.encounter.tables.is_empty() && self.is_fresh(unit) {
            let upright = self.terrain_around(unit, Terrain::Table).filter(|&table| !self.is_overturned(table));
            upright.for_each(|table| out.one(Action::KickTable(table)));
        }
    }

    pub(crate) fn kick_table(&mut self, unit: UnitId, square: Square) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        if let Some(table) = self.table_at(square) {
            self.counters[table] = 1;
        }
    }
}
