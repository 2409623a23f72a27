//! Fitting the policy to some sides of a few fights, against known opponents or itself.

use beleaguer_agent::Player;
use beleaguer_generate::Lots;
use beleaguer_policy::{Learned, Policy};
use beleaguer_runs::Error;
use beleaguer_state::{Encounter, SideId, mix};
use rayon::prelude::*;

use crate::bout::Bout;
use crate::pool::Opponent;
use crate::rollouts::Players;
use crate::student::{Knowledge, Student};
use crate::training::{PARTICULAR, vigour};

/// Sets its dice apart from those that measure the result.
const STREAM: u64 = u64::from_be_bytes(*b"adapting");
/// However little the work, it comes in so many steps and each in so many bouts, for later lessons to build on earlier.
const FEWEST: u64 = 3;

/// A fight to be learned.
#[derive(Clone)]
pub struct Exercise<'e> {
    /// The fight.
    pub encounter: &'e Encounter,
    /// The sides that learn, each in turn.
    pub sides: Vec<SideId>,
    /// Who plays the other sides meanwhile: a quick agent that chooses by the position alone. With none, the pupil
    /// does, and learns from those too.
    pub rival: Option<Player<'e>>,
}

/// A short training. It runs on the threads of the `rayon` pool that it is called in, and they make no difference to
/// the result.
#[derive(Clone, Copy)]
pub struct Adaptation<'a, 'e> {
    /// They are played in turn. There must be one at least.
    pub exercises: &'a [Exercise<'e>],
    /// What to go on from.
    pub start: &'a Knowledge,
    /// About the choices that are made in all, which take about as long in any fight.
    pub work: u64,
    /// The seed that all dice come from.
    pub seed: u64,
}

impl Adaptation<'_, '_> {
    /// The work of `beleaguer train SCENARIO`.
    pub const USUAL_WORK: u64 = PARTICULAR.steps as u64 * PARTICULAR.bouts * PARTICULAR.choices;

    /// Trains, telling `progress` the share that is done after each step. An error from that ends it.
    pub fn run(&self, progress: &dyn Fn(f64) -> Result<(), Error>) -> Result<Policy, Error> {
        let all_bouts = self.work / PARTICULAR.choices;
        let bouts = all_bouts.isqrt().clamp(FEWEST, PARTICULAR.bouts);
        let steps = (all_bouts / bouts).clamp(FEWEST, u32::MAX.into()) as u32;
        let choices = self.work / (bouts * u64::from(steps));
        let mut student = Student::new(self.start, PARTICULAR.regimens);
        let mut weights = self.start.clone();
        for step in 1..=steps {
            let bout = |number: usize| {
                let lots = Lots(mix(mix(mix(STREAM, self.seed), step.into()), number as u64));
                let turn = (step - 1) as usize * bouts as usize + number;
                let Exercise { encounter, sides, rival } = &self.exercises[turn % self.exercises.len()];
                let pupil = Learned::new(encounter, weights.policy.clone());
                let opponent = match rival {
                    Some(rival) => Opponent::Other { agent: rival.agent(), is_a_match: true },
                    None => Opponent::Itself,
                };
                let players = Players { pupil, opponent, side: SideId::FIRST, choices: 0 };
                Bout::new(encounter, players, weights.evaluation.clone(), lots).play(sides, u64::MAX, choices)
            };
            let hauls = (0..bouts as usize).into_par_iter().with_max_len(1).map(bout).collect();
            student.learn(hauls, vigour(step, steps));
            weights = student.knowledge();
            progress(f64::from(step) / f64::from(steps))?;
        }
        Ok(weights.policy)
    }
}
