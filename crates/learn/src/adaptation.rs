//! Fitting the policy to some sides of one fight, against a known opponent.

use beleaguer_agent::Agent;
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::{Encounter, SideId, mix};
use rayon::prelude::*;

use crate::bout::Bout;
use crate::lots::Lots;
use crate::pool::Opponent;
use crate::rollouts::Players;
use crate::student::{Knowledge, Student};
use crate::training::{PARTICULAR, vigour};

/// Sets its dice apart from those that measure the result.
const STREAM: u64 = u64::from_be_bytes(*b"adapting");

/// A short training for one side of one fight. It runs on the threads of the `rayon` pool that it is called in, and
/// they make no difference to the result.
#[derive(Clone, Copy)]
pub struct Adaptation<'a, 'e> {
    /// The fight.
    pub encounter: &'e Encounter,
    /// The side that learns.
    pub side: SideId,
    /// Makes an agent for the other sides. It must be quick, and choose by the position alone.
    pub opponent: &'a (dyn Fn() -> Box<dyn Agent + 'e> + Sync),
    /// What to go on from.
    pub start: &'a Knowledge,
    /// Each takes about as much work in any fight.
    pub steps: u32,
    /// The seed that all dice come from.
    pub seed: u64,
}

impl Adaptation<'_, '_> {
    /// The steps of `beleaguer train SCENARIO`.
    pub const USUAL_STEPS: u32 = PARTICULAR.steps;

    /// Trains, with a call of `tick` after each step that gives its number.
    pub fn run(&self, tick: &dyn Fn(u32)) -> Policy {
        let mut student = Student::new(self.start, PARTICULAR.regimens);
        let mut weights = self.start.clone();
        let pupil = Learned::new(self.encounter, weights.policy.clone());
        for step in 1..=self.steps {
            let bout = |number: usize| {
                let lots = Lots(mix(mix(mix(STREAM, self.seed), step.into()), number as u64));
                let pupil = pupil.clone().with_policy(weights.policy.clone());
                let opponent = Opponent::Other { agent: (self.opponent)(), is_a_match: true };
                let players = Players { pupil, opponent, side: self.side, choices: 0 };
                let bout = Bout::new(self.encounter, players, weights.evaluation.clone(), lots);
                bout.play(&[self.side], PARTICULAR.games, PARTICULAR.choices)
            };
            let hauls = (0..PARTICULAR.bouts as usize).into_par_iter().with_max_len(1).map(bout).collect();
            student.learn(hauls, vigour(step, self.steps));
            weights = student.knowledge();
            tick(step);
        }
        weights.policy
    }
}
