//! The network. Each unit goes through one layer; those are pooled by side, so that any number of units will do; and
//! a second layer reads a side's pool beside its foes'.
//!
//! All weights are rows of one matrix, and a layer is a sum of scaled rows. Each lane then adds in the same order
//! whatever the width of the machine's vectors, and `wide` falls back on plain arithmetic where there are none.

use std::ops::{AddAssign, Mul};

use beleaguer_state::setup::limits::SIDES;
use ndarray::Array2;
use wide::f32x8;

use super::features::{SIDE_FEATURES, Sketch, UNIT_FEATURES};
use super::prospects::{SIDE_PROSPECTS, UNIT_PROSPECTS};
use crate::Scores;
use crate::portable::exp2;

/// The size of both hidden layers.
pub const WIDTH: usize = 32;
/// The rows of the matrix.
pub const ROWS: usize = rows::DEEP + WIDTH;

/// Where each input's rows begin.
#[allow(missing_docs)]
pub mod rows {
    use super::*;

    pub const UNIT: usize = 0;
    pub const OWN_POOL: usize = UNIT + UNIT_FEATURES;
    pub const FOE_POOL: usize = OWN_POOL + WIDTH;
    pub const SIDE: usize = FOE_POOL + WIDTH;
    pub const OUTPUT: usize = SIDE + SIDE_FEATURES;
    /// A file of format 1 ends here. With the rest at zero, the network is the one that it was trained as.
    pub const UNIT_PROSPECT: usize = OUTPUT + 1;
    pub const SIDE_PROSPECT: usize = UNIT_PROSPECT + UNIT_PROSPECTS;
    /// A side's figures, as each of its units reads them.
    pub const SETTING: usize = SIDE_PROSPECT + SIDE_PROSPECTS;
    pub const SETTING_PROSPECT: usize = SETTING + SIDE_FEATURES;
    pub const DEEP: usize = SETTING_PROSPECT + SIDE_PROSPECTS;
}

/// One layer's values, or one row of weights.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes([f32x8; WIDTH / 8]);

impl Lanes {
    /// A row of the matrix.
    #[inline(always)]
    pub fn row(matrix: &[f32], row: usize) -> Self {
        Self::load(&matrix[row * WIDTH..][..WIDTH])
    }

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(values)))
    }

    /// As plain numbers.
    #[inline(always)]
    pub fn values(&self) -> &[f32; WIDTH] {
        bytemuck::cast_ref(&self.0)
    }

    /// The sum of the lanes' products.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        let sums = self.0.iter().zip(other.0).fold(f32x8::ZERO, |sums, (&a, b)| sums + a * b);
        sums.to_array().iter().sum()
    }

    /// The lanes in which `gate` is above zero, and zero in the others.
    #[inline(always)]
    pub fn gated(self, gate: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & gate.0[at].simd_gt(f32x8::ZERO)))
    }

    /// With each input times its row added, for the rows from `first` on.
    #[inline(always)]
    pub fn fed(mut self, matrix: &[f32], first: usize, inputs: &[f32]) -> Self {
        for (row, &input) in matrix[first * WIDTH..].chunks_exact(WIDTH).zip(inputs) {
            self += Self::load(row) * input;
        }
        self
    }
}

impl From<[f32; WIDTH]> for Lanes {
    #[inline]
    fn from(values: [f32; WIDTH]) -> Self {
        Self::load(&values)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, lanes)| *sum += lanes);
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        Self(self.0.map(|lanes| lanes * f32x8::splat(scale)))
    }
}

/// One run of the network, with the values that training needs afterwards.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    /// Both layers, for each of the sketch's units.
    pub units: Vec<[Lanes; 2]>,
    /// Each side's pool.
    pub own: [Lanes; SIDES],
    /// The mean of the other sides' pools.
    pub foes: [Lanes; SIDES],
    /// The second layer, for each side.
    pub heads: [Lanes; SIDES],
}

impl Pass {
    /// Each side's score.
    pub fn run(&mut self, matrix: &Array2<f32>, sketch: &Sketch) -> Scores {
        let matrix = matrix.as_slice().expect("weights lie row by row");
        self.units.clear();
        self.own = Default::default();
        let mut settings = [Lanes::default(); SIDES];
        for it in &sketch.sides {
            let sums = Lanes::default().fed(matrix, rows::SETTING, &it.features);
            settings[it.side] = sums.fed(matrix, rows::SETTING_PROSPECT, &it.prospects);
        }
        for unit in &sketch.units {
            let sums = settings[unit.side].fed(matrix, rows::UNIT, &unit.features);
            let sums = sums.fed(matrix, rows::UNIT_PROSPECT, &unit.prospects);
            let first = sums.gated(sums);
            let sums = first.fed(matrix, rows::DEEP, first.values());
            let second = sums.gated(sums);
            self.own[unit.side] += second * unit.share;
            self.units.push([first, second]);
        }
        let mut logits = [f32::MIN; SIDES];
        for it in &sketch.sides {
            let mut foes = Lanes::default();
            for other in sketch.sides.iter().filter(|other| other.side != it.side) {
                foes += self.own[other.side] * sketch.foe_share();
            }
            let sums = Lanes::default()
                .fed(matrix, rows::OWN_POOL, self.own[it.side].values())
                .fed(matrix, rows::FOE_POOL, foes.values())
                .fed(matrix, rows::SIDE, &it.features)
                .fed(matrix, rows::SIDE_PROSPECT, &it.prospects);
            (self.foes[it.side], self.heads[it.side]) = (foes, sums.gated(sums));
            logits[it.side] = it.logit + self.heads[it.side].dot(Lanes::row(matrix, rows::OUTPUT));
        }
        let (best, mut scores) = (logits.into_iter().fold(f32::MIN, f32::max), Scores::default());
        sketch.sides.iter().for_each(|it| scores[it.side] = exp2(logits[it.side] - best));
        let total = scores.iter().sum::<f32>().max(1e-9);
        scores.map(|score| score / total)
    }
}

#[cfg(test)]
mod tests {
    use beleaguer_state::mix;
    use ndarray::{Array1, s};

    use super::*;

    #[test]
    fn vectors_give_the_bits_of_plain_arithmetic() {
        let number = |a: usize, b: usize| (mix(a as u64, b as u64) % 2001) as f32 / 997.0 - 1.0;
        let matrix = Array2::from_shape_fn((ROWS, WIDTH), |(row, lane)| number(row, lane));
        let inputs: Vec<_> = (0..WIDTH).map(|at| number(ROWS, at)).collect();
        let mut plain = Array1::<f32>::zeros(WIDTH);
        for (row, &input) in matrix.slice(s![rows::OWN_POOL.., ..]).rows().into_iter().zip(&inputs) {
            plain.scaled_add(input, &row);
        }
        let sums = Lanes::default().fed(matrix.as_slice().unwrap(), rows::OWN_POOL, &inputs);
        assert_eq!(sums.gated(sums).values()[..], plain.mapv(|sum| sum.max(0.0)).to_vec());
        assert!(plain.iter().any(|&sum| sum < 0.0) && plain.iter().any(|&sum| sum > 0.0));
    }
}
