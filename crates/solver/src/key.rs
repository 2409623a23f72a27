use std::hash::{Hash, Hasher};

use beleaguer_state::State;
use xxhash_rust::xxh3::xxh3_128;

/// A position's 128-bit hash. Among the most positions that fit in a solver, the chance that two share one is below
/// 1 in 10^22. Whole positions would take twice the memory, and the time to pack them.
pub(crate) type Key = [u32; 4];

/// Gathers all that a position feeds a hasher, since hashing it in one go is much quicker.
#[derive(Debug, Default)]
pub(crate) struct Keymaker(Vec<u8>);

impl Keymaker {
    #[inline]
    pub fn key(&mut self, state: &State) -> Key {
        self.0.clear();
        state.hash(self);
        let hash = xxh3_128(&self.0);
        [0, 32, 64, 96].map(|shift| (hash >> shift) as u32)
    }
}

impl Hasher for Keymaker {
    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}
