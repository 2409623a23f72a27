//! Every number that the search depends on.

/// Simulations for each decision, unless told otherwise.
pub const SIMULATIONS: u32 = 200;
/// A rollout stops when this many more rounds have begun.
pub const ROLLOUT_ROUNDS: u16 = 2;
/// The fewest simulations that a candidate gets in the first round of halving.
pub const FIRST_LOOK: u32 = 8;
/// The most candidates at the root.
pub const MOST_CANDIDATES: usize = 24;
/// How far the search trusts the heuristic's order: what its first choice is given over the rest, in score,
/// counts as much as this many simulations that showed a lead of [`PRIOR_LEAD`].
pub const PRIOR_SIMULATIONS: f32 = 8.0;
pub const PRIOR_LEAD: f32 = 0.02;
/// A node below the root gains a child when its visits reach this times the square of its children.
pub const WIDENING: u32 = 24;
/// The weight of exploration below the root, in score.
pub const EXPLORATION: f32 = 0.05;
