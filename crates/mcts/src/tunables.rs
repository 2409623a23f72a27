//! Every number that the search depends on.

/// The most simulations for each decision, unless told otherwise.
pub const SIMULATIONS: u32 = 200;
/// The same with the policy. It takes no longer, since that search gives up sooner on a choice that matters little.
pub const POLICY_SIMULATIONS: u32 = 800;
/// A rollout stops when this many more rounds have begun, unless told otherwise. One is as strong for the time on
/// the whole, but cannot see how an escape or a held doorway turns out.
pub const ROLLOUT_ROUNDS: u16 = 2;
/// Each round counts half as much as the one before, so later ones would be lost in rounding.
pub const MOST_BLENDED_ROUNDS: u16 = 24;
/// The fewest simulations that a candidate gets in the first round of halving.
pub const FIRST_LOOK: u32 = 8;
/// The most candidates at the root.
pub const MOST_CANDIDATES: usize = 24;
/// Both of those with the policy. A short look at many candidates finds more than a long one at few.
pub const POLICY_WIDTH: (u32, usize) = (4, 16);
/// Before any search, a candidate is taken to trail the heuristic's choice by this much in score,
/// plus a share of the gap in their gains, up to a limit.
pub const LEAST_LAG: f32 = 0.004;
pub const LAG_PER_GAIN: f32 = 0.3;
pub const MOST_LAG: f32 = 0.04;
/// The policy's scores are forecasts of the gap, so they count in full, and up to a wider limit.
pub const LAG_PER_SCORE: f32 = 0.8;
pub const MOST_POLICY_LAG: f32 = 0.1;
/// The lag of an action that the policy has not scored, and of a strategy for the whole side.
pub const UNSCORED_LAG: f32 = 0.02;
pub const STRATEGY_LAG: f32 = 0.03;
/// How far off that usually is, in score.
pub const HEURISTIC_ERROR: f32 = 0.025;
/// At the root it counts for at least this many simulations, however quiet the dice are.
pub const LEAST_TRUST: f32 = 4.0;
/// Below the root it counts for this many trials.
pub const PRIOR_TRIALS: f32 = 6.0;
/// A candidate is dropped early once it trails the leader by this many standard errors.
pub const DOUBT: f32 = 2.0;
/// Its error allows for one heat with a gap of this much, in score, that has not come up yet.
pub const UNSEEN_GAP: f32 = 0.1;
/// How often that is looked at.
pub const HEATS_BETWEEN_LOOKS: usize = 4;
/// A node below the root gains a child when its visits reach this times the square of its children, for each standing
/// unit. Among many units, one later choice says little of the present one.
pub const WIDENING: u32 = 10;
/// A node tries a challenger in one visit of so many.
pub const VISITS_BETWEEN_TRIALS: u32 = 3;
/// The weight of exploration below the root, in score.
pub const EXPLORATION: f32 = 0.05;
/// The first decisions of a rollout whose ending is remembered.
pub const REMEMBERED_STEPS: usize = 8;
/// A tree starts afresh once it holds this many positions, which take about 100 MB.
pub const MOST_POSITIONS: usize = 1 << 20;
/// The simulations that each of several threads runs between two looks at the race: enough to repay starting it.
pub const WAVE_SIMULATIONS: usize = 192;
/// A gain of this over the root of the budget, in score, is not worth searching for.
pub const TRIFLE: f32 = 0.15;
/// The same with the policy, whose budget is taken to be at least the usual.
pub const POLICY_TRIFLE: f32 = 0.7;
/// What a budget of time is taken to buy on each thread, in choosing how many candidates to weigh.
pub const USUAL_SIMULATIONS_A_SECOND: f64 = 18_000.0;
/// The share of a side's first decision of a round that may go on comparing strategies.
pub const PLANNING: f64 = 0.75;
/// What the solver fills in the time of one simulation.
pub const BYTES_A_SIMULATION: u64 = 2000;
/// What it takes for a position.
pub const BYTES_A_POSITION: f64 = 64.0;
/// The solver may take the budget of so many decisions, since the rest of the fight is then free. On a clock it takes
/// them one at a time.
pub const SOLVER_CREDIT: u64 = 8;
/// The most memory that it takes for one game.
pub const MOST_SOLVER_BYTES: u64 = 256 << 20;
