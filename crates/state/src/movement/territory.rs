//! Where a unit could ever take the fight.

use crate::board::{Bits, with_words};
use crate::{Direction, Squares, State, UnitId};

impl State<'_> {
    /// The squares that a unit could have within a reach, given any number of moves and nobody in its way.
    pub fn territory(&self, unit: UnitId, reach: u8) -> Squares {
        let mut squares = Squares::new(self.encounter);
        let layout = self.encounter.grid.layout;
        with_words!(layout, W => squares.fill(layout, self.territory_in::<W>(unit, reach)));
        squares
    }

    fn territory_in<const W: usize>(&self, unit: UnitId, reach: u8) -> Bits<W> {
        let (grid, ground, me) = (&self.encounter.grid, self.ground(unit), self.footprint(unit));
        let fits = Bits::<W>::load(&ground.fits);
        let mut corners = Bits::of(grid.layout, me.at);
        loop {
            let wider = corners | (ground.steps.spread(corners) & fits);
            if wider == corners || self.speed(unit) == 0 {
                break;
            }
            corners = wider;
        }
        let mut covered = corners;
        for _ in 1..me.size {
            covered |= covered.shifted(grid.layout, Direction::East);
            covered |= covered.shifted(grid.layout, Direction::South);
        }
        grid.reach_of(covered, reach) & Bits::load(&grid.inside)
    }
}
