//! The networks of one kind of decision: one scores an option, and a smaller one says whether that is worth doing.
//!
//! As in the evaluation, the weights are rows of one matrix that are summed lane by lane, so every machine gets the same bits.

use beleaguer_eval::internals::{Lanes, WIDTH};

use crate::inputs::{INPUTS, Input, SHARED_INPUTS};

/// Where each part's rows begin. The first layer's come first, one for each input.
pub mod rows {
    use super::*;

    pub const SECOND: usize = INPUTS;
    pub const SECOND_BIAS: usize = SECOND + WIDTH;
    pub const FIRST_OUT: usize = SECOND_BIAS + 1;
    pub const SECOND_OUT: usize = FIRST_OUT + 1;
    /// One for each input that a decision's options share.
    pub const DOUBT: usize = SECOND_OUT + 1;
    pub const DOUBT_OUT: usize = DOUBT + SHARED_INPUTS;
    pub const HUNCH_OUT: usize = DOUBT_OUT + 1;
    pub const ALL: usize = HUNCH_OUT + 1;
}

/// `sums`, with each input times its row added.
#[inline(always)]
pub fn fed(mut sums: Lanes, matrix: &[f32], inputs: impl IntoIterator<Item = Input>) -> Lanes {
    for input in inputs {
        sums += Lanes::row(matrix, input.row.into()) * input.value;
    }
    sums
}

/// One option's way through the scorer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scoring {
    pub first: Lanes,
    pub second: Lanes,
    /// In stakes. Only the gaps between a decision's scores mean anything.
    pub score: f32,
}

impl Scoring {
    /// From the first layer's sums.
    #[inline(always)]
    pub fn new(matrix: &[f32], sums: Lanes) -> Self {
        let first = sums.gated(sums);
        let sums = Lanes::row(matrix, rows::SECOND_BIAS).fed(matrix, rows::SECOND, first.values());
        let second = sums.gated(sums);
        let score = first.dot(Lanes::row(matrix, rows::FIRST_OUT)) + second.dot(Lanes::row(matrix, rows::SECOND_OUT));
        Self { first, second, score }
    }
}

/// What the best option is expected to gain over `greedy`'s choice, before any has been listed. It is asked twice: for
/// a hunch from the context alone, and again with the unit's square, which takes as long again to describe.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    sums: Lanes,
    pub layer: Lanes,
    pub gain: f32,
}

impl Doubt {
    #[inline(always)]
    pub fn hunch(matrix: &[f32], context: impl IntoIterator<Item = Input>) -> Self {
        Self::new(matrix, Lanes::default(), context, rows::HUNCH_OUT)
    }

    #[inline(always)]
    pub fn with_square(self, matrix: &[f32], square: impl IntoIterator<Item = Input>) -> Self {
        Self::new(matrix, self.sums, square, rows::DOUBT_OUT)
    }

    #[inline(always)]
    fn new(matrix: &[f32], sums: Lanes, inputs: impl IntoIterator<Item = Input>, out: usize) -> Self {
        let sums = fed(sums, &matrix[rows::DOUBT * WIDTH..], inputs);
        let layer = sums.gated(sums);
        Self { sums, layer, gain: layer.dot(Lanes::row(matrix, out)) }
    }
}
