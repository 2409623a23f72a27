//! Adam, with its weights decaying (Loshchilov and Hutter, 2019).

use beleaguer_eval::internals::{Lanes, WIDTH};
use ndarray::{Array2, Zip};

/// How slowly the running mean of the slopes, and that of their squares, forget.
const MEMORY: [f32; 2] = [0.9, 0.999];
/// A weight whose slopes are smaller than this moves more slowly, so that one rare input's noise does not fling it.
const DAMPING: f32 = 1e-3;

pub(crate) struct Adam {
    means: Array2<f32>,
    squares: Array2<f32>,
    /// The share of each running mean that is still its start at zero.
    unfilled: [f32; 2],
    /// Weights shrink by this share of the rate at each update.
    decay: f32,
}

impl Adam {
    pub fn new(matrix: &Array2<f32>, decay: f32) -> Self {
        Self { means: Array2::zeros(matrix.dim()), squares: Array2::zeros(matrix.dim()), unfilled: [1.0; 2], decay }
    }

    pub fn update(&mut self, matrix: &mut Array2<f32>, slopes: &Array2<f32>, rate: f32) {
        self.unfilled = [0, 1].map(|at| flushed(self.unfilled[at] * MEMORY[at]));
        let (filling, decay) = (self.unfilled.map(|share| 1.0 / (1.0 - share)), self.decay);
        Zip::from(matrix).and(&mut self.means).and(&mut self.squares).and(slopes).for_each(
            |weight, mean, square, &slope| {
                let slope = flushed(slope);
                *mean = flushed(slope + MEMORY[0] * (*mean - slope));
                *square = flushed(slope * slope + MEMORY[1] * (*square - slope * slope));
                let step = *mean * filling[0] / ((*square * filling[1]).sqrt() + DAMPING);
                *weight = flushed(*weight - rate * (step + decay * *weight));
            },
        );
    }
}

/// Sums on subnormal numbers are many times slower.
#[inline(always)]
pub(crate) fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

pub(crate) fn as_matrix(rows: &[Lanes]) -> Array2<f32> {
    Array2::from(Vec::<[f32; WIDTH]>::from_iter(rows.iter().map(|row| *row.values())))
}
