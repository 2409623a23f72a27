//! Which units are near a place.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use wide::i8x16;

use super::Footprint;
use crate::setup::limits::UNITS;
use crate::{UnitId, UnitSet};

const LANES: usize = 16;

/// The edges of every unit's footprint. Sixteen units are tested for nearness at once, and a crowd is looked up.
#[derive(Clone, Debug)]
pub(crate) struct Extents {
    blocks: [Block; UNITS / LANES],
    /// Both are empty unless there is more than a block of units.
    columns: Axis,
    rows: Axis,
    /// A hash of all the footprints, which each move updates.
    key: u64,
}

/// Columns and rows, which end at 127.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Block {
    left: [i8; LANES],
    right: [i8; LANES],
    top: [i8; LANES],
    bottom: [i8; LANES],
}

/// For each line of the grid, the units that start before it and those that end before it.
#[derive(Clone, Debug, Default)]
struct Axis(Box<[[UnitSet; 2]]>);

impl Axis {
    /// With every unit on the first square.
    fn new(squares: u8) -> Self {
        Self((0..=squares).map(|line| [UnitSet(if line == 0 { 0 } else { u128::MAX }); 2]).collect())
    }

    #[inline(always)]
    fn shift(&mut self, unit: UnitId, from: [i8; 2], to: [i8; 2]) {
        let unit = UnitSet::from(unit);
        for (edge, (from, to)) in from.into_iter().zip(to).enumerate() {
            let crossed = self.0.iter_mut().take(from.max(to) as usize + 1).skip(from.min(to) as usize + 1);
            crossed.for_each(|line| line[edge].0 ^= unit.0);
        }
    }

    #[inline(always)]
    fn within(&self, start: u8, size: u8, distance: u16) -> UnitSet {
        let (start, distance, last) = (usize::from(start), usize::from(distance), self.0.len() - 1);
        let [started, _] = self.0[last.min(start + usize::from(size) + distance)];
        let [_, ended] = self.0[last.min(start.saturating_sub(distance))];
        started - ended
    }
}

impl Extents {
    pub fn new(units: usize, width: u8, height: u8) -> Self {
        let axis = |squares| if units > LANES { Axis::new(squares) } else { Axis::default() };
        Self { blocks: Default::default(), columns: axis(width), rows: axis(height), key: 0 }
    }

    #[inline(always)]
    fn is_a_crowd(&self) -> bool {
        !self.columns.0.is_empty()
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.blocks[0] = source.blocks[0];
        self.key = source.key;
        if source.is_a_crowd() {
            self.blocks = source.blocks;
            self.columns.0.copy_from_slice(&source.columns.0);
            self.rows.0.copy_from_slice(&source.rows.0);
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn place(&mut self, unit: UnitId, Footprint { at, size }: Footprint) {
        let is_a_crowd = self.is_a_crowd();
        let (block, lane) = (&mut self.blocks[unit.index() % UNITS / LANES], unit.index() % LANES);
        let [columns, rows] = [at.column, at.row].map(|start| [start as i8, (start + size - 1) as i8]);
        if is_a_crowd {
            self.columns.shift(unit, [block.left[lane], block.right[lane]], columns);
            self.rows.shift(unit, [block.top[lane], block.bottom[lane]], rows);
        }
        let key = |block: &Block| {
            let edges = [unit.0 as i8, block.left[lane], block.right[lane], block.top[lane]];
            FixedState::default().hash_one(u32::from_le_bytes(edges.map(i8::cast_unsigned)))
        };
        self.key ^= key(block);
        [block.left[lane], block.right[lane]] = columns;
        [block.top[lane], block.bottom[lane]] = rows;
        self.key ^= key(block);
    }

    /// The units that were last placed within this distance of a footprint on the map.
    #[inline]
    pub fn within(&self, Footprint { at, size }: Footprint, distance: u16) -> UnitSet {
        if self.is_a_crowd() {
            return self.columns.within(at.column, size, distance) & self.rows.within(at.row, size, distance);
        }
        let low = |edge: u8| i8x16::splat(u16::from(edge).saturating_sub(distance) as i8);
        let high =
            |edge: u8| i8x16::splat((u32::from(edge) + u32::from(size) + u32::from(distance) - 1).min(127) as i8);
        let Block { left, right, top, bottom } = self.blocks[0];
        let [left, right, top, bottom] = [left, right, top, bottom].map(i8x16::from_array);
        let beside = low(at.column).simd_gt(right) | left.simd_gt(high(at.column));
        let beyond = low(at.row).simd_gt(bottom) | top.simd_gt(high(at.row));
        UnitSet((!(beside | beyond).to_bitmask() as u16).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Square, mix};

    #[test]
    fn it_agrees_with_the_distance_between_footprints() {
        let footprint = |number: u8| {
            let [column, row, size, ..] = mix(1, number.into()).to_le_bytes();
            let size = 1 + size % 3;
            Footprint { at: Square::new(column.min(128 - size), row % 12), size }
        };
        for units in [16, 17, 128] {
            let mut extents = Extents::new(units.into(), 128, 14);
            (0..units).for_each(|unit| extents.place(UnitId(unit), footprint(!unit)));
            (0..units).for_each(|unit| extents.place(UnitId(unit), footprint(unit)));
            let all = (0..units).map(UnitId).collect::<UnitSet>();
            for (from, distance) in (0..=255).map(footprint).zip([0, 1, 2, 7, 127, u16::MAX].into_iter().cycle()) {
                let near = all.filter(|unit| u16::from(from.distance(footprint(unit.0))) <= distance);
                assert_eq!(extents.within(from, distance) & all, near);
            }
        }
    }
}
