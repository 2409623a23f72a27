//! Playing on by the heuristic for a while, and judging where that led.

use beleaguer_eval::{Formula, Model, Scores};
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Decision, Encounter, KeyedDice, Roller, State};

use crate::Settings;

/// One simulation's luck, and how far it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Future {
    /// The seed of its dice.
    pub seed: u64,
    /// It stops when the round after this one begins.
    pub last_round: u16,
}

impl Future {
    /// Rolls on to the next decision, if one comes in time. The next round's initiative is left unrolled,
    /// since the evaluation's average over it is less noisy than any one result.
    #[inline]
    pub fn next_decision(self, state: &mut State) -> Option<Decision> {
        while state.round() <= self.last_round {
            let Some(value) = state.roll().and_then(|roll| KeyedDice::new(self.seed).roll(&roll)) else {
                return state.decision();
            };
            state.resolve_unchecked(value, &mut ());
        }
        None
    }
}

/// The policy and the evaluation.
#[derive(Debug)]
pub struct Rollout {
    /// It plays all sides.
    pub greedy: Greedy,
    judge: Judge,
}

#[derive(Debug)]
enum Judge {
    Formula(Formula),
    Model(Box<Model>),
}

impl Rollout {
    /// For one encounter.
    pub fn new(encounter: &Encounter, settings: &Settings) -> Self {
        let judge = match &settings.weights {
            Some(weights) => Judge::Model(Box::new(Model::new(encounter, weights.clone()))),
            None => Judge::Formula(Formula::new(encounter)),
        };
        Self { greedy: Greedy::new(encounter), judge }
    }

    /// Plays a future to its end, and gives each side's value of that.
    pub fn play(&mut self, state: &mut State, future: Future) -> Scores {
        while future.next_decision(state).is_some() {
            self.step(state, future);
        }
        self.values(state)
    }

    #[inline]
    pub(crate) fn step(&mut self, state: &mut State, future: Future) {
        state.act_and_roll(self.greedy.choose_hastily(state), KeyedDice::new(future.seed), future.last_round);
    }

    pub(crate) fn values(&mut self, state: &State) -> Scores {
        let mut values = match &mut self.judge {
            Judge::Formula(formula) => formula.scores(state),
            Judge::Model(model) => model.scores(state),
        };
        for side in state.encounter().sides() {
            values[side.index()] = state.worth(side, values[side.index()]);
        }
        values
    }
}
