use std::hash::{Hash, Hasher};

use wide::i8x16;

use super::Footprint;
use crate::setup::limits::UNITS;
use crate::{UnitId, UnitSet};

const LANES: usize = 16;

/// The edges of every unit's footprint, laid out so that sixteen units are tested for nearness at once.
#[derive(Clone, Debug)]
pub(crate) struct Extents {
    blocks: [Block; UNITS / LANES],
    used: usize,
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

impl Hash for Extents {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for block in &self.blocks[..self.used] {
            for edges in [block.left, block.right, block.top] {
                hasher.write_u128(u128::from_le_bytes(edges.map(i8::cast_unsigned)));
            }
        }
    }
}

impl Extents {
    pub fn new(units: usize) -> Self {
        Self { blocks: Default::default(), used: units.div_ceil(LANES) }
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.blocks[..self.used].copy_from_slice(&source.blocks[..self.used]);
    }

    #[inline]
    pub fn place(&mut self, unit: UnitId, Footprint { at, size }: Footprint) {
        let (block, lane) = (&mut self.blocks[unit.index() % UNITS / LANES], unit.index() % LANES);
        (block.left[lane], block.right[lane]) = (at.column as i8, (at.column + size - 1) as i8);
        (block.top[lane], block.bottom[lane]) = (at.row as i8, (at.row + size - 1) as i8);
    }

    /// The units that were last placed within this distance of a footprint on the map, and perhaps numbers
    /// that no unit has.
    #[inline]
    pub fn within(&self, Footprint { at, size }: Footprint, distance: u16) -> UnitSet {
        let low = |edge: u8| i8x16::splat(u16::from(edge).saturating_sub(distance) as i8);
        let high =
            |edge: u8| i8x16::splat((u32::from(edge) + u32::from(size) + u32::from(distance) - 1).min(127) as i8);
        let (left, right, top, bottom) = (low(at.column), high(at.column), low(at.row), high(at.row));
        let near = |block: &Block| {
            let beside = left.simd_gt(i8x16::from_array(block.right)) | i8x16::from_array(block.left).simd_gt(right);
            let beyond = top.simd_gt(i8x16::from_array(block.bottom)) | i8x16::from_array(block.top).simd_gt(bottom);
            u128::from(!(beside | beyond).to_bitmask() as u16)
        };
        UnitSet(match self.used {
            1 => near(&self.blocks[0]),
            2 => near(&self.blocks[0]) | near(&self.blocks[1]) << LANES,
            _ => self.blocks[..self.used].iter().rev().fold(0, |set, block| set << LANES | near(block)),
        })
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
        let mut extents = Extents::new(128);
        (0..128).for_each(|unit| extents.place(UnitId(unit), footprint(unit)));
        for (from, distance) in (0..=255).map(footprint).zip([0, 1, 2, 7, 127, u16::MAX].into_iter().cycle()) {
            let near = (0..128).filter(|&unit| u16::from(from.distance(footprint(unit))) <= distance);
            assert_eq!(extents.within(from, distance), near.map(UnitId).collect());
        }
    }
}
