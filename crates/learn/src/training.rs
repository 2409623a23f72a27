//! Play a batch of fights, learn from them, and again.

use beleaguer_generate as generate;
use beleaguer_generate::Lots;
use beleaguer_policy::{Learned, Policy};
use beleaguer_runs::{Error, FORMAT, Threads};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Encounter, mix};
use rayon::prelude::*;
use serde::Serialize;

use crate::bout::Bout;
use crate::exam;
use crate::pool::Opponent;
use crate::rollouts::Players;
use crate::student::{Haul, Knowledge, Regimen, Student};

const MOST_STEPS: u32 = 1_000_000;
/// One generated scenario in so many is a tiny one.
const TINY_ONE_IN: u64 = 32;
/// The opponents include the policy as it was up to so many steps ago.
const EARLIER: u32 = 20;
/// Set the fights and dice of the test apart from those that are learned from, and those from any that a user measures with.
const TEST_STREAM: u64 = u64::from_be_bytes(*b"the exam");
const TRAINING_STREAM: u64 = u64::from_be_bytes(*b"training");

/// The sizes of one kind of training.
pub(crate) struct Course {
    pub steps: u32,
    /// A step has so many bouts, each of at most so many games or about so many choices.
    pub bouts: u64,
    pub games: u64,
    pub choices: u64,
    /// For the policy, and for the evaluation.
    pub regimens: [Regimen; 2],
    is_hurried: bool,
    curve_points: u32,
    /// The test has so many fights, and plays each so many times from each side.
    test: (u64, u64),
}

/// A bout is short, since what one fight teaches is much the same from game to game.
const GENERAL: Course = Course {
    steps: 512,
    bouts: 256,
    games: 6,
    choices: 6_000,
    regimens: [
        Regimen { rate: 0.002, decay: 0.05, batch: 256, memory: 200_000, repeats: 6.0, smoothing: 400.0 },
        Regimen { rate: 0.002, decay: 0.01, batch: 128, memory: 60_000, repeats: 1.5, smoothing: 300.0 },
    ],
    is_hurried: true,
    curve_points: 10,
    test: (600, 4),
};

pub(crate) const PARTICULAR: Course = Course {
    steps: 40,
    bouts: 16,
    games: u64::MAX,
    choices: 12_000,
    regimens: [
        Regimen { rate: 0.001, decay: 0.0, batch: 128, memory: 50_000, repeats: 4.0, smoothing: 50.0 },
        Regimen { rate: 0.0005, decay: 0.0, batch: 64, memory: 8_000, repeats: 2.0, smoothing: 20.0 },
    ],
    is_hurried: false,
    curve_points: 4,
    test: (8, 125),
};

/// What to train on, and for how long. The same request gives the same weights on any machine and threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training<'a> {
    /// The fights to learn. With none, it generates new ones all the time.
    pub scenarios: &'a [Scenario],
    /// What to go on from, if anything.
    pub start: Option<Knowledge>,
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
    pub weights: Knowledge,
    /// How it got there.
    pub curve: Curve,
}

/// How well it played and judged, in games that were not learned from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Curve {
    /// The version of this layout.
    pub format: u32,
    /// The names of the scenarios, or none if they were generated.
    pub scenarios: Vec<String>,
    /// The training's seed.
    pub seed: u64,
    /// The games in each test.
    pub test_fights: u64,
    /// The formula's [error](CurvePoint::error) in the last test.
    pub formula_error: f64,
    /// From before the first step to after the last.
    pub points: Vec<CurvePoint>,
}

/// The weights at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The games that they have learned from.
    pub fights: u64,
    /// The policy's luck-adjusted score against `greedy`, playing each side in turn.
    pub score: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// The mean square of a side's result less the evaluation's estimate, at the start of a round. Most of it is the
    /// dice's, and cannot be learned.
    pub error: f64,
}

impl<'a> Training<'a> {
    /// With no scenarios, the training that made the embedded weights. With some, a short one that starts from those.
    pub fn new(scenarios: &'a [Scenario]) -> Self {
        let start = (!scenarios.is_empty()).then(Knowledge::embedded);
        Self { scenarios, steps: course_for(scenarios).steps, start, seed: 1, threads: None }
    }

    /// Refuses what [`Training::run`] would.
    pub fn check(&self) -> Result<(), Error> {
        if !(1..=MOST_STEPS).contains(&self.steps) {
            return Err(Error::BadInput(format!("--steps must be from 1 to {MOST_STEPS}, not {}", self.steps)));
        }
        Threads::new(self.threads).map(drop)
    }

    /// Trains, with a call of `tick` after each step that gives the latest test.
    pub fn run(&self, tick: impl Fn(&CurvePoint) + Sync) -> Result<Trained, Error> {
        self.check()?;
        Ok(Threads::new(self.threads)?.install(|| self.train(&tick)))
    }

    fn train(&self, tick: &dyn Fn(&CurvePoint)) -> Trained {
        let course = course_for(self.scenarios);
        let generated = self.generated_test(course);
        let tested = if self.scenarios.is_empty() { &generated } else { self.scenarios };
        let count = tested.len().max(course.test.0 as usize).next_multiple_of(tested.len());
        let tested = Vec::from_iter(tested.iter().map(Scenario::encounter).cycle().take(count));
        let mut curve = Curve {
            format: FORMAT,
            scenarios: self.scenarios.iter().map(|scenario| scenario.name().into()).collect(),
            seed: self.seed,
            test_fights: tested.iter().map(|it| it.sides().len() as u64 * course.test.1).sum(),
            formula_error: 0.0,
            points: Vec::new(),
        };
        let mut weights = self.start.clone().unwrap_or_else(|| Knowledge::none(self.seed));
        let mut student = Student::new(&weights, course.regimens);
        let (mut earlier, mut fights) = (weights.policy.clone(), 0);
        for step in 0..=self.steps {
            if step > 0 {
                let hauls = self.play(course, step, &weights, &earlier);
                fights += hauls.iter().map(|haul| haul.games).sum::<u64>();
                student.learn(hauls, vigour(step, self.steps));
                weights = student.knowledge();
            }
            if step.is_multiple_of(EARLIER) {
                earlier = weights.policy.clone();
            }
            if step.is_multiple_of(self.steps.div_ceil(course.curve_points)) || step == self.steps {
                let marks = exam::sit(&weights, &tested, course.test.1, mix(TEST_STREAM, self.seed));
                let [error, formula_error] = marks.errors;
                curve.formula_error = formula_error;
                curve.points.push(CurvePoint {
                    fights,
                    score: marks.score.value,
                    interval: marks.score.interval,
                    error,
                });
            }
            curve.points.last().into_iter().filter(|_| step > 0).for_each(tick);
        }
        Trained { weights, curve }
    }

    /// Skirmishes, which are not trained on.
    fn generated_test(&self, course: &Course) -> Vec<Scenario> {
        let count = if self.scenarios.is_empty() { course.test.0 } else { 0 };
        (0..count).into_par_iter().map(|number| generate::skirmish(mix(TEST_STREAM, number))).collect()
    }

    fn play(&self, course: &Course, step: u32, weights: &Knowledge, earlier: &Policy) -> Vec<Haul> {
        let bout = |number: usize| {
            let seed = mix(mix(mix(TRAINING_STREAM, self.seed), step.into()), number as u64);
            let generated;
            let scenario = match self.scenarios {
                [] => {
                    generated = if seed.is_multiple_of(TINY_ONE_IN) {
                        generate::tiny_fight(seed)
                    } else {
                        generate::drill(seed)
                    };
                    &generated
                }
                all => &all[(step as usize * course.bouts as usize + number) % all.len()],
            };
            against_the_pool(scenario.encounter(), course, weights, earlier, Lots(!seed))
        };
        (0..course.bouts as usize).into_par_iter().with_max_len(1).map(bout).collect()
    }
}

fn course_for(scenarios: &[Scenario]) -> &'static Course {
    if scenarios.is_empty() { &GENERAL } else { &PARTICULAR }
}

/// The share of the first learning rate that a step has.
pub(crate) fn vigour(step: u32, steps: u32) -> f32 {
    (steps - step + 1) as f32 / steps as f32
}

fn against_the_pool(
    encounter: &Encounter,
    course: &Course,
    weights: &Knowledge,
    earlier: &Policy,
    mut lots: Lots,
) -> Haul {
    let sides = Vec::from_iter(encounter.sides());
    let pupil = Learned::new(encounter, weights.policy.clone());
    let mut pupil = if course.is_hurried { pupil.hurried() } else { pupil };
    let opponent = Opponent::drawn(encounter, &mut pupil, earlier, &mut lots);
    let players = Players { pupil, opponent, side: sides[0], choices: 0 };
    Bout::new(encounter, players, weights.evaluation.clone(), lots).play(&sides, course.games, course.choices)
}
