//! What the evaluation learns from: back-propagation of the cross-entropy between its scores and an example's.

use beleaguer_eval::Scores;
use beleaguer_eval::internals::{Lanes, Pass, Sketch, rows};
use beleaguer_state::setup::limits::SIDES;
use ndarray::Array2;

/// The first position of a round, and each side's worth of it.
pub(crate) struct Example {
    pub sketch: Sketch,
    pub target: Scores,
}

impl Example {
    /// Adds its gradient to `slopes`, in units of the base-2 logits.
    pub fn add_slopes(&self, matrix: &Array2<f32>, pass: &mut Pass, slopes: &mut [Lanes]) {
        let Self { sketch, target } = self;
        let scores = pass.run(matrix, sketch);
        let matrix = matrix.as_slice().expect("weights lie row by row");
        // A draw among three sides gives out more than 1.
        let total = target.iter().sum::<f32>().max(0.5);
        let mut pools = [Lanes::default(); SIDES];
        for it in &sketch.sides {
            let (error, head) = (scores[it.side] - target[it.side] / total, pass.heads[it.side]);
            slopes[rows::OUTPUT] += head * error;
            let sums = (Lanes::row(matrix, rows::OUTPUT) * error).gated(head);
            spread(&mut slopes[rows::OWN_POOL..], pass.own[it.side].values(), sums);
            spread(&mut slopes[rows::FOE_POOL..], pass.foes[it.side].values(), sums);
            spread(&mut slopes[rows::SIDE..], &it.features, sums);
            let back = |first| Lanes::from(std::array::from_fn(|lane| Lanes::row(matrix, first + lane).dot(sums)));
            let (own, foes) = (back(rows::OWN_POOL), back(rows::FOE_POOL) * sketch.foe_share());
            sketch.sides.iter().for_each(|other| pools[other.side] += if other.side == it.side { own } else { foes });
        }
        for (unit, &layer) in sketch.units.iter().zip(&pass.units) {
            spread(&mut slopes[rows::UNIT..], &unit.features, (pools[unit.side] * unit.share).gated(layer));
        }
    }
}

#[inline]
fn spread(slopes: &mut [Lanes], inputs: &[f32], sums: Lanes) {
    slopes.iter_mut().zip(inputs).for_each(|(slope, &input)| *slope += sums * input);
}

#[cfg(test)]
mod tests {
    use beleaguer_eval::Matchups;
    use beleaguer_eval::internals::{ROWS, Sketcher, WIDTH};
    use beleaguer_scenario::Scenario;

    use super::*;
    use crate::Knowledge;
    use crate::optimiser::as_matrix;

    #[test]
    fn it_agrees_with_the_loss_a_small_step_away() {
        let example = |(number, name)| {
            let (scenario, mut sketch) = (Scenario::load(name).unwrap(), Sketch::default());
            Sketcher::new(scenario.encounter()).draw(&Matchups::usual_start(scenario.encounter()), &mut sketch);
            Example { sketch, target: std::array::from_fn(|side| f32::from(side == number % 2)) }
        };
        let examples = Vec::from_iter(beleaguer_scenario::bundled().enumerate().map(example));
        let mut matrix = Knowledge::none(1).evaluation.matrix().clone();
        matrix.row_mut(rows::OUTPUT).iter_mut().zip([0.5, -0.5].iter().cycle()).for_each(|(weight, to)| *weight = *to);
        let loss = |matrix: &Array2<f32>| {
            let each = |it: &Example| {
                let scores = Pass::default().run(matrix, &it.sketch);
                it.sketch.sides.iter().map(|side| -it.target[side.side] * scores[side.side].log2()).sum::<f32>()
            };
            examples.iter().map(each).sum::<f32>()
        };
        let mut slopes = vec![Lanes::default(); ROWS];
        examples.iter().for_each(|example| example.add_slopes(&matrix, &mut Pass::default(), &mut slopes));
        let slopes = as_matrix(&slopes);
        let starts = [rows::UNIT, rows::OWN_POOL, rows::FOE_POOL, rows::SIDE, rows::OUTPUT, ROWS];
        for layer in starts.windows(2) {
            let mut step = Array2::zeros((ROWS, WIDTH));
            (layer[0]..layer[1]).for_each(|row| step.row_mut(row).assign(&slopes.row(row)));
            let length = step.mapv(|slope: f32| slope * slope).sum().sqrt();
            step *= 0.05 / length;
            let measured = (loss(&(&matrix + &step)) - loss(&(&matrix - &step))) / 0.1;
            assert!((measured / length - 1.0).abs() < 0.1, "rows from {}: {measured} against {length}", layer[0]);
        }
    }
}
