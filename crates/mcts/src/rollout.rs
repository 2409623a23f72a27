//! Playing on by the heuristic for a while, and judging where that led.

use beleaguer_eval::{Formula, Model, Scores};
use beleaguer_state::{Decision, Encounter, KeyedDice, Roller, SideId, State};

use crate::Settings;
use crate::strategy::{Strategist, Strategy};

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
    /// Its `greedy` plays all sides.
    pub strategist: Strategist,
    /// The side that is searching, and any strategy that it keeps to.
    pub(crate) plan: (SideId, Option<Strategy>),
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
        Self {
            strategist: Strategist::new(encounter, settings.policy.clone(), false),
            plan: (SideId::FIRST, None),
            judge,
        }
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
        let mut action = self.strategist.greedy.choose_hastily(state);
        if let Some(strategy) = self.plan.1.filter(|_| state.decision().is_some_and(|it| it.side == self.plan.0)) {
            action = self.strategist.overrule(strategy, state, action);
        }
        state.act_and_roll(action, KeyedDice::new(future.seed), future.last_round);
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
