//! Rollouts that are not played twice.

use std::collections::HashMap;
use std::hash::BuildHasher;

use beleaguer_eval::Scores;
use beleaguer_state::State;
use foldhash::fast::FixedState;

use crate::rollout::{Future, Rollout, blend};
use crate::tunables::*;

/// Where a rollout ends, by a position on its way and its future. Two candidates often come to the same thing, as when
/// either blow would miss; and a side's next decision starts on the line that its last one chose.
#[derive(Debug, Default)]
pub(crate) struct Endings {
    known: HashMap<(u64, Future), Scores, FixedState>,
    /// The positions of the present rollout whose ending is to be kept.
    trail: Vec<u64>,
}

impl Endings {
    pub fn len(&self) -> usize {
        self.known.len()
    }

    pub fn clear(&mut self) {
        self.known.clear();
    }

    /// What [`Rollout::play`] gives. Looking costs too, so it looks only where lines tend to meet: in its first steps,
    /// and when a new round has wiped the declarations.
    pub fn play(&mut self, rollout: &mut Rollout, state: &mut State, future: Future) -> Scores {
        let (leg, start, mut round) = (future.first_leg(), self.trail.len(), state.round());
        let values = loop {
            let is_over = leg.next_decision(state).is_none();
            let is_new_round = std::mem::replace(&mut round, state.round()) < state.round();
            if state.outcome().is_none() && (is_new_round || self.trail.len() < REMEMBERED_STEPS) {
                let key = key(state);
                if let Some(&known) = self.known.get(&(key, future)) {
                    break known;
                }
                self.trail.push(key);
            }
            if is_over {
                let early = rollout.values(state);
                break future.rest(state).map_or(early, |rest| blend(early, self.play(rollout, state, rest)));
            }
            rollout.step(state, leg);
        };
        self.known.extend(self.trail.drain(start..).map(|key| ((key, future), values)));
        values
    }
}

pub(crate) fn key(state: &State) -> u64 {
    FixedState::default().hash_one(state)
}
