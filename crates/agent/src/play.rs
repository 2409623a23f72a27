use beleaguer_eval::Luck;
use beleaguer_state::{Action, Decision, KeyedDice, Outcome, Roller, State, Step};

use crate::Agent;

/// Watches a fight. Each method sees the position before the step. `()` watches nothing, and a pair is both.
pub trait Observer {
    /// An agent has chosen.
    #[inline]
    fn decided(&mut self, state: &State, decision: Decision, action: Action) {
        let _ = (state, decision, action);
    }

    /// The dice have shown a value.
    #[inline]
    fn rolled(&mut self, state: &State, value: i16) {
        let _ = (state, value);
    }

    /// Whether it wants [`Observer::rolled`] called. A fight is quicker without.
    fn watches_rolls(&self) -> bool {
        true
    }
}

impl Observer for () {
    fn watches_rolls(&self) -> bool {
        false
    }
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline]
    fn decided(&mut self, state: &State, decision: Decision, action: Action) {
        (**self).decided(state, decision, action);
    }

    #[inline]
    fn rolled(&mut self, state: &State, value: i16) {
        (**self).rolled(state, value);
    }

    fn watches_rolls(&self) -> bool {
        (**self).watches_rolls()
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline]
    fn decided(&mut self, state: &State, decision: Decision, action: Action) {
        self.0.decided(state, decision, action);
        self.1.decided(state, decision, action);
    }

    #[inline]
    fn rolled(&mut self, state: &State, value: i16) {
        self.0.rolled(state, value);
        self.1.rolled(state, value);
    }
}

impl Observer for Luck<'_> {
    fn rolled(&mut self, state: &State, value: i16) {
        self.record(state, value);
    }
}

/// Plays a fight to its end, with one agent for each side. The agents are trusted: only debug builds check that
/// their actions are on offer.
pub fn play(
    state: &mut State,
    agents: &mut [Box<dyn Agent + '_>],
    dice: &mut KeyedDice,
    observer: &mut impl Observer,
) -> Outcome {
    play_watched(state, agents, *dice, observer)
}

/// Not generic, so that it is compiled here, with this crate's optimisation.
fn play_watched(
    state: &mut State,
    agents: &mut [Box<dyn Agent + '_>],
    mut dice: KeyedDice,
    observer: &mut dyn Observer,
) -> Outcome {
    let is_watched = agents.iter().any(|agent| agent.watches());
    let watches_rolls = is_watched || observer.watches_rolls();
    let show = |agents: &mut [Box<dyn Agent + '_>], step| {
        if is_watched {
            agents.iter_mut().for_each(|agent| agent.see(step));
        }
    };
    loop {
        if let Some(decision) = state.decision() {
            let action = agents[decision.side.index()].choose(state);
            debug_assert!(state.allows(action), "{action:?} is not on offer at {decision:?} in {state:?}");
            observer.decided(state, decision, action);
            show(agents, Step::Act(action));
            match watches_rolls {
                true => state.act_unchecked(action, &mut ()),
                false => state.act_and_roll(action, dice, u16::MAX),
            }
        } else if let Some(value) = state.roll().and_then(|roll| dice.roll(&roll)) {
            observer.rolled(state, value);
            show(agents, Step::Roll(value));
            state.resolve_unchecked(value, &mut ());
        } else if let Some(outcome) = state.outcome() {
            agents.iter_mut().for_each(|agent| agent.end(state));
            return outcome;
        }
    }
}
