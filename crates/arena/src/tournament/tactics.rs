//! Usage by scenario, agent, round and situation: the contents of `usage.csv`.

use std::collections::BTreeMap;
use std::io;

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rulebook;
use beleaguer_state::{Action, Maneuver, ManeuverSet, State};
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::moment::{Moment, Situation};
use super::schedule::Fixture;
use super::timing::Timing;
use crate::usage::Counts;
use crate::{Count, FORMAT, Usage};
use beleaguer_runs::folder::inert;

/// One agent's counts in one scenario.
type Choices = BTreeMap<Moment, Box<Counts>>;

/// How one side played one game.
#[derive(Default)]
pub(super) struct Conduct {
    /// At each decision, the maneuvers on offer and those taken.
    decisions: Vec<(Moment, ManeuverSet, ManeuverSet)>,
    pub(super) clock: Timing,
}

impl Conduct {
    pub(super) fn note(&mut self, state: &State<'_>, action: Action) {
        let Some(decision) = state.decision() else { return };
        self.decisions.push((Moment::of(state, decision), decision.offered, action.maneuvers()));
    }
}

/// Every agent's usage of the maneuvers, which can be summed by scenario, round or situation.
#[derive(Clone, Debug, Default)]
pub struct Tactics {
    /// Each one's name and maneuvers.
    scenarios: Vec<(String, Rulebook)>,
    agents: Vec<String>,
    /// By scenario and agent.
    choices: BTreeMap<(usize, usize), Choices>,
    /// By agent.
    pub(super) timings: Vec<Timing>,
}

/// Who made some decisions, where, and when.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Occasion<'a> {
    /// The agent's name.
    pub agent: &'a str,
    /// The scenario's name.
    pub scenario: &'a str,
    /// The round and situation.
    pub moment: Moment,
}

/// A count as `progress.json` holds it: scenario, agent, moment, maneuver, offered and chosen.
#[derive(Serialize, Deserialize)]
struct SavedCount(usize, usize, Moment, String, u64, u64);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTactics {
    usage: Vec<SavedCount>,
    timings: Vec<Timing>,
}

impl Tactics {
    /// The usage over all occasions that `counts` accepts.
    pub fn usage(&self, counts: impl Fn(Occasion<'_>) -> bool) -> Usage {
        let mut sums = vec![Counts::default(); self.scenarios.len()];
        for (scenario, agent, moment, maneuver, count) in self.entries() {
            if counts(Occasion { agent: &self.agents[agent], scenario: &self.scenarios[scenario].0, moment }) {
                sums[scenario].add(maneuver, count);
            }
        }
        sums.iter().zip(&self.scenarios).flat_map(|(sum, (_, rulebook))| sum.named(rulebook)).collect()
    }

    pub(super) fn new(manifest: &Manifest, scenarios: &[Scenario]) -> Self {
        let names = manifest.scenarios.iter().map(|venue| venue.name.clone());
        Self {
            scenarios: names.zip(scenarios.iter().map(|it| it.encounter().setup().rulebook.clone())).collect(),
            agents: manifest.agents.iter().map(|entrant| entrant.name.clone()).collect(),
            choices: BTreeMap::new(),
            timings: vec![Timing::default(); manifest.agents.len()],
        }
    }

    pub(super) fn add_game(&mut self, fixture: Fixture, sides: [Conduct; 2]) {
        for (agent, Conduct { decisions, clock }) in fixture.agents.into_iter().zip(sides) {
            let choices = self.choices.entry((fixture.scenario, agent)).or_default();
            for (moment, offered, chosen) in decisions {
                choices.entry(moment).or_default().note(offered, chosen);
            }
            self.timings[agent] += clock;
        }
    }

    /// Adds those of other games of the same tournament.
    pub(super) fn absorb(&mut self, other: Self) {
        for ((scenario, agent), choices) in other.choices {
            choices.iter().for_each(|(&moment, counts)| self.counts(scenario, agent, moment).absorb(counts));
        }
        self.timings.iter_mut().zip(other.timings).for_each(|(own, more)| *own += more);
    }

    pub(super) fn without_usage(self) -> Self {
        Self { choices: BTreeMap::new(), ..self }
    }

    fn counts(&mut self, scenario: usize, agent: usize, moment: Moment) -> &mut Counts {
        self.choices.entry((scenario, agent)).or_default().entry(moment).or_default()
    }

    fn entries(&self) -> impl Iterator<Item = (usize, usize, Moment, Maneuver, Count)> {
        self.choices.iter().flat_map(move |(&(scenario, agent), choices)| {
            choices.iter().flat_map(move |(&moment, counts)| {
                let offered = counts.offered(&self.scenarios[scenario].1);
                offered.map(move |(maneuver, count)| (scenario, agent, moment, maneuver, count))
            })
        })
    }

    pub(super) fn save(&self) -> SavedTactics {
        let saved = |(scenario, agent, moment, maneuver, count): (usize, _, _, _, Count)| {
            SavedCount(
                scenario,
                agent,
                moment,
                self.scenarios[scenario].1.name(maneuver).into(),
                count.offered,
                count.chosen,
            )
        };
        SavedTactics { usage: self.entries().map(saved).collect(), timings: self.timings.clone() }
    }

    /// `None` if the counts are not of this manifest.
    pub(super) fn restore(manifest: &Manifest, scenarios: &[Scenario], saved: SavedTactics) -> Option<Self> {
        let timings = Some(saved.timings).filter(|all| all.len() == manifest.agents.len())?;
        let mut tactics = Self { timings, ..Self::new(manifest, scenarios) };
        for SavedCount(scenario, agent, moment, maneuver, offered, chosen) in saved.usage {
            if scenario >= tactics.scenarios.len() || agent >= tactics.agents.len() || chosen > offered {
                return None;
            }
            let maneuver = tactics.scenarios[scenario].1.find(&maneuver)?;
            tactics.counts(scenario, agent, moment).add(maneuver, Count { offered, chosen });
        }
        Some(tactics)
    }

    /// No decision is in two rows of one maneuver, so any group of rows can be summed.
    pub(super) fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let situations = Situation::ALL.map(Situation::name);
        let header = ["format", "agent", "scenario", "rules", "maneuver", "round"];
        csv.write_record(header.iter().chain(&situations).chain(&["offered", "chosen"]))?;
        for (scenario, agent, moment, maneuver, count) in self.entries() {
            let (scenario, rulebook) = &self.scenarios[scenario];
            let names = (
                inert(&self.agents[agent]),
                inert(scenario),
                inert(&rulebook.set().name),
                inert(rulebook.name(maneuver)),
            );
            let situations = Situation::ALL.map(|situation| moment.is(situation));
            csv.serialize((FORMAT, names, moment.round(), situations, count.offered, count.chosen))?;
        }
        csv.flush()
    }
}
