use beleaguer_state::{Action, State};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::Agent;

/// Picks a kind of action at random, and then one of that kind. A pick among all actions alike would nearly always
/// be a move, since there are so many squares.
#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// An agent with seed 0.
    pub fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(0))
    }

    /// Keeps the newest of `seen` things with the chance that leaves each equally likely.
    fn keeps(&mut self, seen: &mut u64) -> bool {
        *seen += 1;
        // Not `random_range`, whose mapping from bits may change between versions.
        (u64::from(self.0.next_u32()) * *seen) >> 32 == 0
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Random {
    fn begin(&mut self, seed: u64) {
        self.0 = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    fn choose(&mut self, state: &State) -> Action {
        let (mut kind, mut kinds) = (None, 0);
        state.for_each_offer(|offer| kind = if self.keeps(&mut kinds) { Some(offer) } else { kind });
        let (mut pick, mut actions) = (Action::Done, 0);
        if let Some(offer) = kind {
            state.for_each_action_of(offer, |action| pick = if self.keeps(&mut actions) { action } else { pick });
        }
        pick
    }
}
