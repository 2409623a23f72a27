//! A line of `games.jsonl`.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::manifest::Manifest;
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
    /// A hash of the rest. It guards what the moves cannot vouch for: the adjusted scores, and a forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seal: Option<u32>,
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
    /// Its [`Trace`](super::replay::Trace). Release 0.1.0 kept none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) trace: Option<u32>,
}

impl Record {
    pub(super) fn new(manifest: &Manifest, fixture: Fixture, result: GameResult) -> Self {
        let venue = &manifest.scenarios[fixture.scenario];
        let mut record = Self {
            format: FORMAT,
            game: fixture.game,
            pair: fixture.game / 2,
            scenario: venue.name.clone(),
            rules: venue.rules.clone(),
            seed: fixture.seed,
            agents: fixture.agents.map(|agent| manifest.agents[agent].name.clone()),
            result,
            seal: None,
        };
        if manifest.format > 1 {
            record.seal = serde_json::to_vec(&record).ok().map(|line| (xxh3_64(&line) >> 32) as u32);
        }
        record
    }

    /// The result on a line, or why that is no sound record of this fixture.
    pub(super) fn parse(line: &[u8], manifest: &Manifest, fixture: Fixture) -> Result<GameResult, &'static str> {
        const UNSOUND: &str = "this line is no record of it";
        let record: Self = serde_json::from_slice(line).map_err(|_| UNSOUND)?;
        let expected = Self::new(manifest, fixture, record.result.clone());
        let is_possible = record.result.adjusted.iter().all(|score| score.abs() < 1e6);
        if record.seal != expected.seal {
            return Err("its line has been changed since it was played");
        }
        if record == expected && is_possible { Ok(record.result) } else { Err(UNSOUND) }
    }
}
