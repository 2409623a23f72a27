use std::hash::BuildHasher;

use foldhash::quality::FixedState;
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

impl Extents {
    pub fn new(units: usize) -> Self {
        Self { blocks: Default::default(), used: units.div_ceil(LANES), key: 0 }
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.blocks[..self.used].copy_from_slice(&source.blocks[..self.used]);
        self.key = source.key;
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn place(&mut self, unit: UnitId, Footprint { at, size }: Footprint) {
        let (block, lane) = (&mut self.blocks[unit.index() % UNITS / LANES], unit.index() % LANES);
        let key = |block: &Block| {
            let edges = [unit.0 as i8, block.left[lane], block.right[lane], block.top[lane]];
            FixedState::default().hash_one(u32::from_le_bytes(edges.map(i8::cast_unsigned)))
        };
        self.key ^= key(block);
        (block.left[lane], block.right[lane]) = (at.column as i8, (at.column + size - 1) as i8);
        (block.top[lane], block.bottom[lane]) = (at.row as i8, (at.row + size - 1) as i8);
        self.key ^= key(block);
    }

    /// Those of some units that were last placed within this distance of a footprint on the map.
    #[inline]
    pub fn within(&self, Footprint { at, size }: Footprint, distance: u16, among: UnitSet) -> UnitSet {
        let low = |edge: u8| i8x16::splat(u16::from(edge).saturating_sub(distance) as i8);
        let high =
            |edge: u8| i8x16::splat((u32::from(edge) + u32::from(size) + u32::from(distance) - 1).min(127) as i8);
        let (left, right, top, bottom) = (low(at.column), high(at.column), low(at.row), high(at.row));
        let near = |block: &Block| {
            let beside = left.simd_gt(i8x16::from_array(block.right)) | i8x16::from_array(block.left).simd_gt(right);
            let beyond = top.simd_gt(i8x16::from_array(block.bottom)) | i8x16::from_array(block.top).simd_gt(bottom);
            !(beside | beyond).to_bitmask() as u16
        };
        if self.used == 1 {
            return among & UnitSet(near(&self.blocks[0]).into());
        }
        let mut lanes: [u16; UNITS / LANES] = bytemuck::cast(among.0.to_le());
        for (lanes, block) in lanes.iter_mut().zip(&self.blocks).filter(|(lanes, _)| **lanes != 0) {
            *lanes &= near(block).to_le();
        }
        UnitSet(u128::from_le(bytemuck::cast(lanes)))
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
            assert_eq!(extents.within(from, distance, UnitSet(u128::MAX)), near.map(UnitId).collect());
        }
    }
}
