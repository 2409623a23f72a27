//! What the evaluation learns from: the worths of a few like positions, and above all the gaps between them.

use arrayvec::ArrayVec;
use beleaguer_eval::Scores;
use beleaguer_eval::internals::{Lanes, Pass, Sketch, rows};
use beleaguer_state::setup::limits::SIDES;
use ndarray::Array2;

use crate::lesson::ARMS;

/// A search needs the gap between two like positions far more than the worth of either, and common dice show it better.
/// So an error in that gap counts so many times more.
const CONTRAST: f32 = 10.0;
/// No side's chances are taken to be less.
const SURE: f32 = 0.02;

/// The first positions of a round that a few options led to, and each side's worth of each on the same dice.
pub(crate) struct Example(pub ArrayVec<(Sketch, Scores), ARMS>);

impl Example {
    /// Adds its gradient to `slopes`, in units of the base-2 logits.
    pub fn add_slopes(&self, matrix: &Array2<f32>, passes: &mut [Pass; ARMS], slopes: &mut [Lanes]) {
        let scores =
            Vec::from_iter(self.0.iter().zip(passes.iter_mut()).map(|((sketch, _), pass)| pass.run(matrix, sketch)));
        let (gaps, matrix) = (self.errors_in_gaps(&scores), matrix.as_slice().expect("weights lie row by row"));
        for (at, (sketch, target)) in self.0.iter().enumerate() {
            let errors = std::array::from_fn(|side| slope(scores[at][side], target[side]) + CONTRAST * gaps[at][side]);
            back(matrix, sketch, &passes[at], errors, slopes);
        }
    }

    /// What is left of the errors once the scores have been shifted, as odds, to agree with the targets on the whole.
    fn errors_in_gaps(&self, scores: &[Scores]) -> ArrayVec<Scores, ARMS> {
        let (guess, truth) = (mean(scores.iter()), mean(self.0.iter().map(|(_, target)| target)));
        let error = |(scores, (_, target)): (&Scores, &(Sketch, Scores))| -> Scores {
            let shifted =
                shares(std::array::from_fn(|side| scores[side] * truth[side].max(SURE) / (guess[side] + 1e-9)));
            std::array::from_fn(|side| slope(shifted[side], target[side]))
        };
        let errors: ArrayVec<_, ARMS> = scores.iter().zip(&self.0).map(error).collect();
        let usual = mean(errors.iter());
        errors.iter().map(|errors| std::array::from_fn(|side| errors[side] - usual[side])).collect()
    }
}

/// With the luck taken out, a target can lie beyond 0 or 1. Cross-entropy would then reward a logit without end, so the
/// error fades as the score nears either.
fn slope(score: f32, target: f32) -> f32 {
    (score - target) * (4.0 * score * (1.0 - score)).max(0.0).sqrt()
}

fn mean<'a>(all: impl ExactSizeIterator<Item = &'a Scores>) -> Scores {
    let share = 1.0 / all.len() as f32;
    all.fold(Scores::default(), |sums, it| std::array::from_fn(|side| sums[side] + share * it[side]))
}

/// Scaled to add up to 1. A draw among three sides gives out more.
pub(crate) fn shares(scores: Scores) -> Scores {
    let total = scores.iter().sum::<f32>().max(1e-9);
    scores.map(|score| score / total)
}

fn back(matrix: &[f32], sketch: &Sketch, pass: &Pass, errors: Scores, slopes: &mut [Lanes]) {
    let through =
        |first: usize, sums| Lanes::from(std::array::from_fn(|lane| Lanes::row(matrix, first + lane).dot(sums)));
    let mut pools = [Lanes::default(); SIDES];
    for it in &sketch.sides {
        let (error, head) = (errors[it.side], pass.heads[it.side]);
        slopes[rows::OUTPUT] += head * error;
        let sums = (Lanes::row(matrix, rows::OUTPUT) * error).gated(head);
        spread(&mut slopes[rows::OWN_POOL..], pass.own[it.side].values(), sums);
        spread(&mut slopes[rows::FOE_POOL..], pass.foes[it.side].values(), sums);
        spread(&mut slopes[rows::SIDE..], &it.features, sums);
        spread(&mut slopes[rows::SIDE_PROSPECT..], &it.prospects, sums);
        let (own, foes) = (through(rows::OWN_POOL, sums), through(rows::FOE_POOL, sums) * sketch.foe_share());
        sketch.sides.iter().for_each(|other| pools[other.side] += if other.side == it.side { own } else { foes });
    }
    let mut settings = [Lanes::default(); SIDES];
    for (unit, &[first, second]) in sketch.units.iter().zip(&pass.units) {
        let mut sums = (pools[unit.side] * unit.share).gated(second);
        spread(&mut slopes[rows::DEEP..], first.values(), sums);
        sums += through(rows::DEEP, sums);
        let sums = sums.gated(first);
        spread(&mut slopes[rows::UNIT..], &unit.features, sums);
        spread(&mut slopes[rows::UNIT_PROSPECT..], &unit.prospects, sums);
        settings[unit.side] += sums;
    }
    for it in &sketch.sides {
        spread(&mut slopes[rows::SETTING..], &it.features, settings[it.side]);
        spread(&mut slopes[rows::SETTING_PROSPECT..], &it.prospects, settings[it.side]);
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
    use beleaguer_generate::Lots;
    use beleaguer_scenario::Scenario;

    use super::*;
    use crate::Knowledge;
    use crate::optimiser::{Adam, as_matrix};

    fn sketch(name: &str) -> Sketch {
        let (scenario, mut sketch) = (Scenario::load(name).unwrap(), Sketch::default());
        Sketcher::new(scenario.encounter()).draw(&Matchups::usual_start(scenario.encounter()), &mut sketch);
        sketch
    }

    #[test]
    fn it_agrees_with_the_loss_a_small_step_away() {
        use rows::*;
        let sketches = Vec::from_iter(beleaguer_scenario::bundled().map(sketch));
        let (mut matrix, mut lots) = (Knowledge::none(1).evaluation.matrix().clone(), Lots(1));
        matrix.iter_mut().filter(|weight| **weight == 0.0).for_each(|weight| *weight = 0.2 * (lots.share() - 0.5));
        let loss =
            |matrix: &Array2<f32>| sketches.iter().map(|it| -Pass::default().run(matrix, it)[0].log2()).sum::<f32>();
        let (mut slopes, mut pass) = (vec![Lanes::default(); ROWS], Pass::default());
        for sketch in &sketches {
            let mut errors = pass.run(&matrix, sketch);
            errors[0] -= 1.0;
            back(matrix.as_slice().unwrap(), sketch, &pass, errors, &mut slopes);
        }
        let slopes = as_matrix(&slopes);
        let starts = [
            UNIT,
            OWN_POOL,
            FOE_POOL,
            SIDE,
            OUTPUT,
            UNIT_PROSPECT,
            SIDE_PROSPECT,
            SETTING,
            SETTING_PROSPECT,
            DEEP,
            ROWS,
        ];
        for layer in starts.windows(2) {
            let mut step = Array2::zeros((ROWS, WIDTH));
            (layer[0]..layer[1]).for_each(|row| step.row_mut(row).assign(&slopes.row(row)));
            let length = step.mapv(|slope: f32| slope * slope).sum().sqrt();
            step *= 0.02 / length;
            let measured = (loss(&(&matrix + &step)) - loss(&(&matrix - &step))) / 0.04;
            assert!((measured / length - 1.0).abs() < 0.1, "rows from {}: {measured} against {length}", layer[0]);
        }
    }

    #[test]
    fn scores_come_to_be_the_targets() {
        let (one, mut other) = (sketch("sword-duel"), sketch("sword-duel"));
        other.units[0].prospects[2] += 1.0;
        let example = Example([(one, [0.7, 0.3, 0.0, 0.0]), (other, [0.75, 0.25, 0.0, 0.0])].into_iter().collect());
        let mut matrix = Knowledge::none(1).evaluation.matrix().clone();
        let mut adam = Adam::new(&matrix, 0.0);
        for step in 0..500 {
            let mut slopes = vec![Lanes::default(); ROWS];
            example.add_slopes(&matrix, &mut Default::default(), &mut slopes);
            adam.update(&mut matrix, &as_matrix(&slopes), 4e-6 * (500 - step) as f32);
        }
        for (sketch, target) in &example.0 {
            let score = Pass::default().run(&matrix, sketch)[0];
            assert!((score - target[0]).abs() < 0.005, "{score} for {}", target[0]);
        }
    }
}
