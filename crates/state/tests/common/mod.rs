//! Random scenarios and a random player, for both test binaries.

pub mod player;
pub mod scenarios;

use beleaguer_scenario::Scenario;
use beleaguer_state::mix;

pub const RULE_SETS: [&str; 4] = ["bx", "becmi", "shadowdark", "combined"];

pub fn load(text: &str) -> Scenario {
    Scenario::parse(text, "test.toml").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Random numbers that are the same on every machine.
pub struct Lots(u64);

impl Lots {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = mix(self.0, 1);
        (self.0 % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())]
    }
}
