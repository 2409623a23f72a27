use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, State};

use crate::chooser::Chooser;
use crate::reflex::Pace;

/// Takes the action with the best expected gain, weighing who will strike first.
#[derive(Clone, Debug)]
pub struct Greedy(Chooser);

impl Greedy {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        Self(Chooser::new(encounter))
    }

    /// The policy of a search's rollouts. It uses magic and every ability that is data as [`Agent::choose`] does, but
    /// takes less care over its squares, and leaves alone the built-in maneuvers that seldom pay.
    #[inline]
    pub fn choose_hastily(&mut self, state: &State) -> Action {
        self.0.best(state, Pace::Hasty)
    }

    /// Visits the actions that are worth a thought, each with its expected gain: one at least for every maneuver
    /// on offer. An action may come more than once, and the agent's own choice may be a square that is not among them.
    ///
    /// A gain of 1 is about the whole of a side's strength.
    pub fn appraise(&mut self, state: &State, visit: &mut dyn FnMut(Action, f32)) {
        self.0.appraise(state, true, visit);
    }

    /// The expected gain of each of these actions, which are on offer. A move's is not worked out, and is 0.
    pub fn price(&mut self, state: &State, actions: &[Action], visit: &mut dyn FnMut(Action, f32)) {
        self.0.price(state, actions, visit);
    }

    /// Visits the likely squares at which to aim a power that is on offer, each with its expected gain.
    pub fn aim(&mut self, state: &State, power: Action, visit: &mut dyn FnMut(Action, f32)) {
        self.0.aim(state, power, visit);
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
        self.0.best(state, Pace::Careful)
    }
}
