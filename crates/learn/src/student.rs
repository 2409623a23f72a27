//! The weights in training, and what they are being fitted to.

use std::collections::VecDeque;

use beleaguer_eval::Weights;
use beleaguer_eval::internals::{Lanes, ROWS, WIDTH};
use beleaguer_generate::Lots;
use beleaguer_policy::Policy;
use beleaguer_policy::internals::{KINDS, Matrices, rows};
use beleaguer_state::mix;
use ndarray::{Array2, Zip};
use rayon::prelude::*;

use crate::evaluation::Example;
use crate::lesson::Lesson;
use crate::optimiser::{Adam, as_matrix, flushed};

/// All that `beleaguer train` learns.
#[derive(Clone, Debug, PartialEq)]
pub struct Knowledge {
    /// How to play.
    pub policy: Policy,
    /// What a position is worth under such play.
    pub evaluation: Weights,
}

impl Knowledge {
    /// What comes with Beleaguer.
    pub fn embedded() -> Self {
        Self { policy: Policy::embedded(), evaluation: Weights::embedded() }
    }

    /// It plays as `greedy` does, and judges as the formula does.
    pub(crate) fn none(seed: u64) -> Self {
        use beleaguer_eval::internals::rows::{OUTPUT, SETTING};
        let evaluation = random_matrix(ROWS, seed, |row| if row == OUTPUT || row >= SETTING { 0.0 } else { 0.5 });
        Self { policy: Policy::from_matrices(first_policy(seed)), evaluation: Weights::from_matrix(evaluation) }
    }
}

impl std::fmt::Display for Knowledge {
    /// As the file `weights.json`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.policy.file_with(&self.evaluation))
    }
}

impl std::str::FromStr for Knowledge {
    type Err = beleaguer_eval::WeightsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { evaluation: text.parse()?, policy: text.parse()? })
    }
}

pub(crate) fn first_policy(seed: u64) -> Matrices {
    let spread = |row| match row {
        ..rows::SECOND => 0.3,
        rows::SECOND..rows::SECOND_BIAS => 0.5,
        rows::DOUBT..rows::DOUBT_OUT => 0.2,
        _ => 0.0,
    };
    std::array::from_fn(|kind| random_matrix(rows::ALL, mix(seed, kind as u64 + 1), spread))
}

fn random_matrix(rows: usize, seed: u64, spread: impl Fn(usize) -> f32) -> Array2<f32> {
    let mut lots = Lots(seed);
    Array2::from_shape_fn((rows, WIDTH), |(row, _)| spread(row) * (lots.share() - 0.5))
}

/// What some games have shown.
#[derive(Default)]
pub(crate) struct Haul {
    pub lessons: [Vec<Lesson>; KINDS.len()],
    pub examples: Vec<Example>,
    pub games: u64,
}

/// How one network is fitted.
#[derive(Clone, Copy)]
pub(crate) struct Regimen {
    /// The learning rate at the start. It falls to nothing.
    pub rate: f32,
    pub decay: f32,
    pub batch: usize,
    /// The latest items that are kept, and how often each is learned from.
    pub memory: usize,
    pub repeats: f32,
    /// The weights that play are the mean of those of about so many updates, which is steadier than the last.
    pub smoothing: f32,
}

struct Network<T> {
    regimen: Regimen,
    matrix: Array2<f32>,
    mean: Array2<f32>,
    adam: Adam,
    memory: VecDeque<T>,
    /// The items that are due to be learned from, short of a batch.
    due: f32,
    updates: u64,
}

impl<T> Network<T> {
    fn new(matrix: &Array2<f32>, regimen: Regimen) -> Self {
        let adam = Adam::new(matrix, regimen.decay);
        Self {
            regimen,
            matrix: matrix.clone(),
            mean: matrix.clone(),
            adam,
            memory: VecDeque::new(),
            due: 0.0,
            updates: 0,
        }
    }

    fn remember(&mut self, items: Vec<T>) {
        self.due += items.len() as f32 * self.regimen.repeats;
        self.memory.extend(items);
        self.memory.drain(..self.memory.len().saturating_sub(self.regimen.memory));
    }

    fn fit(&mut self, vigour: f32, mut add_slopes: impl FnMut(&T, &Array2<f32>, &mut [Lanes])) {
        let Regimen { rate, batch, smoothing, .. } = self.regimen;
        let mut slopes = vec![Lanes::default(); self.matrix.nrows()];
        while self.due >= batch as f32 {
            self.due -= batch as f32;
            self.updates += 1;
            let mut lots = Lots(self.updates);
            slopes.fill(Lanes::default());
            (0..batch).for_each(|_| add_slopes(&self.memory[lots.below(self.memory.len())], &self.matrix, &mut slopes));
            self.adam.update(&mut self.matrix, &as_matrix(&slopes), rate * vigour);
            let share = 1.0 / smoothing.min(1.0 + 0.1 * self.updates as f32);
            Zip::from(&mut self.mean)
                .and(&self.matrix)
                .for_each(|mean, &it| *mean = flushed(*mean + share * (it - *mean)));
        }
    }

    /// Further digits would only make the file larger.
    fn weights(&self) -> Array2<f32> {
        self.mean.mapv(|weight| (weight * 1e4).round() / 1e4 + 0.0)
    }
}

pub(crate) struct Student {
    policy: [Network<Lesson>; KINDS.len()],
    evaluation: Network<Example>,
}

impl Student {
    pub fn new(start: &Knowledge, [policy, evaluation]: [Regimen; 2]) -> Self {
        Self {
            policy: start.policy.matrices().each_ref().map(|matrix| Network::new(matrix, policy)),
            evaluation: Network::new(start.evaluation.matrix(), evaluation),
        }
    }

    pub fn knowledge(&self) -> Knowledge {
        Knowledge {
            policy: Policy::from_matrices(self.policy.each_ref().map(Network::weights)),
            evaluation: Weights::from_matrix(self.evaluation.weights()),
        }
    }

    /// Each network is fitted on one thread, so the threads make no difference. `vigour` scales the learning rate.
    pub fn learn(&mut self, hauls: Vec<Haul>, vigour: f32) {
        for haul in hauls {
            self.policy.iter_mut().zip(haul.lessons).for_each(|(network, lessons)| network.remember(lessons));
            self.evaluation.remember(haul.examples);
        }
        let fit_policy = |network: &mut Network<Lesson>| {
            network.fit(vigour, |lesson, matrix, slopes| {
                lesson.add_slopes(matrix.as_slice().expect("weights lie row by row"), slopes);
            });
        };
        let mut pass = Default::default();
        rayon::join(
            || self.evaluation.fit(vigour, |example, matrix, slopes| example.add_slopes(matrix, &mut pass, slopes)),
            || self.policy.par_iter_mut().with_max_len(1).for_each(fit_policy),
        );
    }
}
