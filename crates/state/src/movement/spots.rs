//! Putting a unit down somewhere, without its walking there.

use beleaguer_rules::Going;

use crate::state::Flags;
use crate::{Fate, Footprint, Log, Square, State, Terrain, UnitId};

impl State<'_> {
    /// The corners of the map's squares that are within a distance of a footprint, for a body of some size.
    fn corners_within(&self, around: Footprint, distance: u8, size: u8) -> impl Iterator<Item = Square> + use<> {
        let map = self.encounter.map();
        let span = move |from: u8, edge: u8| {
            from.saturating_sub(distance).saturating_sub(size - 1)
                ..from.saturating_add(around.size).saturating_add(distance).min(edge)
        };
        let columns = span(around.at.column, map.width());
        span(around.at.row, map.height())
            .flat_map(move |row| columns.clone().map(move |column| Square::new(column, row)))
    }

    /// Whether a unit, on the board or not, could be put down on these squares.
    fn has_room(&self, unit: UnitId, footprint: Footprint) -> bool {
        self.encounter.grid.layout.holds(&self.ground(unit).fits, footprint.at)
            && (self.within(footprint, 0) - self.with_mount(unit)).is_empty()
            && !self.is_kept_for_a_move(unit, footprint.at)
    }

    /// The nearest free square for a unit that is in sight of a footprint, and within a distance of it.
    pub(crate) fn spot_near(&self, unit: UnitId, around: Footprint, most: u8) -> Option<Square> {
        let me = self.footprint(unit);
        (0..=most).find_map(|distance| {
            let suits = |&at: &Square| {
                let there = me.moved_to(at);
                there.distance(around) == distance
                    && self.has_room(unit, there)
                    && self.encounter.grid.walls.in_sight(around, there)
            };
            self.corners_within(around, distance, me.size).filter(suits).min_by_key(|&at| me.at.distance(at))
        })
    }

    /// Where a step would take a unit, if it would move it: nearest to another, or else farthest from its foes.
    pub(crate) fn goal_of(&self, unit: UnitId, toward: Option<UnitId>, feet: i16, way: Going) -> Option<Square> {
        let me = self.footprint(unit);
        let squares = (feet / 5).clamp(0, i8::MAX.into()) as u8;
        let others = match toward.filter(|&other| !way.is_away && self.present().contains(other)) {
            Some(other) => other.into(),
            None => self.encounter.foes(unit) & self.all_standing(),
        };
        let rank = |at: Square| {
            let room = others.iter().map(|other| i16::from(me.moved_to(at).distance(self.footprint(other)))).min();
            (room.map(|room| if way.is_away { -room } else { room }), me.at.distance(at))
        };
        let mut best = (rank(me.at), None);
        let mut consider = |at: Square| {
            if rank(at) < best.0 && self.has_room(unit, me.moved_to(at)) {
                best = (rank(at), Some(at));
            }
        };
        if way.blinks {
            let is_seen =
                |&at: &Square| me.at.distance(at) <= squares && self.encounter.grid.walls.in_sight(me, at.into());
            self.corners_within(me, squares, me.size).filter(is_seen).for_each(&mut consider);
        } else if self.can_be_led(unit) {
            self.for_each_within(unit, squares.into(), &mut consider);
        }
        best.1
    }

    fn can_be_led(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        !it.is_helpless() && !it.is(Flags::PRONE | Flags::RESTRAINED) && it.dangling.is_none() && self.speed(unit) > 0
    }

    /// A forced move, which ends any that the unit was making.
    pub(crate) fn transport(&mut self, unit: UnitId, to: Square, log: &mut Log) {
        self.set_dangling(unit, None, log);
        self.relocate(unit, to, log);
        self.cut_move_short(unit);
    }

    /// A unit whose flight has ended lands on the nearest free ground, unless it is over a chasm.
    pub(crate) fn come_down(&mut self, unit: UnitId, log: &mut Log) {
        let rider = self.encounter.rider_of(unit);
        let (map, me) = (self.encounter.map(), self.footprint(rider));
        if !self.present().contains(rider) || self.flies(rider) || map.fits(me.at, me.size, false) {
            return;
        }
        let is_over_a_chasm = me.squares().any(|square| map.terrain(square) == Terrain::Chasm);
        match self.spot_near(rider, me, 3).filter(|_| !is_over_a_chasm) {
            Some(to) => self.transport(rider, to, log),
            None => self.remove(rider, Fate::Dead, log),
        }
    }
}
