//! Playing on by the heuristic for a while, and judging where that led.

use beleaguer_eval::tables::Hopes;
use beleaguer_eval::{Formula, Model, Scores};
use beleaguer_state::{Decision, Encounter, KeyedDice, Roller, SideId, State};

use crate::Settings;
use crate::strategy::{Strategist, Strategy};

/// One simulation's luck, and how far it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Future {
    /// Its dice.
    pub dice: KeyedDice,
    /// It is judged at the end of this round, and of each later one.
    pub first_round: u16,
    /// It stops when the round after this one begins.
    pub last_round: u16,
}

impl Future {
    /// With the dice of a seed, and judged only at its end.
    pub fn plain(seed: u64, last_round: u16) -> Self {
        Self { dice: KeyedDice::new(seed), first_round: last_round, last_round }
    }

    /// The same, as far as it is first judged.
    pub(crate) fn first_leg(self) -> Self {
        Self { last_round: self.first_round, ..self }
    }

    /// What follows its first leg, if anything does.
    pub(crate) fn rest(self, state: &State) -> Option<Self> {
        let goes_on = self.first_round < self.last_round && state.outcome().is_none();
        goes_on.then(|| Self { first_round: self.first_round + 1, ..self })
    }

    /// Rolls on to the next decision, if one comes in time. The next round's initiative is left unrolled,
    /// since the evaluation's average over it is less noisy than any one result.
    #[inline]
    pub fn next_decision(mut self, state: &mut State) -> Option<Decision> {
        while state.round() <= self.last_round {
            let Some(value) = state.roll().and_then(|roll| self.dice.roll(&roll)) else {
                return state.decision();
            };
            state.resolve_unchecked(value, &mut ());
        }
        None
    }
}

/// An early judgement has less of the dice's noise, and a late one less of the evaluation's faults.
pub(crate) fn blend(early: Scores, late: Scores) -> Scores {
    std::array::from_fn(|side| early[side].midpoint(late[side]))
}

/// The policy and the evaluation.
#[derive(Debug)]
pub struct Rollout {
    /// Its `greedy` plays all sides.
    pub strategist: Strategist,
    /// The side that is searching, and any strategy that it keeps to.
    pub(crate) plan: (SideId, Option<Strategy>),
    formula: Formula,
    /// The model has met too few hopeless fights, and would stay in them. So the formula judges those.
    model: Option<(Model, Hopes)>,
}

impl Rollout {
    /// For one encounter.
    pub fn new(encounter: &Encounter, settings: &Settings) -> Self {
        let formula = Formula::new(encounter);
        let model = |weights| (Model::new(encounter, weights), Hopes::new(encounter, formula.matchups()));
        Self {
            strategist: Strategist::new(encounter, settings.policy.clone(), false),
            plan: (SideId::FIRST, None),
            model: settings.weights.clone().map(model),
            formula,
        }
    }

    /// Plays a future to its end, and gives each side's value of how it went.
    pub fn play(&mut self, state: &mut State, future: Future) -> Scores {
        let leg = future.first_leg();
        while leg.next_decision(state).is_some() {
            self.step(state, leg);
        }
        let early = self.values(state);
        future.rest(state).map_or(early, |rest| blend(early, self.play(state, rest)))
    }

    #[inline]
    pub(crate) fn step(&mut self, state: &mut State, future: Future) {
        let mut action = self.strategist.greedy.choose_hastily(state);
        if let Some(strategy) = self.plan.1.filter(|_| state.decision().is_some_and(|it| it.side == self.plan.0)) {
            action = self.strategist.overrule(strategy, state, action);
        }
        state.act_and_roll(action, future.dice, future.last_round);
    }

    pub(crate) fn values(&mut self, state: &State) -> Scores {
        let (side, matchups) = (self.plan.0, self.formula.matchups());
        let foes = state.all_standing() - state.standing(side);
        let mut values = match &mut self.model {
            Some((model, hopes)) if !hopes.are_lost(state, matchups, side, foes) => model.scores(state),
            _ => self.formula.scores(state),
        };
        for side in state.encounter().sides() {
            values[side.index()] = state.worth(side, values[side.index()]);
        }
        values
    }
}
