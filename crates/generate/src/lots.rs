//! Random numbers that are the same on every machine and in every release.

use std::ops::RangeInclusive;

use beleaguer_state::mix;

/// They go on from a seed.
pub struct Lots(pub u64);

impl Lots {
    /// Any number at all.
    pub fn seed(&mut self) -> u64 {
        self.0 = mix(self.0, 1);
        self.0
    }

    /// From 0 up to a bound, or 0 if that is.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.seed() % bound.max(1) as u64) as usize
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        (self.seed() >> 40) as f32 / (1 << 24) as f32
    }

    /// Whether something with this chance happens.
    pub fn chance(&mut self, chance: f32) -> bool {
        self.share() < chance
    }

    pub(crate) fn among(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }
}
