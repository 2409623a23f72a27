use std::time::Duration;

use beleaguer_eval::Weights;

use crate::tunables::*;

/// What the search may spend on each decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// At most so many simulations. The same seed then gives the same game on any machine.
    Simulations(u32),
    /// At most about so much time.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Simulations(SIMULATIONS)
    }
}

/// How to search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What each decision may cost, on all threads together.
    pub budget: Budget,
    /// The learned evaluation that ends a rollout. With none, the formula does: it is no weaker for the time.
    pub weights: Option<Weights>,
    /// The rounds that a rollout plays, this one included.
    pub rounds: u16,
    /// Whether positions below the root are remembered and searched. If not, each simulation is a plain rollout.
    pub tree: bool,
    /// The threads that share one decision. The same number gives the same choices.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { budget: Budget::default(), weights: None, rounds: ROLLOUT_ROUNDS, tree: true, threads: 1 }
    }
}

impl From<Budget> for Settings {
    fn from(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }
}
