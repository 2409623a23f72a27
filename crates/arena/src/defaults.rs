//! What is played when the user does not say. The numbers are sized for two cores.

use beleaguer_scenario::Scenario;

use crate::AgentSpec;

/// The seed.
pub const SEED: u64 = 1;

/// A tournament's agents.
pub const AGENTS: [&str; 5] = ["mcts", "greedy", "instinct", "brute", "random"];

/// A tournament's scenarios. With the default agents and games they take about a minute.
pub const SCENARIOS: &[&str] = &[
    // combined
    "pit-duel",
    "rope-bridge",
    "wolf-riders",
    "inn-ambush",
    "temple-of-bones",
    "dragon-lair",
    // bx
    "goblin-mob",
    "owlbear-hunt",
    // becmi
    "lances-and-spears",
    "sword-duel",
    // shadowdark
    "tavern-brawl",
    "chasm-bridge",
];

/// The games of each match-up in a tournament, shared among its scenarios.
const MATCH_UP_GAMES: u64 = 96;
/// The same when no agent searches.
const QUICK_MATCH_UP_GAMES: u64 = 2000;

/// The most games of a sequential test, shared among its scenarios.
const TESTED_GAMES: u64 = 200_000;

/// A simulation's games when an agent searches.
const SEARCHED_GAMES: u64 = 100;
/// A simulation's games otherwise, unless the fight has more units than `SMALL_FIGHT`.
const SIMULATED_GAMES: u64 = 4000;
const SMALL_FIGHT: u64 = 16;

/// The games from each side in grading, when the agent searches and when it does not.
const GRADED_GAMES: [u64; 2] = [100, 1000];
/// The games of a study's simulated cell, likewise.
const STUDIED_GAMES: [u64; 2] = [128, 2000];
/// The solver's memory for one cell of a study that can fall back on games, in MiB. It is about a second's work.
pub const STUDY_MEMORY: u64 = 64;

/// The agent of plain foes, in a simulation that names no agent.
pub const PLAIN: &str = "brute";
/// The agent of clever foes, and of the first side.
pub const CLEVER: &str = "learned";
/// Who plays against a person.
pub const OPPONENT: &str = "mcts";
/// The opponents that a card is fitted to and measured against.
pub const CARD_OPPONENTS: [&str; 4] = ["mcts", "learned", "greedy", "brute"];

/// The [`SCENARIOS`], loaded.
pub fn scenarios() -> Result<Vec<Scenario>, beleaguer_scenario::Error> {
    SCENARIOS.iter().map(|name| Scenario::bundled(name)).collect()
}

/// The games of each match-up in each of so many scenarios.
pub fn tournament_games(scenarios: usize, agents: &[AgentSpec]) -> u64 {
    let games = if agents.iter().any(AgentSpec::searches) { MATCH_UP_GAMES } else { QUICK_MATCH_UP_GAMES };
    2 * games.div_ceil(2 * scenarios.max(1) as u64)
}

/// The most games in each of so many scenarios, when a sequential test will end them.
pub fn tested_games(scenarios: usize) -> u64 {
    2 * TESTED_GAMES.div_ceil(2 * scenarios.max(1) as u64)
}

/// The games of a simulation. The time for one grows about as the square of the number of units.
pub fn simulation_games(scenario: &Scenario, agents: &[AgentSpec]) -> u64 {
    if agents.iter().any(AgentSpec::searches) {
        return SEARCHED_GAMES;
    }
    let units: usize = scenario.encounter().setup().sides.iter().map(|side| side.units.len()).sum();
    (SIMULATED_GAMES * SMALL_FIGHT.pow(2) / SMALL_FIGHT.max(units as u64).pow(2)).next_multiple_of(100)
}

/// The games from each side in grading an agent.
pub fn graded_games(agent: &AgentSpec) -> u64 {
    GRADED_GAMES[usize::from(!agent.searches())]
}

/// The games of a study's simulated cell.
pub fn studied_games(agents: &[AgentSpec]) -> u64 {
    STUDIED_GAMES[usize::from(!agents.iter().any(AgentSpec::searches))]
}
