//! A few options of one decision with what each turned out to be worth, and what the policy should learn from that.

use arrayvec::ArrayVec;
use beleaguer_eval::internals::{Lanes, WIDTH, exp2};
use beleaguer_policy::internals::{Doubt, Input, Scoring, fed, rows};

/// The options that a lesson compares.
pub(crate) const ARMS: usize = 3;
/// An option counts half as much for each so many stakes that it scores behind the best, since only the order at the
/// top decides anything; but it keeps this much, or one that is thought poor could never recover.
const FOCUS: f32 = 0.08;
const LEAST_WEIGHT: f32 = 0.03;
/// The dice now and then swing a small fight wholly, so a larger error in score counts as this.
const MOST_ERROR: f32 = 0.15;
/// Where there has never been a doubt, the whole layer goes dark. This share of the slope still reaches it, so that it can wake.
const LEAK: f32 = 0.1;
/// Inputs are kept in whole numbers of this part of 1, which halves the memory.
const GRAIN: f32 = 2048.0;

pub(crate) struct Lesson {
    /// The shared inputs and then each option's, as rows and grains.
    inputs: Box<[(u16, i16)]>,
    ends: ArrayVec<u16, { ARMS + 1 }>,
    pub values: ArrayVec<f32, ARMS>,
    /// What a stake is worth in score, in this position.
    pub scale: f32,
    /// What a look at its options was worth.
    pub doubt: f32,
    /// The decisions that it stands for, since few of the plain ones are made into lessons.
    pub stands_for: f32,
}

impl Lesson {
    pub fn new<'a>(shared: &'a [Input], options: impl Iterator<Item = &'a [Input]>) -> Self {
        let (mut inputs, mut ends) = (Vec::new(), ArrayVec::new());
        for part in [shared].into_iter().chain(options) {
            inputs.extend(part.iter().map(|input| (input.row, (input.value * GRAIN) as i16)));
            ends.push(inputs.len() as u16);
        }
        Self { inputs: inputs.into(), ends, values: ArrayVec::new(), scale: 1.0, doubt: 0.0, stands_for: 1.0 }
    }

    /// Part 0 is the shared inputs.
    #[inline(always)]
    fn part(&self, part: usize) -> impl Iterator<Item = Input> {
        let start = part.checked_sub(1).map_or(0, |before| self.ends[before]);
        let inputs = &self.inputs[start.into()..self.ends[part].into()];
        inputs.iter().map(|&(row, grains)| Input { row, value: f32::from(grains) * (1.0 / GRAIN) })
    }

    fn scorings(&self, matrix: &[f32]) -> ArrayVec<Scoring, ARMS> {
        let shared = fed(Lanes::default(), matrix, self.part(0));
        (1..self.ends.len()).map(|part| Scoring::new(matrix, fed(shared, matrix, self.part(part)))).collect()
    }

    /// Adds its gradient to `slopes`, which has the matrix's rows.
    pub fn add_slopes(&self, matrix: &[f32], slopes: &mut [Lanes]) {
        let scorings = self.scorings(matrix);
        let mut shared = Lanes::default();
        for (part, (scoring, error)) in (1..).zip(scorings.iter().zip(self.errors(&scorings))) {
            let first = back(matrix, scoring, error, slopes);
            spread(slopes, self.part(part), first);
            shared += first;
        }
        spread(slopes, self.part(0), shared);

        let [hunch, doubt] = self.doubts(matrix);
        let mut doubt_back = |it: Doubt, out: usize| {
            let error = self.stands_for * (it.gain - self.doubt);
            slopes[out] += it.layer * error;
            let slope = Lanes::row(matrix, out) * error;
            let mut sums = slope.gated(it.layer);
            sums += slope * LEAK;
            sums
        };
        let (mut context, square) = (doubt_back(hunch, rows::HUNCH_OUT), doubt_back(doubt, rows::DOUBT_OUT));
        context += square;
        spread(&mut slopes[rows::DOUBT..], self.part(0).filter(Input::is_context), context);
        spread(&mut slopes[rows::DOUBT..], self.part(0).filter(|it| !it.is_context()), square);
    }

    fn doubts(&self, matrix: &[f32]) -> [Doubt; 2] {
        let hunch = Doubt::hunch(matrix, self.part(0).filter(Input::is_context));
        [hunch, hunch.with_square(matrix, self.part(0).filter(|it| !it.is_context()))]
    }

    /// They add up to nothing. Otherwise all scores would drift together, until the layers were no longer bent.
    fn errors(&self, scorings: &[Scoring]) -> ArrayVec<f32, ARMS> {
        let best = scorings.iter().map(|it| it.score).fold(f32::MIN, f32::max);
        let weight = |it: &Scoring| exp2((it.score - best) / FOCUS) + LEAST_WEIGHT;
        let weights: ArrayVec<f32, ARMS> = scorings.iter().map(weight).collect();
        let total: f32 = weights.iter().sum();
        let centre = |errors: &mut [f32]| {
            let mean = errors.iter().zip(&weights).map(|(error, weight)| error * weight).sum::<f32>() / total;
            errors.iter_mut().for_each(|error| *error -= mean);
        };
        let mut errors: ArrayVec<f32, ARMS> =
            scorings.iter().zip(&self.values).map(|(it, value)| it.score * self.scale - value).collect();
        centre(&mut errors);
        errors.iter_mut().for_each(|error| *error = error.clamp(-MOST_ERROR, MOST_ERROR));
        centre(&mut errors);
        errors.iter().zip(&weights).map(|(error, weight)| 4.0 * error * weight / total).collect()
    }
}

/// Adds the slopes of all but the first layer, and gives those of that layer's sums.
#[inline]
fn back(matrix: &[f32], scoring: &Scoring, error: f32, slopes: &mut [Lanes]) -> Lanes {
    slopes[rows::FIRST_OUT] += scoring.first * error;
    slopes[rows::SECOND_OUT] += scoring.second * error;
    let second = (Lanes::row(matrix, rows::SECOND_OUT) * error).gated(scoring.second);
    slopes[rows::SECOND_BIAS] += second;
    let mut first = [0.0; WIDTH];
    for (lane, &value) in scoring.first.values().iter().enumerate().filter(|(_, value)| **value > 0.0) {
        slopes[rows::SECOND + lane] += second * value;
        first[lane] = Lanes::row(matrix, rows::SECOND + lane).dot(second);
    }
    let mut first = Lanes::from(first);
    first += Lanes::row(matrix, rows::FIRST_OUT) * error;
    first.gated(scoring.first)
}

#[inline(always)]
fn spread(slopes: &mut [Lanes], inputs: impl Iterator<Item = Input>, sums: Lanes) {
    inputs.for_each(|input| slopes[usize::from(input.row)] += sums * input.value);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::optimiser::{Adam, as_matrix};
    use crate::student::first_policy;

    #[test]
    fn scores_come_to_differ_as_the_values_do() {
        let inputs = |rows: &[u16]| Vec::from_iter(rows.iter().map(|&row| Input { row, value: 1.0 }));
        let options = [inputs(&[200]), inputs(&[201]), inputs(&[200, 202])];
        let mut lesson = Lesson::new(&inputs(&[0, 5, 100]), options.iter().map(Vec::as_slice));
        lesson.values.extend([0.5, 0.55, 0.52]);
        lesson.scale = 0.5;
        lesson.doubt = 0.1;
        let [mut matrix, ..] = first_policy(1);
        let mut adam = Adam::new(&matrix, 0.0);
        for _ in 0..400 {
            let mut slopes = vec![Lanes::default(); rows::ALL];
            lesson.add_slopes(matrix.as_slice().unwrap(), &mut slopes);
            adam.update(&mut matrix, &as_matrix(&slopes), 0.002);
        }
        let scorings = lesson.scorings(matrix.as_slice().unwrap());
        let [hunch, doubt] = lesson.doubts(matrix.as_slice().unwrap()).map(|it| it.gain);
        let found = [scorings[1].score - scorings[0].score, scorings[2].score - scorings[0].score, hunch, doubt];
        assert!(
            found.iter().zip([0.1, 0.04, 0.1, 0.1]).all(|(found, right)| (found - right).abs() < 0.005),
            "{found:?}"
        );
    }
}
