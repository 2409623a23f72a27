//! Adam (Kingma and Ba, 2015).

use beleaguer_eval::internals::{ROWS, WIDTH, rows};
use beleaguer_state::mix;
use ndarray::{Array2, Zip};

/// How slowly the running mean of the slopes, and that of their squares, forget.
const MEMORY: [f32; 2] = [0.9, 0.999];
/// Weights shrink by this share of the rate at each update, so that those of rare features stay small.
const DECAY: f32 = 0.01;

pub(crate) struct Adam {
    means: Array2<f32>,
    squares: Array2<f32>,
    /// The share of each running mean that is still its start at zero.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new() -> Self {
        Self { means: Array2::zeros((ROWS, WIDTH)), squares: Array2::zeros((ROWS, WIDTH)), unfilled: [1.0; 2] }
    }

    pub fn update(&mut self, matrix: &mut Array2<f32>, slopes: &Array2<f32>, rate: f32) {
        self.unfilled = [0, 1].map(|at| self.unfilled[at] * MEMORY[at]);
        let filled = self.unfilled.map(|share| 1.0 - share);
        Zip::from(matrix).and(&mut self.means).and(&mut self.squares).and(slopes).for_each(
            |weight, mean, square, &slope| {
                *mean = slope + MEMORY[0] * (*mean - slope);
                *square = slope * slope + MEMORY[1] * (*square - slope * slope);
                *weight -= rate * (*mean / filled[0] / ((*square / filled[1]).sqrt() + 1e-6) + DECAY * *weight);
            },
        );
    }
}

/// Small random layers under an output of zero, so that the model starts as the formula.
pub(crate) fn first_weights(seed: u64) -> Array2<f32> {
    Array2::from_shape_fn((ROWS, WIDTH), |(row, lane)| {
        let lot = (mix(mix(seed, row as u64), lane as u64) >> 40) as f32 / (1 << 24) as f32;
        if row == rows::OUTPUT { 0.0 } else { 0.6 * (lot - 0.5) }
    })
}
