//! Places on a suite's scale.

use serde::Serialize;

use super::manifest::Manifest;
use super::suite::ANCHORS;
use super::tally::{Tally, pool};
use crate::Estimate;
use beleaguer_stats::performance;

/// Rating each reference against the others so many times in turn leaves no digit that is shown unsettled.
const SWEEPS: usize = 100;

/// The agents' places on a suite's scale.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SuiteResult {
    /// The suite's name.
    pub name: String,
    /// Its hash.
    pub hash: String,
    /// The references and the entrants, strongest first.
    pub ratings: Vec<SuiteRating>,
}

/// One agent's place on a suite's scale.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SuiteRating {
    /// The agent.
    pub name: String,
    /// The rating at which its luck-adjusted points against the references are those to be expected.
    /// A reference's is the one that its release gives it.
    pub elo: f64,
    /// The interval of `elo`. A reference has none.
    pub interval: Option<[f64; 2]>,
    /// If the references met each other: what those games make of one that is no anchor.
    pub measured: Option<Estimate>,
}

impl SuiteResult {
    /// Whether any agent played beside the references.
    pub fn has_entrants(&self) -> bool {
        self.ratings.iter().any(|rating| rating.interval.is_some())
    }

    pub(super) fn new(manifest: &Manifest, tally: &Tally) -> Option<Self> {
        let (name, scale) = manifest.suite.clone().zip(manifest.scale.as_ref())?;
        let has_entrants = manifest.agents.len() > manifest.references();
        let remeasured = (!has_entrants).then(|| remeasure(&scale.ratings, tally));
        let mut ratings = Vec::new();
        for (agent, entrant) in manifest.agents.iter().enumerate() {
            let name = entrant.name.clone();
            ratings.push(match scale.ratings.get(agent) {
                Some(&elo) => {
                    let others = remeasured.as_ref().filter(|_| agent >= ANCHORS);
                    SuiteRating { name, elo, interval: None, measured: others.map(|it| rate(agent, it, tally)) }
                }
                None => {
                    let rated = rate(agent, &scale.ratings, tally);
                    SuiteRating { name, elo: rated.value, interval: Some(rated.interval), measured: None }
                }
            });
        }
        ratings.sort_by(|one, other| other.elo.total_cmp(&one.elo));
        Some(Self { name, hash: scale.hash.clone(), ratings })
    }
}

/// An agent's rating from its games against the references, if they have these ratings.
fn rate(agent: usize, references: &[f64], tally: &Tally) -> Estimate {
    let against = |(reference, &elo): (usize, &f64)| {
        let cells = tally.cells().filter(|cell| (cell.agent, cell.opponent) == (agent, reference));
        (elo, pool(cells, |cell| cell.adjusted))
    };
    let opponents = references.iter().enumerate().filter(|&(reference, _)| reference != agent);
    performance(&Vec::from_iter(opponents.map(against)))
}

/// The ratings that best fit the references' games, with the anchors held where they are.
fn remeasure(references: &[f64], tally: &Tally) -> Vec<f64> {
    let mut ratings = references.to_vec();
    for _ in 0..SWEEPS {
        for agent in ANCHORS..ratings.len() {
            ratings[agent] = rate(agent, &ratings, tally).value;
        }
    }
    ratings
}
