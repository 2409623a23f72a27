//! One game, from its seed.

use beleaguer_agent::{Agent, Observer};
use beleaguer_state::{KeyedDice, Outcome, State, mix};

use crate::Error;

/// Sets the agents' seeds apart from the keys of the fight's dice.
const AGENT_STREAM: u64 = u64::from_be_bytes(*b"agents  ");

/// Tells the agents, one a side, that the game with this seed begins.
pub(crate) fn begin(agents: &mut [Box<dyn Agent + '_>], seed: u64) {
    for (side, agent) in (0..).zip(agents) {
        agent.begin(mix(mix(AGENT_STREAM, seed), side));
    }
}

/// Plays a position to its end. The seed and the agents, one a side, decide all that happens.
pub fn play(
    state: &mut State<'_>,
    agents: &mut [Box<dyn Agent + '_>],
    seed: u64,
    observer: &mut impl Observer,
) -> Result<Outcome, Error> {
    begin(agents, seed);
    let outcome = beleaguer_agent::play(state, agents, &mut KeyedDice::new(seed), observer);
    agents.iter().find_map(|agent| agent.fault()).map_or(Ok(outcome), |fault| Err(Error::Agent(fault.into())))
}
