//! Trains the policy of `learned` by expert iteration, and the evaluation beside it.
//!
//! The policy plays a fight. At some of its decisions a few options are played on with the same dice, and the policy
//! learns to score them as they turned out. Those rollouts are its own, so each gain sharpens the next lesson.
//!
//! ```
//! let fight = [beleaguer_scenario::Scenario::load("sword-duel")?];
//! let mut training = beleaguer_learn::Training::new(&fight);
//! training.steps = 1;
//! let trained = training.run(|_| ())?;
//! assert_eq!(trained.curve.points.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adaptation;
mod bout;
mod evaluation;
mod exam;
mod lesson;
mod optimiser;
mod pool;
mod rollouts;
mod student;
mod training;

pub use adaptation::{Adaptation, Exercise};
pub use student::Knowledge;
pub use training::{Curve, CurvePoint, Trained, Training};
