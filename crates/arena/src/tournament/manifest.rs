//! What decides a tournament's games.

use std::collections::HashSet;

use beleaguer_scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::Shard;
use super::schedule::Schedule;
use super::suite::Scale;
use crate::{Error, MOST_GAMES, Sprt};
use beleaguer_input::names::choices;
use beleaguer_protocol::Files;
use beleaguer_runs::folder::Purpose;
use beleaguer_runs::refuse;

const MOST_AGENTS: usize = 64;
const MOST_PLAYOUTS: u32 = 10_000;

/// The contents of `run.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) format: u32,
    pub(super) version: String,
    pub(super) seed: u64,
    /// For each match-up in each scenario.
    pub(super) games: u64,
    pub(super) gauntlet: Option<String>,
    pub(super) suite: Option<String>,
    /// The suite's ratings as they were when it was played. Format 1 has none.
    pub(super) scale: Option<Scale>,
    pub(super) sprt: Option<Sprt>,
    pub(super) playouts: u32,
    pub(super) shard: Option<Shard>,
    pub(super) agents: Vec<Entrant>,
    pub(super) scenarios: Vec<Venue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) spec: String,
    /// Only for a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) files: Option<Files>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Venue {
    pub(super) name: String,
    pub(super) rules: String,
    pub(super) fingerprint: String,
    /// All of it, with the definitions that it uses, so that the folder needs no other file and no bundled data.
    pub(super) text: String,
}

impl Manifest {
    /// Refuses what no schedule can be made of.
    pub(super) fn check(&self) -> Result<(), Error> {
        let (agents, names) = (self.agents.len(), || self.agents.iter().map(|agent| agent.name.as_str()));
        if !(2..=MOST_AGENTS).contains(&agents) {
            refuse!("a tournament needs 2 to {MOST_AGENTS} agents, not {agents}: give --agent once for each");
        }
        if let Some(name) = repeated(names()) {
            refuse!(
                "two agents have the name `{name}`. Give one a label of its own, as in --agent other={name}, or an object another `name`"
            );
        }
        if let Some(runner) = self.gauntlet.as_deref().filter(|&runner| names().all(|name| name != runner)) {
            refuse!("--gauntlet names `{runner}`, which is not playing. {}", choices(runner, &Vec::from_iter(names())));
        }
        if self.references() > agents {
            refuse!("its suite has more references than it has agents");
        }
        if self.scenarios.is_empty() {
            refuse!("a tournament needs a scenario");
        }
        if let Some(name) = repeated(self.scenarios.iter().map(|venue| venue.name.as_str())) {
            refuse!("two scenarios have the name `{name}`. Leave one out, or give it another `name` in its file");
        }
        if self.games == 0 || !self.games.is_multiple_of(2) {
            refuse!("--games must be even and at least 2, not {}: half are played from each side", self.games);
        }
        if Schedule::new(self.clone()).games() > MOST_GAMES {
            refuse!("--games {} is past the limit of {MOST_GAMES} games in a whole tournament", self.games);
        }
        if self.playouts > MOST_PLAYOUTS {
            refuse!("--playouts {} is past the limit of {MOST_PLAYOUTS}", self.playouts);
        }
        match self.sprt.map(Sprt::check).transpose()? {
            Some(_) if agents != 2 => refuse!("--sprt compares two agents, not {agents}: give the new one first"),
            Some(_) if self.shard.is_some() => refuse!("--sprt needs all the games in order, so it cannot be sharded"),
            _ => Ok(()),
        }
    }

    /// Gives a manifest of format 1 what release 0.1.0 took for granted. Its `format` stays, since its games have no seals.
    pub(super) fn migrate(&mut self) -> Result<(), Error> {
        if self.format > 1 {
            return Ok(());
        }
        self.scale = self.suite.as_ref().map(|_| Scale::of_first_release());
        for venue in &mut self.scenarios {
            let scenario = Scenario::parse_first_release(&venue.text, &venue.name);
            venue.text = scenario.map_err(|cause| Error::BadInput(cause.to_string()))?.resolved();
        }
        Ok(())
    }

    /// The first so many agents are a suite's references.
    pub(super) fn references(&self) -> usize {
        self.scale.as_ref().map_or(0, |scale| scale.ratings.len())
    }

    pub(super) fn load_scenarios(&self) -> Result<Vec<Scenario>, Error> {
        let load =
            |venue: &Venue| Scenario::parse(&venue.text, &venue.name).map_err(|it| Error::BadInput(it.to_string()));
        let scenarios = self.scenarios.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        check_sides(&scenarios).map(|()| scenarios)
    }

    /// What keeps it from being another shard of the same run.
    pub(super) fn difference_from_sibling(&self, other: &Self) -> Option<String> {
        let parts = |manifest: &Self| manifest.shard.map_or(1, |shard| shard.of);
        let sizes = [("its --games is", other.games, self.games), ("its shards number", parts(other), parts(self))];
        let size = sizes
            .into_iter()
            .find(|(_, then, now)| then != now)
            .map(|(what, then, now)| format!("{what} {then}, not {now}"));
        let portable = |manifest: &Self| {
            let mut manifest = Self { shard: None, ..manifest.clone() };
            manifest.agents.iter_mut().for_each(|agent| agent.files = agent.files.as_ref().map(Files::on_any_machine));
            manifest
        };
        portable(self).conflict(&portable(other)).or(size)
    }
}

pub(super) fn check_sides(scenarios: &[Scenario]) -> Result<(), Error> {
    match scenarios.iter().map(|it| (it.name(), it.encounter().sides().len())).find(|&(_, sides)| sides != 2) {
        Some((name, sides)) => {
            refuse!("`{name}` has {sides} sides, and a tournament takes only two. `simulate` can play it")
        }
        None => Ok(()),
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = HashSet::new();
    names.find(|&name| !seen.insert(name))
}

fn or_none(setting: Option<impl ToString>) -> String {
    setting.map_or("none".into(), |setting| setting.to_string())
}

impl Purpose for Manifest {
    const NOUN: &str = "tournament";
    const FORMAT: u32 = 2;
    const FILE: &str = "run.json";
    const LINES: &str = "games.jsonl";

    fn conflict(&self, earlier: &Self) -> Option<String> {
        let agents = |manifest: &Self| {
            let as_typed = |Entrant { name, spec, .. }: &Entrant| {
                if name == spec { spec.clone() } else { format!("{name}={spec}") }
            };
            manifest.agents.iter().map(as_typed).collect::<Vec<_>>().join(" ")
        };
        let scenarios =
            |manifest: &Self| manifest.scenarios.iter().map(|venue| &*venue.name).collect::<Vec<_>>().join(", ");
        let gauntlet = |manifest: &Self| manifest.gauntlet.as_ref().map_or("nobody".into(), |name| format!("`{name}`"));
        let differences = [
            ("it was played by version", earlier.version.clone(), self.version.clone()),
            ("its seed is", earlier.seed.to_string(), self.seed.to_string()),
            ("its agents are", agents(earlier), agents(self)),
            ("its scenarios are", scenarios(earlier), scenarios(self)),
            ("its gauntlet is run by", gauntlet(earlier), gauntlet(self)),
            ("its suite is", or_none(earlier.suite.as_ref()), or_none(self.suite.as_ref())),
            ("its --sprt is", or_none(earlier.sprt), or_none(self.sprt)),
            ("its --playouts is", earlier.playouts.to_string(), self.playouts.to_string()),
            ("its --shard is", or_none(earlier.shard), or_none(self.shard)),
        ];
        if let Some((what, then, now)) = differences.into_iter().find(|(_, then, now)| then != now) {
            return Some(format!("{what} {then}, not {now}"));
        }
        for (now, then) in self.agents.iter().zip(&earlier.agents) {
            if let Some(file) =
                now.files.as_ref().zip(then.files.as_ref()).and_then(|(now, then)| now.changed_since(then))
            {
                return Some(format!("the file `{file}` of the agent `{}` has changed since", now.name));
            }
        }
        let (changed, _) =
            self.scenarios.iter().zip(&earlier.scenarios).find(|(now, then)| now.fingerprint != then.fingerprint)?;
        Some(format!("the scenario `{}` has changed since", changed.name))
    }
}
