use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, State};

use crate::appraisal::Appraiser;

/// Takes the action with the best expected gain, weighing who will strike first.
#[derive(Clone, Debug)]
pub struct Greedy(Appraiser);

impl Greedy {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        Self(Appraiser::new(encounter))
    }

    /// Visits the actions that are worth a thought, each with its expected gain: one at least for every maneuver
    /// on offer, and the agent's own choice among them. An action may come more than once.
    ///
    /// A gain of 1 is about the whole of a side's strength.
    pub fn appraise(&mut self, state: &State, visit: &mut dyn FnMut(Action, f32)) {
        self.0.appraise(state, true, visit);
    }

    /// The best of the actions that suit.
    pub fn best_of(&mut self, state: &State, suits: impl Fn(Action) -> bool) -> Option<Action> {
        let mut best = (f32::MIN, None);
        self.appraise(state, &mut |action, gain| {
            if gain > best.0 && suits(action) {
                best = (gain, Some(action));
            }
        });
        best.1
    }
}

impl Agent for Greedy {
    fn choose(&mut self, state: &State) -> Action {
        self.0.best(state)
    }
}
