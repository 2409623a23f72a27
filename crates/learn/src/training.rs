//! Play a batch of fights, learn from them, and again.

use beleaguer_eval::Weights;
use beleaguer_eval::internals::Pass;
use beleaguer_generate as generate;
use beleaguer_runs::{Error, FORMAT};
use beleaguer_scenario::Scenario;
use beleaguer_state::mix;
use ndarray::Array2;
use rayon::prelude::*;
use serde::Serialize;

use crate::gradient::gradient;
use crate::optimiser::{Adam, first_weights};
use crate::self_play::{Example, SelfPlay};

/// The default steps from nothing, and from weights that only need fitting to some scenarios.
const STEPS: [u32; 2] = [400, 40];
const MOST_STEPS: u32 = 1_000_000;
/// A step plays so many scenarios, each so many times.
const BOUTS: u64 = 96;
const FIGHTS: u64 = 24;
/// The same for the test.
const TEST_BOUTS: u64 = 400;
const TEST_FIGHTS: u64 = 8;
/// One generated scenario in so many is a scuffle.
const SCUFFLE_ONE_IN: u64 = 8;
/// An update learns from so many chunks of so many examples. Their order is fixed, whatever the threads.
const CHUNKS: usize = 4;
const CHUNK: usize = 96;
/// The learning rate falls from this to nothing.
const RATE: f32 = 0.003;
const CURVE_POINTS: u32 = 25;

/// What to train on, and for how long. The same request gives the same weights on any machine and threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training<'a> {
    /// The fights to learn. With none, it generates new ones all the time.
    pub scenarios: &'a [Scenario],
    /// The weights to go on from, if any.
    pub start: Option<Weights>,
    /// The batches of fights.
    pub steps: u32,
    /// The seed that all scenarios and dice come from.
    pub seed: u64,
    /// By default, one for each core.
    pub threads: Option<usize>,
}

/// The end of a training.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// What it learned.
    pub weights: Weights,
    /// How it got there.
    pub curve: Curve,
}

/// How well the winner was foretold at the start of each round, in fights that were not learned from.
///
/// An error is the mean square of a side's result less its estimate. Most of it is the dice's, and cannot be learned.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Curve {
    /// The version of this layout.
    pub format: u32,
    /// The names of the scenarios, or none if they were generated.
    pub scenarios: Vec<String>,
    /// The training's seed.
    pub seed: u64,
    /// The fights in the test.
    pub test_fights: u64,
    /// The formula's error on them.
    pub formula_error: f64,
    /// The model's, from before the first step to after the last.
    pub points: Vec<CurvePoint>,
}

/// The model at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The fights that it has learned from.
    pub fights: u64,
    /// Its error in the test.
    pub error: f64,
}

impl<'a> Training<'a> {
    /// With no scenarios, the training that made the embedded weights. With some, a shorter one that starts from those.
    pub fn new(scenarios: &'a [Scenario]) -> Self {
        let start = (!scenarios.is_empty()).then(Weights::embedded);
        Self { scenarios, steps: STEPS[usize::from(start.is_some())], start, seed: 1, threads: None }
    }

    /// Refuses what [`Training::run`] would.
    pub fn check(&self) -> Result<(), Error> {
        if !(1..=MOST_STEPS).contains(&self.steps) {
            return Err(Error::BadInput(format!("--steps must be from 1 to {MOST_STEPS}, not {}", self.steps)));
        }
        beleaguer_runs::thread_pool(self.threads).map(drop)
    }

    /// Trains, with a call of `tick` after each step that gives the latest error.
    pub fn run(&self, tick: impl Fn(f64) + Sync) -> Result<Trained, Error> {
        self.check()?;
        Ok(beleaguer_runs::thread_pool(self.threads)?.install(|| self.train(&tick)))
    }

    fn train(&self, tick: &impl Fn(f64)) -> Trained {
        let test = self.play(0, TEST_BOUTS, TEST_FIGHTS, |play, seed| play.test(seed));
        let mut matrix = self.start.as_ref().map_or_else(|| first_weights(self.seed), |it| it.matrix().clone());
        let (mut adam, mut points) = (Adam::new(), vec![CurvePoint { fights: 0, error: error(&matrix, &test) }]);
        for step in 1..=self.steps {
            let examples = self.play(step, BOUTS, FIGHTS, |play, seed| play.lesson(seed, &matrix));
            let mut shuffled: Vec<_> = (0..).map(|place| mix(step.into(), place)).zip(&examples).collect();
            shuffled.sort_unstable_by_key(|&(lot, _)| lot);
            let shuffled: Vec<_> = shuffled.into_iter().map(|(_, example)| example).collect();
            let rate = RATE * (self.steps - step + 1) as f32 / self.steps as f32;
            for batch in shuffled.chunks(CHUNKS * CHUNK) {
                let parts: Vec<_> = batch.par_chunks(CHUNK).map(|chunk| gradient(&matrix, chunk)).collect();
                let slopes = parts.iter().fold(Array2::zeros(matrix.dim()), |sum, part| sum + part);
                adam.update(&mut matrix, &slopes, rate);
            }
            if step.is_multiple_of(self.steps.div_ceil(CURVE_POINTS)) || step == self.steps {
                points.push(CurvePoint { fights: u64::from(step) * BOUTS * FIGHTS, error: error(&matrix, &test) });
            }
            tick(points[points.len() - 1].error);
        }
        let curve = Curve {
            format: FORMAT,
            scenarios: self.scenarios.iter().map(|scenario| scenario.name().into()).collect(),
            seed: self.seed,
            test_fights: TEST_BOUTS * TEST_FIGHTS,
            formula_error: error(&Array2::zeros(matrix.dim()), &test),
            points,
        };
        Trained { weights: Weights::from_matrix(matrix), curve }
    }

    fn play(
        &self,
        step: u32,
        bouts: u64,
        fights: u64,
        fight: impl Fn(&mut SelfPlay, u64) -> Vec<Example> + Sync,
    ) -> Vec<Example> {
        let bout = |number: u64| {
            let seed = mix(mix(self.seed, step.into()), number);
            let generated;
            let scenario = match self.scenarios {
                [] => {
                    generated = if number.is_multiple_of(SCUFFLE_ONE_IN) {
                        generate::tiny_fight(seed)
                    } else {
                        generate::skirmish(seed)
                    };
                    &generated
                }
                all => &all[((u64::from(step) * bouts + number) % all.len() as u64) as usize],
            };
            let mut play = SelfPlay::new(scenario.encounter());
            (0..fights).flat_map(|number| fight(&mut play, mix(seed, number))).collect::<Vec<_>>()
        };
        (0..bouts as usize).into_par_iter().with_max_len(1).flat_map_iter(|number| bout(number as u64)).collect()
    }
}

fn error(matrix: &Array2<f32>, test: &[Example]) -> f64 {
    let (mut pass, mut squares, mut count) = (Pass::default(), 0.0, 0u64);
    for Example { sketch, target } in test {
        let scores = pass.run(matrix, sketch);
        for it in &sketch.sides {
            let miss = f64::from(scores[it.side] - target[it.side]);
            (squares, count) = (squares + miss * miss, count + 1);
        }
    }
    squares / count.max(1) as f64
}
