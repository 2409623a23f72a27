//! Monte Carlo tree search for fights in which the dice are louder than the choices.
//!
//! Plain UCT plays this game badly: it spreads its simulations over hundreds of squares, and the noise of a rollout
//! hides the small gap between two maneuvers. This search therefore
//!
//! 1. weighs only a few candidates, proposed by [`Greedy`](beleaguer_heuristic::Greedy), among them the best of
//!    every maneuver on offer as its budget allows;
//! 2. plays all of them on the same keyed dice, and halves them round by round (sequential halving),
//!    trusting the heuristic the more, the noisier the results;
//! 3. grows a tree below each over the side's following decisions, widening as visits grow;
//! 4. rolls out with `Greedy` for a short while, and then asks the [`Formula`](beleaguer_eval::Formula).

mod candidates;
mod race;
mod root;
mod tree;
mod tunables;

pub use root::{Budget, Mcts};
