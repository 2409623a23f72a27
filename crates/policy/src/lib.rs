//! The [`Learned`] agent, which scores a decision's options with a small network.
//!
//! Its inputs are threats, odds, and what an ability's operations are foreseen to do. None names a creature or a rule
//! that is data, so one [`Policy`] plays any fight.
//!
//! ```
//! use beleaguer_agent::{Agent, play};
//! use beleaguer_policy::{Learned, Policy};
//! use beleaguer_state::{KeyedDice, State};
//!
//! let scenario = beleaguer_scenario::Scenario::load("orc-doorway")?;
//! let agent = Learned::new(scenario.encounter(), Policy::embedded());
//! let mut agents: [Box<dyn Agent>; 2] = [Box::new(agent.clone()), Box::new(agent)];
//! let mut state = State::new(scenario.encounter());
//! play(&mut state, &mut agents, &mut KeyedDice::new(1), &mut ());
//! assert!(state.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod consequences;
mod context;
mod deeds;
mod inputs;
mod moves;
#[allow(missing_docs, reason = "only training sees it")]
mod network;
mod options;
mod policy;
mod scene;
mod squares;
mod tables;

pub use agent::Learned;
pub use policy::Policy;

/// The agent's insides, for the crates that train it and search with it. They may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::agent::Opinion;
    pub use crate::inputs::{INPUTS, Input};
    pub use crate::network::{Doubt, Scoring, fed, rows};
    pub use crate::policy::{KINDS, Matrices};
}
