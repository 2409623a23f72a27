//! How a side uses a new rule. An agent that misjudges an option would make it seem a burden, though a side may always
//! ignore it. So a few policies are tried first, on other dice than those that are measured.

use beleaguer_agent::Agent;
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, Encounter, Maneuver, ManeuverSet, State};
use serde::{Deserialize, Serialize};

/// When a side takes a maneuver that is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Policy {
    /// No other policy did clearly better.
    Never,
    /// When its agent sees fit.
    Judged,
    /// At every chance.
    Always,
}

/// The policies of one side. A maneuver in neither set is judged.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policies {
    never: ManeuverSet,
    always: ManeuverSet,
}

impl Policies {
    pub fn with(self, maneuver: Maneuver, policy: Policy) -> Self {
        let set = |others: ManeuverSet, holds| if holds { others.with(maneuver) } else { others - maneuver.into() };
        Self { never: set(self.never, policy == Policy::Never), always: set(self.always, policy == Policy::Always) }
    }

    pub fn of(self, maneuver: Maneuver) -> Policy {
        match (self.never.contains(maneuver), self.always.contains(maneuver)) {
            (true, _) => Policy::Never,
            (_, true) => Policy::Always,
            _ => Policy::Judged,
        }
    }

    pub fn bind<'e>(self, encounter: &Encounter, agent: Box<dyn Agent + 'e>) -> Box<dyn Agent + 'e> {
        if (self.never | self.always).is_empty() {
            return agent;
        }
        Box::new(Bound { agent, policies: self, stand_in: Greedy::new(encounter) })
    }
}

/// An agent that is held to policies. Where they overrule it, `greedy` picks among what they allow.
struct Bound<'e> {
    agent: Box<dyn Agent + 'e>,
    policies: Policies,
    stand_in: Greedy,
}

impl Agent for Bound<'_> {
    fn begin(&mut self, seed: u64) {
        self.agent.begin(seed);
    }

    fn choose(&mut self, state: &State) -> Action {
        let own = self.agent.choose(state);
        let Policies { never, always } = self.policies;
        let wanted = state.decision().map_or(ManeuverSet::NONE, |decision| decision.offered & always);
        let suits = |action: Action| {
            let used = action.maneuvers();
            !used.intersects(never) && (wanted.is_empty() || used.intersects(wanted))
        };
        if suits(own) {
            return own;
        }
        let passes = || Some(Action::Done).filter(|&done| state.allows(done));
        self.stand_in.best_of(state, suits).or_else(passes).unwrap_or(own)
    }

    fn end(&mut self, state: &State) {
        self.agent.end(state);
    }

    fn fault(&self) -> Option<&str> {
        self.agent.fault()
    }
}
