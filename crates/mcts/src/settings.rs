use std::time::Duration;

use beleaguer_eval::Weights;
use beleaguer_policy::Policy;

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

impl Budget {
    pub(crate) fn times(self, share: f64) -> Self {
        match self {
            Self::Simulations(all) => Self::Simulations((f64::from(all) * share + 1e-6) as u32),
            Self::Time(all) => Self::Time(all.mul_f64(share)),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::Simulations(POLICY_SIMULATIONS)
    }
}

/// How to search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What each decision may cost, on all threads together.
    pub budget: Budget,
    /// What proposes the candidates. With none, `greedy` does.
    pub policy: Option<Policy>,
    /// Whether a side compares strategies for all its units, as each round begins.
    pub plans: bool,
    /// Whether what is left of a fight is solved, once that is small enough.
    pub solves: bool,
    /// The learned evaluation that ends a rollout. With none, the formula does.
    pub weights: Option<Weights>,
    /// The rounds that a rollout plays, this one included.
    pub rounds: u16,
    /// Whether positions below the root are remembered and searched. If not, each simulation is a rollout.
    pub tree: bool,
    /// The threads that share one decision. The same number gives the same choices.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (policy, weights) = (Some(Policy::embedded()), Some(Weights::embedded()));
        Self { budget: Budget::default(), policy, weights, plans: true, solves: true, ..Self::greedy() }
    }
}

impl Settings {
    /// The baseline, which has learned nothing: `greedy` proposes, the formula judges, and each decision stands alone.
    pub fn greedy() -> Self {
        Self {
            budget: Budget::Simulations(SIMULATIONS),
            policy: None,
            plans: false,
            solves: false,
            weights: None,
            rounds: ROLLOUT_ROUNDS,
            tree: true,
            threads: 1,
        }
    }
}

impl From<Budget> for Settings {
    fn from(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }
}
