//! Agents by name, simulations, tournaments, and the statistics of their results.
//!
//! A [`Simulation`] plays one match-up many times, and says how deadly it is:
//!
//! ```
//! use beleaguer_arena::{AgentSpec, Simulation};
//! use beleaguer_scenario::Scenario;
//!
//! let text = r#"
//!     rules = "bx"
//!     side = [
//!         { name = "hero", unit = [{ class = "fighter", level = 5 }] },
//!         { name = "monster", unit = [{ like = "goblin" }] },
//!     ]
//! "#;
//! let scenario = Scenario::parse(text, "duel")?;
//! let mut simulation = Simulation::new(&scenario, vec!["brute".parse::<AgentSpec>()?]);
//! simulation.games = 200;
//! let odds = simulation.run(|| ())?;
//! assert!(odds.sides[0].interval[0] > 0.9 && odds.sides[0].any_death < 0.1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Tournament`] ranks agents, and keeps its games in a folder from which it can resume. In both, the same seed
//! gives the same results on any number of threads.

pub mod advice;
mod agents;
mod briefing;
#[doc(hidden)]
pub mod cluster;
pub mod defaults;
mod error;
mod folder;
mod game;
pub mod generate;
mod grading;
mod outside;
mod simulation;
mod stats;
mod stop;
pub mod study;
mod threads;
mod tournament;
mod usage;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod words;

pub use agents::{AgentKind, AgentSpec, Player, load_card, load_weights};
pub use briefing::Briefing;
pub use error::Error;
#[doc(hidden)]
pub use folder::{empty_folder, replace_file};
pub use grading::{Blunder, Grade, Grading, Habit, SideGrade};
pub use simulation::{Odds, SideOdds, Simulation, UnitOdds};
pub use stats::{Estimate, Evidence, Sprt, Verdict};
pub use stop::Stop;
#[doc(hidden)]
pub use threads::thread_pool;
pub use tournament::{
    AgentInScenario, Archive, Figures, Game, HeadToHead, Highlight, Intransitivity, MatchUp, Moment, Occasion, Run,
    ScenarioSummary, Shard, Situation, Standing, Suite, SuiteRating, SuiteResult, Summary, Tactics, Timing, Tournament,
    two_sided_scenarios, usual_seed,
};
pub use usage::{Count, Usage};

/// The version of the result files' layout. It changes only when an old reader would misread a new file.
pub const FORMAT: u32 = 1;

/// The most games that one simulation or tournament may have.
const MOST_GAMES: u64 = 10_000_000_000;
