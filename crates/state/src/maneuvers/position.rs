//! The options `flanking` and `high_ground`.

use crate::setup::tuning::{BONUS, numbers};
use crate::{Footprint, Square, State, UnitId, UnitSet};

numbers! {
    /// The numbers of `flanking`.
    Flanking {
        to_hit = 2, BONUS, "Added to melee attacks on a flanked unit";
    }
}

numbers! {
    /// The numbers of `high_ground`.
    HighGround {
        feet = 5, 5..=45, "The height that gives advantage";
    }
}

/// The sides and corners of a foe that are across from an ally.
#[derive(Clone, Copy, Debug)]
pub struct Flanks {
    foe: Footprint,
    ways: u8,
}

impl Flanks {
    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.ways == 0
    }

    /// Whether a unit that stands here is on one.
    #[inline]
    pub fn are_held_from(self, at: Footprint) -> bool {
        !self.is_empty() && self.foe.direction_to(at).is_some_and(|way| self.ways >> way as u8 & 1 != 0)
    }
}

impl State<'_> {
    /// Whether flanking is on, and two able foes have a unit in reach from opposite sides or corners.
    #[inline(always)]
    pub fn is_flanked(&self, unit: UnitId) -> bool {
        self.encounter.setup().options.flanking && self.is_between_foes(unit)
    }

    /// Whether it would be flanked on this square of the map.
    pub fn is_flanked_at(&self, unit: UnitId, at: Square) -> bool {
        self.encounter.setup().options.flanking && self.is_between_foes_at(unit, at)
    }

    /// Whether it would be flanked, if that option were on.
    #[inline(never)]
    pub(crate) fn is_between_foes(&self, unit: UnitId) -> bool {
        let engagers = self.engagers(unit);
        engagers.has_several() && are_opposed(self.sides_beset(self.footprint(unit), engagers))
    }

    #[inline]
    fn is_between_foes_at(&self, unit: UnitId, at: Square) -> bool {
        are_opposed(self.sides_beset(self.footprint(unit).moved_to(at), self.engagers_at(unit, at)))
    }

    /// Whether a unit on this square of the map would flank a foe that it has in reach from there.
    #[inline]
    pub fn would_flank(&self, unit: UnitId, at: Square, foe: UnitId) -> bool {
        self.flanks_of(unit, foe).are_held_from(self.footprint(unit).moved_to(at))
    }

    /// Where a unit would flank a foe from.
    #[inline]
    pub fn flanks_of(&self, unit: UnitId, foe: UnitId) -> Flanks {
        let helpers = if self.encounter.setup().options.flanking { self.engagers(foe) - unit } else { UnitSet::NONE };
        let beset = self.sides_beset(self.footprint(foe), helpers);
        Flanks { foe: self.footprint(foe), ways: beset.rotate_left(4) }
    }

    /// A bit for each direction in which one of these foes stands.
    #[inline]
    fn sides_beset(&self, me: Footprint, foes: UnitSet) -> u8 {
        let ways = foes.iter().filter_map(|foe| me.direction_to(self.footprint(foe)));
        ways.fold(0, |sides, way| sides | 1 << way as u8)
    }

    /// Whether high ground is on, and a unit on this square would strike a foe from far enough above.
    #[inline(always)]
    pub fn has_high_ground(&self, unit: UnitId, at: Square, foe: UnitId) -> bool {
        let (map, target) = (self.encounter.map(), self.footprint(foe));
        let above = || i16::from(map.top(at, self.unit(unit).size)) - i16::from(map.top(target.at, target.size));
        self.encounter.has_heights && above() * 5 >= self.encounter.tuning().high_ground.feet
    }
}

#[inline]
fn are_opposed(sides: u8) -> bool {
    sides & sides >> 4 != 0
}
