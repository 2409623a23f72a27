use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::Pooled;

/// A figure as each batch of some games gave it.
///
/// Batches are independent, and in a study the like batches of any two trials have the same dice. So sums and
/// differences of trials get honest intervals without keeping their games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batches(Vec<f32>);

impl Batches {
    /// The ratio of two totals, of which each batch gives a part. Also the ratio itself.
    pub fn of_ratio(parts: impl Iterator<Item = [f64; 2]> + Clone) -> (Self, f64) {
        let (count, [above, below]) = parts
            .clone()
            .fold((0.0, [0.0; 2]), |(count, sum), part| (count + 1.0, [sum[0] + part[0], sum[1] + part[1]]));
        let (ratio, usual) = if below > 0.0 { (above / below, below / count) } else { (0.0, 1.0) };
        // To first order, each batch moves the ratio by its own excess.
        (Self(parts.map(|[above, below]| ((above - ratio * below) / usual) as f32).collect()), ratio)
    }

    /// Each batch's departure from the whole.
    pub fn errors(&self) -> Array1<f64> {
        self.0.iter().copied().map(f64::from).collect()
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A mean of `count` observations, whose batches depart from it by `errors`.
    pub fn pooled(mean: f64, errors: &Array1<f64>, count: f64) -> Pooled {
        let (batches, freedom) = (errors.len() as f64, errors.len() as f64 - 1.0);
        Pooled { count, mean, variance: errors.dot(errors) / freedom.max(1.0) * count / batches.max(1.0), freedom }
    }
}
