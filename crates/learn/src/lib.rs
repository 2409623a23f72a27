//! Trains the evaluation by self-play.
//!
//! ```
//! let mut training = beleaguer_learn::Training::new(&[]);
//! training.steps = 1;
//! let trained = training.run(|_| ())?;
//! assert_eq!(trained.curve.points.len(), 2);
//! # Ok::<(), beleaguer_runs::Error>(())
//! ```

mod gradient;
mod optimiser;
mod self_play;
mod training;

pub use training::{Curve, CurvePoint, Trained, Training};
