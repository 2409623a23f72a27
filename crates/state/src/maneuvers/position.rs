//! The options `flanking` and `high_ground`.

use crate::setup::tuning::{BONUS, numbers};
use crate::{Footprint, Square, State, UnitId};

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
    #[inline]
    pub fn is_flanked(&self, unit: UnitId) -> bool {
        self.encounter.setup().options.flanking && self.is_flanked_at(unit, self.unit(unit).at)
    }

    /// Whether it would be flanked on this square of the map.
    pub fn is_flanked_at(&self, unit: UnitId, at: Square) -> bool {
        self.encounter.setup().options.flanking && self.is_between_foes_at(unit, at)
    }

    /// Whether it would be flanked, if that option were on.
    pub(crate) fn is_between_foes(&self, unit: UnitId) -> bool {
        self.is_between_foes_at(unit, self.unit(unit).at)
    }

    #[inline]
    fn is_between_foes_at(&self, unit: UnitId, at: Square) -> bool {
        let foes = self.encounter.foes(unit) & self.able();
        foes.has_several() && are_opposed(self.sides_beset(unit, at, None))
    }

    /// Whether a unit on this square of the map would flank a foe that it has in reach from there.
    #[inline]
    pub fn would_flank(&self, unit: UnitId, at: Square, foe: UnitId) -> bool {
        self.flanks_of(unit, foe).are_held_from(self.footprint(unit).moved_to(at))
    }

    /// Where a unit would flank a foe from.
    #[inline]
    pub fn flanks_of(&self, unit: UnitId, foe: UnitId) -> Flanks {
        let has_help = || !((self.encounter.foes(foe) & self.able()) - unit).is_empty();
        let is_possible = self.encounter.setup().options.flanking && has_help();
        let beset = if is_possible { self.sides_beset(foe, self.unit(foe).at, Some(unit)) } else { 0 };
        Flanks { foe: self.footprint(foe), ways: beset.rotate_left(4) }
    }

    /// A bit for each direction from which a foe engages it.
    fn sides_beset(&self, unit: UnitId, at: Square, except: Option<UnitId>) -> u8 {
        let me = self.footprint(unit).moved_to(at);
        let ways = (self.engagers_at(unit, at) - except).iter().filter_map(|foe| me.direction_to(self.footprint(foe)));
        ways.fold(0, |sides, way| sides | 1 << way as u8)
    }

    /// Whether high ground is on, and a unit on this square would strike a foe from far enough above.
    #[inline]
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
