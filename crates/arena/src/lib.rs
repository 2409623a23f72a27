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

mod agents;
mod briefing;
pub mod defaults;
pub mod game;
mod grading;
mod simulation;
mod tournament;
mod usage;

pub use agents::{AgentKind, AgentSpec, Recipe, load_card, load_weights};
pub use beleaguer_agent::Player;
pub use beleaguer_runs::{Error, Stop};
use beleaguer_runs::{FORMAT, MOST_GAMES};
pub use beleaguer_stats::{Estimate, Evidence, Sprt, Verdict};
pub use briefing::Briefing;
pub use grading::{Blunder, Grade, Grading, Habit, SideGrade};
pub use simulation::{Odds, SideOdds, Simulation, UnitOdds};
pub use tournament::{
    AgentInScenario, Archive, Figures, Game, HeadToHead, Highlight, Intransitivity, MatchUp, Moment, Occasion, Run,
    ScenarioSummary, Shard, Situation, Standing, Suite, SuiteRating, SuiteResult, Summary, Tactics, Timing, Tournament,
    two_sided_scenarios, usual_seed, work,
};
pub use usage::{Count, Usage};
