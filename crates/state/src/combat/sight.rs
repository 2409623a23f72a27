//! Who sees whom, in the dark and among the invisible.

use crate::setup::{Light, Stat};
use crate::{State, UnitId};

impl State<'_> {
    /// Whether neither darkness nor invisibility hides one unit from another. Walls and blindness are not asked about.
    #[inline]
    pub fn sees(&self, unit: UnitId, other: UnitId) -> bool {
        !self.encounter.program.hides || self.makes_out(unit, other)
    }

    #[inline(never)]
    fn makes_out(&self, unit: UnitId, other: UnitId) -> bool {
        let is_invisible = self.figure_of(other, Stat::Invisible) != 0;
        if unit == other || is_invisible && self.figure_of(unit, Stat::SeesInvisible) == 0 {
            return unit == other;
        }
        let feet = 5 * i16::from(self.distance(unit, other));
        self.figure_of(unit, Stat::Infravision) >= feet || self.is_lit(other)
    }

    /// Whether any light falls on a unit.
    pub fn is_lit(&self, unit: UnitId) -> bool {
        let lights = |bearer: UnitId| {
            self.figure_of(bearer, Stat::Light) >= 5 * i16::from(self.distance(bearer, unit)).max(1)
                && self.figure_of(bearer, Stat::Doused) == 0
                && self.encounter.grid.walls.in_sight(self.footprint(bearer), self.footprint(unit))
        };
        self.encounter.setup().light != Light::Dark || self.present().iter().any(lights)
    }
}
