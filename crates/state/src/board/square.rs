use std::fmt;

use beleaguer_input::named_enum;

/// A 5-foot square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Square {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Square {
    /// The square at this column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The larger of the column and row differences.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }

    /// The neighbour in a direction. Past the top or left edge it wraps to a square that is on no map.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (right, down) = direction.offset();
        self.offset(right, down)
    }

    #[inline]
    pub(crate) const fn offset(self, right: i8, down: i8) -> Self {
        Self::new(self.column.wrapping_add_signed(right), self.row.wrapping_add_signed(down))
    }

    /// The squares of a footprint of this side, with its top left corner here.
    #[inline]
    pub fn footprint(self, size: u8) -> impl Iterator<Item = Self> {
        (0..size as i8).flat_map(move |down| (0..size as i8).map(move |right| self.offset(right, down)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.column, self.row)
    }
}

/// The squares that a unit covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// Its top left square.
    pub at: Square,
    /// Its side, in squares.
    pub size: u8,
}

impl Footprint {
    /// The same footprint, somewhere else.
    #[inline]
    pub const fn moved_to(self, at: Square) -> Self {
        Self { at, size: self.size }
    }

    /// Its squares.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.at.footprint(self.size)
    }

    /// The distance between the nearest squares of the two: 1 when they touch.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        let (right, down) =
            (i32::from(other.at.column) - i32::from(self.at.column), i32::from(other.at.row) - i32::from(self.at.row));
        let ahead = right.max(down) - i32::from(self.size);
        let behind = -right.min(down) - i32::from(other.size);
        (ahead.max(behind) + 1).max(0) as u8
    }

    /// The side or corner on which the other lies, unless the two overlap.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let (right, down) = self.gaps(other);
        Direction::from_offset(right.signum() as i8, down.signum() as i8)
    }

    #[inline]
    fn gaps(self, other: Self) -> (i32, i32) {
        let gap = |from: u8, to: u8| {
            let ahead = i32::from(to) - i32::from(from);
            (ahead - i32::from(self.size) + 1).max(0) + (ahead + i32::from(other.size) - 1).min(0)
        };
        (gap(self.at.column, other.at.column), gap(self.at.row, other.at.row))
    }
}

impl From<Square> for Footprint {
    #[inline]
    fn from(at: Square) -> Self {
        Self { at, size: 1 }
    }
}

named_enum! {
    /// One of the eight ways to step. North is up.
    Direction {
        North = "north",
        NorthEast = "north-east",
        East = "east",
        SouthEast = "south-east",
        South = "south",
        SouthWest = "south-west",
        West = "west",
        NorthWest = "north-west",
    }
}

impl Direction {
    /// The change in column and in row.
    #[inline]
    pub const fn offset(self) -> (i8, i8) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// This direction, turned clockwise by so many eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i8).wrapping_add(eighths) as usize % 8]
    }

    #[inline]
    pub(crate) fn from_offset(right: i8, down: i8) -> Option<Self> {
        use Direction::*;
        const COMPASS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        COMPASS[(down + 1) as usize][(right + 1) as usize]
    }

    #[inline]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn footprints_measure_from_their_nearest_squares() {
        let ogre = Footprint { at: Square::new(2, 2), size: 2 };
        for (column, row, distance, direction) in [
            (4, 3, 1, Some(Direction::East)),
            (1, 1, 1, Some(Direction::NorthWest)),
            (3, 7, 4, Some(Direction::South)),
            (3, 3, 0, None),
        ] {
            let other = Square::new(column, row).into();
            assert_eq!((ogre.distance(other), other.distance(ogre)), (distance, distance));
            assert_eq!(ogre.direction_to(other), direction);
        }
    }
}
