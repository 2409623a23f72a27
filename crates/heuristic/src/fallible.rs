//! An agent with less than its full skill.

use beleaguer_agent::Agent;
use beleaguer_state::{Action, Direction, Encounter, Offer, Prompt, State, mix};

use crate::Brute;

/// Plays as another agent does, but each of its creatures now and then has an off round. In that round it forgets
/// its tactics and plays as [`Brute`] does, and half of the time it goes for the wrong foe or to the wrong square.
///
/// Mistakes last a round so that they are those of a flustered creature: one that declares a spell also casts it.
pub struct Fallible<'e> {
    agent: Box<dyn Agent + 'e>,
    skill: f64,
    brute: Brute,
    seed: u64,
}

impl<'e> Fallible<'e> {
    /// `skill`, from 0 to 1, is the chance that a creature plays a round as the agent would.
    pub fn new(encounter: &Encounter, agent: Box<dyn Agent + 'e>, skill: f64) -> Self {
        Self { agent, skill, brute: Brute::new(encounter), seed: 0 }
    }
}

impl Agent for Fallible<'_> {
    fn begin(&mut self, seed: u64) {
        self.seed = seed;
        self.agent.begin(seed);
    }

    fn choose(&mut self, state: &State) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        let lot = mix(mix(!self.seed, state.round().into()), decision.unit.index() as u64);
        if ((lot >> 11) as f64) < self.skill * (1u64 << 53) as f64 || decision.prompt == Prompt::Activate {
            return self.agent.choose(state);
        }
        let plain = self.brute.choose(state);
        if lot & 1 == 0 { plain } else { near_miss(state, plain, mix(lot, 0) as u32 as usize).unwrap_or(plain) }
    }

    fn end(&mut self, state: &State) {
        self.agent.end(state);
    }

    fn fault(&self) -> Option<&str> {
        self.agent.fault()
    }
}

/// The like action on any standing foe, or the like move to the next square.
fn near_miss(state: &State, action: Action, lot: usize) -> Option<Action> {
    if let Action::Move { gait, to } = action {
        return Some(Action::Move { gait, to: to.step(Direction::ALL[lot % 8]) }).filter(|&it| state.allows(it));
    }
    let mut other = None;
    state.for_each_offer(|offer| match (offer, action.target()) {
        (Offer::Targets(kind, targets), Some(target)) if kind.on(target) == action => {
            let targets = targets & state.all_standing();
            other = targets.iter().nth(lot % targets.len().max(1)).map(|target| kind.on(target));
        }
        _ => {}
    });
    other
}
