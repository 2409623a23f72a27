//! A line of `games.jsonl`.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::schedule::Fixture;
use crate::FORMAT;

/// The `end` of a game that an agent did not finish.
pub(super) const FORFEIT: &str = "forfeit";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    game: u64,
    pair: u64,
    scenario: String,
    rules: String,
    seed: u64,
    agents: [String; 2],
    #[serde(flatten)]
    pub(super) result: GameResult,
}

/// How a game went. The lists are by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameResult {
    pub(super) scores: [f64; 2],
    pub(super) adjusted: [f64; 2],
    pub(super) rounds: u32,
    pub(super) end: String,
    /// Why the loser forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) forfeit: Option<String>,
    pub(super) moves: String,
}

impl Record {
    pub(super) fn new(plan: &Plan, fixture: Fixture, result: GameResult) -> Self {
        let venue = &plan.scenarios[fixture.scenario];
        Self {
            format: FORMAT,
            game: fixture.game,
            pair: fixture.game / 2,
            scenario: venue.name.clone(),
            rules: venue.rules.clone(),
            seed: fixture.seed,
            agents: fixture.agents.map(|agent| plan.agents[agent].name.clone()),
            result,
        }
    }

    /// The result on a line, if that is a sound record of this fixture.
    pub(super) fn parse(line: &[u8], plan: &Plan, fixture: Fixture) -> Option<GameResult> {
        let record: Self = serde_json::from_slice(line).ok()?;
        let GameResult { scores, adjusted, .. } = record.result;
        let is_possible = scores.iter().all(|score| [0.0, 0.5, 1.0].contains(score))
            && adjusted.iter().all(|score| score.abs() < 1e6);
        (is_possible && record == Self::new(plan, fixture, record.result.clone())).then_some(record.result)
    }
}
