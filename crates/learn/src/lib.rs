//! Trains the evaluation by self-play, and distils the search into [tactics cards](Distillation).
//!
//! ```
//! let mut training = beleaguer_learn::Training::new(&[]);
//! training.steps = 1;
//! let trained = training.run(|_| ())?;
//! assert_eq!(trained.curve.points.len(), 2);
//! # Ok::<(), beleaguer_arena::Error>(())
//! ```

mod cards;
mod gradient;
mod optimiser;
mod self_play;
#[doc(hidden)]
pub mod spaces;
mod training;

pub use cards::{CardScores, Distillation};
pub use training::{Curve, CurvePoint, Trained, Training};
