//! What decides a tournament's games, and the order in which they are played.

use beleaguer_state::mix;
use serde::{Deserialize, Serialize};

use crate::folder::Purpose;

/// The contents of `run.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) format: u32,
    pub(super) version: String,
    pub(super) seed: u64,
    /// For each match-up in each scenario.
    pub(super) games: u64,
    pub(super) gauntlet: Option<String>,
    pub(super) agents: Vec<Entrant>,
    pub(super) scenarios: Vec<Venue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) spec: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Venue {
    pub(super) name: String,
    pub(super) rules: String,
    pub(super) fingerprint: String,
}

impl Purpose for Plan {
    const NOUN: &str = "tournament";
    const FILE: &str = "run.json";
    const LINES: &str = "games.jsonl";

    fn conflict(&self, earlier: &Self) -> Option<String> {
        let agents = |plan: &Self| {
            let as_typed =
                |Entrant { name, spec }: &Entrant| if name == spec { spec.clone() } else { format!("{name}={spec}") };
            plan.agents.iter().map(as_typed).collect::<Vec<_>>().join(" ")
        };
        let scenarios = |plan: &Self| plan.scenarios.iter().map(|venue| &*venue.name).collect::<Vec<_>>().join(", ");
        let gauntlet = |plan: &Self| plan.gauntlet.as_ref().map_or("nobody".into(), |name| format!("`{name}`"));
        let differences = [
            ("it was played by version", earlier.version.clone(), self.version.clone()),
            ("its seed is", earlier.seed.to_string(), self.seed.to_string()),
            ("its agents are", agents(earlier), agents(self)),
            ("its scenarios are", scenarios(earlier), scenarios(self)),
            ("its gauntlet is run by", gauntlet(earlier), gauntlet(self)),
        ];
        if let Some((what, then, now)) = differences.into_iter().find(|(_, then, now)| then != now) {
            return Some(format!("{what} {then}, not {now}"));
        }
        let (changed, _) = self.scenarios.iter().zip(&earlier.scenarios).find(|(now, then)| now != then)?;
        Some(format!("the scenario `{}` has changed since", changed.name))
    }
}

/// The games, numbered. Each lap has one pair of every match-up in every scenario, so more games only add to the end.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) plan: Plan,
    pub(super) match_ups: Vec<[usize; 2]>,
}

/// One game that is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub(super) game: u64,
    pub(super) scenario: usize,
    pub(super) match_up: usize,
    /// By side.
    pub(super) agents: [usize; 2],
    pub(super) seed: u64,
}

impl Schedule {
    pub(super) fn new(plan: Plan) -> Self {
        let count = plan.agents.len();
        let is_played = |agents: &[usize; 2]| {
            plan.gauntlet.as_ref().is_none_or(|name| agents.iter().any(|&agent| plan.agents[agent].name == *name))
        };
        let all = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        Self { match_ups: all.filter(is_played).collect(), plan }
    }

    pub(super) fn games_in_a_lap(&self) -> u64 {
        2 * (self.plan.scenarios.len() * self.match_ups.len()) as u64
    }

    pub(super) fn games(&self) -> u64 {
        (self.plan.games / 2).saturating_mul(self.games_in_a_lap())
    }

    pub(super) fn fixture(&self, game: u64) -> Fixture {
        let (lap, pair) = (game / self.games_in_a_lap(), (game % self.games_in_a_lap() / 2) as usize);
        let (scenario, match_up) = (pair / self.match_ups.len(), pair % self.match_ups.len());
        let [first, second] = self.match_ups[match_up];
        let seed = [scenario as u64, first as u64, second as u64, lap].into_iter().fold(self.plan.seed, mix);
        let agents = if game.is_multiple_of(2) { [first, second] } else { [second, first] };
        // 53 bits, since many readers of JSON round longer numbers.
        Fixture { game, scenario, match_up, agents, seed: seed >> 11 }
    }
}
