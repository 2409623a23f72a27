//! Random numbers that are the same on every machine.

use beleaguer_state::mix;

pub(crate) struct Lots(pub u64);

impl Lots {
    pub fn seed(&mut self) -> u64 {
        self.0 = mix(self.0, 1);
        self.0
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.seed() % bound.max(1) as u64) as usize
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        (self.seed() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.share() < chance
    }
}
