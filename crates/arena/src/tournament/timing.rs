//! How long agents take.

use std::ops::AddAssign;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The wall-clock time of an agent's decisions. Unlike all other figures, it differs from run to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The decisions that were timed. Those of the last seconds before a crash are not.
    pub decisions: u64,
    /// The mean of one, in milliseconds.
    pub mean_ms: f64,
    /// The longest.
    pub longest_ms: f64,
}

impl Timing {
    pub(super) fn add(&mut self, time: Duration) {
        let ms = time.as_secs_f64() * 1e3;
        *self += Self { decisions: 1, mean_ms: ms, longest_ms: ms };
    }
}

impl AddAssign for Timing {
    fn add_assign(&mut self, other: Self) {
        self.decisions = self.decisions.saturating_add(other.decisions);
        self.mean_ms += (other.mean_ms - self.mean_ms) * other.decisions as f64 / self.decisions.max(1) as f64;
        self.longest_ms = self.longest_ms.max(other.longest_ms);
    }
}
