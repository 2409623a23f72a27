use std::hash::{Hash, Hasher};

use beleaguer_state::State;

/// Packs a position into a few bytes that no other position of its encounter has.
///
/// It keeps all that the position feeds a hasher. Most of that is zeros and small numbers, so each number
/// takes as few bytes as it needs, and a run of zeros takes one.
#[derive(Debug, Default)]
pub(crate) struct Packer {
    bytes: Vec<u8>,
    zeros: u64,
}

impl Packer {
    pub fn pack(&mut self, state: &State) -> &[u8] {
        self.bytes.clear();
        self.zeros = 0;
        state.hash(self);
        self.end_zeros();
        &self.bytes
    }

    #[inline]
    fn number(&mut self, number: u32) {
        if number == 0 {
            self.zeros += 1;
        } else {
            self.end_zeros();
            self.varint(u64::from(number) << 1);
        }
    }

    #[inline]
    fn end_zeros(&mut self) {
        if self.zeros > 0 {
            self.varint(self.zeros << 1 | 1);
            self.zeros = 0;
        }
    }

    #[inline]
    fn varint(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

impl Hasher for Packer {
    fn finish(&self) -> u64 {
        self.bytes.len() as u64
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.number(byte.into()));
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.number(number.into());
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.number(number);
    }

    #[inline]
    fn write_u128(&mut self, number: u128) {
        if number == 0 { self.zeros += 4 } else { (0..4).for_each(|part| self.number((number >> (32 * part)) as u32)) }
    }

    /// Only lengths and the tags of enums come this way.
    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.number(number as u32);
    }
}
