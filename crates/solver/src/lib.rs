//! Exact scores under best play, for fights of two sides that are small enough, and the [`Perfect`] agent.
//!
//! The [`Solver`] walks the same rules code that plays every other game, and lists each roll's outcomes
//! where a game would draw one.
//!
//! ```
//! use beleaguer_solver::Solver;
//! use beleaguer_state::{SideId, State};
//!
//! let text = r#"
//!     rules = "bx"
//!     map = "ab"
//!     maneuvers = ["attack"]
//!     initiative = "red"
//!     side = [
//!         { name = "red", unit = [{ at = "a", hp = 19, aac = 13, attacks = [{ damage = "1d8+1" }] }] },
//!         { name = "blue", unit = [{ at = "b", hp = 19, aac = 12, attacks = [{ damage = "1d10" }] }] },
//!     ]
//! "#;
//! let duel = beleaguer_scenario::Scenario::parse(text, "duel")?;
//! let score = Solver::new(duel.encounter())?.score(&State::new(duel.encounter()), SideId::FIRST)?;
//! assert_eq!(format!("{score:.10}"), "0.6086948416");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod duel;
mod explorer;
mod graph;
mod key;
mod perfect;
mod search;
mod unfold;

pub use duel::{DuelChart, DuelPanel};
pub use perfect::{Perfect, Verdict};
pub use search::{Progress, SolveError, Solver};
pub use unfold::Step;
