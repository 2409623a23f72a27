//! Monte Carlo tree search for fights in which the dice are louder than the choices.
//!
//! Plain UCT plays this game badly: it spreads its simulations over hundreds of squares, and the noise of a rollout
//! hides the small gap between two maneuvers. This search therefore
//!
//! 1. weighs only a few candidates, proposed by the [learned policy](beleaguer_policy::Learned), among them the best of
//!    every maneuver on offer as its budget allows;
//! 2. plays all of them on the same keyed dice, and halves them round by round (sequential halving),
//!    trusting the policy the more, the noisier the results;
//! 3. does the same with strategies for the whole side, as each round begins;
//! 4. grows a tree below each candidate over the following decisions, widening as visits grow, and keeps it for the round;
//! 5. rolls out with [a hasty `Greedy`](beleaguer_heuristic::Greedy::choose_hastily) for a short while, and asks
//!    the learned [`Model`](beleaguer_eval::Model) after each round;
//! 6. and leaves what is left of the fight to the [`Solver`](beleaguer_solver::Solver), once that is small enough.

mod candidates;
mod endgame;
mod endings;
mod race;
mod rollout;
mod root;
mod settings;
#[allow(missing_docs, reason = "only advice sees it")]
mod strategy;
mod tree;
mod tunables;

pub use race::Verdict;
pub use root::Mcts;
pub use settings::{Budget, Settings};

/// The search's parts, so that training and the benchmarks' rivals use the same ones. They may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::candidates::{Candidate, Shortlist};
    pub use crate::rollout::{Future, Rollout};
    pub use crate::strategy::{COMMONPLACE, Strategist, Strategy, is_own_turn, marked_foes};
    pub use crate::tunables::BYTES_A_SIMULATION;
}
